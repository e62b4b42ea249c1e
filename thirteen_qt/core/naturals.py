"""Hands that some rules pay for as they are dealt (報到)."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto

from thirteen_qt.core.cards import ACE, JACK, JOKER_RANK, SUITS_AS_SHOWN, Card, Cards, without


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
    SIX_OF_A_KIND = auto()
    SEVEN_OF_A_KIND = auto()
    EIGHT_OF_A_KIND = auto()


OF_ONE_RANK = {Natural.SIX_OF_A_KIND: 6, Natural.SEVEN_OF_A_KIND: 7, Natural.EIGHT_OF_A_KIND: 8}
"""These naturals take that many cards of one rank, and so need added suits."""


def naturals_in(hand: Sequence[Card]) -> list[Natural]:
    """Lists every natural that the hand fits, whether or not some rules pay for it. One with a joker fits none."""
    ranks = Counter(card.rank for card in hand)
    suits = Counter(card.suit for card in hand if card.suit)
    if JOKER_RANK in ranks:
        return []
    groups = list(ranks.values())
    pairs = sum(size // 2 for size in groups)
    three_flushes = sorted(suits.values()) in ([3, 5, 5], [5, 8], [3, 10], [13])
    fits = {
        Natural.THREE_FLUSHES: three_flushes,
        Natural.THREE_STRAIGHTS: _as_runs(hand, suited=False) is not None,
        Natural.SIX_PAIRS: pairs == 6,
        Natural.FIVE_PAIRS_AND_TRIPLE: pairs == 6 and 1 not in groups,
        Natural.FOUR_TRIPLES: sum(size // 3 for size in groups) == 4,
        Natural.ONE_COLOUR: len({suit.is_red for suit in suits}) == 1,
        Natural.ALL_LOW: max(ranks) <= 8,
        Natural.ALL_HIGH: min(ranks) >= 8,
        Natural.THREE_QUADS: sum(size // 4 for size in groups) == 3,
        Natural.THREE_STRAIGHT_FLUSHES: three_flushes and _as_runs(hand, suited=True) is not None,
        Natural.ROYALS: min(ranks) >= JACK,
        Natural.DRAGON: len(ranks) == 13,
        Natural.SUITED_DRAGON: len(ranks) == 13 and len(suits) == 1,
        **{natural: max(groups) >= size for natural, size in OF_ONE_RANK.items()},
    }
    return [natural for natural, fit in fits.items() if fit]


def as_shown(hand: Sequence[Card], natural: Natural) -> Cards:
    """Orders a hand as a front, a middle and a back in which everybody can see the natural."""
    if natural in (Natural.THREE_STRAIGHTS, Natural.THREE_STRAIGHT_FLUSHES):
        return _as_runs(hand, suited=natural is Natural.THREE_STRAIGHT_FLUSHES) or tuple(hand)
    ranks, suits = Counter(card.rank for card in hand), Counter(card.suit for card in hand)

    def place(card: Card) -> tuple[int, ...]:
        suit = SUITS_AS_SHOWN.index(card.suit)
        if natural in (Natural.THREE_FLUSHES, Natural.ONE_COLOUR):
            # The suit that fills the front comes first.
            return -(suits[card.suit] % 5), suit, -card.rank
        if natural in OF_ONE_RANK:
            return ranks[card.rank], card.rank, suit
        return -(ranks[card.rank] % 2), -card.rank, suit

    return tuple(sorted(hand, key=place))


def _as_runs(cards: Sequence[Card], *, suited: bool, lengths: tuple[int, ...] = (5, 5, 3)) -> Cards | None:
    """Returns the cards as runs of those lengths, the last run first, or None if they make no such runs."""
    if not lengths:
        return ()
    for suit in sorted({card.suit for card in cards if card.suit}) if suited else [None]:
        by_rank = {card.rank: card for card in cards if suit in (None, card.suit)}
        for high in range(ACE, lengths[0] - 1, -1):
            ranks = [ACE if rank == 1 else rank for rank in range(high, high - lengths[0], -1)]
            if all(rank in by_rank for rank in ranks):
                run = tuple(by_rank[rank] for rank in ranks)
                rest = _as_runs(without(cards, run), suited=suited, lengths=lengths[1:])
                if rest is not None:
                    return rest + run
    return None
