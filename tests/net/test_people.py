"""At a hosted table, points belong to people and not to seats."""

import pytest

from tests.tables import finish, go_on, play_round
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.runner.roster import Roster

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


def standings(guest):
    return {score["name"]: (score["points"], score["rounds"], score["seat"]) for score in guest.state["standings"]}


def test_a_newcomer_starts_from_nothing_and_whoever_left_keeps_their_points(host):
    room = host()
    first, second = guests = room.begin()
    play_round(guests)
    won = first.state["totals"][0]
    go_on(guests)
    room.controls.remove(0)
    lan = room.guest().join("Lan")
    assert won != 0 and lan.state["totals"] == [0, -won]
    finish([lan, second])
    then = lan.state["result"]["totals"][0]
    assert standings(lan) == {"Guest 0": (won, 1, None), "Guest 1": (-won - then, 2, 1), "Lan": (then, 1, 0)}
    assert [len(set(played.players)) for played in room.store.rounds()] == [2, 2]


@pytest.mark.parametrize(("name", "is_same"), [("Guest 0", True), ("guest 0", True), ("Lan", False)])
def test_a_seat_that_is_handed_back_has_its_points_only_for_the_same_name(host, name, is_same):
    room = host()
    guests = room.begin()
    play_round(guests)
    won = guests[0].state["totals"][0]
    go_on(guests)
    room.controls.hand_back(0)
    assert won != 0 and room.guest().join(name).state["totals"] == [won if is_same else 0, -won]


def test_a_finished_match_never_changes(host):
    room = host(rounds=1)
    first, second = guests = room.begin()
    finish(guests)
    before = [(score["name"], score["points"], score["place"]) for score in second.state["standings"]]
    first.say("leave")
    room.guest().join("Lan")
    assert [(score["name"], score["points"], score["place"]) for score in second.state["standings"]] == before
    assert second.state["totals"][0] == 0


def test_a_guest_who_is_tied_or_untied_in_mid_match_keeps_one_total(host):
    room = host(rounds=3)
    person, guests, total = Roster(room.store).add_person("阿嬤", ["builtin/cat"]), room.begin(), 0
    for rounds, (tied_to, name) in enumerate([(person.id, "阿嬤"), (None, "Guest 0"), (person.id, "阿嬤")], start=1):
        play_round(guests)
        total += guests[0].state["result"]["totals"][0]
        room.tie(0, tied_to)
        assert standings(guests[0]) == {name: (total, rounds, 0), "Guest 1": (-total, rounds, 1)}
        go_on(guests)
    record = room.store.match(1)
    assert sum(record.points_in(played)[0] for played in room.store.rounds()) == total


@pytest.mark.parametrize("was_tied", [False, True])
def test_a_guest_who_was_tied_to_the_wrong_person_does_not_take_that_persons_points_away(host, was_tied):
    room = host(rounds=3)
    person, (first, other) = Roster(room.store).add_person("阿嬤", ["builtin/cat"]), room.begin()
    right = Roster(room.store).add_person("Mei", ["builtin/cat"]).id if was_tied else None
    room.tie(0, person.id)
    play_round([first, other])
    room.controls.remove(0)
    with pytest.raises(RefusedError):
        room.tie(1, person.id)
    guests = [room.guest().join("Lan"), other]
    room.tie(0, right)
    go_on(guests)
    play_round(guests)
    before = standings(other)
    assert before["阿嬤"][1:] == (1, None)
    room.tie(0, person.id)
    assert standings(other)["阿嬤"] == (-before["Guest 1"][0], 2, 0)
    room.tie(0, right)
    assert standings(other) == before
