from dataclasses import replace

import pytest

from thirteen_qt.ai.master import valuer_for
from thirteen_qt.career.coins import coins_under, duel_rate
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.scoring import score_round
from thirteen_qt.rulebook.presets import preset

FLUSH = preset("classic-flush")
GREEDY = [
    replace(FLUSH, bonuses=((1000,) * 9,) * 3),
    replace(FLUSH, bonuses=((0,) * 9, (0,) * 9, (0,) * 8 + (1000,))),
    replace(FLUSH, sweep=Sweep("majority", 1000, 10, 10)),
    replace(FLUSH, naturals=tuple((natural, 1000) for natural in Natural)),
    replace(FLUSH, horse=Card.parse("Ah")),
    replace(FLUSH, sweep=Sweep("all", home_run_points=1000)),
    replace(FLUSH, bonuses=((1000,) * 9,) * 3, cap=9999, banker=True, horse=Card.parse("2c")),
]
THRIFTY = [replace(FLUSH, cap=1), replace(FLUSH, banker=True)]
PRESETS = ("taiwan", "western-1-6", "hong-kong", "mau-binh", "pusoy")


@pytest.fixture(scope="module")
def tables():
    return [[valuer_for(FLUSH, 4).options(hand)[0].setting for hand in deal_hands(deal)] for deal in range(120)]


def earned(tables, rules):
    return sum(coins_under(rules, total, len(plays)) for plays in tables for total in score_round(plays, rules).totals)


@pytest.mark.parametrize(
    "rules", [*GREEDY, *THRIFTY, *(replace(preset(key), ranking=FLUSH.ranking) for key in PRESETS)]
)
def test_no_rules_are_a_shortcut_and_none_earn_next_to_nothing(tables, rules):
    assert 0.6 < earned(tables, rules) / earned(tables, FLUSH) < 1.1


def test_under_the_classic_rules_a_point_is_a_coin_and_elsewhere_a_jackpot_is_capped():
    assert [coins_under(preset("classic"), points, 4) for points in (-3, 0, 1, 27)] == [0, 0, 1, 27]
    assert [coins_under(preset("taiwan"), points, 4) for points in (-3, 1, 324)] == [0, 1, 12]


@pytest.mark.parametrize("players", [2, 3])
def test_a_bank_is_no_shortcut_at_a_smaller_table(tables, players):
    smaller = [plays[:players] for plays in tables]
    assert 0.6 < earned(smaller, preset("pusoy")) / earned(smaller, FLUSH) < 1.1


def test_a_friend_who_fouls_on_purpose_gives_no_fortune():
    assert coins_under(replace(FLUSH, foul=1000), 1000, 2) == 4
    assert coins_under(replace(FLUSH, foul="rows"), 27, 4) == 27


def test_a_bank_does_not_change_what_a_loss_does_to_the_rating():
    assert duel_rate(replace(FLUSH, banker=True)) == duel_rate(FLUSH) == 1
