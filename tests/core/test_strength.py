import csv
from collections import Counter
from itertools import combinations

import pytest

from tests.samples import SHARED, needs_shared, power
from thirteen_qt.core.cards import FACES, Card, Suit, format_cards, parse_cards
from thirteen_qt.core.setting import Foul, Row, find_foul
from thirteen_qt.core.strength import Category, category_of, in_reading_order, strength
from thirteen_qt.rulebook.presets import preset

CLASSIC, FLUSH, TAIWAN = preset("classic"), preset("classic-flush"), preset("taiwan")


@pytest.mark.parametrize(
    ("rules", "high_cards", "flushes", "different"), [(CLASSIC, 1_307_648, 0, 6185), (FLUSH, 1_302_540, 5108, 7462)]
)
def test_every_five_card_hand(rules, high_cards, flushes, different):
    ranking = rules.ranking
    strengths = Counter(strength(hand, ranking) for hand in combinations(FACES, 5))
    counts = [sum(n for value, n in strengths.items() if category_of(value) is kind) for kind in Category]
    assert counts == [high_cards, 1_098_240, 123_552, 54_912, 10_200, flushes, 3744, 624, 40, 0]
    assert len(strengths) == different


def test_every_front():
    made = Counter(category_of(strength(front, FLUSH.ranking)) for front in combinations(FACES, 3))
    assert made == {Category.HIGH_CARD: 18_304, Category.PAIR: 3744, Category.THREE_OF_A_KIND: 52}


@needs_shared
def test_the_labelled_hands():
    """The UCI Poker Hand data set, by Robert Cattral and Franz Oppacher."""
    with (SHARED / "data" / "uci-poker-hands.csv").open() as file:
        lines = [list(map(int, line)) for line in csv.reader(file)]
    assert len(lines) == 25_010
    for *numbers, label in lines:
        pairs = zip(numbers[::2], numbers[1::2], strict=True)
        hand = [Card(14 if rank == 1 else rank, list(Suit)[suit - 1]) for suit, rank in pairs]
        assert category_of(strength(hand, FLUSH.ranking)) == min(label, 8)
        assert category_of(strength(hand, CLASSIC.ranking)) == (0 if label == 5 else min(label, 8))


@pytest.mark.parametrize(
    ("rules", "stronger", "weaker"),
    [
        (CLASSIC, "Ac 2d 3h 4s 5c", "Kc Kd Kh 9s 7c"),
        (CLASSIC, "2c 2d 3h", "Ah 2s 3c"),
        (CLASSIC, "8c 8d Kh 4s 3c", "8h 8s Qd Jc 9d"),
        (CLASSIC, "8c 8d Kh 4s 3c", "8h 8s Kd 4c 2d"),
        (CLASSIC, "2d 3h 4s 5c 6c", "Ac 2d 3h 4s 5c"),
        (CLASSIC, "2h 3h 4h 5h 6h", "Ac 2c 3c 4c 5c"),
        (CLASSIC, "3c 3d 3h 2s 2c", "2c 2d 2h As Ac"),
        (CLASSIC, "Kc Kd 2h 2s 3c", "Qc Qd Jh Js Ac"),
        (CLASSIC, "2c 2d 3h 4s 5c", "Ah Kh Qh Jh 9h"),
        (FLUSH, "2h 3h 4h 5h 7h", "Tc Jd Qh Ks Ac"),
        (TAIWAN, "Ac 2d 3h 4s 5c", "9c Td Jh Qs Kc"),
        (TAIWAN, "Tc Jd Qh Ks Ac", "Ac 2d 3h 4s 5c"),
        (TAIWAN, "Ac 2c 3c 4c 5c", "9h Th Jh Qh Kh"),
    ],
)
def test_order(rules, stronger, weaker):
    assert power(stronger, rules) > power(weaker, rules)


def test_suits_never_decide():
    assert power("As Ks 9s 5s 3s", FLUSH) == power("Ac Kc 9c 5c 3c", FLUSH)


@pytest.mark.parametrize("cards", ["2c Jd Qh Ks Ac", "2c 3d 4h Ks Ac", "Qs Ks As"])
def test_nothing_wraps_and_three_cards_make_no_straight(cards):
    assert category_of(power(cards, FLUSH)) is Category.HIGH_CARD


@pytest.mark.parametrize(
    ("rows", "foul"),
    [
        ("Kc Kd 2h | Jc Jd 9h 7s 4c |", Foul(Row.FRONT, Row.MIDDLE)),
        ("Qc Qd Ah | Qh Qs Kc 7d 4c |", Foul(Row.FRONT, Row.MIDDLE)),
        ("Qc Qd 9h | Qh Qs 9c 7d 4c |", None),
        ("| 2c 3d 4h 5s 6c | 2d 3h 4s 5c 6d", None),
        ("| 3d 4h 5s 6c 7c | 2d 3h 4s 5c 6d", Foul(Row.MIDDLE, Row.BACK)),
        ("Ac Ad Ah | 2c | Kc Kd 9h 7s 4c", Foul(Row.FRONT, Row.BACK)),
        ("Ac Ad Ah | 2c 3c | 4d", None),
    ],
)
def test_fouls(rows, foul):
    assert find_foul([parse_cards(row) for row in rows.split("|")], CLASSIC.ranking) == foul


@pytest.mark.parametrize("ordered", ["5c 4s 3h 2d Ac", "3s 3h 3c Kd Kc", "9s 9c 2h 2d As"])
def test_reading_order(ordered):
    assert format_cards(in_reading_order(sorted(parse_cards(ordered)))) == ordered
