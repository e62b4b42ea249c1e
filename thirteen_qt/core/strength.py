"""How strong a row of three or five cards is.

A strength is one integer, and a greater one wins: the category, then the ranks that break ties,
four bits each. A front has fewer ranks than a middle, so it is the weaker where those ranks match.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import Literal, get_args

from thirteen_qt.core.cards import ACE, KING, Card

Wheel = Literal["lowest", "second", "highest"]
"""Where A-2-3-4-5 ranks among the straights: lowest, second highest, or above even 10-J-Q-K-A."""
WHEELS: tuple[Wheel, ...] = get_args(Wheel)
_WHEEL = (ACE, 5, 4, 3, 2)
_CATEGORY_SHIFT = 20
LEAD_SHIFT = 16
"""Shifted by this, a strength keeps only its category and its leading rank."""

Strengths = tuple[int, int, int]
"""The strengths of a front, a middle and a back."""


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8

    @property
    def key(self) -> str:
        return self.name.lower()


_BY_TWO_LARGEST_GROUPS = {
    (1, 1): Category.HIGH_CARD,
    (2, 1): Category.PAIR,
    (2, 2): Category.TWO_PAIR,
    (3, 1): Category.THREE_OF_A_KIND,
    (3, 2): Category.FULL_HOUSE,
    (4, 1): Category.FOUR_OF_A_KIND,
}


@dataclass(frozen=True)
class Ranking:
    """The rules that decide which of two rows is the stronger."""

    flush: bool = False
    wheel: Wheel = "lowest"


def strength(cards: Sequence[Card], ranking: Ranking) -> int:
    """Returns the strength of a row. One that is not yet full is ranked by what it holds so far."""
    ranks = tuple(sorted([card.rank for card in cards], reverse=True))
    return strength_of_ranks(ranks, is_suited(cards), ranking.flush, ranking.wheel)


def is_suited(cards: Sequence[Card]) -> bool:
    return len(cards) == 5 and len({card.suit for card in cards}) == 1


def category_of(row_strength: int) -> Category:
    return Category(row_strength >> _CATEGORY_SHIFT)


def weakest(category: Category) -> int:
    """Returns a strength below every row of that category, and above every row of the one before."""
    return category << _CATEGORY_SHIFT


@cache
def strength_of_ranks(ranks: tuple[int, ...], suited: bool, flush: bool, wheel: Wheel) -> int:
    """Returns the strength of a row with these ranks, which run from high to low."""
    groups = Counter(ranks).most_common()
    sizes = [size for _, size in groups] + [1, 1]
    category = _BY_TWO_LARGEST_GROUPS[sizes[0], sizes[1]]
    deciding = [rank for rank, _ in groups]
    if len(groups) == 5 and (ranks[0] - ranks[4] == 4 or ranks == _WHEEL):
        category = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT
        deciding = [ranks[0]]
        if ranks == _WHEEL:
            deciding = {"lowest": [5], "second": [KING, 1], "highest": [ACE, 1]}[wheel]
    elif suited and flush:
        category = Category.FLUSH
    return category << _CATEGORY_SHIFT | sum(rank << LEAD_SHIFT - 4 * place for place, rank in enumerate(deciding))


def in_reading_order(cards: Sequence[Card]) -> tuple[Card, ...]:
    """Sorts cards as a player lays them out: larger groups first, then from high to low, with a low ace last."""
    held = Counter(card.rank for card in cards)
    ordered = sorted(cards, key=lambda card: (held[card.rank], card), reverse=True)
    if tuple(card.rank for card in ordered) == _WHEEL:
        ordered.append(ordered.pop(0))
    return tuple(ordered)
