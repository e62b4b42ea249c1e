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
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.net.protocol.limits import SLOW

ANY = st.integers(0, 23)
TURNS_FOR_EACH_SEAT = 5
"""A lone guest votes on each absent seat: once while hands are set, and up to twice in each later phase."""


def enabled_buttons(guest):
    """What the page lets that guest send. tests/phone checks that the page shows these ballots."""
    state = guest.state
    votes = [(one["type"], {"seat": one["seat"]}) for one in state["ballots"] if not one["cast"]]
    votes += [("same", {"id": one["id"], "yes": True}) for one in state["claims"] if not one["cast"]]
    if state["seat"] is None:
        return votes
    if state["seats"][state["seat"]]["ready"] or (state["phase"] == "lobby" and not state["can_free"]):
        return votes
    if state["phase"] == "setting":
        return [("play", {"play": guest.setting}), *votes]
    return [("next" if state["phase"] == "result" else "again", {}), *votes]


class HostedTable(RuleBasedStateMachine):
    """It ends by checking the state that it has reached, and runs of many lengths are tried."""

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
        self.room = Room(path, self.plugins, rules, players, rounds=rounds, starts_when_full=not has_host)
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
        assert [one for one in guest.heard[heard:] if one["type"] == "error"] == []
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
                # A token is random, and may happen to spell a card.
                sent = json.dumps({**state, "token": None})
                assert set(re.findall(r"\b(?:[2-9TJQKA][shdc]|Jk)\b", sent)) == set(own)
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

    def reach_the_next_round(self):
        def hand_in_play():
            state = self.present[0].state
            return (state["match"], state["round"]) if state["phase"] == "setting" else None

        first = hand_in_play()
        for _ in range(TURNS_FOR_EACH_SEAT * max(4, len(self.room.table.seats))):
            for guest in self.present:
                if hand_in_play() not in (None, first):
                    return
                for kind, keys in enabled_buttons(guest)[:1]:
                    self.press(guest, kind, keys)
            self.room.wait(SLOW)
        assert hand_in_play() not in (None, first), f"the table has stopped: {self.present[0].state}"


@pytest.mark.usefixtures("secrets_to_deal")
@pytest.mark.long
def test_those_who_are_present_can_always_get_to_the_next_round(plugins):
    how = settings(
        max_examples=int(os.environ.get("FUZZ", 1)) * 120,
        stateful_step_count=14,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: HostedTable(plugins), settings=how)
