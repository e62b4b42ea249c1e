"""Finds the settings of a hand that are worth a look, among its 72,072."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from thirteen_qt.ai.splits import NO_CEILINGS
from thirteen_qt.core.cards import HAND_SIZE, Card, Suit
from thirteen_qt.core.setting import Setting, check_size
from thirteen_qt.core.strength import Ranking, Strengths, in_reading_order, strength_of_ranks

# A subset of the sorted hand is a mask of 13 bits.
_BITS = [1 << place for place in range(HAND_SIZE)]
_WHOLE = sum(_BITS)


class Candidate(NamedTuple):
    strengths: Strengths
    setting: Setting


def undominated_settings(hand: Sequence[Card], ranking: Ranking, ceilings: Strengths = NO_CEILINGS) -> list[Candidate]:
    """Returns the legal settings that no other legal one matches or beats in every row, strongest back first.

    Only settings whose rows are all below their `ceilings` count.
    """
    check_size(hand)
    cards = sorted(hand, reverse=True)
    fives, threes = _strengths(cards, 5, ranking), _strengths(cards, 3, ranking)
    top_front, top_middle, top_back = ceilings
    strongest_first = sorted([five for five in fives if fives[five] < top_back], key=fives.__getitem__, reverse=True)
    threes = {three: made for three, made in threes.items() if made < top_front}

    found: dict[Strengths, tuple[int, int]] = {}
    for front, front_strength in threes.items():
        # Each back is no stronger than the last, so it is only worth a stronger middle.
        to_beat = front_strength - 1
        for back in strongest_first:
            if back & front:
                continue
            if fives[back] <= to_beat:
                break
            middle = _WHOLE ^ front ^ back
            if to_beat < fives[middle] <= fives[back] and fives[middle] < top_middle:
                to_beat = fives[middle]
                found.setdefault((front_strength, to_beat, fives[back]), (middle, back))

    @cache
    def row(mask: int) -> tuple[Card, ...]:
        return in_reading_order([card for card, bit in zip(cards, _BITS, strict=True) if mask & bit])

    kept: list[Candidate] = []
    frontier: list[tuple[int, int]] = []
    for strengths in sorted(found, key=lambda rows: rows[::-1], reverse=True):
        ahead, between, _ = strengths
        if not any(one >= ahead and other >= between for one, other in frontier):
            frontier = [(ahead, between), *(pair for pair in frontier if pair[0] > ahead or pair[1] > between)]
            middle, back = found[strengths]
            kept.append(Candidate(strengths, Setting(row(_WHOLE ^ middle ^ back), row(middle), row(back))))
    return kept


def _strengths(cards: list[Card], size: int, ranking: Ranking) -> dict[int, int]:
    """Returns the strength of every subset of that size, by its mask."""
    by_suit = [[bit for card, bit in zip(cards, _BITS, strict=True) if card.suit is suit] for suit in Suit]
    suited = {sum(five) for bits in by_suit for five in combinations(bits, 5)}
    masks = map(sum, combinations(_BITS, size))
    ranks = combinations([card.rank for card in cards], size)
    how = ranking.flush, ranking.wheel
    return {mask: strength_of_ranks(held, mask in suited, *how) for mask, held in zip(masks, ranks, strict=True)}
