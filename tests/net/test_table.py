import json
import logging
import re
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.tables import PHASES, bring_to, finish, go_on, play_round
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.cli.main import main
from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import STANDARD_DECK
from thirteen_qt.core.setting import parse_play
from thirteen_qt.match.commands import Confirm, RefusedError
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.runner import dealers
from thirteen_qt.runner.client import Screen
from thirteen_qt.runner.dealers import new_deal_secret
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.hosted_tables import OWN_TABLE, is_hosting, save_table, saved_table
from thirteen_qt.store.rescue import read_through
from thirteen_qt.store.statistics import Statistics

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


def at(phase, room):
    guests = room.fill() if phase == "lobby" else room.begin()
    bring_to(phase, guests)
    return guests


def play_on(room, guests):
    if room.table.phase == "lobby":
        room.table.start()
    finish(guests)


def seats(guest, key):
    return [seat[key] for seat in guest.state["seats"]]


@contextmanager
def read_only(room):
    room.store._db.execute("PRAGMA query_only = ON")
    yield
    room.store._db.execute("PRAGMA query_only = OFF")


@pytest.mark.parametrize("rules", ["taiwan", "pusoy"])
def test_a_result_is_what_score_prints(host, rules, tmp_path, capsys):
    guests = host(rules=rules, players=4).begin()
    assert "result" not in guests[0].state
    play_round(guests)
    state = guests[2].state
    lines = [f"{name}: {guest.state['played']}" for name, guest in zip(seats(guests[0], "name"), guests, strict=True)]
    (tmp_path / "round.txt").write_text("\n".join(lines))
    assert main(["score", "--json", "--rules", rules, str(tmp_path / "round.txt")]) == 0
    assert state["result"] == json.loads(capsys.readouterr().out)
    assert [sum(row["points"] for row in one["rows"]) + one["other"] for one in state["showdown"]] == state["totals"]
    finish(guests)
    state = guests[2].state
    assert (state["round"], len(state["hand"]), state["result"]["settings"][2]) == (2, 13, state["played"])
    assert state["totals"][state["places"].index(1)] == max(state["totals"])


def test_each_deal_has_a_secret_of_256_bits(host, monkeypatch):

    monkeypatch.setattr(dealers, "new_deal_secret", new_deal_secret)
    deals = []
    for room in (host(), host()):
        room.begin()
        deals.append(room.table.runner.match.round.deal)
    assert all(len(bytes.fromhex(deal.secret)) == 32 and deal.number is None for deal in deals)
    assert deals[0].hands == STANDARD_DECK.deal(deals[0].secret, 2) != deals[1].hands
    assert deals[0].secret not in repr(deals[0])


@pytest.mark.parametrize("phase", PHASES)
def test_a_drop_comes_back_to_the_same_state(host, phase):
    room = host()
    first, second = at(phase, room)
    first.drop()
    assert seats(second, "presence") == ["reconnecting", "here"]
    back = room.guest().join("Another name", token=first.state["token"])
    assert back.state == first.state
    assert seats(second, "presence") == ["here", "here"]
    play_on(room, [back, second])


@pytest.mark.parametrize("phase", PHASES)
def test_a_host_that_is_opened_again_has_the_same_link_seats_and_hands(host, phase):
    room = host(rules="taiwan", clock=60)
    before = at(phase, room)
    room.go_away()
    room.come_back()
    after = [room.guest().join(token=guest.state["token"]) for guest in before]
    assert after[0].secret == before[0].secret
    assert [guest.state for guest in after] == [guest.state for guest in before]
    play_on(room, after)
    assert len(list(room.store.rounds())) == 2


@pytest.mark.parametrize("phase", PHASES)
def test_a_second_tab_takes_over_and_the_first_is_told_to_stop(host, phase):
    room = host()
    first, other = at(phase, room)
    second = room.guest().join(token=first.state["token"])
    assert (first.ending, first.heard[-1]["final"]) == ("replaced", True)
    first.say("leave")
    first.drop()
    assert seats(other, "presence") == ["here", "here"]
    play_on(room, [second, other])


def test_a_seat_is_not_had_by_its_name_and_a_refused_guest_learns_nothing(host):
    room = host()
    first, _ = room.begin()
    first.drop()
    tries = {"table_full": {}, "bad_token": {"token": "x"}, "no_table": {"table": "x", "token": first.state["token"]}}
    for code, keys in tries.items():
        stranger = room.guest().join("Guest 0", **keys)
        assert stranger.heard == [{"type": "error", "code": code, "about": "join", "final": True}]
    assert room.guest().refusal("next", round=1) == "not_joined"


def test_coming_and_going_without_end_is_refused_and_keeps_no_other_guest_from_coming_back(host):
    room = host(players=3)
    steady, restless = room.guest().join(), room.guest().join()
    for _ in range(18):
        room.guest().join().say("leave")
    for _ in range(60):
        assert room.guest().join(token=restless.state["token"]).state
    assert room.guest().join().ending == room.guest().join(token=restless.state["token"]).ending == "too_fast"
    assert room.guest().join(token=steady.state["token"]).state
    room.wait(1)
    assert room.guest().join().state


def test_a_join_whose_answer_was_lost_takes_no_second_seat(host):
    room = host()
    room.guest().join(new_token="a" * 22).drop()
    again = room.guest().join(new_token="a" * 22)
    assert (seats(again, "kind"), again.state["token"]) == (["guest", "open"], "a" * 22)


def test_a_refused_play_changes_nothing_and_a_repeated_one_does_no_harm(host):
    first, second = host().begin()
    before, (front, middle, back) = first.state, first.setting.split(" | ")
    assert first.refusal("play", play=second.setting) == "wrong_cards"
    assert first.refusal("play", play=" ".join(before["hand"])) == "no_natural"
    assert first.refusal("play", play=first.setting, round=2) == "wrong_round"
    assert first.refusal("next") == "wrong_phase"
    assert first.refusal("play", play=f"{front} | {back} | {middle}") == "foul"
    assert first.heard[-1]["foul"]["stronger"] == "middle"
    assert first.state is before and not first.is_closed
    played = first.setting
    first.play()
    assert first.refusal("play", play=" ".join(before["hand"])) == "already_played"
    for then in (lambda: None, second.play, first.go_on, second.go_on):
        then()
        before = first.state
        first.say("play", round=1, play=played)
        assert first.answer("state", "error") == before
    first.say("next", round=1)
    assert first.answer("state", "error") == before and seats(first, "ready") == [False, False]


def test_a_foul_is_played_where_the_rules_give_it_a_price(host):
    first, second = host(rules="pusoy").begin()
    front, middle, back = first.setting.split(" | ")
    first.say("play", play=f"{front} | {back} | {middle}")
    second.play()
    assert (second.state["result"]["fouls"], second.state["showdown"][0]["foul"]["weaker"]) == ([0], "back")


def test_a_natural_is_offered_and_can_be_declared(host, secrets_to_deal):
    rules = preset("taiwan")
    secrets_to_deal.append(next(n for n in range(999) if rules.best_natural(STANDARD_DECK.deal(str(n), 2)[0])))
    first, second = host(rules="taiwan").begin()
    natural = first.state["natural"]
    assert sorted(natural["cards"]) == sorted(first.state["hand"]) and second.state["natural"] is None
    first.say("play", play=" ".join(natural["cards"]))
    second.play()
    assert (first.state["totals"][0], second.state["showdown"][0]["natural"]) == (natural["points"], natural)


def test_the_host_names_rows_gives_hints_and_judges(host):
    room = host()
    first, second = room.begin()
    hand = first.state["hand"]
    first.say("look", rows=[[], hand[:1], []], id=7)
    looked = first.answer("looked")
    assert (looked["id"], [row["category"] for row in looked["rows"]]) == (7, [None, "high_card", None])
    assert looked["offers"]["pair"] and hand[0] not in json.dumps(looked["offers"])
    assert first.refusal("look", rows=[second.state["hand"][:1], [], []]) == "wrong_cards"
    assert first.refusal("review") == "wrong_phase"
    first.say("hint")
    best = first.answer("hints")["suggestions"][0]
    first.say("play", play=best["play"])
    room.controls.set_options(replace(room.table.options, hints=False))
    assert second.refusal("hint") == "no_hints"
    second.play()
    first.say("review")
    assert (first.answer("verdict")["word"], best["standing"]) == ("best", "best")
    assert [one.hinted for one in room.table.last.seatings] == [True, False]


def test_no_message_and_no_line_of_the_log_holds_what_its_reader_may_not_know(host, caplog, monkeypatch):

    dealt = []
    monkeypatch.setattr(dealers, "new_deal_secret", lambda: dealt.append(new_deal_secret()) or dealt[-1])
    caplog.set_level("DEBUG", "thirteen_qt.net")
    logger = logging.getLogger("thirteen_qt.net")
    monkeypatch.setattr(logger, "handlers", [caplog.handler])
    room = host(rules="pusoy", players=4)
    room.controls.seat_bot(3, "master")
    guests = room.begin()
    for number in (1, 2):
        marks = [len(guest.heard) for guest in guests]
        for seat, guest in enumerate(guests):
            guest.say("look", rows=[[], [], []])
            guest.say("look", rows=[guests[seat - 1].state["hand"][:3], [], []])
            guest.say("play", play=guests[seat - 1].setting)
            for kind in ("review", "recall", "next", "again", "free", "stand_in", "nudge", "emote"):
                guest.say(kind, seat=(seat + 1) % 3, emote="wow")
            guest.say("hint")
            guest.answer("hints")
            if seat < 2:
                guest.play()
        room.loop.until(lambda: room.table.seats[3].ready)
        earlier, guests[2] = guests[2], room.guest().join(token=guests[2].state["token"])
        guests[2].heard[:0] = earlier.heard
        for guest, mark in zip(guests, marks, strict=True):
            messages = [one for one in guest.heard if one.get("phase") == "setting" and one["round"] == number]
            cards = set(re.findall(r"\b[2-9TJQKA][shdc]\b", json.dumps([*messages, *guest.heard[mark:]])))
            assert cards == set(guest.state["hand"])
        guests[2].play()
        go_on(guests)
    tokens = [guest.state["token"] for guest in guests]
    for guest in guests:
        said = json.dumps(guest.heard)
        assert [one for one in (*dealt, *tokens) if one in said] == [guest.state["token"]]
    assert "round 2 is scored" in caplog.text and not re.search(r"\b[2-9TJQKA][shdc]\b", caplog.text)
    assert len(dealt) == 2 and not any(one in caplog.text for one in (*dealt, *tokens, room.table.saved.secret))


def test_leaving_keeps_a_seat_in_a_match_and_frees_it_in_the_lobby(host):
    room = host()
    first, second = room.fill()
    first.say("leave")
    assert seats(second, "kind") == ["open", "guest"]
    (first,) = room.begin()
    first.say("leave")
    assert (seats(second, "presence"), seats(second, "slow")) == (["left", "here"], [True, False])
    back = room.guest().join(token=first.state["token"])
    assert back.state == first.state
    back.say("leave")
    assert room.guest().join("Lan").state["hand"] == first.state["hand"]
    assert room.guest().join(token=first.state["token"]).ending == "table_full"


@pytest.mark.parametrize("phase", PHASES)
def test_a_seat_is_handed_back_to_one_who_lost_the_token(host, phase):
    room = host()
    first, second = at(phase, room)
    first.drop()
    room.controls.hand_back(0)
    back = room.guest().join("Guest 0")
    assert back.state == {**first.state, "token": back.state["token"]}
    assert room.guest().join(token=first.state["token"]).ending == "bad_token"
    assert room.guest().join().ending == "table_full"
    play_on(room, [back, second])
    assert len({one.players for one in room.store.rounds()}) == 1


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("successor", ["guest", "bot"])
def test_a_removed_guest_is_followed_by_another_or_by_a_bot(host, phase, successor):
    room = host()
    first, second = at(phase, room)
    room.controls.remove(1)
    room.controls.new_link()
    assert (second.ending, seats(first, "kind")) == ("removed", ["guest", "open"])
    assert room.guest().join(table=second.secret).ending == "no_table"
    assert room.guest().join(table=second.secret, token=second.state["token"]).ending == "bad_token"
    guests = [room.guest().join(table=first.secret, token=first.state["token"])]
    if successor == "bot":
        room.controls.seat_bot(1, "casual")
    else:
        guests.append(room.guest().join("Lan"))
        assert guests[1].state["hand"] == second.state["hand"]
    play_on(room, guests)
    player = Roster(room.store).seated_in(room.table.last)[1]
    assert (player.name or player.bot) == ("Guest 1" if phase == "over" else "casual" if guests[1:] == [] else "Lan")
    list(read_through(room.path))


def test_a_tied_guest_earns_the_persons_coins_and_record_and_another_earns_none(host, plugins):
    room = host(rounds=5)
    person = Roster(room.store).add_person("阿嬤", ["builtin/cat"])
    guests = room.fill()
    room.tie(1, person.id)
    for refused in (lambda: room.tie(0, person.id), lambda: room.tie(0, 2)):
        with pytest.raises(RefusedError):
            refused()
    room.table.start()
    assert seats(guests[0], "name") == ["Guest 0", "阿嬤"]
    assert room.table.plan.seats_of("host") == ()
    assert is_hosting(room.store) and OpenMatches(room.store, plugins).match_to_continue is None
    finish(guests)
    assert {who: one["rated"] for who, one in Statistics(room.store).tallies().items()} == {person.who: 5}
    assert [key for key in room.store.players() if room.store.purse(key).balance] == [person.id]


def test_a_person_at_the_hosts_screen_plays_by_the_runner(host):
    room = host()
    room.controls.seat(1, 0)
    (guest,), client = room.begin(), LocalClient(room.table.runner, lambda: Screen((0,)))
    view = client.view
    client.send(Confirm(0, back_first(view.cards.hand, view.cards.rules.ranking)))
    assert (seats(guest, "kind"), seats(guest, "ready")) == (["host", "guest"], [True, False])
    assert client.view.cards is None
    guest.play()
    client.go_on()
    assert (guest.state["phase"], seats(guest, "ready")) == ("result", [True, False])


def test_with_no_clock_nobody_is_ever_hurried_but_the_table_can_vote(host):
    room = host(players=3)
    first, second, slow = room.begin()
    room.wait(10_000)
    first.play()
    assert first.refusal("stand_in", seat=2) == "not_allowed"
    room.wait(30)
    assert (seats(first, "slow"), first.state["seconds_left"]) == ([False, True, True], None)
    assert second.refusal("stand_in", seat=2) == "not_allowed"
    second.play()
    first.say("stand_in", seat=2)
    assert (slow.state["phase"], seats(slow, "votes")) == ("setting", [[], [], [0]])
    second.say("stand_in", seat=2)
    assert seats(slow, "stood_in") == [False] * 3
    slow.reach("result")
    assert (seats(slow, "stood_in"), slow.state["hinted"]) == ([False, False, True], True)
    assert sorted(parse_play(slow.state["played"]).cards) == sorted(map(Card.parse, slow.state["hand"]))
    go_on([first, second, slow])
    assert (seats(slow, "kind"), seats(slow, "stood_in"), slow.state["played"]) == (["guest"] * 3, [False] * 3, None)


def test_a_player_who_is_quicker_than_the_stand_in_keeps_their_own_play(host):
    room = host()
    first, second = room.begin()
    room.table.stand_in(0)
    first.play()
    room.table.advance()
    second.play()
    assert (first.state["played"], first.state["hinted"]) == (first.setting, False)


def test_a_clock_has_a_bot_set_the_hand_and_stands_still_while_nobody_is_there(host):
    room = host(clock=60)
    first, second = room.begin()
    room.wait(59)
    first.play()
    assert (first.state["seconds_left"], first.state["phase"]) == (1, "setting")
    room.wait(1)
    assert (first.reach("result")["seconds_left"], seats(first, "stood_in")) == (60, [False, True])
    room.wait(60)
    assert (second.state["phase"], second.state["round"]) == ("setting", 2)
    first.drop(), second.drop()
    room.wait(600)
    assert room.table.seconds_left == 60 and not room.table.runner.ask_bots()


def test_nudges_and_emotes_reach_everyone_but_not_in_a_stream(host):
    room, shown = host(), []
    room.table.on_emote = room.table.on_nudge = lambda *what: shown.append(what)
    first, second = room.begin()
    for _ in range(3):
        first.say("emote", emote="laugh")
        first.say("nudge", seat=1)
    (who, emote), nudge = shown
    assert (who.seat, emote, nudge) == (0, "laugh", (1, 0))
    assert second.heard[-2].items() >= {"type": "emote", "seat": 0, "name": "Guest 0", "emote": "laugh"}.items()
    assert second.heard[-1] == {"type": "nudge", "seat": 1, "by": 0}
    second.play()
    assert {first.refusal("nudge", seat=seat) for seat in (0, 1, 3)} == {"not_allowed"}


def test_a_table_with_no_host_starts_frees_seats_and_clears_itself(host):
    room = host(starts_when_full=True, rounds=1)
    first, second = room.fill()
    second.drop()
    assert first.refusal("free", seat=1) == "wrong_phase"
    first.play()
    room.wait(30)
    first.say("stand_in", seat=1)
    first.reach("result")
    first.say("free", seat=1)
    second = room.guest().join("Guest 1")
    assert first.refusal("free", seat=1) == "not_allowed"
    finish([first, second])
    first.say("again")
    assert (second.state["phase"], seats(second, "ready")) == ("over", [True, False])
    second.say("again")
    assert (first.state["phase"], first.state["match"], first.state["totals"]) == ("setting", 2, [0, 0])
    first.say("leave"), second.say("leave")
    assert (room.guest().join().state["phase"], [seat.kind for seat in room.table.seats]) == (
        "lobby",
        ["guest", "open"],
    )


def test_a_vote_to_free_a_seat_never_gives_away_the_next_hand(host):
    room = host(starts_when_full=True)
    first, second = room.fill()
    bring_to("result", [first, second])
    second.go_on(), second.drop()
    first.say("free", seat=1)
    assert seats(first, "free") == [False, True]
    first.go_on()
    assert room.guest().join().ending == "table_full"


def test_the_seat_of_one_who_left_is_open_once_the_match_is_over(host):
    room = host(rounds=1)
    first, second = room.begin()
    bring_to("result", [first, second])
    second.go_on(), second.say("leave"), first.go_on()
    assert seats(room.guest().join("Lan"), "name") == ["Guest 0", "Lan"]


def test_the_lobby_shrinks_around_its_guests_and_a_closed_table_is_gone(host):
    room = host(players=4)
    room.controls.seat_bot(0, "master"), room.controls.seat_bot(1, "master")
    guest = room.guest().join()
    assert len(set(seats(guest, "name"))) == 4
    with pytest.raises(RefusedError):
        room.table.start()
    room.controls.resize(2)
    assert (seats(guest, "kind"), guest.state["seat"]) == (["bot", "guest"], 1)
    room.table.start()
    with pytest.raises(RefusedError):
        room.controls.seat_bot(1, "master")
    room.table.close()
    assert (guest.ending, is_hosting(room.store)) == ("closed", False)
    assert room.guest().join(token=guest.state["token"]).ending == "no_table"


def test_what_cannot_be_saved_is_not_shown_and_can_be_sent_again(host):
    room, troubles = host(), []
    room.table.on_save_error = troubles.append
    with read_only(room):
        guest = room.guest().join()
    assert (guest.heard[-1]["code"], room.table.seats[0].kind) == ("not_saved", "open")
    first, second = guest.join(), *room.begin()
    first.play()
    before = first.state
    with read_only(room):
        assert second.refusal("play", play=second.setting) == "not_saved"
    assert first.state is before and len(troubles) == 2
    finish([first, second])


def test_with_nobody_to_ask_a_bots_play_is_saved_when_the_disk_has_room(host):
    room = host()
    guest, _ = room.begin()
    guest.play()
    room.table.stand_in(1)
    with read_only(room):
        room.loop.until(lambda: room.table._must_try_again)
        room.wait(1)
    assert guest.state["phase"] == "setting"
    room.wait(1)
    assert guest.state["phase"] == "result"


@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text[:40],
        lambda text: text.replace('"match": 1', '"match": 9'),
        lambda text: text.replace('"guest"', "7"),
        lambda text: text.replace("flush", "x"),
    ],
)
def test_a_saved_table_that_makes_no_sense_gives_way_to_a_new_one(host, mangle):
    room = host()
    first, _ = room.begin()
    save_table(room.store, OWN_TABLE, mangle(saved_table(room.store, OWN_TABLE)))
    room.go_away()
    room.come_back()
    assert room.table.phase == "lobby" and room.table.saved.secret != first.secret


def test_a_kill_between_seating_a_newcomer_and_changing_the_match_is_mended(host, monkeypatch):
    room = host()
    first, _ = room.begin()
    with monkeypatch.context() as patch:
        patch.setattr(room.table, "advance", lambda: None)
        room.controls.seat_bot(1, "casual")
    room.go_away()
    room.come_back()
    back = room.guest().join(token=first.state["token"])
    assert back.state["hand"] == first.state["hand"]
    finish([back])
