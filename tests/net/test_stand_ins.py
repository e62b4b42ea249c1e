"""A hand that somebody else set for a guest is marked for good, and rates nobody."""

import pytest

from tests.tables import go_on, play_round
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.statistics import Statistics

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


def marks(guest):
    return [seat["stood_in"] for seat in guest.state["seats"]]


def restart(room, guests):
    room.go_away()
    room.come_back()
    return [room.guest().join(token=guest.state["token"]) for guest in guests]


def test_the_mark_outlasts_a_restart_of_the_host(host):
    room = host()
    guests = room.fill()
    room.tie(0, 1)
    room.table.start()
    room.table.stand_in(0)
    guests[0].until(lambda: guests[0].state["played"])
    slow, quick = guests = restart(room, guests)
    assert marks(slow) == [True, False]
    quick.play()
    slow, quick = restart(room, guests)
    assert (slow.state["phase"], marks(slow)) == ("result", [True, False])
    own = room.table.last.seatings[0]
    assert (own.who, own.loss, own.hinted, own.stood_in) == ("person:1", None, False, True)
    assert (Statistics(room.store).tallies(), Statistics(room.store).career("person:1").points) == ({}, [])
    go_on([slow, quick])
    assert marks(slow) == [False, False]
    play_round([slow, quick])
    assert Statistics(room.store).tallies()["person:1"]["rounds"] == 1


def test_a_hand_that_was_confirmed_before_the_seat_was_taken_over_is_not_the_newcomers(host):
    room = host()
    first, other = room.begin()
    first.play()
    room.controls.remove(0)
    amy = Roster(room.store).add_person("Amy", ["builtin/cat"])
    newcomer = room.guest().join("Amy")
    room.tie(0, amy.id)
    other.play()
    assert (newcomer.state["phase"], newcomer.state["played"]) == ("setting", None)
    newcomer.play()
    assert (room.table.last.players[0], room.table.last.seatings[0].stood_in) == (amy.id, False)


def test_a_guest_who_is_tied_to_a_person_after_confirming_keeps_the_credit(host):
    room = host()
    first, other = room.begin()
    first.play()
    room.tie(0, 1)
    other.play()
    assert (marks(first), Statistics(room.store).tallies()["person:1"]["rated"]) == ([False, False], 1)


def test_the_last_round_keeps_its_mark_on_the_final_screen_and_when_it_is_recalled(host):
    room = host(rounds=1)
    slow, quick = room.begin()
    room.table.stand_in(0)
    quick.play()
    slow.reach("result")
    go_on([slow, quick])
    slow, quick = restart(room, [slow, quick])
    quick.say("recall")
    assert (slow.state["phase"], marks(slow)) == ("over", [True, False])
    assert quick.answer("recalled")["stood_in"] == [True, False]
