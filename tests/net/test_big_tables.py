"""Hosted tables of five to eight, with added suits and jokers."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest

from tests.tables import finish, go_on, play_round
from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.setting import parse_play
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.match.state import Deal
from thirteen_qt.net.host.advice import looked
from thirteen_qt.net.protocol import limits
from thirteen_qt.net.protocol.messages import encode
from thirteen_qt.net.protocol.seats import new_secret
from thirteen_qt.rulebook.presets import preset

JOKERS = preset("fujian-jokers")
FIVE_PLAYS = [
    "Jk Kd 4c | 9s 9s 6s 3s 2s | Qc Qd Qh Qs Qs",
    "Kc Kh 4d | As Ks Js 8s 5s | 7c 7d 7h 2c 2d",
    "Ac 8d 3c | Tc Td 6c 6d 2h | Jk 3h 4h 5h 6h",
    "Ad Jc 8c | 5c 5d 3d 9c 8h | Ts Ts Th As 4s",
    "7s 4s 2s | Ah Jh 9d 8s 3s | Jd Js Ks 9h 6s",
]
pytestmark = pytest.mark.usefixtures("secrets_to_deal")


def cards_in(message):
    return Counter(re.findall(r"\b(?:[2-9TJQKA][shdc]|Jk)\b", json.dumps(message)))


def test_a_new_table_has_four_seats_and_at_most_eight(host):
    room = host(players=None)
    assert len(room.table.seats) == 4
    room.controls.resize(8)
    with pytest.raises(RefusedError):
        room.controls.resize(9)
    assert [guest.state["seat"] for guest in room.fill()] == list(range(8))
    assert room.guest().join("Ninth").ending == "table_full"


def test_the_deck_follows_the_seats_from_match_to_match_and_not_who_sits_in_them(host):
    room = host(rules="fujian-jokers", players=6)
    first, *others = guests = room.begin()
    assert first.state["deck"] == {"cards": 80, "added_suits": 2, "jokers": 2}
    play_round(guests)
    others.pop().say("leave")
    room.controls.seat_bot(5, "casual")
    go_on([first, *others])
    room.go_away()
    room.come_back()
    assert room.table.runner.match.seat_view(0).deck == JOKERS.deck(6)

    room.table.return_to_lobby()
    for seat in range(2, 6):
        room.controls.remove(seat)
    room.controls.resize(2)
    guests = [room.guest().join(token=guest.state["token"]) for guest in guests[:2]]
    assert guests[0].state["deck"] == {"cards": 54, "added_suits": 0, "jokers": 2}
    room.table.start()
    finish(guests)


def test_a_result_places_each_row_and_says_what_its_jokers_and_pairs_are(host, monkeypatch):
    hands = tuple(tuple(sorted(parse_play(play).cards, reverse=True)) for play in FIVE_PLAYS)
    from_secret = Deal.from_secret
    monkeypatch.setattr(Deal, "from_secret", lambda *table: replace(from_secret(*table), hands=hands))
    guests = host(rules="fujian-jokers", players=5).begin()
    assert guests[0].state["hand"][0] == "Jk"
    for guest, play in zip(guests, FIVE_PLAYS, strict=True):
        guest.say("play", play=play)
    state = guests[0].reach("result")
    assert state["totals"] == [83, -2, -2, -29, -50]
    rows = [seat["rows"] for seat in state["showdown"]]
    assert [[row["place"] for row in own] for own in rows] == [[1, 1, 1], [1, 2, 3], [4, 3, 2], [3, 4, 4], [5, 5, 5]]
    front, middle, back = rows[0]
    assert (front["cards"], front["stands_for"]) == (["Kd", "Jk", "4c"], ["Kd", "Ks", "4c"])
    assert (middle["category"], middle["pairs"], back["category"]) == ("flush", 1, "five_of_a_kind")
    assert rows[2][2]["stands_for"] == ["7h", "6h", "5h", "4h", "3h"]
    assert set(rows[1][1]) == {"cards", "category", "bonus", "points", "place"}


def test_a_joker_is_read_by_the_tables_own_ranking():
    hand = parse_cards("Jk 2s 3d 4c 5h Kd Kc 9s 9h 8d 7c Jd Qs")
    rows = [(), hand[:5], ()]
    made = [looked(hand, rows, rules, JOKERS.deck(4))["rows"][1] for rules in (JOKERS, preset("classic"))]
    assert [(row["cards"].index("Jk"), row["stands_for"]) for row in made] == [
        (4, ["5h", "4c", "3d", "2s", "As"]),
        (0, ["6s", "5h", "4c", "3d", "2s"]),
    ]


def test_a_program_that_plays_its_suggestions_needs_nothing_new(host):
    guests = host(rules="fujian-jokers", players=8, rounds=1).begin()
    for guest in guests:
        guest.say("hint")
        best = guest.answer("hints")["suggestions"][0]
        assert any("stands_for" in row for row in best["rows"]) == ("Jk" in guest.state["hand"])
        guest.say("play", play=best["play"])
    assert "Jk" in cards_in(guests[0].reach("result")["result"])


def test_the_coach_is_asked_about_the_tables_own_size(host, monkeypatch):
    monkeypatch.setattr("thirteen_qt.net.host.requests.is_rough", lambda rules, players: players == 6)
    first, *_ = guests = host(players=6).begin()
    play_round(guests)
    first.say("review")
    assert first.answer("learning", "verdict")["type"] == "learning"


def test_no_card_of_another_seat_is_sent_before_the_result(host):
    guests = host(rules="fujian-jokers", players=8).begin()
    for guest in guests[1:]:
        guest.play()
    assert all(guest.state["phase"] == "setting" for guest in guests)
    for guest in guests:
        for state in guest.heard:
            assert set(cards_in(state)) <= set(guest.state["hand"])
            assert [key for key in state if cards_in(state[key])] in ([], ["hand"], ["hand", "played"])


def test_a_phone_that_reads_nothing_while_eight_go_on_is_within_the_limits(host):
    room = host(players=8)
    dear = replace(preset("fujian-jokers"), cap=2, horse=parse_cards("As")[0])
    room.controls.set_options(replace(room.table.options, rules=dear))
    guests = room.begin()
    heard = len(guests[0].heard)
    play_round(guests)
    go_on(guests)
    sizes = [len(encode(message)) for message in guests[0].heard[heard:]]
    assert max(sizes) < limits.HOST_MESSAGE_BYTES / 2 and sum(sizes) < limits.UNREAD_BYTES / 2


@pytest.mark.parametrize(("players", "seconds"), [(4, 10), (5, 25), (8, 25)])
def test_the_clock_of_a_result_allows_for_a_big_showdown(host, players, seconds):
    room = host(players=players, clock=10)
    guests = room.begin()
    assert guests[0].state["seconds_left"] == 10
    play_round(guests)
    assert guests[0].state["seconds_left"] == seconds
    room.wait(seconds - 1)
    assert room.table.phase == "result"
    room.wait(1)
    assert guests[0].reach("setting", 2)["seconds_left"] == 10


def test_seven_votes_carry_against_the_eighth_seat(host):
    room = host(players=8)
    *ready, _ = room.begin()
    for guest in ready:
        guest.play()
    room.wait(limits.SLOW)
    for guest in ready[:-1]:
        guest.say("stand_in", seat=7)
    assert ready[0].state["seats"][7]["votes"] == [0, 1, 2, 3, 4, 5]
    ready[-1].say("stand_in", seat=7)
    assert ready[0].reach("result")["seats"][7]["stood_in"]


def test_seven_different_bots_keep_the_empty_seats(host):
    guest = host(players=8, starts_when_full=True).guest().join()
    guest.say("again")
    assert len({seat["avatar"] for seat in guest.reach("setting")["seats"][1:]}) == 7


def older_copy(room):
    """Joins byte for byte as the release from before big tables does."""
    guest = room.guest()
    who = {"name": "Old", "avatar": "builtin/fox", "new_token": new_secret()}
    guest.write(encode({"type": "join", "protocol": 1, "table": guest.secret, **who}))
    guest.answer("state", "error")
    return guest


@pytest.mark.parametrize(("rules", "players"), [("classic", 5), ("fujian-jokers", 2), ("fujian", 4)])
def test_an_older_copy_is_told_to_update_and_takes_no_seat_where_a_program_is_served(host, rules, players):
    room = host(rules=rules, players=players).listen()
    assert older_copy(room).ending == "wrong_protocol"
    assert {seat.kind for seat in room.table.seats} == {"open"}
    assert room.guest().join(avatar="builtin/fox", new_token=new_secret()).state["seat"] == 0


def test_an_older_copy_gives_up_its_seat_when_the_table_outgrows_it(host):
    room = host(rules="taiwan", players=3).listen()
    old, program = older_copy(room), room.guest().join()
    room.controls.resize(4)
    old.until(lambda: len(old.state["seats"]) == 4)
    room.controls.resize(5)
    assert (old.ending, len(old.state["seats"])) == ("wrong_protocol", 4)
    program.until(lambda: [seat["kind"] for seat in program.state["seats"]] == ["open", "guest", *["open"] * 3])
