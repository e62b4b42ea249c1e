from dataclasses import replace
from functools import cache
from random import Random

import pytest

from thirteen_qt.ai.master import valuer_for
from thirteen_qt.career.coins import coins_under, duel_rate
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.scoring import score_round
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset

FLUSH = preset("classic-flush")
GREEDY = [
    replace(FLUSH, bonuses=((1000,) * 10,) * 3),
    replace(FLUSH, bonuses=((0,) * 10, (0,) * 10, (0,) * 8 + (1000,) * 2)),
    replace(FLUSH, sweep=Sweep("majority", 1000, 10, 10)),
    replace(FLUSH, naturals=tuple((natural, 1000) for natural in Natural)),
    replace(FLUSH, horse=Card.parse("Ah")),
    replace(FLUSH, sweep=Sweep("all", home_run_points=1000)),
    replace(FLUSH, bonuses=((1000,) * 10,) * 3, cap=9999, banker=True, horse=Card.parse("2c")),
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


@cache
def set_well(players, jokers):
    """Returns about 400 hands in whole deals, each set without counting cards."""
    rules, expert = replace(FLUSH, jokers=jokers), Plugins().builtin_bots["expert"]
    deals = [deal_hands(deal, players, rules.deck(players)) for deal in range(400 // players)]
    return [[expert.arrange(SeatView(hand, rules, players), Random(0)) for hand in deal] for deal in deals]


@pytest.mark.parametrize(
    ("rules", "players"),
    [
        (FLUSH, 6),
        (FLUSH, 8),
        (replace(FLUSH, banker=True), 8),
        (replace(FLUSH, horse=Card.parse("As")), 6),
        (replace(preset("fujian"), ranking=FLUSH.ranking), 8),
        *((replace(preset("fujian-jokers"), ranking=FLUSH.ranking), players) for players in (4, 8)),
        (GREEDY[0], 8),
    ],
)
def test_coins_come_at_the_pace_of_four_at_a_big_table_and_with_jokers(tables, rules, players):
    big = set_well(players, rules.jokers)
    pace, usual = earned(big, rules) / len(big) / players, earned(tables, FLUSH) / len(tables) / 4
    assert 0.75 < pace / usual < 1.2


def test_a_jackpot_at_a_big_table_is_capped_as_at_one_of_four():
    assert coins_under(FLUSH, 300, 8) == coins_under(preset("fujian"), 728, 8) == 12


def test_jokers_raise_the_stakes_of_a_rated_loss_but_added_suits_do_not():
    assert duel_rate(replace(FLUSH, extra_suits=4)) == 1
    assert duel_rate(preset("fujian-jokers")) < 0.85 * duel_rate(preset("fujian"))
