"""One set of cards as it was understood, and the ways in which a player may put it right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from pathlib import Path

from thirteen_qt.core.cards import ACE, FACES, JOKER, KING, Card, Suit
from thirteen_qt.system.paths import RESOURCES

Side = Card | None
"""A face, the joker, or None for the back."""

RANK_ORDERS = {
    "A-K": (ACE, *range(2, ACE)),
    "2-A": tuple(range(2, ACE + 1)),
    "A-2": tuple(range(ACE, 1, -1)),
    "K-A": (*range(KING, 1, -1), ACE),
}
_MOST_NAMED = 14


@dataclass(frozen=True)
class Art:
    """The image of one card, which is a whole file or a piece of a sheet."""

    file: Path
    label: str
    element: str = ""
    """The id of its element in an SVG sheet."""
    cell: tuple[float, float, float, float] | None = None
    """These are its left, top, width and height in a sheet, as shares of the sheet's size."""

    @property
    def kind(self) -> str:
        return self.file.suffix[1:].upper().replace("JPEG", "JPG").replace("SVGZ", "SVG")


OWN_BACK = Art(RESOURCES / "art" / "pictures" / "classic" / "back.svg", "back.svg")
"""The back for a set that comes with none."""
OWN_JOKER = Art(RESOURCES / "art" / "joker" / "plain.svg", "plain.svg")
"""This stands for the joker that the game draws for a set that comes with none."""


class Doubt(StrEnum):
    RANKS = "ranks"
    SUITS = "suits"


@dataclass(frozen=True)
class Run:
    """Images whose position alone says which card each is."""

    lines: tuple[tuple[Art, ...], ...]
    """Four lines of thirteen, a suit to a line."""
    suits: tuple[Suit, ...] = (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS)
    ranks: str = "A-K"

    @property
    def faces(self) -> dict[Card, Art]:
        return {
            Card(rank, suit): art
            for suit, line in zip(self.suits, self.lines, strict=True)
            for rank, art in zip(RANK_ORDERS[self.ranks], line, strict=True)
        }


@dataclass(frozen=True)
class CardSet:
    name: str
    """This is where the set lies in the download."""
    faces: Mapping[Card, Art]
    back: Art | None = None
    joker: Art | None = None
    spare: tuple[Art, ...] = ()
    """This is what was passed over: other jokers, other backs and the like."""
    rivals: Mapping[Card, tuple[Art, ...]] = field(default_factory=dict)
    """For each card that several files claim equally, this holds all of them."""
    doubts: frozenset[Doubt] = frozenset()
    runs: tuple[Run, ...] = ()
    """The orders that the images may be in, where their names do not tell. `faces` began as the first."""

    @property
    def title(self) -> str:
        """A name that tells this set from the others of its download."""
        face = next(iter(self.faces.values()))
        return self.name if face.element or face.cell else f"{self.name} ({face.kind})".strip()

    @property
    def missing(self) -> list[Card]:
        return [card for card in FACES if card not in self.faces]

    @property
    def is_settled(self) -> bool:
        return not (self.missing or self.rivals or self.doubts)

    @property
    def pictures(self) -> list[Art]:
        return [*self.faces.values(), *filter(None, [self.back, self.joker]), *self.spare]

    def art(self, side: Side) -> Art | None:
        if side == JOKER:
            return self.joker
        return self.faces.get(side) if side else self.back

    def placing(self, art: Art | None, side: Side) -> "CardSet":
        """Returns the set with `art` on that side. The image that was there goes to where `art` came from."""
        sides: dict[Side, Art | None] = {one: self.art(one) for one in (*FACES, JOKER, None)}
        sides |= {other: sides[side] for other, lying in sides.items() if art and lying == art} | {side: art}
        brought = {one: lying for one, lying in sides.items() if lying and lying not in (OWN_BACK, OWN_JOKER)}
        faces = {card: brought[card] for card in FACES if card in brought}
        rivals = {card: claims for card, claims in self.rivals.items() if card != side}
        return replace(self._with(faces, brought.get(None, OWN_BACK), brought.get(JOKER)), rivals=rivals)

    def swapping(self, one: Suit, other: Suit) -> "CardSet":
        swap = {one: other, other: one}
        faces = {Card(card.rank, card.suit and swap.get(card.suit, card.suit)): art for card, art in self.faces.items()}
        rivals = {
            Card(card.rank, card.suit and swap.get(card.suit, card.suit)): arts for card, arts in self.rivals.items()
        }
        runs = tuple(replace(run, suits=tuple(swap.get(suit, suit) for suit in run.suits)) for run in self.runs)
        return replace(self, faces=faces, rivals=rivals, runs=runs)

    def running(self, run: Run) -> "CardSet":
        """Returns the set with its images assigned to cards in that order."""
        faces = run.faces
        back = OWN_BACK if self.back in faces.values() else self.back
        laid = self._with(faces, back, None if self.joker in faces.values() else self.joker)
        # The runs keep their order, so that going to the next again and again comes to each.
        at = [other.lines for other in self.runs].index(run.lines)
        return replace(laid, runs=(run, *self.runs[at + 1 :], *self.runs[:at]), rivals={})

    def ordered(self, ranks: str) -> "CardSet":
        return self.running(replace(self.runs[0], ranks=ranks))

    def running_another_way(self) -> "CardSet":
        return self.running(replace(self.runs[0], lines=self.runs[1].lines))

    def _with(self, faces: Mapping[Card, Art], back: Art | None, joker: Art | None) -> "CardSet":
        used = {*faces.values(), back, joker}
        spare = tuple(art for art in self.pictures if art not in used)
        return replace(self, faces=faces, back=back, joker=joker, spare=spare)

    def told(self, suits: Sequence[Suit] | None, ranks: str | None) -> "CardSet":
        """Returns the set in the order of suits and ranks that the player has named."""
        run = replace(self.runs[0], suits=tuple(suits or self.runs[0].suits), ranks=ranks or self.runs[0].ranks)
        answered = {Doubt.SUITS if suits else None, Doubt.RANKS if ranks else None}
        return replace(self.running(run), doubts=self.doubts - answered)

    def faults(self) -> list[str]:
        """Returns the reasons why the set cannot be installed without asking."""
        faults = [f"no image is named as {_some(self.missing)}"] if self.missing else []
        faults += [
            f"{card} is ambiguous: it may be {' or '.join(art.label for art in claims[:4])}"
            for card, claims in self.rivals.items()
        ]
        if self.doubts:
            run, what = self.runs[0], " and ".join(sorted(self.doubts))
            faults.append(
                f"the order of the {what} is ambiguous; the best guess is --suits {''.join(run.suits)} "
                f"--ranks {run.ranks}. Give those options, or drop it on the game's window to see the cards"
            )
        return faults


def _some(cards: Sequence[Card]) -> str:
    more = f" and {len(cards) - _MOST_NAMED} more" if len(cards) > _MOST_NAMED else ""
    return ", ".join(map(str, cards[:_MOST_NAMED])) + more


def runs_of(pictures: Sequence[Art]) -> list[Run]:
    """Returns the ways in which a list of images may hold a deck, with jokers and backs before, after or among the
    suits.
    """
    extra = len(pictures) - len(FACES)
    starts = [start for start in dict.fromkeys((0, extra, 1, 2)) if 0 <= start <= extra]
    by_suit = [[pictures[start + 13 * line :][:13] for line in range(4)] for start in starts]
    by_rank = [[pictures[start + line :: 4][:13] for line in range(4)] for start in starts]
    longer = [
        [pictures[start + length * line :][:13] for line in range(4)]
        for length in (14, 15)
        for start in range(length - 12)
        if start + 3 * length + 13 <= len(pictures)
    ]
    return list(dict.fromkeys(Run(tuple(map(tuple, lines))) for lines in (*by_suit, *longer, *by_rank)))
