"""A round of real cards while it is being entered. Every move gives a new entry that holds no card twice."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from thirteen_qt.core.cards import DECK, HAND_SIZE, Card, Cards, first_repeat, format_cards, parse_cards
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Foul, Play, Row, Setting, find_foul
from thirteen_qt.core.strength import in_reading_order

Place = tuple[int, Row]
"""A seat and a row."""
_DECLARED = "!"


@dataclass(frozen=True)
class Entry:
    hands: tuple[tuple[Cards, ...], ...]
    """By seat, then by row."""
    declared: frozenset[int] = frozenset()
    """The seats that show a natural."""

    @staticmethod
    def empty(players: int) -> "Entry":
        return Entry((((), (), ()),) * players)

    @staticmethod
    def of(plays: Sequence[Play]) -> "Entry":
        entry = Entry.empty(len(plays))
        for seat, play in enumerate(plays):
            entry = entry.with_play(seat, play)
        return entry

    @staticmethod
    def parse(text: str, players: int) -> "Entry":
        """Reads what `str` prints. Anything else gives an empty entry."""
        lines = text.split("\n")
        try:
            hands = tuple(tuple(map(parse_cards, line.removeprefix(_DECLARED).split("|"))) for line in lines)
            fits = all(len(cards) <= row.size for hand in hands for row, cards in zip(Row, hand, strict=True))
        except ValueError:
            return Entry.empty(players)
        entry = Entry(hands, frozenset(seat for seat, line in enumerate(lines) if line.startswith(_DECLARED)))
        return entry if fits and len(hands) == players and not first_repeat(entry.used) else Entry.empty(players)

    def __str__(self) -> str:
        return "\n".join(
            _DECLARED * (seat in self.declared) + " | ".join(map(format_cards, hand))
            for seat, hand in enumerate(self.hands)
        )

    @property
    def used(self) -> Cards:
        return tuple(card for seat in range(len(self.hands)) for card in self.cards(seat))

    def cards(self, seat: int) -> Cards:
        return sum(self.hands[seat], ())

    def place_of(self, card: Card) -> Place | None:
        return next((place for place in self._places() if card in self.hands[place[0]][place[1]]), None)

    def next_gap(self, start: Place) -> Place | None:
        """The first row with room, from that one on and round the table."""
        places = self._places()
        gaps = [(seat, row) for seat, row in places if len(self.hands[seat][row]) < row.size]
        return next((gap for gap in gaps if gap >= start), gaps[0] if gaps else None)

    def added(self, card: Card, place: Place) -> "Entry":
        """When the cards that are left can only make one row, they make it."""
        if self.place_of(card) or (gap := self.next_gap(place)) is None:
            return self
        entry = self._with_row(gap, (*self.hands[gap[0]][gap[1]], card))
        left = tuple(other for other in DECK if other not in entry.used)
        if (last := entry.next_gap(gap)) and len(entry.hands[last[0]][last[1]]) + len(left) == last[1].size:
            return entry._with_row(last, entry.hands[last[0]][last[1]] + left)
        return entry

    def removed(self, card: Card) -> "Entry":
        if (place := self.place_of(card)) is None:
            return self
        entry = self._with_row(place, tuple(other for other in self.hands[place[0]][place[1]] if other != card))
        return replace(entry, declared=self.declared - {place[0]})

    def with_play(self, seat: int, play: Play) -> "Entry":
        """Its cards leave any other hand."""
        entry = self
        for card in (*self.cards(seat), *play.cards):
            entry = entry.removed(card)
        for row, cards in zip(Row, (play.cards[:3], play.cards[3:8], play.cards[8:]), strict=True):
            entry = entry._with_row((seat, row), cards)
        return entry.declaring(seat, isinstance(play, Declaration))

    def swapped(self, one: Card, other: Card) -> "Entry":
        """Either may be a card that is not placed."""
        entry, exchange = self, {one: other, other: one}
        for seat, row in self._places():
            entry = entry._with_row((seat, row), tuple(exchange.get(card, card) for card in self.hands[seat][row]))
        return entry

    def with_middle_and_back_swapped(self, seat: int) -> "Entry":
        _, middle, back = self.hands[seat]
        return self._with_row((seat, Row.MIDDLE), back)._with_row((seat, Row.BACK), middle)

    def declaring(self, seat: int, declares: bool) -> "Entry":
        return replace(self, declared=self.declared | {seat} if declares else self.declared - {seat})

    def can_declare(self, seat: int, rules: Rules) -> bool:
        return len(self.cards(seat)) == HAND_SIZE and rules.best_natural(self.cards(seat)) is not None

    def foul(self, seat: int, rules: Rules) -> Foul | None:
        return None if self._declares(seat, rules) else find_foul(self.hands[seat], rules.ranking)

    def plays(self, rules: Rules) -> list[Play] | None:
        """None until every hand is full, and is legal or a foul that the rules give a price."""
        seats = range(len(self.hands))
        if self.next_gap((0, Row.FRONT)) or (not rules.foul and any(self.foul(seat, rules) for seat in seats)):
            return None
        return [
            Declaration(self.cards(seat)) if self._declares(seat, rules) else Setting(*self.hands[seat])
            for seat in seats
        ]

    def _declares(self, seat: int, rules: Rules) -> bool:
        return seat in self.declared and self.can_declare(seat, rules)

    def _places(self) -> list[Place]:
        return [(seat, row) for seat in range(len(self.hands)) for row in Row]

    def _with_row(self, place: Place, cards: Cards) -> "Entry":
        hands = [list(hand) for hand in self.hands]
        hands[place[0]][place[1]] = in_reading_order(cards)
        return replace(self, hands=tuple(map(tuple, hands)))
