"""A guest is somebody by their phone's key or the host's word, and never by a name alone."""

import pytest

from tests.tables import go_on, play_round
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.guest_rounds import give_rounds
from thirteen_qt.store.rescue import read_through
from thirteen_qt.store.statistics import Statistics

pytestmark = pytest.mark.usefixtures("secrets_to_deal")
PHONE, OTHER_PHONE = "a" * 22, "b" * 22


def join(room, name, **keys):
    return room.guest().join(name, watch=True, **keys)


def own_line(guest):
    line = guest.state["standings"][guest.state["me"]]
    return line["name"], line["points"], line["rounds"]


def after_a_round(room):
    guests = [join(room, "Mei", device=PHONE), join(room, "Bo")]
    if room.table.phase == "lobby":
        room.table.start()
    play_round(guests)
    assert own_line(guests[0])[1] != 0
    return guests


def test_names_that_look_alike_are_told_apart_and_everybody_has_a_face(host):
    room = host(players=4)
    *_, last = [join(room, name) for name in ("Mei", "mei\u200b", "ＭＥＩ", "x" * 32, "X" * 32)]
    people = last.state["people"]
    assert [one["name"] for one in people] == ["Mei", "mei (2)", "ＭＥＩ (3)", "x" * 32, "X" * 28 + " (2)"]
    assert len({one["avatar"] for one in people} - {""}) == 5
    ids = [one["id"] for one in people]
    assert room.table.roll.claims == {ids[1]: ids[0], ids[2]: ids[0], ids[4]: ids[3]}


@pytest.mark.parametrize("is_same", [True, False])
def test_a_persons_name_gets_their_record_only_once_the_host_has_said_so(host, is_same):
    room = host()
    person = Roster(room.store).add_person("Mei", ["builtin/cat"])
    mei, _ = after_a_round(room)
    name, won, _ = own_line(mei)
    assert (name, mei.state["claim"], Statistics(room.store).tallies()) == ("Mei (2)", "Mei", {})
    room.table.answer_claim(mei.state["id"], is_same=is_same)
    assert (own_line(mei), mei.state["claim"]) == (("Mei" if is_same else "Mei (2)", won, 1), None)
    assert list(Statistics(room.store).tallies()) == ([person.who] if is_same else [])
    room.controls.identify(mei.state["id"], None if is_same else person.id)
    assert own_line(mei) == ("Mei (2)" if is_same else "Mei", won, 1)
    assert list(Statistics(room.store).tallies()) == ([] if is_same else [person.who])
    list(read_through(room.path))


def test_a_guest_becomes_a_person_whose_phone_is_known_at_the_next_table(host):
    room = host()
    mei, _ = after_a_round(room)
    room.controls.make_person(mei.state["id"])
    person = Roster(room.store).people[-1]
    assert (person.name, Statistics(room.store).tallies()[person.who]["rounds"]) == ("Mei", 1)
    assert PHONE not in "\n".join(room.store._db.iterdump())
    room.table.close()
    room.go_away()
    room.come_back()
    assert join(room, "Lan", device=PHONE).state["id"] != person.id
    assert join(room, "Mei", device=OTHER_PHONE).state["id"] != person.id
    assert join(room, "mei", device=PHONE).state["id"] == person.id


def test_a_guest_whose_rounds_were_given_to_a_person_in_the_record_plays_on_as_that_person(host):
    room = host(rounds=1)
    mei, _ = guests = after_a_round(room)
    go_on(guests)
    person, won = Roster(room.store).add_person("阿嬤", ["builtin/cat"]), own_line(mei)[1]
    give_rounds(room.store, mei.state["id"], person.id)
    room.controls.catch_up_with_the_save()
    assert (mei.state["id"], mei.state["seat"], own_line(mei)) == (person.id, 0, ("阿嬤", won, 1))


def test_a_change_of_phone_keeps_seat_hand_and_points_and_the_old_phone_cannot_undo_it(host):
    room = host()
    old, other = guests = after_a_round(room)
    go_on(guests)
    old.drop()
    new = join(room, "Mei", device=OTHER_PHONE)
    assert (new.state["seat"], new.state["hand"], other.state["claims"]) == (None, [], [])
    room.table.answer_claim(new.state["id"], is_same=True)
    assert (new.state["hand"], own_line(new), len(new.state["standings"])) == (old.state["hand"], own_line(old), 2)
    assert room.guest().join(token=old.state["token"]).ending == "bad_token"
    new.drop()
    assert join(room, "Mei", device=PHONE).state["seat"] is None
    assert join(room, "Mei", device=OTHER_PHONE).state["hand"] == old.state["hand"]


def test_reloading_the_old_phone_does_not_cancel_a_hand_back(host):
    room = host()
    old, _ = after_a_round(room)
    room.controls.hand_back(0)
    reloaded = room.guest().join(token=old.state["token"])
    assert (own_line(join(room, "Mei")), reloaded.ending) == (own_line(old), "replaced")


def test_a_new_link_works_on_a_seated_phone(host):
    room = host()
    old, _ = after_a_round(room)
    room.controls.new_link()
    again = join(room, "Mei", device=PHONE)
    assert (again.state["seat"], own_line(again), old.ending) == (0, own_line(old), "replaced")


def test_two_who_have_sat_together_are_not_made_one(host):
    room = host()
    mei, bo = after_a_round(room)
    mei.drop()
    before = bo.state
    with pytest.raises(RefusedError):
        room.controls.identify(bo.state["id"], mei.state["id"])
    assert bo.state == before


@pytest.mark.parametrize("yes", [True, False])
def test_with_no_host_the_table_votes_but_not_while_it_could_look_at_a_hand(host, yes):
    room = host(starts_when_full=True)
    old, other = guests = after_a_round(room)
    go_on(guests)
    old.drop()
    new = join(room, "Mei")
    claimant = new.state["id"]
    assert other.refusal("same", id=claimant, yes=True) == "not_allowed"
    room.table.stand_in(0)
    play_round([other])
    assert other.state["claims"] == [{"id": claimant, "name": "Mei", "cast": False}]
    assert new.refusal("same", id=claimant, yes=True) == "not_allowed"
    other.say("same", id=claimant, yes=yes)
    assert (own_line(new)[::2], other.state["claims"]) == (("Mei", 2) if yes else ("Mei (2)", 0), [])


@pytest.mark.parametrize("has_a_bot", [False, True])
def test_the_host_is_asked_about_a_new_phone_while_the_old_one_is_still_on(host, has_a_bot):
    room = host(players=2 + has_a_bot)
    old, _ = guests = [join(room, "Mei", device=PHONE), join(room, "Bo")]
    room.table.fill_empty_seats()
    room.table.start()
    play_round(guests)
    go_on(guests)
    new = join(room, "Mei", device=OTHER_PHONE)
    assert (new.state["claim"], old.is_closed) == ("Mei", False) and new.state["hand"] != old.state["hand"]
    hand, line = old.state["hand"], own_line(old)
    room.table.answer_claim(new.state["id"], is_same=True)
    assert (new.state["hand"], own_line(new), old.ending) == (hand, line, "replaced")


def test_namesakes_who_have_played_a_round_together_are_asked_about_no_more(host):
    room = host()
    guests = [join(room, "Mei"), join(room, "Mei")]
    room.table.start()
    assert guests[1].state["claim"] == "Mei"
    play_round(guests)
    assert guests[1].state["claim"] is None
    room.loop.until(lambda: not any(one.claim for one in room.table.plan.members))


@pytest.mark.parametrize("yes", [True, False])
def test_with_no_host_only_the_old_phone_itself_can_say_yes_while_it_is_on(host, yes):
    room = host(starts_when_full=True)
    old, other = after_a_round(room)
    new = join(room, "Mei")
    other.say("same", id=new.state["id"], yes=True)
    assert (new.state["claim"], old.is_closed) == ("Mei", False)
    old.say("same", id=new.state["id"], yes=yes)
    assert (own_line(new)[0], new.state["claim"], old.is_closed) == ("Mei" if yes else "Mei (2)", None, yes)
