import copy
import json
import socket
import threading
from dataclasses import replace
from random import Random

import pytest
from websockets.sync.server import serve

from tests.house_rules import FAR
from tests.net.test_real_cards import BOS, FIRST_SEAT_SWEEPS, MEIS
from tests.tables import PHASES, bring_to, confirm, finish, go_on, play_out, play_round
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.match.commands import CorrectRound, DeleteRound, EnterRound, HandIn, MoveCards, RefusedError, TakeHint
from thirteen_qt.match.rounds import Seating
from thirteen_qt.net.guest.joined_table import JoinedTable, Status
from thirteen_qt.net.protocol.host_messages import NonsenseError, read_state
from thirteen_qt.net.protocol.links import Link, parse_link
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.hosted_tables import joined_link
from thirteen_qt.store.rescue import read_through
from thirteen_qt.store.rows import now
from thirteen_qt.store.statistics import Statistics

pytestmark = pytest.mark.usefixtures("secrets_to_deal")


@pytest.fixture
def visit(store, plugins):
    made = []

    def go(room, link=None, language="en"):
        link = parse_link(link or room.link)
        made.append(one := JoinedTable(store, plugins, room.loop.post, link, store.players()[1], "阿明", language))
        one.start()
        room.loop.until(lambda: one.status in (Status.SEATED, Status.ENDED))
        return one

    yield go
    for one in made:
        one.stop(wait=True)


def started(room, visit):
    room.table.start()
    room.loop.until(lambda: visit.client)


def test_a_visit_goes_into_the_visitors_own_record(host, visit, store):
    room = host(rules="pusoy", players=3, rounds=5).listen()
    room.controls.seat_bot(2, "master")
    own, (other,) = visit(room, language="zh_TW"), room.fill()
    assert (own.phase, own.client, [seat.name for seat in own.seats][:1]) == ("lobby", None, ["阿明"])
    started(room, own)
    play_out(room, own, [other])
    ours, theirs = list(store.rounds()), list(room.store.rounds())
    assert [(one.plays, one.payments, one.banker) for one in ours] == [(o.plays, o.payments, o.banker) for o in theirs]
    assert [player.name for player in Roster(store).seated_in(ours[0])] == [None, "Guest 1", "咕咕大師"]
    assert store.match(1).totals == room.table.runner.record.totals == own.client.record.totals
    assert {who: tally["rated"] for who, tally in Statistics(store).tallies().items()} == {"person:1": 5}
    assert store.purse(1).balance > 0 and not store.open_matches() and not ours[0].real_cards
    list(read_through(store.path))


def test_a_visit_to_a_table_of_eight_with_jokers_is_recorded_whole(host, visit, store):
    room = host(rules="fujian-jokers", players=8).listen()
    others = [room.guest().join(f"Guest {seat}") for seat in range(7)]
    own = visit(room)
    started(room, own)
    assert (own.seat, len(own.client.view.cards.deck)) == (7, 106)
    play_out(room, own, others)
    ours, theirs = list(store.rounds()), list(room.store.rounds())
    assert [(one.plays, one.payments, one.rules) for one in ours] == [(o.plays, o.payments, o.rules) for o in theirs]
    assert any(card.is_joker for one in ours for play in one.plays for card in play.cards)
    assert store.match(1).totals == room.table.runner.record.totals and len(store.match(1).totals) == 8
    list(read_through(store.path))


@pytest.mark.parametrize("phase", PHASES)
def test_it_comes_back_by_itself_to_a_host_that_was_killed(host, visit, store, phase):
    room = host().listen()
    room.controls.seat_bot(1, "beginner")
    own = visit(room)
    if phase != "lobby":
        started(room, own)
    if phase in ("result", "seen"):
        confirm(own)
        room.loop.until(lambda: own.phase == "result")
    if phase == "over":
        play_out(room, own)
    room.go_away()
    room.loop.until(lambda: own.status is Status.RECONNECTING)
    # Done while there is no host, and so sent again later.
    if phase == "played":
        confirm(own)
    if phase == "seen":
        own.client.go_on()
    room.come_back()
    room.loop.until(lambda: own.status is Status.SEATED)
    if phase == "lobby":
        started(room, own)
    if phase in ("played", "seen"):
        room.loop.until(lambda: own.phase == {"played": "result", "seen": "setting"}[phase])
    play_out(room, own)
    assert [one.plays for one in store.rounds()] == [one.plays for one in room.store.rounds()]
    assert len(list(store.rounds())) == 2


def test_a_copy_that_is_started_again_has_its_seat_its_draft_and_its_hint(host, visit, store):
    room = host().listen()
    first, (other,) = visit(room), room.fill()
    started(room, first)
    hand = first.client.view.cards.hand
    draft = Draft.dealt(hand).placed(hand[:2], Row.BACK)
    first.client.send(MoveCards(0, draft), TakeHint(0))
    with pytest.raises(RefusedError):
        first.client.send(TakeHint(1))
    assert (first.client.view.seat, first.client.screen.seats) == (0, (0,))
    first.stop(wait=True)
    second = visit(room, joined_link(store))
    view = second.client.view
    assert (view.seat, view.hand.draft, view.hand.hinted) == (0, draft, True)
    play_out(room, second, [other])
    second.stop(wait=True)
    assert visit(room).phase == "over"
    assert [one.seatings[0].hinted for one in store.rounds()] == [True, False]


def test_rounds_that_went_by_while_it_was_away_are_fetched(host, visit, store):
    room = host(rounds=4).listen()
    first, (other,) = visit(room), room.fill()
    started(room, first)
    played = confirm(first)
    room.loop.until(lambda: room.table.seats[0].ready)
    first.stop(wait=True)
    room.loop.until(lambda: room.table.seats[0].presence == "reconnecting")
    for _ in range(2):
        room.table.stand_in(0)
        play_round([other])
        room.table.stand_in(0)
        go_on([other])
    second = visit(room)
    room.loop.until(lambda: store.match(1).played == 2)
    second.leave()
    assert (second.ending, joined_link(store)) == ("left", None)
    one, two = store.rounds()
    assert (one.plays[0], one.seatings[0].stood_in) == (played, False)
    assert two.seatings[0] == Seating("person:1", None, stood_in=True)
    assert Statistics(store).tallies()["person:1"]["rounds"] == 1


def test_a_visitor_is_not_rated_by_rules_that_its_coach_has_not_learnt(host, visit, store):
    room = host(rounds=1).listen()
    room.controls.set_options(replace(room.table.options, rules=replace(FAR, id="taiwan")))
    own, others = visit(room), room.fill()
    started(room, own)
    play_out(room, own, others)
    assert (next(store.rounds()).seatings[0].loss, Statistics(store).career("person:1").losses) == (None, [])


def test_one_who_comes_late_has_the_hosts_numbers_and_none_of_the_earlier_rounds_as_their_own(host, visit, store):
    room = host(rounds=5).listen()
    guests = room.begin()
    for _ in range(3):
        play_round(guests)
        go_on(guests)
    room.controls.remove(0)
    own = visit(room)
    play_out(room, own, guests[1:])
    room.loop.until(lambda: store.match(1).played == 5)
    ours, theirs = list(store.rounds()), list(room.store.rounds())
    assert [(one.number, one.plays) for one in ours] == [(one.number, one.plays) for one in theirs]
    assert [1 in one.players for one in ours] == [False, False, False, True, True]
    assert sorted(store.match(1).totals) == sorted(room.table.runner.record.totals)
    assert Statistics(store).tallies()["person:1"]["rounds"] == 2


def test_it_watches_takes_its_turns_at_a_table_that_grows_and_sees_the_evening_end(host, visit, store):
    room = host(rounds=3).listen()
    guests = room.begin()
    own = visit(room)
    assert (own.seat, own.client.view.cards, own.client.screen.seats) == (None, None, ())
    room.controls.resize(3)
    play_round(guests)
    room.loop.until(lambda: own.client.view.result)
    own.client.go_on()
    go_on(guests)
    room.loop.until(lambda: own.client.view.cards)
    assert (own.seat, len(own.client.view.cards.deck), own.client.view.number) == (2, 52, 2)
    play_out(room, own, guests)
    record = room.table.runner.record
    assert own.client.record.totals == store.match(1).totals == record.totals
    room.controls.end_evening()
    end = room.loop.until(lambda: own.evening_end)
    assert [one.points for one in end.standings] == sorted(record.totals, reverse=True)
    assert sum(paid.points for paid in end.payments) == sum(points for points in record.totals if points > 0)
    list(read_through(store.path))


def test_another_match_is_another_in_the_record(host, visit, store):
    room = host(rounds=1).listen()
    room.controls.seat_bot(1, "beginner")
    own = visit(room)
    started(room, own)
    play_out(room, own)
    first = own.client
    own.again()
    room.loop.until(lambda: own.client is not first)
    play_out(room, own)
    assert [(one.match, one.number) for one in store.rounds()] == [(1, 1), (2, 1)]


def test_a_round_that_cannot_be_saved_is_entered_when_it_can(host, visit, store, monkeypatch):
    room = host().listen()
    room.controls.seat_bot(1, "beginner")
    own, troubles = visit(room), []
    own.on_save_error = troubles.append
    started(room, own)

    def fail(*_):
        raise StoreError(Trouble.DISK_FULL, None)

    with monkeypatch.context() as patch:
        patch.setattr(store, "add_coins", fail)
        confirm(own)
        room.loop.until(lambda: troubles)
        assert (own.phase, list(store.rounds())) == ("setting", [])
    own.advance()
    assert (own.phase, len(list(store.rounds()))) == ("result", 1)


@pytest.mark.parametrize("cause", ["removed", "closed", "replaced"])
def test_it_stops_when_it_is_told_to(host, visit, store, cause):
    room = host().listen()
    own = visit(room)
    if cause == "replaced":
        room.guest().join(token=room.table.saved.members[0].token)
    else:
        room.table.close() if cause == "closed" else room.controls.remove(0)
    room.loop.until(lambda: own.status is Status.ENDED)
    assert (own.ending, joined_link(store)) == (cause, None)


def test_an_old_token_gives_way_to_an_open_seat_and_a_bad_link_costs_no_seat(host, visit, store):
    room = host().listen()
    visit(room).stop(wait=True)
    room.controls.remove(0)
    assert visit(room).status is Status.SEATED
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert visit(room, f"http://127.0.0.1:{unused.getsockname()[1]}/#{'x' * 20}").ending == "unreachable"
    assert visit(room, room.link + "x").ending == "no_table"
    assert visit(room, room.link.replace("/#", "/elsewhere/#") + "x").ending == "not_a_table"
    assert parse_link(joined_link(store)) == parse_link(room.link)


def test_emotes_and_nudges_reach_it(host, visit):
    room = host().listen()
    own, heard = visit(room), []
    own.on_emote = own.on_nudge = lambda *what: heard.append(what)
    own.emote("luck")
    room.loop.until(lambda: heard)
    room.table.nudge(0)
    room.loop.until(lambda: len(heard) == 2)
    assert [(heard[0][0].seat, heard[0][1]), heard[1]] == [(0, "luck"), (0, None)]


def _states(host):
    guests = host(rules="pusoy").begin()
    finish(guests)
    return [one for one in guests[0].heard if one["type"] == "state"]


def _mangled(state, rng):
    state = part = copy.deepcopy(state)
    while True:
        key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        if not (isinstance(part[key], dict | list) and part[key] and rng.random() < 0.6):
            break
        part = part[key]
    if rng.random() < 0.2:
        del part[key]
    else:
        part[key] = rng.choice(
            [None, -1, 0, 1, 3, 10**30, 1.5, True, "", "As", "over", "\ud800", [], {}, [[]], "x" * 99]
        )
    return state


def test_no_state_that_a_host_can_send_raises_anything_but_nonsense(host, store, plugins):
    rng, states, refused = Random(1), _states(host), 0
    store.stop_saving()
    for _ in range(600):
        own = JoinedTable(store, plugins, None, Link("http://127.0.0.1:1", "x" * 20), store.players()[1], "Mei")
        first = rng.randrange(len(states) - 1)
        try:
            for state in (states[first], _mangled(states[first + 1], rng)):
                own._newest = read_state(state, "en")
                own.advance()
        except NonsenseError:
            refused += 1
        if own.client:
            assert own.client.view.record
    assert 100 < refused < 500


def test_a_host_that_talks_nonsense_ends_the_visit(host, visit):
    def talk(connection):
        for text in ("[", "[]", '{"type": "news"}', json.dumps({"type": "state", "seats": 4})):
            connection.send(text)
        list(connection)

    with serve(talk, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        link = f"http://127.0.0.1:{server.socket.getsockname()[1]}/#{'x' * 20}"
        assert visit(host(), link).ending == "not_a_table"


def names_in(store, played):
    return [player.name for player in Roster(store).seated_in(played)]


def saved_standings(store):
    roster = Roster(store)
    return {roster[score.player].name: (score.points, score.rounds) for score in store.match(1).standings}


def test_a_round_that_it_missed_goes_to_those_who_played_it(host, visit, store):
    room = host(rounds=3).listen()
    first, (other,) = visit(room), room.fill()
    started(room, first)
    confirm(first)
    room.loop.until(lambda: room.table.seats[0].ready)
    first.stop(wait=True)
    play_round([other])
    won = other.state["totals"][1]
    room.table.stand_in(0, 1)
    room.controls.remove(1)
    room.guest().join("Lan")
    room.tie(0, Roster(room.store).add_person("阿嬤", ["builtin/cat"]).id)
    visit(room)
    room.loop.until(lambda: store.match(1).played == 1)
    assert names_in(store, next(store.rounds())) == [None, "Guest 1"]
    assert saved_standings(store) == {None: (-won, 1), "Guest 1": (won, 1)}


def test_a_newcomer_is_not_shown_the_last_result_as_their_own(host, visit, store):
    room = host().listen()
    bring_to("result", room.begin())
    room.controls.remove(0)
    assert names_in(store, visit(room).client.view.result) == ["Guest 0", "Guest 1"]


def test_a_guest_whom_the_host_ties_to_a_person_keeps_one_total_in_the_visitors_record(host, visit, store):
    room = host(rounds=2).listen()
    own, (other,) = visit(room), room.fill()
    started(room, own)
    confirm(own)
    room.loop.until(lambda: room.table.seats[0].ready)
    play_round([other])
    room.loop.until(lambda: own.phase == "result")
    room.tie(1, Roster(room.store).add_person("阿嬤", ["builtin/cat"]).id)
    room.loop.until(lambda: own.seats[1].name == "阿嬤")
    assert own.client.record.points_in(next(store.rounds())) == own.client.record.totals
    play_out(room, own, [other])
    won = other.state["totals"][1]
    assert sum(own.client.record.points_in(played)[1] for played in store.rounds()) == won
    assert saved_standings(store) == {None: (-won, 2), "阿嬤": (won, 2)}


def test_the_winners_screen_stays_as_it_is_when_somebody_leaves(host, visit):
    room = host(rounds=1, players=3).listen()
    own, others = visit(room), room.fill()
    started(room, own)
    play_out(room, own, others)
    before = own.client.view
    others[0].say("leave")
    room.loop.until(lambda: own.seats[1].kind == "open")
    assert own.client.view == before


def test_play_again_reaches_a_host_that_was_away(host, visit):
    room = host(rounds=1).listen()
    room.controls.seat_bot(1, "beginner")
    own = visit(room)
    started(room, own)
    play_out(room, own)
    room.go_away()
    room.loop.until(lambda: own.status is Status.RECONNECTING)
    own.again()
    room.come_back()
    room.loop.until(lambda: own.phase == "setting")


def test_real_cards_go_into_the_visitors_record_with_every_correction(host, visit, store):
    room = host(real_cards=True).listen()
    own, _ = visit(room), room.fill()
    started(room, own)
    runner = room.table.runner

    def history(save):
        return [(one.number, one.source, one.totals, one.plays, one.payments, one.entry) for one in save.rounds()]

    def agree_on(count):
        room.loop.until(lambda: history(store) == history(room.store))
        assert (len(history(store)), store.match(1).totals) == (count, runner.record.totals)

    runner.send(EnterRound(PointsEntry((5, None)), now()))
    runner.send(EnterRound(FIRST_SEAT_SWEEPS, now()))
    front, middle, back = BOS.split(" | ")
    for player, play in zip(room.table.plan.seated, (MEIS, f"{front} | {back} | {middle}"), strict=True):
        runner.send(HandIn(player, parse_play(play), None))
    agree_on(3)
    runner.send(CorrectRound(room.table.store.round(1), PointsEntry((-7, None))))
    agree_on(3)
    own.stop(wait=True)
    runner.send(DeleteRound(room.table.store.round(2)))
    visit(room)
    agree_on(2)
    runner.undo()
    agree_on(3)
    assert Statistics(store).tallies()["person:1"]["rounds"] == 3 and store.purse(1).balance == 0
    assert not store.open_matches()
    list(read_through(store.path))
