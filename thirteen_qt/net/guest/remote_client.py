"""A match that runs at another's table, in the shape that the window knows."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import parse_play
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Command, Refusal, RefusedError, require
from thirteen_qt.match.events import Event
from thirteen_qt.match.machine import step
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.state import Deal, Hand, Match, OpenRound, Phase
from thirteen_qt.match.view import View
from thirteen_qt.net.guest.guest_record import GuestRecord
from thirteen_qt.net.protocol.host_messages import HostState
from thirteen_qt.net.protocol.messages import NONSENSE, Json
from thirteen_qt.plugin_host.plugins import FindBot
from thirteen_qt.runner.runner import Runner


class VisitRunner(Runner):
    """Its match holds only this seat's cards. What the player does shows at once, and is sent until the host has it."""

    def __init__(self, state: HostState, kept: GuestRecord, bots: FindBot, tell: Callable[[Json], object]) -> None:
        self._state, self._kept, self._tell = state, kept, tell
        self._gone_on_from = 0
        super().__init__(self._match_of(state, None), bots)

    @property
    def at_the_screen(self) -> tuple[int, ...]:
        return (self._state.seat,)

    @property
    def owed(self) -> list[Json]:
        """What the player has done, and the host's last state does not show."""
        state, own = self._state, self.view(self._state.seat)
        if own.play and not state.played:
            return [{"type": "play", "round": state.round, "play": str(own.play)}]
        if state.phase == Phase.RESULT and self._gone_on_from == state.round and not state.seats[state.seat].ready:
            return [{"type": "next", "round": state.round}]
        return []

    def view(self, seat: int | None) -> View:
        view = super().view(seat if seat == self._state.seat else None)
        return replace(view, ready=view.ready | {place for place, one in enumerate(self._state.seats) if one.ready})

    def follow(self, state: HostState) -> None:
        before = self.match
        after = self._match_of(state, before)
        is_new_step = (state.phase, state.round) != (self._state.phase, self._state.round)
        self._state = state
        happened: list[Event] = [events.SeatsChanged()] * (before.record.plan != after.record.plan)
        if is_new_step and after.last:
            happened.append(events.RoundScored(after.last))
        elif is_new_step:
            happened.append(events.CardsDealt(state.round) if after.round else events.MatchEnded())
        self._take_up(after, happened)

    def send(self, *sent: Command) -> None:
        state, match, happened = self._state, self.match, list[Event]()
        for command in sent:
            require(isinstance(command, _OWN) and command.seat == state.seat, Refusal.NO_SUCH_SEAT)
            if isinstance(command, commands.GoOn):
                require(match.phase is Phase.RESULT, Refusal.WRONG_PHASE)
                match, self._gone_on_from = replace(match, seen=match.seen | {state.seat}), state.round
            else:
                match, more = step(match, command)
                happened += more
        if match == self.match:
            return
        owed, was_hinted = self.owed, self.view(state.seat).is_hinted
        if match.round:
            own = match.round.hands[state.seat]
            self._kept.note(dealt=state.round, draft=str(own.draft or ""), play=str(own.play or ""), hinted=own.hinted)
            if own.hinted and not was_hinted and state.options.hints:
                self._tell({"type": "hint", "round": state.round})
        self.match = match
        if not owed or match.last:
            for message in self.owed:
                self._tell(message)
        self._take_up(match, happened)

    def _match_of(self, state: HostState, before: Match | None) -> Match:
        kept = self._kept
        record = MatchRecord(kept.notes.match, kept.plan_of(state), state.finished, state.totals)
        if state.phase == Phase.SETTING:
            return self._with_own_hand(state, record)
        if state.phase == Phase.OVER or state.result is None:
            return Match(record, Phase.OVER)
        last = before.last if before and before.last and before.last.number == state.round else None
        last = last or kept.as_round(state, state.round, state.result, state.help_given)
        seen = {seat for seat, one in enumerate(state.seats) if one.ready}
        seen |= {state.seat} if self._gone_on_from == state.round else set()
        return Match(record, Phase.RESULT, last=last, seen=frozenset(seen))

    def _with_own_hand(self, state: HostState, record: MatchRecord) -> Match:
        seat, players, notes = state.seat, len(state.seats), self._kept.notes
        deal = Deal(tuple(state.hand if place == seat else () for place in range(players)))
        match = Match(record, Phase.SETTING, OpenRound(deal, (Hand(),) * players, players, state.banker))
        is_noted = notes.dealt == state.round
        done: list[Callable[[], Command]] = [
            *[lambda: commands.TakeHint(seat)] * (state.help_given.hinted or (is_noted and notes.hinted)),
            *[lambda: commands.MoveCards(seat, Draft.parse(notes.draft))] * is_noted,
            *[lambda: commands.Confirm(seat, state.played or parse_play(notes.play))]
            * (is_noted or bool(state.played)),
        ]
        for command in done:
            with suppress(RefusedError, *NONSENSE):
                match = step(match, command())[0]
        return match


_OWN = (commands.MoveCards, commands.TakeHint, commands.Confirm, commands.GoOn)
