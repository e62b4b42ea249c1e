from collections import Counter
from dataclasses import replace
from itertools import combinations

import pytest

from thirteen_qt.match.lineup import Lineup

SIX = (1, 2, 3, 4, 5, 6)


def test_at_a_full_table_of_four_whoever_has_played_longest_makes_room():
    lineup = Lineup.of(SIX, seats=4).seating(6)
    assert (lineup.playing, lineup.sitting_out) == ((2, 3, 4, 6), (5, 1))


def test_a_fifth_person_waits_for_a_turn_and_a_seventh_joins_six_who_play_at_once():
    assert Lineup.of(SIX[:4]).joined_by(5).sitting_out == (5,)
    assert Lineup.of(SIX).joined_by(7).playing == (*SIX, 7)
    assert Lineup.of(SIX, seats=5).joined_by(7).sitting_out == (7, 6)


def test_a_table_that_lost_a_player_to_the_bench_grows_back_to_its_own_size_and_no_further():
    lineup = Lineup.of((*SIX, 7), seats=5).benching(2)
    assert lineup.playing == (1, 3, 4, 5)
    assert lineup.seating(7).playing == (1, 3, 4, 5, 7)
    assert lineup.seating(7).seating(6).playing == (3, 4, 5, 6, 7)


def test_a_table_grows_by_those_who_are_next_and_shrinks_by_those_who_have_played_longest():
    grown = Lineup.of((*SIX, 7), seats=4).after_a_round().with_seats(5)
    assert (grown.playing, grown.sitting_out) == ((1, 4, 5, 6, 7), (2, 3))
    shrunk = grown.with_seats(4)
    assert (shrunk.playing, shrunk.sitting_out) == ((1, 5, 6, 7), (2, 3, 4))


def test_taking_back_a_round_of_six_seats_those_six_again_after_the_table_has_shrunk():
    lineup = Lineup.of(SIX).after_a_round().with_seats(4).before_a_round(SIX, None)
    assert lineup.playing == SIX and lineup.benching(1).seating(1).playing == SIX


def tables_of(lineup, rounds):
    tables = []
    for _ in range(rounds):
        tables.append(lineup.playing)
        lineup = lineup.after_a_round()
    return tables


@pytest.mark.parametrize("seats", range(4, 9))
@pytest.mark.parametrize("people", range(8, 13))
def test_everybody_plays_as_often_and_meets_everybody(people, seats):
    everybody, turns = range(1, people + 1), Counter()
    tables = tables_of(Lineup.of(everybody, seats), 2 * people)
    for table in tables:
        turns.update(table)
        assert max(turns.values()) - min(turns[player] for player in everybody) <= 1
    assert {pair for table in tables for pair in combinations(table, 2)} == set(combinations(everybody, 2))


def test_those_who_are_up_next_play_next_and_a_latecomer_is_next():
    lineup = Lineup.of(range(1, 12), seats=4).after_a_round().after_a_round().after_a_round().joined_by(12)
    tables = tables_of(lineup, 2)
    assert 12 in lineup.up_next and set(lineup.up_next) == set(tables[1]) - set(tables[0])
    assert replace(lineup, rotates=False).up_next == ()


def test_a_round_that_is_taken_back_costs_nobody_of_eleven_a_turn():
    lineup = Lineup.of(range(1, 12), seats=4)
    for _ in range(12):
        back = lineup.after_a_round().before_a_round(lineup.playing, lineup.banker)
        assert (back.playing, back.banker, back.mixing.banked) == (lineup.playing, lineup.banker, lineup.mixing.banked)
        assert back.after_a_round().mixing.had_turn == lineup.after_a_round().mixing.had_turn
        lineup = lineup.after_a_round()
