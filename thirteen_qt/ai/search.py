"""Searches all 72,072 settings of a hand for those that no other beats, whatever copies and jokers it holds.

A subset of the hand, sorted from low to high, is a mask of 13 bits.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations
from typing import NamedTuple

from thirteen_qt.core.cards import HAND_SIZE, JOKER_RANK, Card, Suit
from thirteen_qt.core.setting import Setting, check_size
from thirteen_qt.core.strength import Ranking, Strengths, in_reading_order, strength_of_ranks

BITS = [1 << place for place in range(HAND_SIZE)]
WHOLE = sum(BITS)
FRONTS = list(map(sum, combinations(BITS, 3)))
_FIVES = list(map(sum, combinations(BITS, 5)))
UNBEATABLE = 1 << 30
NO_CEILINGS = (UNBEATABLE, UNBEATABLE, UNBEATABLE)


class Split(NamedTuple):
    """A setting, as its rows' strengths and the masks of its middle and back."""

    strengths: Strengths
    middle: int
    back: int

    def setting(self, hand: Sequence[Card], ranking: Ranking) -> Setting:
        held = list(zip(sorted(hand), BITS, strict=True))
        masks = (WHOLE ^ self.middle ^ self.back, self.middle, self.back)
        return Setting(*(in_reading_order([card for card, bit in held if mask & bit], ranking) for mask in masks))


class Candidate(NamedTuple):
    strengths: Strengths
    setting: Setting


class _ByTally(dict[int, int]):
    """Strengths by tally, which counts each rank in three bits, so that the tallies of cards add up."""

    def __init__(self, ranking: Ranking, suited: bool) -> None:
        self._how = suited, ranking.flush, ranking.wheel

    def __missing__(self, tally: int) -> int:
        ranks = tuple(rank for rank in range(JOKER_RANK, 1, -1) for _ in range(tally >> 3 * (rank - 2) & 7))
        found = self[tally] = strength_of_ranks(ranks, *self._how)
        return found


by_tally = cache(_ByTally)


def tallies_of(cards: Sequence[Card]) -> list[int]:
    return [1 << 3 * (card.rank - 2) for card in cards]


def suited_fives(cards: Sequence[Card]) -> Iterator[int]:
    """Yields the mask of every five cards of one suit. A joker is of any suit."""
    for suit in Suit:
        bits = [bit for card, bit in zip(cards, BITS, strict=True) if card.suit in (suit, None)]
        yield from map(sum, combinations(bits, 5))


def undominated_settings(hand: Sequence[Card], ranking: Ranking, ceilings: Strengths = NO_CEILINGS) -> list[Candidate]:
    """Does what `undominated_splits` does, and lays out the cards of each."""
    return [
        Candidate(split.strengths, split.setting(hand, ranking))
        for split in undominated_splits(hand, ranking, ceilings)
    ]


def undominated_splits(hand: Sequence[Card], ranking: Ranking, ceilings: Strengths = NO_CEILINGS) -> list[Split]:
    """Returns the legal splits that no other legal one matches or beats in every row, strongest back first.

    Only splits whose rows are all below their `ceilings` count.
    """
    check_size(hand)
    cards = sorted(hand)
    tallies, plain, suited = tallies_of(cards), by_tally(ranking, False), by_tally(ranking, True)
    five_tallies = dict(zip(_FIVES, map(sum, combinations(tallies, 5)), strict=True))
    fives = dict(zip(_FIVES, map(plain.__getitem__, five_tallies.values()), strict=True))
    for five in suited_fives(cards):
        fives[five] = suited[five_tallies[five]]
    threes = zip(map(plain.__getitem__, map(sum, combinations(tallies, 3))), FRONTS, strict=True)

    top_front, top_middle, top_back = ceilings
    backs = sorted([(made, five) for five, made in fives.items() if made < top_back], reverse=True)
    # Of two equal cards, a front need only be tried with the first.
    repeats = sum(BITS[place] for place in range(1, HAND_SIZE) if cards[place] == cards[place - 1])
    found: dict[Strengths, Split] = {}
    # The backs found so far, rising, each with the best middle that goes with it or with a stronger back.
    behinds, betweens = [UNBEATABLE], [0]
    for ahead, front in sorted(threes, reverse=True):
        if ahead >= top_front or front & repeats & ~(front << 1):
            continue
        to_beat, rest = ahead - 1, WHOLE ^ front
        # A back below the best middle so far holds its own middle lower still.
        least_back = max(to_beat, betweens[0])
        for behind, back in backs:
            if behind <= least_back:
                break
            if back & front or not to_beat < (between := fives[rest ^ back]) <= behind or between >= top_middle:
                continue
            to_beat, least_back = between, max(least_back, between)
            if between > betweens[step := bisect_left(behinds, behind)]:
                found[ahead, between, behind] = Split((ahead, between, behind), rest ^ back, back)
                first, last = step, bisect_right(behinds, behind)
                while first and betweens[first - 1] <= between:
                    first -= 1
                for beaten in zip(betweens[first:last], behinds[first:last], strict=True):
                    found.pop((ahead, *beaten), None)
                behinds[first:last], betweens[first:last] = [behind], [between]
    return sorted(found.values(), key=lambda split: split.strengths[::-1], reverse=True)
