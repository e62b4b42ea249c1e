from collections import Counter
from itertools import product
from math import comb, factorial, prod

import pytest

from tests.samples import SIX_PAIRS
from thirteen_qt.core.cards import RANKS, Card, Suit, parse_cards
from thirteen_qt.core.naturals import Natural, naturals_in
from thirteen_qt.rulebook.presets import preset

HANDS = comb(52, 13)


@pytest.mark.parametrize(
    ("hand", "natural"),
    [
        ("2c 5c 9c 3d 4d 8d Jd Kd 2h 6h 7h Th Qh", Natural.THREE_FLUSHES),
        ("2c 5c 9c 3c 4c 8c Jc Kc 2h 6h 7h Th Qh", Natural.THREE_FLUSHES),
        ("Ac 2d 3h 3s 4c 5d 6h 7s Tc Jd Qh Ks Ah", Natural.THREE_STRAIGHTS),
        (SIX_PAIRS, Natural.SIX_PAIRS),
        ("2c 2d 2h 2s 6h 6s 8h 8s Tc Td Qh Qs Ac", Natural.SIX_PAIRS),
        ("2c 2d 4c 4d 6h 6s 8h 8s Tc Td Qh Qs Qc", Natural.FIVE_PAIRS_AND_TRIPLE),
        ("2c 2d 2h 5c 5d 5h 9c 9d 9s Kc Kd Kh Ks", Natural.FOUR_TRIPLES),
        ("2c 2s 3c 5s 6c 7s 9c 9s Jc Qs Kc Ks Ac", Natural.ONE_COLOUR),
        ("2c 2d 3h 3s 3c 4d 5h 6s 7c 7d 8h 8s 8c", Natural.ALL_LOW),
        ("8c 8d 9h 9s 9c Td Jh Qs Kc Kd Ah As Ac", Natural.ALL_HIGH),
        ("2c 2d 2h 2s 7c 7d 7h 7s Kc Kd Kh Ks 9c", Natural.THREE_QUADS),
        ("Ac 2c 3c 5d 6d 7d 8d 9d 9h Th Jh Qh Kh", Natural.THREE_STRAIGHT_FLUSHES),
        ("Jc Jd Jh Qc Qd Qh Kc Kd Kh Ac Ad Ah As", Natural.ROYALS),
        ("2c 3d 4h 5s 6c 7d 8h 9s Tc Jd Qh Ks Ac", Natural.DRAGON),
        ("2s 3s 4s 5s 6s 7s 8s 9s Ts Js Qs Ks As", Natural.SUITED_DRAGON),
        ("Kc Ad 2h 3s 4c 5d 6h 7s 5c 6d 7h 8s 9h", None),
    ],
)
def test_a_hand_takes_the_natural_worth_most(hand, natural):
    best = preset("taiwan").best_natural(parse_cards(hand))
    assert (best and best[0]) == natural


def test_the_odds_of_three_flushes():
    ways = 0
    for lengths in (lengths for lengths in product(range(14), repeat=4) if sum(lengths) == 13):
        hand = [Card(rank, suit) for suit, length in zip(Suit, lengths, strict=True) for rank in RANKS[:length]]
        ways += (Natural.THREE_FLUSHES in naturals_in(hand)) * prod(comb(13, length) for length in lengths)
    assert round(HANDS / ways, 1) == 111.3


def test_the_odds_of_six_pairs_and_the_dragon():
    ways = Counter()
    for quads, triples, pairs in product(range(4), range(5), range(7)):
        groups = [4] * quads + [3] * triples + [2] * pairs
        groups += [1] * (13 - sum(groups))
        if sum(groups) == 13:
            hand = [Card(rank, suit) for rank, size in zip(RANKS, groups, strict=False) for suit in list(Suit)[:size]]
            ranks = factorial(13) // prod(map(factorial, [*Counter(groups).values(), 13 - len(groups)]))
            ways.update(dict.fromkeys(naturals_in(hand), ranks * prod(comb(4, size) for size in groups)))
    assert round(HANDS / ways[Natural.DRAGON], 1) == 9462.4
    assert round(HANDS / ways[Natural.SIX_PAIRS], 1) == 222.3


def test_the_odds_of_three_straights():
    def run(low, length):
        return [14 if rank == 1 else rank for rank in range(low, low + length)]

    lows = product(range(1, 13), range(1, 11), range(1, 11))
    ways = 0
    for ranks in {tuple(sorted(run(front, 3) + run(middle, 5) + run(back, 5))) for front, middle, back in lows}:
        held = Counter(ranks)
        hand = [Card(rank, suit) for rank, size in held.items() for suit in list(Suit)[:size]]
        ways += (Natural.THREE_STRAIGHTS in naturals_in(hand)) * prod(comb(4, size) for size in held.values())
    assert round(HANDS / ways, 1) == 312.9
