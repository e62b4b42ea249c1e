"""A bank: many dealt hands, each with the way that it is played at equilibrium.

A set of a bank's hands is an integer with one bit for each, so that one `&` goes through them all.
"""

import struct
import zlib
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace

from thirteen_qt.core.cards import HAND_SIZE, Card, Cards, parse_cards, told_apart
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.strength import WHEELS, Ranking, strength

Hands = int
STRENGTH_BYTES = 3
NATURALS = (None, *Natural)
"""A bank stores what a hand declares as an index into this tuple."""

_HEAD = struct.Struct("<8sI?B")
_MAGIC = b"thirteen"
_WHEEL_ROWS = (parse_cards("Ac 2d 3c 4c 5c"), parse_cards("Ac 2c 3c 4c 5c"))


@dataclass(frozen=True)
class Bank:
    """Solved hands, in whole deals: all the first seats' hands, then all the second seats', and so on."""

    deck: Deck
    ranking: Ranking
    lacking: dict[Card, Hands]
    """The hands that do not hold each card. A hand with one of two copies holds the first, and lacks the second."""
    rows: tuple[bytes, ...]
    """For front, middle and back: each hand's strength, highest byte first. A hand that declares has them too."""
    declared: bytes
    bankers: "Bank | None" = None
    """The same hands as a banker plays them, under rules that make that seat differ."""

    def __len__(self) -> int:
        return len(self.declared)

    @property
    def seats(self) -> int:
        """The number of hands in each deal."""
        return seats_of(self.deck)

    def strengths(self, row: int, most: int | None = None) -> list[int]:
        column = self.rows[row][: most and most * STRENGTH_BYTES]
        wide = bytearray(len(column) // STRENGTH_BYTES * 4)
        for place in range(STRENGTH_BYTES):
            wide[place + 1 :: 4] = column[place::STRENGTH_BYTES]
        return list(struct.unpack(f">{len(wide) // 4}I", wide))

    def ranked_by(self, ranking: Ranking) -> "Bank":
        """Returns the bank with its strengths converted, for rules that put A-2-3-4-5 elsewhere among the straights."""
        if ranking == self.ranking:
            return self
        moved = {strength(wheel, self.ranking): strength(wheel, ranking) for wheel in _WHEEL_ROWS}
        rows = (
            b"".join(moved.get(met, met).to_bytes(STRENGTH_BYTES) for met in self.strengths(row)) for row in range(3)
        )
        return replace(
            self, ranking=ranking, rows=tuple(rows), bankers=self.bankers and self.bankers.ranked_by(ranking)
        )

    def met_by(self, rules: Rules, *, is_banker: bool) -> "Bank":
        """Returns the hands as that seat's opponents play them."""
        return self.bankers if self.bankers and rules.banker and not is_banker else self

    def to_bytes(self) -> bytes:
        head = _HEAD.pack(_MAGIC, len(self), self.ranking.flush, WHEELS.index(self.ranking.wheel))
        cards = [self.lacking[card].to_bytes((len(self) + 7) // 8) for card in told_apart(self.deck.cards)]
        plays = self._plays()
        if self.bankers:
            # Most hands are played alike from both seats, so the differences pack best.
            plays += _differences(plays, self.bankers._plays())
        packer = zlib.compressobj(strategy=zlib.Z_HUFFMAN_ONLY)
        return packer.compress(b"".join([head, *cards, plays])) + packer.flush()

    def _plays(self) -> bytes:
        """Returns the plays with each strength's first bytes together, then its second, and so on, which compresses
        better.
        """
        planes = [row[place::STRENGTH_BYTES] for row in self.rows for place in range(STRENGTH_BYTES)]
        return b"".join([*planes, self.declared])

    @staticmethod
    def from_bytes(packed: bytes, deck: Deck) -> "Bank":
        """Reads what `to_bytes` wrote. Raises ValueError unless it is a whole, undamaged bank of that deck."""
        try:
            data = zlib.decompress(packed)
            magic, size, flush, wheel = _HEAD.unpack_from(data)
            ranking = Ranking(flush, WHEELS[wheel])
        except (zlib.error, struct.error, IndexError) as error:
            raise ValueError("the bank is damaged") from error
        width = (size + 7) // 8
        planes, length = _HEAD.size + len(deck) * width, (3 * STRENGTH_BYTES + 1) * size
        if magic != _MAGIC or not size or len(data) - planes not in (length, 2 * length):
            raise ValueError("this is not a bank")
        starts = range(_HEAD.size, planes, width)
        cards = told_apart(deck.cards)
        lacking = {card: int.from_bytes(data[at : at + width]) for card, at in zip(cards, starts, strict=True)}
        plays, changes = data[planes : planes + length], data[planes + length :]
        bankers = Bank(deck, ranking, lacking, *_read_plays(_differences(plays, changes), size)) if changes else None
        return Bank(deck, ranking, lacking, *_read_plays(plays, size), bankers)


def seats_of(deck: Deck) -> int:
    """Returns the size of the table that a deck's bank is solved for: as many as the deck can deal to."""
    return len(deck) // HAND_SIZE


def _read_plays(plays: bytes, size: int) -> tuple[tuple[bytes, ...], bytes]:
    rows = [bytearray(STRENGTH_BYTES * size) for _ in range(3)]
    for plane, at in enumerate(range(0, len(plays) - size, size)):
        rows[plane // STRENGTH_BYTES][plane % STRENGTH_BYTES :: STRENGTH_BYTES] = plays[at : at + size]
    return tuple(map(bytes, rows)), plays[-size:]


def _differences(one: bytes, other: bytes) -> bytes:
    return (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(len(one))


def hands_where(column: bytes | bytearray, wanted: Container[int]) -> Hands:
    """Returns the set of hands whose byte in `column` is one of `wanted`."""
    return int(column.translate(bytes(b"01"[byte in wanted] for byte in range(256))), 2)


def lacking_each_card(hands: Sequence[Cards], deck: Deck) -> dict[Card, Hands]:
    held = {card: bytearray(len(hands)) for card in told_apart(deck.cards)}
    for place, hand in enumerate(hands):
        for card in told_apart(hand):
            held[card][place] = 1
    return {card: hands_where(column, [0]) for card, column in held.items()}
