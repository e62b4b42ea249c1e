"""A table goes on when guests drop out, leave or disagree."""

import pytest

from tests.tables import bring_to, finish, play_round

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


def seats(guest, key):
    return [seat[key] for seat in guest.state["seats"]]


def with_one_gone(room):
    """The other two have seen the result, and have waited for the third."""
    first, second, gone = room.fill()
    play_round([first, second, gone])
    gone.drop(), first.go_on(), second.go_on()
    room.wait(30)
    return first, second


@pytest.mark.parametrize("last_vote", ["free", "stand_in"])
def test_after_two_different_votes_either_can_still_carry(host, last_vote):
    first, second = with_one_gone(host(players=3, starts_when_full=True))
    first.say("free", seat=2)
    second.say("stand_in", seat=2)
    still_open = [[one["type"] for one in guest.state["ballots"] if not one["cast"]] for guest in (first, second)]
    assert still_open == [["stand_in"], ["free"]]
    (second if last_vote == "free" else first).say(last_vote, seat=2)
    assert (seats(first, "free")[2], first.state["round"]) == ((True, 1) if last_vote == "free" else (False, 2))


@pytest.mark.parametrize("vote", ["free", "stand_in"])
@pytest.mark.parametrize("says_goodbye", [True, False])
def test_a_vote_carries_when_the_only_other_voter_goes(host, vote, says_goodbye):
    first, second = with_one_gone(host(players=3, starts_when_full=True))
    first.say(vote, seat=2)
    second.say("leave") if says_goodbye else second.drop()
    assert (seats(first, "free")[2], first.state["round"]) == ((True, 1) if vote == "free" else (False, 2))


def test_a_newcomer_has_not_cast_the_vote_of_the_one_who_sat_there(host):
    room = host(players=3, starts_when_full=True)
    first, second = with_one_gone(room)
    first.say("stand_in", seat=2)
    room.controls.hand_back(0)
    room.guest().join("Lan")
    assert seats(second, "votes") == [[], [], []]


@pytest.mark.parametrize("has_host", [True, False])
@pytest.mark.parametrize("leaves_in", ["result", "over"])
def test_the_rest_play_again_with_a_bot_that_makes_room_for_the_next_guest(host, has_host, leaves_in):
    room = host(players=3, rounds=1, starts_when_full=not has_host)
    *rest, leaving = guests = room.begin() if has_host else room.fill()
    bring_to(leaves_in, guests)
    if leaves_in == "result":
        leaving.go_on()
    leaving.say("leave")
    finish(rest)
    for guest in rest:
        guest.say("again")
    assert (rest[0].state["match"], seats(rest[0], "kind")) == (2, ["guest", "guest", "bot"])
    assert seats(room.guest().join("Lan"), "name") == ["Guest 0", "Guest 1", "Lan"]


def test_the_rest_can_vote_to_play_again_without_waiting_for_a_phone_that_is_off(host):
    room = host(rounds=1)
    first, second = guests = room.begin()
    finish(guests)
    second.drop()
    first.say("again")
    assert first.refusal("stand_in", seat=1) == "not_allowed"
    room.wait(30)
    first.say("stand_in", seat=1)
    assert room.guest().join(token=second.state["token"]).state["match"] == first.state["match"] == 2


def test_only_where_no_host_can_do_it_do_guests_start_with_open_seats(host):
    assert host().guest().join().refusal("again") == "wrong_phase"
    room = host(players=3, starts_when_full=True)
    first, second = room.guest().join(), room.guest().join("Bo")
    first.say("again")
    assert second.state["phase"] == "lobby"
    second.say("again")
    assert (first.state["phase"], seats(first, "kind")) == ("setting", ["guest", "guest", "bot"])
    first.say("leave"), second.say("leave")
    assert seats(room.guest().join(), "kind") == ["guest", "open", "open"]


def test_the_last_guest_to_leave_keeps_seat_and_points_also_through_a_restart(host):
    room = host(starts_when_full=True)
    first, second = guests = room.fill()
    play_round(guests)
    before = second.state
    first.say("leave"), second.say("leave")
    room.go_away()
    room.come_back()
    back = room.guest().join(token=before["token"]).state
    assert any(before["totals"])
    assert [back[key] for key in ("match", "seat", "totals")] == [before[key] for key in ("match", "seat", "totals")]
