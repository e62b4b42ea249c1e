from dataclasses import replace
from random import Random

import pytest

from tests.matches import plan
from tests.samples import BO, KAI, LAN, MEI, SIX_PAIRS, any_legal_setting, plays
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import FoulError, Payment, Reason, score_round
from thirteen_qt.core.setting import IllegalError, MalformedError, Row, Setting
from thirteen_qt.core.strength import Category
from thirteen_qt.match.start import new_match
from thirteen_qt.rulebook.presets import preset, preset_ids


@pytest.mark.parametrize(
    ("rules", "three", "four"),
    [
        ("classic", (18, -9, -9), None),
        ("classic-flush", (18, -9, -9), (27, -10, -8, -9)),
        ("taiwan", (40, -20, -20), (120, -41, -39, -40)),
        ("shisanshui", (40, -20, -20), (120, -41, -39, -40)),
        ("western-2-4", (8, -4, -4), (12, -6, -2, -4)),
        ("western-1-6", (12, -6, -6), (18, -7, -5, -6)),
    ],
)
def test_the_worked_round(rules, three, four):
    assert score_round(plays(MEI, BO, LAN), preset(rules)).totals == three
    if four:
        assert score_round(plays(MEI, BO, LAN, KAI), preset(rules)).totals == four
    else:
        with pytest.raises(FoulError, match="a flush does not count"):
            score_round(plays(MEI, BO, LAN, KAI), preset(rules))


def test_each_point_has_its_pair_row_and_reason():
    assert score_round(plays(BO, MEI), preset("classic")).payments == (
        Payment(1, 0, 1, Reason.ROW, Row.FRONT, Category.THREE_OF_A_KIND),
        Payment(1, 0, 1, Reason.BONUS, Row.FRONT, Category.THREE_OF_A_KIND),
        Payment(1, 0, 1, Reason.ROW, Row.MIDDLE, Category.FULL_HOUSE),
        Payment(1, 0, 2, Reason.BONUS, Row.MIDDLE, Category.FULL_HOUSE),
        Payment(1, 0, 1, Reason.ROW, Row.BACK, Category.STRAIGHT_FLUSH),
        Payment(1, 0, 3, Reason.BONUS, Row.BACK, Category.STRAIGHT_FLUSH),
    )


def test_only_the_winner_of_a_row_gets_its_bonus():
    quads = "2c 3c 4d | 8c 8d 8h 8s 2d | 9c 9d 9h 9s 3d"
    runs = "Ac Kc Qd | 2h 3h 4h 5h 6h | 3s 4s 5s 6s 7s"
    result = score_round(plays(quads, runs), preset("classic"))
    assert [result.in_row(1, row) for row in Row] == [1, 5, 4]
    weak = "Jc Td 7c | Ad Kd Qc 5c 4c | Ah As Kh Ks Qh"
    result = score_round(plays(quads, weak), preset("classic"))
    assert [result.in_row(0, row) for row in Row] == [-1, 4, 3]


@pytest.mark.parametrize(("rules", "total"), [("classic", 2), ("taiwan", 2), ("shisanshui", 4), ("western-1-6", 2)])
def test_two_wins_and_a_tie(rules, total):
    one = "Ac Kd 8c | Jc Jd 7c 7d 3c | 5c 5d 5h Tc Td"
    other = "Ad Kh 8d | 4c 4d 6c 6d 2c | Ts Js Qs Ks Ah"
    assert score_round(plays(one, other), preset(rules)).totals == (total, -total)


def test_six_pairs_are_paid_under_taiwan_only():
    table = plays(SIX_PAIRS, "3c 5c 7c | 9c 9d 3d 5d 7d | Jc Jd Jh Kc Kd")
    result = score_round(table, preset("taiwan"))
    assert result.payments == (Payment(0, 1, 4, Reason.NATURAL, made=Natural.SIX_PAIRS),)
    with pytest.raises(IllegalError, match="classic has no naturals"):
        score_round(table, preset("classic"))


def test_the_greater_natural_collects_in_full_and_equal_ones_pay_nothing():
    dragon = "2h 3c 4h 5c 6c 7c 8c 9c Th Jc Qc Kc Ad"
    other_pairs = "3d 3h 5d 5h 7d 7h 9d 9h Jd Jh Kd Kh As"
    assert score_round(plays(SIX_PAIRS, dragon, other_pairs), preset("taiwan")).totals == (-36, 72, -36)


def test_a_card_held_twice_is_named():
    with pytest.raises(MalformedError, match="Qc is held by two"):
        score_round(plays(MEI, BO.replace("8c", "Qc")), preset("classic"))
    with pytest.raises(MalformedError, match="Qd is there twice"):
        score_round(plays(MEI.replace("Qc", "Qd"), BO), preset("classic"))


@pytest.mark.parametrize("rules", list(map(preset, preset_ids())), ids=preset_ids())
def test_a_round_sums_to_zero_in_any_order_of_seats_and_cards(rules):
    rng = Random(13)
    for number in range(200):
        table = [any_legal_setting(hand, rules, rng) for hand in deal_hands(number, 2 + number % 3)]
        totals = score_round(table, rules).totals
        assert sum(totals) == 0
        seats = rng.sample(range(len(table)), len(table))
        moved = [Setting(*(tuple(rng.sample(row, len(row))) for row in table[seat].rows)) for seat in seats]
        assert score_round(moved, rules, banker=seats.index(0)).totals == tuple(totals[seat] for seat in seats)


@pytest.mark.parametrize("seats", [2, 4])
def test_a_sweep_does_not_multiply_the_loss_of_whoever_won_more_rows_and_fewer_points(seats):
    sweep = {"needs": "majority", "points": 1, "multiplier": 3, "home_run_multiplier": 2, "home_run_points": 2}
    bonus = {"back": {"full_house": 9, "four_of_a_kind": 9}}
    rules = Rules.from_table({"format": 2, "id": "majority", "flush": True, "sweep": sweep, "bonus": bonus})
    two_rows = "Ac Kd 4h | Ad Ah 5c 6d 7h | 9c Td Jh Qs Kc"
    stronger_backs = [
        "4c 5d 7s | 6c 7d 9h Js Qc | 2c 2d 2h Ts Tc",
        "4d 5h 6s | 7c 9d Th Jc Qd | 3c 3d 3h Kh Ks",
        "2s 3s 4s | 5s 6h 9s Qh As | 8c 8d 8h 8s Jd",
    ]
    result = score_round(plays(two_rows, *stronger_backs[: seats - 1]), rules)
    # It wins two rows and loses ten points in the back, so only the flat points come on top of its -8.
    extras = [(paid.winner, paid.points, paid.reason) for paid in result.between(0, 1, None)]
    assert extras == [(0, 1, Reason.SWEEP), (0, 2, Reason.HOME_RUN)][: seats // 2]


def test_equal_leaders_share_the_win():
    record = new_match(plan()).record
    scores = tuple(score._replace(points=n) for score, n in zip(record.standings, (5, -7, 5, -3), strict=True))
    assert replace(record, standings=scores).leaders == (scores[0].player, scores[2].player)
