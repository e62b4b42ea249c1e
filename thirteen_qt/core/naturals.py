"""Hands that some rules pay for as they are dealt (報到)."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

from thirteen_qt.core.cards import ACE, JACK, Card


class Natural(StrEnum):
    THREE_FLUSHES = auto()
    THREE_STRAIGHTS = auto()
    SIX_PAIRS = auto()
    FIVE_PAIRS_AND_TRIPLE = auto()
    FOUR_TRIPLES = auto()
    ONE_COLOUR = auto()
    ALL_LOW = auto()
    ALL_HIGH = auto()
    THREE_QUADS = auto()
    THREE_STRAIGHT_FLUSHES = auto()
    ROYALS = auto()
    DRAGON = auto()
    SUITED_DRAGON = auto()


def naturals_in(hand: Sequence[Card]) -> list[Natural]:
    ranks = Counter(card.rank for card in hand)
    suits = Counter(card.suit for card in hand)
    groups = list(ranks.values())
    pairs = sum(size // 2 for size in groups)
    three_flushes = sorted(suits.values()) in ([3, 5, 5], [5, 8], [3, 10], [13])
    fits = {
        Natural.THREE_FLUSHES: three_flushes,
        Natural.THREE_STRAIGHTS: _splits_into_runs(Counter((card.rank, "") for card in hand)),
        Natural.SIX_PAIRS: pairs == 6,
        Natural.FIVE_PAIRS_AND_TRIPLE: pairs == 6 and 3 in groups,
        Natural.FOUR_TRIPLES: sum(size >= 3 for size in groups) == 4,
        Natural.ONE_COLOUR: len({suit.is_red for suit in suits}) == 1,
        Natural.ALL_LOW: max(ranks) <= 8,
        Natural.ALL_HIGH: min(ranks) >= 8,
        Natural.THREE_QUADS: groups.count(4) == 3,
        Natural.THREE_STRAIGHT_FLUSHES: three_flushes
        and _splits_into_runs(Counter((card.rank, card.suit.value) for card in hand)),
        Natural.ROYALS: min(ranks) >= JACK,
        Natural.DRAGON: len(ranks) == 13,
        Natural.SUITED_DRAGON: len(suits) == 1,
    }
    return [natural for natural, fit in fits.items() if fit]


def _splits_into_runs(held: Counter[tuple[int, str]], lengths: tuple[int, ...] = (5, 5, 3)) -> bool:
    """`held` counts (rank, suit); with one blank suit throughout, a run may mix suits."""
    if not lengths:
        return True
    for suit in {suit for _, suit in held}:
        for low in range(1, ACE - lengths[0] + 2):
            run = [(ACE if rank == 1 else rank, suit) for rank in range(low, low + lengths[0])]
            if all(held[card] for card in run) and _splits_into_runs(held - Counter(run), lengths[1:]):
                return True
    return False
