"""Finds the sensible settings of a hand in a fraction of the time that `search` takes to find them all.

It pairs off the cores of back and middle, such as a straight and a bare pair, and only then deals out the kickers,
the back taking the lowest. A subset of the hand, sorted from low to high, is a mask of 13 bits. A hand with
a joker or a copy has too many cores, and is left to `search`.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations, pairwise, product
from operator import lt

from thirteen_qt.ai.search import (
    BITS,
    FRONTS,
    NO_CEILINGS,
    UNBEATABLE,
    WHOLE,
    Split,
    by_tally,
    suited_fives,
    tallies_of,
    undominated_splits,
)
from thirteen_qt.core.cards import ACE, HAND_SIZE, Card
from thirteen_qt.core.combos import playable_categories
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.rules import FRONT_CATEGORIES, Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import LEAD_SHIFT, RUNS, Category, Ranking, Strengths, strength_of_ranks, weakest

_FRONTS_SPELLED = [f"{WHOLE ^ front:013b}"[::-1] for front in FRONTS]
_LOWEST_PAIR = strength_of_ranks((2, 2), False, False, "lowest")
_LOW_BITS = 7
_LOW_HALF = (1 << _LOW_BITS) - 1


class _Fronts:
    """The 286 fronts from weak to strong. A set of them is an integer, whose highest bit is the strongest."""

    def __init__(self, strengths: list[int]) -> None:
        order = sorted(range(len(FRONTS)), key=strengths.__getitem__)
        self.strengths, self.masks = [strengths[at] for at in order], [FRONTS[at] for at in order]
        spelled = "".join([_FRONTS_SPELLED[at] for at in reversed(order)])
        lacking = [int(spelled[place::HAND_SIZE], 2) for place in range(HAND_SIZE)]
        self.clear_of_low, self.clear_of_high = _all_of(lacking[:_LOW_BITS]), _all_of(lacking[_LOW_BITS:])

    def below(self, strength: int) -> int:
        return (1 << bisect_left(self.strengths, strength)) - 1


def splits_under(hand: Sequence[Card], rules: Rules) -> list[Split]:
    """Returns the sensible splits, and where a weaker category pays more than a stronger, those
    that stop a row at it.
    """
    found = sensible_splits(hand, rules.ranking)
    for ceilings in worthwhile_ceilings(rules):
        if any(not all(map(lt, split.strengths, ceilings)) for split in found):
            known = {split.strengths for split in found}
            found += [split for split in sensible_splits(hand, rules.ranking, ceilings) if split.strengths not in known]
    return found


@lru_cache(maxsize=8)
def worthwhile_ceilings(rules: Rules) -> list[Strengths]:
    """Returns ceilings that each keep one row at or below a category which pays more than some higher one."""
    ceilings = []
    for row in Row:
        kinds = (
            FRONT_CATEGORIES
            if row is Row.FRONT
            else (Category.HIGH_CARD, *playable_categories(rules.ranking, rules.deck(MAX_PLAYERS)))
        )
        for kind, above in pairwise(kinds):
            if any(rules.bonus(row, higher) < rules.bonus(row, kind) for higher in kinds if higher > kind):
                front, middle, back = (weakest(above) if other is row else UNBEATABLE for other in Row)
                ceilings.append((front, middle, back))
    return ceilings


def sensible_splits(hand: Sequence[Card], ranking: Ranking, ceilings: Strengths = NO_CEILINGS) -> list[Split]:
    """Returns legal splits, strongest back first, with each row below its ceiling. With no ceilings there is always
    one.
    """
    if not STANDARD_DECK.holds(hand):
        return undominated_splits(hand, ranking, ceilings)
    cards = sorted(hand)
    plain, suited = by_tally(ranking, False), by_tally(ranking, True)
    tallies = tallies_of(cards)
    low, high = _sums(tallies[:_LOW_BITS]), _sums(tallies[_LOW_BITS:])
    made = {core: plain[low[core & _LOW_HALF] + high[core >> _LOW_BITS]] for core in _unsuited_cores(cards)}
    for five in suited_fives(cards):
        if ranking.flush or five in made:
            made[five] = suited[low[five & _LOW_HALF] + high[five >> _LOW_BITS]]

    def power(row: int) -> int:
        return made.get(row) or plain[low[row & _LOW_HALF] + high[row >> _LOW_BITS]]

    fronts = _Fronts(list(map(plain.__getitem__, map(sum, combinations(tallies, 3)))))
    top_front, top_middle, top_back = ceilings
    cores = sorted([core for core in made if made[core] < top_back], key=made.__getitem__, reverse=True)
    limits = {core: made[core] + (1 << LEAD_SHIFT) for core in cores} | {0: _LOWEST_PAIR}
    allowed = {core: fronts.below(min(limits[core], top_front)) if made[core] < top_middle else 0 for core in cores}
    found: list[Split] = []
    # The fronts found so far, rising, each with the best middle that goes with it or a stronger one.
    aheads, betweens = [UNBEATABLE], [0]
    for place, back_core in enumerate(cores):
        spare = range(5 - back_core.bit_count())
        for middle_core in [core for core in cores[place + 1 :] if not core & back_core]:
            used = middle_core | back_core
            left = fronts.clear_of_low[used & _LOW_HALF] & fronts.clear_of_high[used >> _LOW_BITS]
            left &= allowed[middle_core]
            is_promising = False
            while left:
                at = left.bit_length() - 1
                ahead, front = fronts.strengths[at], fronts.masks[at]
                kickers = WHOLE ^ used ^ front
                for _ in spare:
                    kickers &= kickers - 1
                middle = middle_core | kickers
                between, step = power(middle), bisect_left(aheads, ahead)
                if between <= betweens[step] and not is_promising:
                    break
                back = WHOLE ^ front ^ middle
                if betweens[step] < between < top_middle and ahead <= between <= (behind := power(back)) < top_back:
                    found.append(Split((ahead, between, behind), middle, back))
                    first, step = step, step + (aheads[step] == ahead)
                    while first and betweens[first - 1] <= between:
                        first -= 1
                    aheads[first:step], betweens[first:step] = [ahead], [between]
                    is_promising = True
                    # A weaker front is only worth higher kickers in the middle.
                    if not kickers or front < kickers & -kickers:
                        break
                    # No kicker is worth a pair in front.
                    if ahead >= _LOWEST_PAIR:
                        left &= ~fronts.below(ahead >> LEAD_SHIFT << LEAD_SHIFT)
                left &= fronts.below(ahead)
    return found


def _all_of(sets: list[int]) -> list[int]:
    """Returns the intersection of every selection of these sets, indexed by the selection's mask."""
    common = [(1 << len(FRONTS)) - 1]
    for one in sets:
        common += [others & one for others in common]
    return common


def _sums(parts: list[int]) -> list[int]:
    """Returns the sum of every subset, indexed by its mask."""
    sums = [0]
    for part in parts:
        sums += [total + part for total in sums]
    return sums


def _unsuited_cores(cards: list[Card]) -> Iterator[int]:
    """Yields the masks of the cards that make each category, without kickers. A high card needs no cards."""
    by_rank: list[list[int]] = [[] for _ in range(ACE + 1)]
    for card, bit in zip(cards, BITS, strict=True):
        by_rank[card.rank].append(bit)
    pairs, triples, quads = ([sum(group) for bits in by_rank for group in combinations(bits, n)] for n in (2, 3, 4))
    yield from (0, *pairs, *triples, *quads)
    yield from (one | other for one, other in combinations(pairs, 2) if not one & other)
    yield from (triple | pair for triple in triples for pair in pairs if not triple & pair)
    for run in RUNS:
        yield from map(sum, product(*(by_rank[rank] for rank in run)))
