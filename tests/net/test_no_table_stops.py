"""Whatever guests do to a table, and in whatever order, those who are present can get to the next round.

All the while, everybody's total is the sum of their own rounds, and nobody is sent a hand that is not theirs.
"""

import json
import os
import re
import tempfile
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.tables import Room
from thirteen_qt.core.cards import FACES
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.match.commands import EnterRound, RefusedError
from thirteen_qt.net.protocol.limits import SLOW
from thirteen_qt.store.rows import now

ANY = st.integers(0, 23)
TURNS_FOR_EACH_SEAT = 5
"""A lone guest votes on each absent seat: once while hands are set, and up to twice in each later phase."""


def cards_in(message):
    # A token is random, and may happen to spell a card.
    return set(re.findall(r"\b(?:[2-9TJQKA][shdc]|Jk)\b", json.dumps({**message, "token": None})))


def real_hand(state, seat):
    """Thirteen cards that clash with no other seat's."""
    cards = [*map(str, FACES), *(str(one) for one in FACES if str(one)[1] in "shcd"[: state["deck"]["added_suits"]])]
    hand = cards[seat :: len(state["seats"])][:13]
    return " | ".join(map(" ".join, (hand[:3], hand[3:8], hand[8:])))


def hands_to_enter(state):
    """The hands that this guest may enter, and that are missing or clash, unless they have entered the right one."""
    known = {hand["id"]: set(hand["play"].split()) for hand in state["entering"]["hands"]}
    return [
        ("enter", {"player": one["id"], "play": real_hand(state, seat)})
        for seat, one in enumerate(state["seats"])
        if one["id"] in state["entering"]["may_enter"]
        and not one["ready"]
        and known.get(one["id"]) != set(real_hand(state, seat).split())
    ]


def enabled_buttons(guest):
    """What the page lets that guest send. tests/phone checks that the page shows these ballots."""
    state = guest.state
    votes = [(one["type"], {"seat": one["seat"]}) for one in state["ballots"] if not one["cast"]]
    votes += [("same", {"id": one["id"], "yes": True}) for one in state["claims"] if not one["cast"]]
    if state["phase"] == "entering":
        return [*hands_to_enter(state), *votes]
    if state["seat"] is None:
        has_phone = any((one["kind"], one["presence"]) == ("guest", "here") for one in state["seats"])
        is_theirs = state["real_cards"] and state["phase"] == "result" and not has_phone
        return [("next", {}), *votes] if is_theirs else votes
    if state["seats"][state["seat"]]["ready"] or (state["phase"] == "lobby" and not state["can_free"]):
        return votes
    if state["phase"] == "setting":
        return [("play", {"play": guest.setting}), *votes]
    return [("next" if state["phase"] == "result" else "again", {}), *votes]


class HostedTable(RuleBasedStateMachine):
    """It ends by checking the state that it has reached, and runs of many lengths are tried."""

    real_cards = False

    def __init__(self, plugins):
        super().__init__()
        self.plugins, self.folder, self.room = plugins, tempfile.TemporaryDirectory(), None
        self.connected, self.absent_tokens = [], []

    @initialize(
        players=st.integers(2, 8),
        rules=st.sampled_from(["classic", "fujian-jokers"]),
        rounds=st.integers(1, 3),
        has_host=st.booleans(),
        first=st.integers(1, 8),
        onlookers=st.integers(0, 3),
    )
    def open_table(self, players, rules, rounds, has_host, first, onlookers):
        path = Path(self.folder.name) / "host.sqlite3"
        options = {"rounds": rounds, "starts_when_full": not has_host, "real_cards": self.real_cards}
        self.room = Room(path, self.plugins, rules, players, **options)
        for number in range((players if has_host else min(players, first + 1)) + onlookers):
            self.join(watch=bool(onlookers) and number != first, namesake=None)
        if has_host:
            self.room.table.start()

    @property
    def present(self):
        return [guest for guest in self.connected if guest.state and not guest.is_closed]

    def pick(self, number):
        return self.present[number % len(self.present)]

    def press(self, guest, kind, keys):
        heard = len(guest.heard)
        guest.say(kind, **keys)
        errors = [one["code"] for one in guest.heard[heard:] if one["type"] == "error"]
        # An old phone can vote that the new one takes its place.
        assert errors == [] or (kind, errors) == ("same", ["replaced"])
        self.let_bots_answer()

    def let_bots_answer(self):
        table = self.room.table
        table.advance()
        self.room.loop.until(lambda: table.runner is None or not table.runner.ask_bots())

    @rule(watch=st.booleans(), namesake=st.none() | st.integers(0, 3))
    def join(self, watch, namesake):
        name = f"Guest {len(self.connected) if namesake is None else namesake}"
        self.connected.append(self.room.guest().join(name, watch=watch))
        self.let_bots_answer()

    @precondition(lambda self: self.absent_tokens)
    @rule(which=ANY)
    def come_back(self, which):
        token = self.absent_tokens.pop(which % len(self.absent_tokens))
        self.connected.append(self.room.guest().join(token=token))

    @precondition(lambda self: self.present)
    @rule(who=ANY, says_goodbye=st.booleans())
    def go_away(self, who, says_goodbye):
        guest = self.pick(who)
        self.absent_tokens.append(guest.state["token"])
        if says_goodbye:
            guest.say("leave")
        guest.drop()
        guest.close()
        self.let_bots_answer()

    @precondition(lambda self: self.present)
    @rule(presses=st.lists(st.tuples(ANY, ANY), min_size=1, max_size=6))
    def press_buttons(self, presses):
        for who, which in presses:
            if buttons := enabled_buttons(guest := self.pick(who)):
                self.press(guest, *buttons[which % len(buttons)])

    @precondition(lambda self: self.present)
    @rule()
    def all_do_their_part(self):
        for guest in self.present:
            for kind, keys in enabled_buttons(guest)[:1]:
                self.press(guest, kind, keys)

    @rule(seats=st.integers(2, 8))
    def resize(self, seats):
        with suppress(RefusedError):
            self.room.controls.resize(seats)
        self.let_bots_answer()

    @precondition(lambda self: self.present)
    @rule(who=ANY, seat=st.integers(0, 3), what=st.sampled_from(["seat", "remove", "confirm"]))
    def the_host_steps_in(self, who, seat, what):
        player = self.pick(who).state["id"]
        with suppress(RefusedError):
            if what == "seat":
                self.room.controls.seat(player, seat)
            elif what == "remove":
                self.room.controls.remove(seat)
            else:
                self.room.table.answer_claim(next(iter(self.room.table.roll.claims), player), is_same=True)
        self.let_bots_answer()

    @invariant()
    def each_total_is_the_sum_of_its_own_rounds(self):
        for guest in self.present[:1]:
            state, points, rounds = guest.state, Counter(), Counter()
            for played in self.room.store.rounds(state["match"]):
                points.update(dict(zip(played.players, played.totals, strict=True)))
                rounds.update(played.players)
            lines = {line["id"]: (line["points"], line["rounds"]) for line in state["standings"]}
            assert lines == {key: (points[key], rounds[key]) for key in {*lines, *rounds}}
            assert state["totals"] == [points[seat["id"]] for seat in state["seats"]]

    @invariant()
    def no_hand_leaks(self):
        for guest in self.present:
            state = guest.state
            assert state["id"] in [person["id"] for person in state["people"]]
            if state["phase"] == "setting":
                dealt = self.room.table.runner.match.round.deal.hands
                own = [] if state["seat"] is None else list(map(str, dealt[state["seat"]]))
                assert cards_in(state) == set(own)
            elif state["phase"] == "entering":
                hands = self.room.table.runner.match.entry.handed_in
                own = [hand.play for hand in hands if state["id"] in (hand.player, hand.by)]
                assert cards_in(state) <= {str(card) for play in own for card in play.cards}
        seats = [guest.state["seat"] for guest in self.present if guest.state["seat"] is not None]
        assert len(seats) == len(set(seats))

    @rule()
    def wait(self):
        self.room.wait(SLOW)

    @rule(returning=st.integers(0, 8))
    def restart_the_host(self, returning):
        tokens = [guest.state["token"] for guest in self.present]
        self.room.go_away()
        self.room.come_back()
        self.connected = [self.room.guest().join(token=token) for token in tokens[:returning]]
        self.absent_tokens += tokens[returning:]
        self.let_bots_answer()

    def teardown(self):
        try:
            if self.room and self.present:
                self.reach_the_next_round()
        finally:
            if self.room:
                self.room.close()
            self.folder.cleanup()

    def enter_every_hand(self, guest):
        """One guest enters all that they can, or two would keep entering the same hand in turn."""
        for _ in guest.state["seats"]:
            if "entering" in guest.state and not guest.is_closed and (hands := hands_to_enter(guest.state)):
                self.press(guest, *hands[0])

    def get_a_match_going(self):
        """Dealt cards need nothing but the guests' own buttons."""

    def reach_the_next_round(self):
        def hand_in_play():
            state = self.present[0].state
            return (state["match"], state["round"]) if state["phase"] in ("setting", "entering") else None

        first = hand_in_play()
        for _ in range(TURNS_FOR_EACH_SEAT * max(4, len(self.room.table.seats))):
            self.get_a_match_going()
            for guest in self.present:
                if hand_in_play() not in (None, first):
                    return
                for kind, keys in enabled_buttons(guest)[:1]:
                    self.press(guest, kind, keys)
                    if kind == "enter":
                        self.enter_every_hand(guest)
            self.room.wait(SLOW)
        assert hand_in_play() not in (None, first), f"the table has stopped: {self.present[0].state}"


class TableWithRealCards(HostedTable):
    real_cards = True

    def entering(self, who):
        """Returns that guest and one of the players whom they may enter, if there is any."""
        guest = self.pick(who)
        players = guest.state.get("entering", {}).get("may_enter")
        return guest, players[who % len(players)] if players else None

    @precondition(lambda self: self.present)
    @rule(who=ANY, seat=st.integers(0, 1))
    def enter_a_hand_that_may_clash(self, who, seat):
        guest, player = self.entering(who)
        if player:
            self.press(guest, "enter", {"player": player, "play": real_hand(guest.state, seat)})

    @precondition(lambda self: self.present)
    @rule(who=ANY)
    def take_back(self, who):
        guest, player = self.entering(who)
        if player:
            self.press(guest, "take_back", {"player": player})

    @precondition(lambda self: self.present)
    @rule(who=ANY, comes=st.booleans())
    def somebody_with_no_phone(self, who, comes):
        guest = self.pick(who)
        here = [one["id"] for one in guest.state["people"] if one["kind"] == "host"]
        if not guest.state["can_free"]:
            with suppress(RefusedError):
                if comes:
                    self.room.controls.add_person(1)
                else:
                    self.room.controls.send_away(*here)
        elif comes:
            guest.say("add_person", name=f"Gran {who}")
        elif here:
            guest.say("remove_person", player=here[0])
        self.let_bots_answer()

    @rule(what=st.sampled_from(["points", "undo", "redo", "delete"]))
    def the_host_keeps_score(self, what):
        table = self.room.table
        if not (table.is_playing and table.runner.record.real_cards):
            return
        with suppress(RefusedError):
            if what == "points":
                table.runner.send(EnterRound(PointsEntry((*[1] * (len(table.seats) - 1), None)), now()))
            elif what == "delete":
                self.room.controls.delete_last_round()
            else:
                getattr(table.runner, what)()
        self.let_bots_answer()

    @rule(real_cards=st.booleans())
    def switch_cards(self, real_cards):
        self.room.controls.switch_cards(real_cards=real_cards)
        self.get_a_match_going()

    def get_a_match_going(self):
        """Real cards need a second person, and a host at a screen has to start the match."""
        table = self.room.table
        if table.options.real_cards and len(table.plan.humans) < 2:
            self.connected.append(self.room.guest().join(f"Guest {len(self.connected)}", watch=True))
        if table.phase == "lobby" and not table.options.starts_when_full and table.plan.humans:
            table.fill_empty_seats()
            table.start()
        self.let_bots_answer()


@pytest.mark.usefixtures("secrets_to_deal")
@pytest.mark.long
@pytest.mark.parametrize(("machine", "examples"), [(HostedTable, 120), (TableWithRealCards, 60)])
def test_those_who_are_present_can_always_get_to_the_next_round(plugins, machine, examples):
    how = settings(
        max_examples=int(os.environ.get("FUZZ", 1)) * examples,
        stateful_step_count=14,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: machine(plugins), settings=how)
