"""A table that was saved with an occupant for each seat goes on."""

import json

import pytest

from tests.tables import bring_to, finish, play_round
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.hosted_tables import OWN_TABLE, save_table, saved_table

pytestmark = pytest.mark.usefixtures("secrets_to_deal")
OPEN = {"role": "open", "name": "", "avatar": "", "token": "", "person": None, "player": 0}
FLAGS = {"has_left": False, "is_free": False, "has_own_screen": False, "earlier_person": None, "persons_own_ids": []}


def save_as_before(room):
    """Such a table's guests had no ids in the lobby, and its match's lineup had room for four."""
    stored, sitters = json.loads(saved_table(room.store, OWN_TABLE)), []
    for one, seat in zip(room.table.plan.occupants, room.table.seats, strict=True):
        own = one and (one.guest or one.player) * bool(stored["match"] or seat.bot)
        known = one and {"role": one.role, "name": seat.name, "token": one.token, "person": seat.person, "player": own}
        sitters.append({**OPEN, **(known or {}), **FLAGS})
    del stored["members"], stored["lineup"], stored["options"]["real_cards"]
    save_table(room.store, OWN_TABLE, json.dumps({**stored, "sitters": sitters}))
    with room.store.transaction() as db:
        db.execute("UPDATE matches SET lineup = json_set(lineup, '$[2]', 4, '$[3]', json('true'), '$[5]', 4)")


@pytest.mark.parametrize("phase", ["lobby", "played", "seen", "over"])
def test_it_has_the_same_seats_hands_and_points_and_lets_an_onlooker_in(host, phase):
    def essence(state):
        return [state[key] for key in ("phase", "seat", "hand", "played", "totals")], [
            (seat["kind"], seat["name"]) for seat in state["seats"]
        ]

    room = host(players=3)
    room.controls.seat_bot(2, "casual")
    before = room.fill()
    room.tie(0, Roster(room.store).add_person("阿嬤", ["builtin/cat"]).id)
    if phase != "lobby":
        room.table.start()
    bring_to(phase, before)
    save_as_before(room)
    room.go_away()
    room.come_back()
    after = [room.guest().join(token=guest.state["token"]) for guest in before]
    assert [essence(guest.state) for guest in after] == [essence(guest.state) for guest in before]
    assert room.guest().join("Lan", watch=True).state["seat"] is None
    if phase == "lobby":
        room.table.start()
    finish(after)
    assert [score["rounds"] for score in after[0].state["standings"]][:3] == [2, 2, 2]


def test_a_guest_who_was_counted_as_a_person_in_mid_match_has_one_total(host):
    room = host()
    first, _ = guests = room.begin()
    play_round(guests)
    save_as_before(room)
    with room.store.transaction() as db:
        db.execute("UPDATE hosted_tables SET layout = json_set(layout, '$.sitters[0].person', 1)")
    room.go_away()
    room.come_back()
    state = room.guest().join(token=first.state["token"]).state
    assert (state["id"], state["totals"]) == (1, first.state["totals"]) and any(state["totals"])
