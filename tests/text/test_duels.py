from dataclasses import replace
from itertools import permutations

import pytest

from tests.showdown_rounds import BANKED, EVERY_KIND, FIVE, MOON_SHOT, NATURALS_AND_A_FOUL, TWO_HORSES, scored
from thirteen_qt.core.setting import Row
from thirteen_qt.match.highlights import duel, net
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.text.duels import duel_extras, duel_in_words, round_extras


def told(result, seat, other):
    return list(map(str, duel_extras(result, seat, other)))


@pytest.mark.parametrize(("hands", "rules"), EVERY_KIND)
def test_the_rows_and_the_extras_account_for_every_point(hands, rules):
    result = scored(hands, rules)
    for seat, other in permutations(range(len(hands)), 2):
        rows = sum(net(result.between(seat, other, row), seat) for row in Row)
        extras = sum(extra.points or 0 for extra in duel_extras(result, seat, other))
        assert rows + extras == net(duel(result, seat, other), seat)
    for seat, total in enumerate(result.totals):
        extras = sum(extra.points or 0 for extra in round_extras(result, seat))
        assert sum(result.in_row(seat, row) for row in Row) + extras == total


def test_extras_come_in_the_order_of_the_rules_and_two_horses_do_not_double():
    result = scored(MOON_SHOT, TWO_HORSES)
    assert told(result, 0, 1) == ["Sweep +7", "Home run +14", "Cap −4", "Horse +24"]
    assert told(result, 5, 0) == ["Swept −7", "Home run −14", "Cap +4", "Two horses: not doubled"]


def test_a_duel_without_the_banker_says_that_it_is_not_paid():
    result = scored(FIVE, BANKED, 1)
    assert duel_in_words(result, 0, 2, "Lan") == "against Lan. Not paid."
    assert str(round_extras(result, 0)[-1]) == "Only the bank's duels pay"
    assert told(result, 0, 1) == ["Bank wins ties"]


def test_a_natural_and_a_priced_foul_are_named_even_where_nothing_is_paid():
    result = scored(NATURALS_AND_A_FOUL, BANKED, 4)
    assert duel_in_words(result, 0, 4, "Yu") == "against Yu −6. Six pairs −6."
    assert told(result, 4, 6) == ["A natural: six pairs, their natural: six pairs"]
    assert told(scored(NATURALS_AND_A_FOUL, BANKED, 0), 0, 2) == ["Foul +6"]


def test_a_duel_is_read_out_row_by_row():
    assert duel_in_words(scored(FIVE), 0, 1, "Bo") == (
        "against Bo +11. Front, tie: 0. Middle, win: +1. Back, win: +1, bonus +9."
    )


def test_the_loser_of_a_majority_is_not_given_the_winners_word():
    result = scored(FIVE, replace(preset("western-2-4"), jokers=2))
    assert (told(result, 0, 1), told(result, 1, 0)) == (["Majority +1"], ["Fewer rows −1"])
