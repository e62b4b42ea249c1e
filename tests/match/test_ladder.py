from dataclasses import replace

import pytest

from tests.samples import BO, KAI, LAN, MEI
from tests.showdown_rounds import BANKED, EVERY_KIND, FIVE, JOKERS, MOON_SHOT, NATURALS_AND_A_FOUL, scored
from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.setting import Row
from thirteen_qt.match.highlights import Feat, Highlight, moments, played_cards
from thirteen_qt.match.ladder import ladder, row_winners, showpiece, standings, sweep_tallies
from thirteen_qt.rulebook.presets import preset


def feats(result):
    return [(moment.feat, moment.seat) for moment in moments(result) if moment.feat is not Feat.SWEEP]


def test_equal_rows_share_a_place_and_the_next_is_skipped():
    assert ladder(scored(FIVE), Row.FRONT) == [(0, 1, 3), (1, 1, 3), (3, 3, 0), (2, 4, -2), (4, 5, -4)]
    assert row_winners(scored(FIVE), Row.FRONT) == [0, 1]


def test_a_banker_who_wins_ties_stands_alone_and_the_others_meet_only_the_banker():
    assert ladder(scored(FIVE, BANKED, 1), Row.FRONT) == [(1, 1, 4), (0, 2, -1), (3, 3, -1), (2, 4, -1), (4, 5, -1)]


def test_whoever_ties_with_the_banker_at_the_top_is_a_winner_too():
    assert row_winners(scored(FIVE, replace(BANKED, banker_wins_ties=False), 1), Row.FRONT) == [0, 1]


def test_nobody_wins_a_row_in_which_all_are_equal():
    assert row_winners(scored((BO, LAN), preset("classic")), Row.FRONT) == []


@pytest.mark.parametrize(
    ("foul", "last"), [(6, [(2, None), (4, None), (6, None)]), ("rows", [(2, 6), (4, None), (6, None)])]
)
def test_a_natural_is_off_the_ladder_and_so_is_a_foul_unless_it_loses_its_rows(foul, last):
    rungs = ladder(scored(NATURALS_AND_A_FOUL, replace(JOKERS, foul=foul)), Row.BACK)
    assert [(rung.seat, rung.place) for rung in rungs[-3:]] == last


@pytest.mark.parametrize(("hands", "rules"), EVERY_KIND)
def test_every_ladder_holds_each_seat_once_and_sums_to_nothing(hands, rules):
    result = scored(hands, rules)
    for rungs in (*(ladder(result, row) for row in Row), sweep_tallies(result)):
        assert sorted(rung.seat for rung in rungs) == list(range(len(hands)))
        assert sum(rung.points for rung in rungs) == 0


def test_sweeps_are_tallied_from_the_most_made_to_the_most_suffered():
    tallies = sweep_tallies(scored(MOON_SHOT))
    assert tallies[0] == (0, (1, 2, 3, 4, 5, 6, 7), (), 49)
    assert [len(tally.swept) for tally in tallies] == [7, 5, 4, 2, 0, 0, 0, 0]
    assert [len(tally.swept_by) for tally in tallies] == [0, 1, 1, 3, 2, 3, 4, 4]


def test_a_paired_flush_and_five_of_a_kind_are_moments_and_only_the_five_stops_a_big_table():
    result = scored(FIVE)
    assert feats(result) == [(Feat.PAIRED_FLUSH, 0), (Feat.BONUS, 2), (Feat.FIVE_OF_A_KIND, 0)]
    assert [showpiece(result, row) for row in Row] == [None, None, Highlight(Feat.FIVE_OF_A_KIND, 0, Row.BACK)]


def test_five_of_a_kind_is_a_moment_under_rules_that_pay_no_bonus():
    assert (Feat.FIVE_OF_A_KIND, 0) in feats(scored(FIVE, replace(preset("western-2-4"), jokers=2)))


@pytest.mark.parametrize(
    ("deck", "feat"),
    [({}, Feat.RARE), ({"extra_suits": 2}, Feat.RARE), ({"extra_suits": 3}, Feat.BONUS), ({"jokers": 1}, Feat.BONUS)],
)
def test_a_straight_flush_in_the_back_is_rare_only_where_the_deck_makes_it_so(deck, feat):
    result = scored((MEI, BO, LAN, KAI), replace(preset("taiwan"), **deck))
    assert Highlight(feat, 0, Row.BACK) in moments(result)
    assert Highlight(Feat.RARE, 0, Row.FRONT) in moments(result)


def test_only_a_home_run_over_seven_goes_to_the_moon():
    assert feats(scored(MOON_SHOT))[-1] == (Feat.MOON_SHOT, 0)
    assert feats(scored(MOON_SHOT[:7], replace(JOKERS, extra_suits=4)))[-1] == (Feat.HOME_RUN, 0)


def test_a_joker_is_shown_as_what_it_makes_in_its_own_row():
    assert format_cards(played_cards(scored(FIVE), 2)[8:]) == "7h 3h 4h 5h 6h"


def test_the_standings_say_who_rose_and_fell():
    assert standings([5, 30, 5, -40], [-20, 28, 1, -9]) == [(1, 1, 30, 2), (2, 2, 5, 0), (0, 2, 5, -1), (3, 4, -40, 0)]


def test_nobody_rises_in_the_first_round():
    assert [line.rise for line in standings([3, -5, 2], [3, -5, 2])] == [0, 0, 0]


def test_whoever_sat_the_round_out_keeps_a_place_in_the_standings():
    assert standings([12, -20], [6, -6], absent=[8]) == [(0, 1, 12, 1), (1, 3, -20, 0)]
