"""Fouls with a price, the banker, the cap, the horse, a flat home run and the highest wheel."""

from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from tests.samples import BO, KAI, KAI_FOULS, LAN, MEI, SIX_PAIRS, plays, power
from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.scoring import FOULED, FoulError, Reason, score_hands, score_round
from thirteen_qt.core.setting import IllegalError, MalformedError, Row, Setting
from thirteen_qt.core.strength import Ranking, category_of
from thirteen_qt.rulebook.presets import preset

TAIWAN, PUSOY = preset("taiwan"), preset("pusoy")
HIGH, LOW = (5, 6, 7), (1, 2, 3)


def totals(hands, rules, **seats):
    payments = score_hands(hands, rules, **seats)
    return tuple(sum(paid.for_seat(seat) for paid in payments) for seat in range(len(hands)))


@pytest.mark.parametrize(
    ("rules", "all_legal", "kai_fouls"),
    [
        (TAIWAN.pricing_fouls(), (120, -41, -39, -40), (120, -34, -34, -52)),
        (preset("hong-kong"), (30, -11, -9, -10), (30, -7, -7, -16)),
        (preset("mau-binh"), (120, -41, -39, -40), (46, -14, -14, -18)),
        (replace(TAIWAN, horse=Card.parse("Kd")), (160, -82, -39, -39), None),
        (replace(TAIWAN, cap=24), (72, -25, -23, -24), None),
        (replace(TAIWAN, sweep=replace(TAIWAN.sweep, home_run_points=5)), (135, -46, -44, -45), None),
    ],
)
def test_the_worked_round(rules, all_legal, kai_fouls):
    assert score_round(plays(MEI, BO, LAN, KAI), rules).totals == all_legal
    if kai_fouls:
        assert score_round(plays(MEI, BO, LAN, KAI_FOULS), rules).totals == kai_fouls
    else:
        with pytest.raises(FoulError):
            score_round(plays(MEI, BO, LAN, KAI_FOULS), rules)


def test_the_worked_round_with_bo_as_the_banker():
    assert score_round(plays(BO, MEI, LAN, KAI), PUSOY).totals == (-2, 2, -1, 1)
    assert score_round(plays(MEI, LAN, BO, KAI), PUSOY, banker=2).totals == (2, -1, -2, 1)


def test_the_banker_wins_a_tied_row_with_its_bonus_and_it_makes_a_sweep():
    rules = replace(TAIWAN, banker=True, banker_wins_ties=True)
    rows = tuple(power(row, rules) for row in MEI.split("|"))
    assert totals([rows, rows], rules, banker=1) == (-20, 20)
    assert totals([rows, rows], replace(rules, banker_wins_ties=False), banker=1) == (0, 0)


def test_only_the_banker_can_make_a_home_run_and_only_at_a_table_of_four():
    rules = replace(TAIWAN, banker=True)
    assert totals([HIGH, LOW, LOW, LOW], rules, banker=0) == (36, -12, -12, -12)
    assert totals([HIGH, LOW, LOW, LOW], rules, banker=1) == (6, -6, 0, 0)
    assert totals([HIGH, LOW, LOW], rules, banker=0) == (12, -6, -6)


def test_two_fouls_pay_each_other_nothing_and_a_natural_collects_from_a_foul():
    assert totals([FOULED, FOULED, HIGH], preset("hong-kong")) == (-3, -3, 6)
    assert totals([FOULED, FOULED, Natural.SIX_PAIRS], preset("mau-binh")) == (-3, -3, 6)


def test_a_foul_counts_toward_a_home_run_only_where_it_loses_its_rows():
    assert totals([HIGH, FOULED, FOULED, FOULED], replace(TAIWAN, foul="rows"))[0] == 36
    assert totals([HIGH, LOW, LOW, FOULED], replace(TAIWAN, foul=5))[0] == 17


def test_the_cap_spares_naturals_and_the_horse_doubles_what_it_leaves():
    rules = replace(preset("mau-binh"), cap=4, horse=Card.parse("Ah"))
    assert totals([HIGH, LOW], rules, horses=[1]) == totals([HIGH, FOULED], rules, horses=[0]) == (8, -8)
    assert totals([Natural.DRAGON, LOW, FOULED], rules, horses=[2]) == (36, -12 + 8, -24 - 8)


def test_a_horse_that_was_not_dealt_doubles_nothing():
    result = score_round(plays(MEI, BO), replace(TAIWAN, horse=Card.parse("2h")))
    assert (result.horses, result.totals) == ((), (20, -20))


def test_the_horse_may_lie_in_a_declared_natural():
    other = "3c 5c 7c | 9c 9d 3d 5d 7d | Jc Jd Jh Kc Kd"
    result = score_round(plays(other, SIX_PAIRS), replace(TAIWAN, horse=Card.parse("Ac")))
    assert [(paid.reason, paid.points) for paid in result.payments] == [(Reason.NATURAL, 4), (Reason.HORSE, 4)]
    assert result.horses == (1,)


@pytest.mark.parametrize(
    ("wheel", "broadway"), [("Ac 2d 3h 4s 5c", "Ad Kc Qh Js Tc"), ("Ac 2c 3c 4c 5c", "Ad Kd Qd Jd Td")]
)
def test_the_highest_wheel_beats_ten_to_ace_but_not_the_next_category(wheel, broadway):
    rules = replace(TAIWAN, ranking=Ranking(wheel="highest", flush=True))
    assert power(wheel, rules) > power(broadway, rules) > power(wheel, TAIWAN)
    assert category_of(power(wheel, rules)) is category_of(power(broadway, rules))


def test_what_the_rules_cannot_score_is_refused():
    with pytest.raises(IllegalError, match="gives a foul no price"):
        score_hands([HIGH, FOULED], TAIWAN)
    with pytest.raises(IllegalError, match="does not pay for six pairs"):
        score_hands([HIGH, Natural.SIX_PAIRS], PUSOY)
    with pytest.raises(MalformedError, match="seat from 0 to 1"):
        score_hands([HIGH, LOW], PUSOY, banker=2)


def on_paper(table, rules, banker):
    """The rules again, a duel at a time and in plain arithmetic."""
    rows = [setting.strengths(rules.ranking) for setting in table]
    legal = [front <= middle <= back for front, middle, back in rows]
    duels, sweeper = {}, {}
    for one, other in combinations(range(len(table)), 2):
        if (rules.banker and banker not in (one, other)) or not (legal[one] or legal[other]):
            continue
        if legal[one] != legal[other] and rules.foul != "rows":
            duels[one, other] = rules.foul if legal[one] else -rules.foul
            continue
        sides, points = [], 0
        for row in Row:
            mine, theirs = (rows[seat][row] * legal[seat] for seat in (one, other))
            side = (mine > theirs) - (mine < theirs) or rules.banker_wins_ties * (1 if one == banker else -1)
            points += side * (1 + rules.bonus(row, category_of(max(mine, theirs))))
            sides.append(side)
        if abs(sum(sides)) == 3:
            points = points * rules.sweep.multiplier + sides[0] * rules.sweep.points
            sweeper[one, other] = one if sides[0] > 0 else other
        duels[one, other] = points
    sums = [0] * len(table)
    for (one, other), points in duels.items():
        if list(sweeper.values()).count(sweeper.get((one, other))) == 3:
            points = points * rules.sweep.home_run_multiplier + rules.sweep.home_run_points * (1 if points > 0 else -1)
        points = max(-rules.cap, min(rules.cap, points)) if rules.cap else points
        points *= 2 if rules.horse in table[one].cards + table[other].cards else 1
        sums[one], sums[other] = sums[one] + points, sums[other] - points
    return tuple(sums)


def test_any_mix_of_the_rules_scores_as_it_does_on_paper():
    rng = Random(13)
    for number in range(600):
        has_banker = rng.random() < 0.4
        rules = replace(
            TAIWAN,
            sweep=Sweep("all", rng.randint(0, 3), rng.randint(1, 3), rng.randint(1, 2), rng.randint(0, 5)),
            foul=rng.choice(["rows", 2, 9]),
            banker=has_banker,
            banker_wins_ties=has_banker and rng.random() < 0.5,
            cap=rng.choice([None, 2, 7, 15]),
            horse=rng.choice([None, rng.choice(FACES)]),
        )
        hands = [tuple(sorted(hand)) for hand in deal_hands(number, rng.choice([2, 3, 4, 4]))]
        table = [Setting(cards[:3], cards[3:8], cards[8:]) for cards in hands]
        banker = rng.randrange(len(table))
        assert score_round(table, rules, banker).totals == on_paper(table, rules, banker)
