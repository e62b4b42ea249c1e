"""What a player does with a hand: sets it in three rows, or declares a natural."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from thirteen_qt.core.cards import HAND_SIZE, Card, Cards, format_cards, parse_cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.strength import Ranking, Strengths, strength


class Row(IntEnum):
    FRONT = 0
    MIDDLE = 1
    BACK = 2

    @property
    def size(self) -> int:
        return 3 if self is Row.FRONT else 5

    @property
    def key(self) -> str:
        return self.name.lower()


class MalformedError(ValueError):
    """The cards are not thirteen from the deck, or their rows are not of three, five and five."""


class IllegalError(ValueError):
    """The play is well formed, but the rules do not allow it."""


class Foul(NamedTuple):
    """The row `stronger` beats the row `weaker`, which lies behind it."""

    stronger: Row
    weaker: Row


@dataclass(frozen=True)
class Setting:
    """A hand that is split into rows. It knows no deck, so `check_fits` says whether its cards can be dealt."""

    front: Cards
    middle: Cards
    back: Cards

    def __post_init__(self) -> None:
        for row, cards in zip(Row, self.rows, strict=True):
            if len(cards) != row.size:
                raise MalformedError(f"the {row.key} has {_count(cards)}; it takes {row.size}")

    @property
    def rows(self) -> tuple[Cards, Cards, Cards]:
        return self.front, self.middle, self.back

    def has_rows_of(self, other: "Setting | None") -> bool:
        """Says whether the other setting has the same cards in each row, in whatever order."""
        return other is not None and list(map(sorted, self.rows)) == list(map(sorted, other.rows))

    @property
    def cards(self) -> Cards:
        return self.front + self.middle + self.back

    def strengths(self, ranking: Ranking) -> Strengths:
        return strength(self.front, ranking), strength(self.middle, ranking), strength(self.back, ranking)

    def __str__(self) -> str:
        return " | ".join(map(format_cards, self.rows))


@dataclass(frozen=True)
class Declaration:
    """A hand shown as a natural, in place of rows."""

    cards: Cards

    def __post_init__(self) -> None:
        check_size(self.cards)

    def __str__(self) -> str:
        return format_cards(self.cards)


Play = Setting | Declaration


def parse_play(text: str) -> Play:
    """Reads what `str(play)` prints."""
    rows = [parse_cards(row) for row in text.split("|")]
    if len(rows) not in (1, 3):
        raise MalformedError(f"there are {len(rows)} rows; a setting has 3")
    return Declaration(rows[0]) if len(rows) == 1 else Setting(*rows)


def check_hand(cards: Sequence[Card], deck: Deck) -> None:
    """Raises MalformedError unless these are 13 cards that the deck could deal to one player."""
    check_fits(cards, deck)
    check_size(cards)


def check_fits(cards: Sequence[Card], deck: Deck) -> None:
    """Raises MalformedError for a card that is there more often than the deck holds it."""
    if card := deck.first_excess(cards):
        if not deck.count(card):
            raise MalformedError(f"{card} is a joker, and these rules have none")
        raise MalformedError(f"{card} is there {too_often(card, deck)}")


def too_often(card: Card, deck: Deck) -> str:
    """Says in words how often a card was met when it was once too often for the deck."""
    held = deck.count(card)
    return "twice" if held == 1 else f"more often than the deck holds it ({held})"


def check_size(cards: Sequence[Card]) -> None:
    """Raises MalformedError unless there are 13 cards."""
    if len(cards) != HAND_SIZE:
        raise MalformedError(f"the hand has {_count(cards)}; it takes {HAND_SIZE}")


def find_foul(rows: Sequence[Sequence[Card]], ranking: Ranking) -> Foul | None:
    """Returns the first row that beats one behind it. It compares only full rows, so a hand may be half set."""
    full = [row for row in Row if len(rows[row]) == row.size]
    for ahead, behind in pairwise(full):
        if strength(rows[ahead], ranking) > strength(rows[behind], ranking):
            return Foul(ahead, behind)
    return None


def is_foul(play: Play, ranking: Ranking) -> bool:
    return isinstance(play, Setting) and find_foul(play.rows, ranking) is not None


def _count(cards: Sequence[Card]) -> str:
    return "1 card" if len(cards) == 1 else f"{len(cards)} cards"
