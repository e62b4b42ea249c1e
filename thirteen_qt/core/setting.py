"""What a player does with a hand: sets it in three rows, or declares a natural."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from thirteen_qt.core.cards import HAND_SIZE, Card, Cards, first_repeat, format_cards, parse_cards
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
    """Not thirteen different cards in rows of three, five and five."""


class IllegalError(ValueError):
    """Well formed, but against the rules."""


class Foul(NamedTuple):
    """`stronger` outranks `weaker`, a row behind it."""

    stronger: Row
    weaker: Row


@dataclass(frozen=True)
class Setting:
    front: Cards
    middle: Cards
    back: Cards

    def __post_init__(self) -> None:
        for row, cards in zip(Row, self.rows, strict=True):
            if len(cards) != row.size:
                raise MalformedError(f"the {row.key} has {_count(cards)}; it takes {row.size}")
        _refuse_repeats(self.cards)

    @property
    def rows(self) -> tuple[Cards, Cards, Cards]:
        return self.front, self.middle, self.back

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
        check_hand(self.cards)

    def __str__(self) -> str:
        return format_cards(self.cards)


Play = Setting | Declaration


def parse_play(text: str) -> Play:
    """Reads what `str(play)` prints."""
    rows = [parse_cards(row) for row in text.split("|")]
    if len(rows) not in (1, 3):
        raise MalformedError(f"there are {len(rows)} rows; a setting has 3")
    return Declaration(rows[0]) if len(rows) == 1 else Setting(*rows)


def check_hand(cards: Sequence[Card]) -> None:
    _refuse_repeats(cards)
    if len(cards) != HAND_SIZE:
        raise MalformedError(f"the hand has {_count(cards)}; it takes {HAND_SIZE}")


def find_foul(rows: Sequence[Sequence[Card]], ranking: Ranking) -> Foul | None:
    """Compares full rows only, so it also serves a hand that is half set."""
    full = [row for row in Row if len(rows[row]) == row.size]
    for ahead, behind in pairwise(full):
        if strength(rows[ahead], ranking) > strength(rows[behind], ranking):
            return Foul(ahead, behind)
    return None


def is_foul(play: Play, ranking: Ranking) -> bool:
    return isinstance(play, Setting) and find_foul(play.rows, ranking) is not None


def _refuse_repeats(cards: Sequence[Card]) -> None:
    if repeat := first_repeat(cards):
        raise MalformedError(f"{repeat} is there twice")


def _count(cards: Sequence[Card]) -> str:
    return "1 card" if len(cards) == 1 else f"{len(cards)} cards"
