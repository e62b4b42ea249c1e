"""A fixed sample of rounds between good players, which shows how many points change hands under some rules."""

from functools import lru_cache
from itertools import product
from random import Random

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.deck import MAX_ADDED_SUITS, MAX_JOKERS, Deck
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import SEATS_OF_ONE_DECK, Rules
from thirteen_qt.core.scoring import Held, score_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, weakest

# How often in 1,000 hands a good player's front, middle and back row is of each category, from high card up.
# The keys say whether the deck has all the added suits, and all the jokers. tests/benchmarks/row_shares.py counts them.
_SHARES = {
    (False, False): (
        (430, 565, 0, 5, 0, 0, 0, 0, 0, 0),
        (30, 420, 300, 100, 100, 35, 13, 1, 1, 0),
        (1, 20, 140, 30, 260, 260, 250, 27, 12, 0),
    ),
    (True, False): (
        (682, 302, 0, 16, 0, 0, 0, 0, 0, 0),
        (27, 222, 328, 80, 178, 100, 62, 0, 0, 0),
        (0, 5, 68, 2, 118, 267, 428, 95, 13, 4),
    ),
    (False, True): (
        (704, 292, 0, 4, 0, 0, 0, 0, 0, 0),
        (22, 241, 282, 46, 210, 96, 89, 10, 3, 0),
        (0, 3, 30, 2, 98, 192, 204, 200, 244, 28),
    ),
    (True, True): (
        (664, 328, 0, 8, 0, 0, 0, 0, 0, 0),
        (18, 210, 305, 52, 190, 124, 90, 10, 0, 0),
        (0, 2, 40, 2, 92, 210, 305, 228, 99, 22),
    ),
}
NATURAL_ODDS = {Natural.THREE_FLUSHES: 111, Natural.SIX_PAIRS: 222, Natural.THREE_STRAIGHTS: 313}
"""One hand in so many is each of the common naturals. Other decks differ too little to matter."""
_TABLES = 200


@lru_cache(maxsize=8)
def sample_totals(rules: Rules, deck: Deck, players: int) -> list[int]:
    """Returns the points of each seat in each round of the sample."""
    rng, totals, categories = Random(0), list[int](), list(Category)
    front, middle, back = (_shares(deck, row) for row in Row)

    def row(shares: list[float]) -> int:
        return weakest(rng.choices(categories, shares)[0]) + int(1000 * rng.random())

    # A big table has as many hands in fewer rounds, since its many duels take long to score.
    for table in range(_TABLES * SEATS_OF_ONE_DECK // max(players, SEATS_OF_ONE_DECK)):
        hands = [(row(front), row(middle), row(back)) for _ in range(players)]
        payments = score_hands(hands, rules, horses=_horses(rules, deck, table))
        totals += [sum(paid.for_seat(seat) for paid in payments) for seat in range(players)]
    return totals


def natural_totals(natural: Natural, rules: Rules, deck: Deck, players: int) -> list[int]:
    """Returns the points of a player who declares that natural, for each seat of the banker and of the horse card."""
    hands: list[Held] = [natural, *[(0, 0, 0)] * (players - 1)]
    bankers, horses = range(players if rules.banker else 1), range(len(deck) // HAND_SIZE if rules.horse else 1)
    return [
        sum(paid.for_seat(0) for paid in score_hands(hands, rules, banker, [horse]))
        for banker, horse in product(bankers, horses)
    ]


def _shares(deck: Deck, row: Row) -> list[float]:
    """Returns a row's share of each category, in a straight line between the decks that were counted."""
    suits, jokers = deck.added_suits / MAX_ADDED_SUITS, deck.jokers / MAX_JOKERS
    weights = {
        (has_suits, has_jokers): (suits if has_suits else 1 - suits) * (jokers if has_jokers else 1 - jokers)
        for has_suits, has_jokers in _SHARES
    }
    return [sum(weight * _SHARES[counted][row][kind] for counted, weight in weights.items()) for kind in Category]


def _horses(rules: Rules, deck: Deck, table: int) -> list[int]:
    """Returns the seats that hold the horse in that round. Each copy goes round all the hands that the deck has."""
    seats, copies = len(deck) // HAND_SIZE, deck.count(rules.horse) if rules.horse else 0
    return sorted({table // seats**copy % seats for copy in range(copies)})
