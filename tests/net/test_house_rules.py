"""Under house rules, guests get no verdict until the coach has been tuned to them."""

from dataclasses import replace

import pytest

from tests.house_rules import FAR, FAR_FILE, finish_tuning
from tests.tables import Loop, Served, go_on, play_round
from thirteen_qt.store.statistics import Statistics

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


@pytest.fixture
def room(host):
    room = host()
    room.controls.set_options(replace(room.table.options, rules=FAR))
    return room


def test_a_review_is_answered_once_the_rules_are_tuned(room):
    first, _ = guests = room.begin()
    play_round(guests)
    first.say("review")
    room.requests.tick()
    assert first.answer("learning", "verdict") == {"type": "learning", "round": 1}
    go_on(guests)
    finish_tuning(FAR)
    room.requests.tick()
    assert (first.answer("verdict")["round"], first.answer("verdict")["own"]) == (1, True)


def test_hints_rank_no_settings_until_the_rules_are_tuned(room):
    def hints():
        for guest in guests:
            guest.say("hint")
        answers = [guest.answer("hints") for guest in guests]
        return max(len(one["suggestions"]) for one in answers), {one["rough"] for one in answers}

    guests = room.begin()
    assert hints() == (1, {True})
    finish_tuning(FAR)
    most, rough = hints()
    assert (most > 1, rough) == (True, {False})


def test_only_the_rounds_after_the_tuning_are_rated(room):
    guests = room.fill()
    room.tie(0, 1)
    room.table.start()
    play_round(guests)
    assert [seating.loss for seating in room.table.last.seatings] == [None, None]
    finish_tuning(FAR)
    go_on(guests)
    play_round(guests)
    tally = Statistics(room.store).tallies()["person:1"]
    assert (tally["rounds"], tally["rated"]) == (2, 1)


def test_serve_tunes(tmp_path):
    served = Served(log := tmp_path / "log", "--rules", str(FAR_FILE))
    try:
        assert Loop().until(lambda: "the coach is learning these rules" in log.read_text())
    finally:
        served.kill()


def test_rules_that_change_in_mid_match_are_played_from_the_next_round_for_the_rounds_that_are_left(host):
    room = host()
    guests, before = room.begin(), room.table.runner.record
    room.controls.set_options(replace(room.table.options, rules=FAR))
    play_round(guests)
    assert room.table.last.rules == before.rules
    go_on(guests)
    after = room.table.runner.record
    assert (after.rules, after.rounds, after.evening) == (FAR, before.rounds - 1, before.evening)
    assert (guests[0].state["phase"], guests[0].state["rules"]["id"]) == ("setting", FAR.id)
