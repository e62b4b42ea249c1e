"""Everybody gets in: whoever has no seat watches, and all take turns."""

import json
import re
from collections import Counter

import pytest

from tests.tables import finish, go_on, play_round
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.runner.roster import Roster

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


def family(room, count):
    return [room.guest().join(f"Guest {number}", watch=True) for number in range(count)]


def seated(guests):
    return [guest for guest in guests if guest.state["seat"] is not None]


def play(guests):
    """One round, by whoever has a seat."""
    players = seated(guests)
    play_round(players)
    go_on(players)
    return players


def waits(guest):
    return {person["name"]: person["wait"] for person in guest.state["people"]}


def test_an_onlooker_is_sent_no_card_holds_up_no_round_and_plays_the_next(host):
    room = host(players=2)
    *players, late = family(room, 3)
    assert room.guest().join("Old").ending == "table_full"
    room.table.start()
    players[0].play()
    assert (late.state["seat"], late.state["hand"], waits(late)["Guest 2"]) == (None, [], 1)
    assert {late.refusal(kind, play=players[1].setting, rows=[[], [], []]) for kind in ("play", "look", "hint")} == {
        "not_allowed"
    }
    assert not re.search(r"\b[2-9TJQKA][shdc]\b", json.dumps(late.heard).replace(late.state["token"], ""))
    late.say("emote", emote="luck")
    assert players[0].heard[-1].items() >= {"seat": None, "name": "Guest 2", "emote": "luck"}.items()
    players[1].play()
    assert (late.state["result"], late.state["hand"]) == (players[0].state["result"], [])
    go_on(players)
    assert [guest.state["seat"] for guest in (*players, late)] == [None, 1, 0]
    assert late.state["totals"] == [0, late.state["standings"][1]["points"]]
    assert late.state["standings"][late.state["me"]].items() >= {"name": "Guest 2", "points": 0, "rounds": 0}.items()


@pytest.mark.parametrize(("people", "seats"), [(5, 4), (7, 4), (12, 4), (3, 2), (9, 8)])
def test_all_play_as_often_and_when_they_were_told(host, people, seats):
    room = host(players=seats, rounds=people)
    guests, counts = family(room, people), Counter()
    room.table.start()
    promised = []
    for number in range(people):
        promised += [(number + wait, guests[int(name.split()[1])]) for name, wait in waits(guests[0]).items()]
        players = play(guests)
        assert {guest for when, guest in promised if when == number} <= set(players)
        counts.update(players)
    assert set(counts.values()) == {seats} and len(counts) == people


def test_a_thirteenth_gets_in_only_in_place_of_an_onlooker_whose_phone_is_off(host):
    room = host(players=4)
    guests = family(room, 12)
    assert room.guest().join("Late", watch=True).ending == "table_full"
    guests[0].drop(), guests[11].drop()
    assert len(waits(room.guest().join("Late", watch=True))) == 12
    assert "Guest 11" not in waits(guests[1]) and "Guest 0" in waits(guests[1])


def test_a_phone_that_is_off_is_passed_over_and_keeps_its_place(host):
    room = host(players=2, rounds=4)
    first, second, off, fourth = guests = family(room, 4)
    room.table.start()
    off.drop()
    assert waits(first)["Guest 2"] is None
    play([first, second])
    assert seated([first, second, fourth]) == [second, fourth]
    guests[2] = back = room.guest().join(token=off.state["token"], watch=True)
    play(guests)
    assert back.state["seat"] is not None


def test_a_guest_who_did_not_offer_to_watch_keeps_the_seat_until_the_host_says_otherwise(host):
    room = host(players=3, rounds=5)
    room.controls.seat_bot(2, "casual")
    old = room.guest().join("Old")
    guests = [old, *family(room, 2)]
    room.table.start()
    assert [play(guests) for _ in range(2)] == [[old, guests[1]], [old, guests[2]]]
    assert {state["seat"] for state in old.heard} == {0}
    room.controls.let_take_turns(old.state["id"])
    assert old not in play(guests) or old not in play(guests)
    assert room.table.seats[2].bot == "casual"


def test_the_table_grows_and_shrinks_from_the_next_round_with_its_deck_also_through_a_restart(host):
    room = host(players=4, rounds=3)
    guests = family(room, 7)
    room.table.start()
    room.controls.resize(7)
    assert (len(guests[0].state["seats"]), guests[0].state["next_seats"], set(waits(guests[0]).values())) == (
        4,
        7,
        {0, 1},
    )
    assert len(play(guests)) == 4
    assert (guests[6].state["deck"]["cards"], [guest.state["seat"] for guest in guests[:4]]) == (91, [0, 1, 2, 3])
    room.controls.resize(3)
    room.go_away()
    room.come_back()
    guests = [room.guest().join(token=guest.state["token"]) for guest in guests]
    assert [len(play(guests)), len(play(guests))] == [7, 3]
    assert sum(score["rounds"] for score in guests[0].state["standings"]) == 14


def test_a_seat_that_is_left_goes_to_whoever_waits_or_else_to_a_bot(host):
    room = host(players=3, rounds=4)
    first, second, third, waiting = family(room, 4)
    room.table.start()
    first.say("leave")
    assert (waiting.state["seat"], waiting.state["hand"]) == (0, first.state["hand"])
    second.play(), second.say("leave")
    play([third, waiting])
    assert [seat["kind"] for seat in third.state["seats"]] == ["guest", "bot", "guest"]
    back = room.guest().join(token=second.state["token"], watch=True)
    assert (back.state["seat"], back.state["played"], back.state["standings"][back.state["me"]]["rounds"]) == (
        1,
        None,
        1,
    )


def test_the_host_puts_somebody_else_in_a_seat_but_shows_nobody_two_hands(host):
    room = host(players=2)
    first, second, waiting = family(room, 3)
    room.table.start()
    hand = first.state["hand"]
    with pytest.raises(RefusedError):
        room.controls.seat(second.state["id"], 0)
    room.table.stand_in(0)
    room.controls.seat(waiting.state["id"], 0)
    assert (first.state["hand"], waiting.state["hand"], room.table.runner.ask_bots()) == ([], hand, {})
    second.say("leave")
    assert first.state["seat"] is None


def test_people_at_the_hosts_screen_take_turns_too_and_the_next_match_goes_on_with_the_turns(host):
    room = host(players=2, rounds=1)
    guests = family(room, 2)
    people = [Roster(room.store).add_person(name, ["builtin/cat"]).id for name in ("阿公", "阿嬤")]
    for person in people:
        room.controls.add_person(person)
    room.table.start()
    finish(guests)
    room.table.start()
    assert (set(room.table.plan.seated), seated(guests)) == (set(people), [])


def test_every_guest_is_sent_the_evenings_totals_and_at_its_end_the_settlement(host):
    room = host(players=2, rounds=1)
    guests, won = family(room, 3), Counter()
    for _ in range(2):
        room.table.start()
        won.update({guest.state["id"]: guest.state["result"]["totals"][guest.state["seat"]] for guest in play(guests)})
    assert not guests[0].state["evening"]["ended"]
    room.controls.end_evening()
    evening = guests[0].state["evening"]
    assert all(guest.state["evening"] == evening for guest in guests)
    assert {line["id"]: line["points"] for line in evening["standings"]} == dict(won) and any(won.values())
    assert evening["winners"] == [max(won, key=won.get)]
    for paid in evening["settlement"]:
        won.update({paid["from"]: paid["points"], paid["to"]: -paid["points"]})
    assert not any(won.values())
    room.table.start()
    assert (guests[0].state["evening"]["ended"], guests[0].state["evening"]["standings"]) == (False, [])
