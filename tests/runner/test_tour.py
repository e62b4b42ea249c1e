from contextlib import closing

import pytest

from tests.matches import play_round
from thirteen_qt.career.credits import coins_won
from thirteen_qt.career.tour import stop_of, stops
from thirteen_qt.match.commands import ChangeSeat, End, RefusedError, TakeHint
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.runner.tour import ClosedError, Tour
from thirteen_qt.store.rescue import read_through, rescue
from thirteen_qt.store.stars import progress_of
from thirteen_qt.store.store import Store

TAIPEI, HSINCHU, *_ = stops()


@pytest.fixture
def tour(store, matches):
    return Tour(store, matches, 1)


def play_out(client):
    while not client.record.is_complete:
        play_round(client)


def from_stars(store, person=1):
    return store.purse(person).balance - sum(coins_won(played).get(person, 0) for played in store.rounds())


def test_stars_are_saved_with_the_last_round_and_paid_once(tour, store):
    client = tour.start(TAIPEI)
    assert client.runner.match.round.deal.number == TAIPEI.lesson
    play_out(client)
    assert (tour.progress.stars, tour.progress.next_stop, from_stars(store)) == (3, HSINCHU, 9)
    assert next(store.rounds()).seatings[0].hinted
    client.go_on()

    again = tour.start(TAIPEI)
    assert not again.runner.match.round.deal.chosen
    play_out(again)
    assert (tour.progress.stars, from_stars(store)) == (3, 9)


def test_a_hint_costs_the_star_for_skill_which_a_later_visit_can_win(tour, store):
    client = tour.start(TAIPEI)
    play_round(client)
    client.go_on()
    client.send(TakeHint(0))
    play_out(client)
    assert not tour.progress.has(TAIPEI, TAIPEI.goals[-1])
    play_out(tour.start(TAIPEI))
    assert (tour.progress.stars, from_stars(store)) == (3, 9)


def test_a_stop_is_closed_until_the_one_before_is_passed_and_ending_early_passes_nothing(tour):
    client = tour.start(TAIPEI)
    play_round(client)
    client.send(End())
    with pytest.raises(ClosedError):
        tour.start(HSINCHU)


def test_each_person_has_a_tour_of_their_own(tour, store, matches):
    play_out(tour.start(TAIPEI))
    other = Tour(store, matches, matches.setup.roster.add_person("Amy", ["builtin/fox"]).id)
    assert (other.progress.stars, other.under_way) == (0, None)
    other.start(TAIPEI)
    assert tour.under_way.id != other.under_way.id


def test_a_stop_and_a_quick_match_leave_each_other_open_even_over_a_relaunch(tour, store, matches, plugins):
    quick = play_round(matches.start(matches.setup.plan_like_last())).match
    left = tour.start(TAIPEI)
    play_round(left)
    left.go_on()
    matches.start(matches.setup.plan_like_last())
    assert quick in [match.id for match in store.open_matches()]

    resumed = Tour(store, OpenMatches(store, plugins), 1).play(TAIPEI)
    assert (stop_of(resumed.record), resumed.runner.match.round.deal) == (TAIPEI, left.runner.match.round.deal)
    play_out(resumed)
    assert tour.progress.stars_at(TAIPEI) == 3


def test_a_launch_goes_back_to_the_stop_that_was_taken_up_last(tour, store, matches, plugins):
    tour.start(TAIPEI)
    matches.start(matches.setup.plan_like_last())
    tour.play(TAIPEI)
    assert stop_of(OpenMatches(store, plugins).resume().record) is TAIPEI
    newest = matches.start(matches.setup.plan_like_last())
    assert OpenMatches(store, plugins).resume().record.id == newest.record.id


def test_a_match_in_which_no_card_was_placed_is_not_left_waiting(tour, store, matches):
    matches.start(matches.setup.plan_like_last())
    tour.start(TAIPEI)
    assert [stop_of(match) for match in store.open_matches()] == [TAIPEI]


def test_one_stop_is_under_way_at_a_time(tour, store):
    play_out(tour.start(TAIPEI))
    tour.start(HSINCHU)
    tour.play(TAIPEI)
    assert [stop_of(match) for match in store.open_matches()] == [TAIPEI]


def test_the_host_cannot_be_sent_away(tour, matches):
    client = tour.start(TAIPEI)
    with pytest.raises(RefusedError):
        client.send(ChangeSeat(1, matches.setup.roster.opponents(["casual"])[0].participant))


def test_only_the_tour_starts_a_stop(tour, matches):
    tour.start(TAIPEI).send(End())
    matches.start_again()
    record = matches.current.record
    assert MatchPlan(record.rules, record.seated, record.rounds, stop=record.stop) == matches.setup.plan_like_last()


def test_a_rescue_keeps_the_stars_and_the_stop_under_way(tour, store, tmp_path):
    play_out(tour.start(TAIPEI))
    tour.start(HSINCHU)
    rescued = tmp_path / "rescued.sqlite3"
    list(rescue(store.path, rescued))
    list(read_through(rescued))
    with closing(Store(rescued)) as saved:
        assert progress_of(saved, 1) == tour.progress
        assert [stop_of(match) for match in saved.open_matches()] == [HSINCHU]
