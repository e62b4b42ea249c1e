"""How strong a row of three or five cards is.

A strength is one integer, and a greater one wins: the category, then the ranks that break ties,
four bits each. A front has fewer ranks than a middle, so it is the weaker where those ranks match.
A flush has one digit above any rank for each pair that it holds, so that it beats every flush with fewer.
A joker counts as the card that makes its row strongest.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from itertools import combinations_with_replacement
from typing import Literal, get_args

from thirteen_qt.core.cards import ACE, JOKER_RANK, KING, SUITS_AS_SHOWN, Card, Cards

Wheel = Literal["lowest", "second", "highest"]
"""Where A-2-3-4-5 ranks among the straights: lowest, second highest, or above even 10-J-Q-K-A."""
WHEELS: tuple[Wheel, ...] = get_args(Wheel)
_WHEEL = (ACE, 5, 4, 3, 2)
RUNS = tuple(tuple(ACE if rank == 1 else rank for rank in range(low, low + 5)) for low in range(1, 11))
"""The ranks of each straight."""
_PAIR_IN_FLUSH = 15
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
    FIVE_OF_A_KIND = 9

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
    (5, 1): Category.FIVE_OF_A_KIND,
}


@dataclass(frozen=True)
class Ranking:
    """The rules that decide which of two rows is the stronger."""

    flush: bool = False
    wheel: Wheel = "lowest"


_WITH_FLUSHES = Ranking(flush=True, wheel="second")


def strength(cards: Sequence[Card], ranking: Ranking) -> int:
    """Returns the strength of a row. One that is not yet full is ranked by what it holds so far."""
    ranks = tuple(sorted([card.rank for card in cards], reverse=True))
    return strength_of_ranks(ranks, is_suited(cards), ranking.flush, ranking.wheel)


def is_suited(cards: Sequence[Card]) -> bool:
    """Says whether these are five cards of one suit. A joker is of any suit."""
    return len(cards) == 5 and len({card.suit for card in cards if card.suit}) == 1


def category_of(row_strength: int) -> Category:
    return Category(row_strength >> _CATEGORY_SHIFT)


def pairs_in_flush(row_strength: int) -> int:
    """Counts the pairs in a flush (對子同花), which takes copies or jokers. Any other category has none."""
    if category_of(row_strength) is not Category.FLUSH:
        return 0
    return sum(row_strength >> shift & 15 == _PAIR_IN_FLUSH for shift in (LEAD_SHIFT, LEAD_SHIFT - 4))


def weakest(category: Category) -> int:
    """Returns a strength below every row of that category, and above every row of the one before."""
    return category << _CATEGORY_SHIFT


@cache
def strength_of_ranks(ranks: tuple[int, ...], suited: bool, flush: bool, wheel: Wheel) -> int:
    """Returns the strength of a row with these ranks, which run from high to low."""
    if ranks and ranks[0] == JOKER_RANK:
        real = ranks[ranks.count(JOKER_RANK) :]
        return _filled_strength(
            real, _joker_ranks(real, len(ranks) - len(real), suited, flush, wheel), suited, flush, wheel
        )
    groups = Counter(ranks).most_common()
    sizes = [size for _, size in groups] + [1, 1]
    category = _BY_TWO_LARGEST_GROUPS[sizes[0], sizes[1]]
    deciding = [rank for rank, _ in groups]
    if len(groups) == 5 and (ranks[0] - ranks[4] == 4 or ranks == _WHEEL):
        category = Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT
        deciding = [ranks[0]]
        if ranks == _WHEEL:
            deciding = {"lowest": [5], "second": [KING, 1], "highest": [ACE, 1]}[wheel]
    elif suited and flush and sizes[0] < 3:
        category = Category.FLUSH
        deciding = [_PAIR_IN_FLUSH] * sizes.count(2) + deciding
    return category << _CATEGORY_SHIFT | sum(rank << LEAD_SHIFT - 4 * place for place, rank in enumerate(deciding))


def with_jokers_played(cards: Sequence[Card], ranking: Ranking) -> Cards:
    """Returns a row in the same order, with each joker replaced by the card that it stands for.

    The jokers take their cards in reading order, so a row that is in reading order stays so.
    """
    real = [card for card in cards if not card.is_joker]
    if len(real) == len(cards):
        return tuple(cards)
    ranks = tuple(sorted([card.rank for card in real], reverse=True))
    needs_suit = category_of(strength(cards, ranking)) in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    played: list[Card] = []
    taken = _joker_ranks(ranks, len(cards) - len(real), is_suited(cards), ranking.flush, ranking.wheel)
    is_wheel = tuple(sorted(ranks + taken, reverse=True)) == _WHEEL
    for rank in sorted(taken, key=lambda rank: 1 if is_wheel and rank == ACE else rank, reverse=True):
        # Where the suit is free, one that the row lacks at that rank looks most like a real card.
        held = Counter(card.suit for card in (*real, *played) if card.rank == rank)
        played.append(Card(rank, real[0].suit if needs_suit else min(SUITS_AS_SHOWN, key=held.__getitem__)))
    return tuple(played.pop(0) if card.is_joker else card for card in cards)


def in_reading_order(cards: Sequence[Card], ranking: Ranking = _WITH_FLUSHES) -> Cards:
    """Sorts a row as a player lays it out: larger groups first, then from high to low, with a low ace last.

    A joker goes where the card that it stands for would, after any real card of that rank. Only there does
    the ranking matter.
    """
    ranks = [card.rank for card in with_jokers_played(cards, ranking)]
    held = Counter(ranks)
    placed = sorted(
        [(held[rank], rank, not card.is_joker, card) for rank, card in zip(ranks, cards, strict=True)], reverse=True
    )
    if tuple(rank for _, rank, _, _ in placed) == _WHEEL:
        placed.append(placed.pop(0))
    return tuple(card for *_, card in placed)


@cache
def _joker_ranks(real: tuple[int, ...], jokers: int, suited: bool, flush: bool, wheel: Wheel) -> tuple[int, ...]:
    """Returns the ranks that jokers take beside those real ones. They either complete a straight or join a group."""
    choices = list(combinations_with_replacement(sorted(set(real), reverse=True) or [ACE], jokers))
    if len(set(real)) + jokers == 5:
        choices += [tuple(rank for rank in run if rank not in real) for run in RUNS if set(real) <= set(run)]
    return max(choices, key=lambda taken: _filled_strength(real, taken, suited, flush, wheel))


def _filled_strength(real: tuple[int, ...], taken: tuple[int, ...], suited: bool, flush: bool, wheel: Wheel) -> int:
    return strength_of_ranks(tuple(sorted(real + taken, reverse=True)), suited, flush, wheel)
