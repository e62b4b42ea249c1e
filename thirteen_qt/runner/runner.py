"""Drives one match: takes commands, deals, asks the bots, saves, and then tells its listeners."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Protocol

from thirteen_qt.ai.advice import loss_to_record
from thirteen_qt.career.characters import characters
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.match import commands, events, handing_in
from thirteen_qt.match.commands import Command
from thirteen_qt.match.events import Event
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.machine import step
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.state import Deal, Match, OpenRound, Phase
from thirteen_qt.match.view import View, view_of
from thirteen_qt.plugin_host.bots import Turn
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT, FindBot
from thirteen_qt.runner.dealers import Dealer
from thirteen_qt.runner.listeners import Listeners
from thirteen_qt.runner.thinking import Thinking
from thirteen_qt.runner.undo_history import UndoHistory
from thirteen_qt.store.rows import now

if TYPE_CHECKING:
    from concurrent.futures import Future

STAND_IN = "regular"
"""The bot that sets a slow player's hand. It is good enough to do no harm, and not so good that waiting for it pays."""


class MatchStore(Protocol):
    """Lists the methods with which a runner saves its match."""

    def save(self, before: Match, after: Match, happened: Sequence[Event]) -> None:
        """Saves the whole change, or raises StoreError and saves none of it."""

    def who_played(self, deal: int) -> frozenset[int]:
        """Returns the ids of the players who have had that numbered deal before."""


class Runner:
    """Runs solo play, hosted tables, evenings with real cards, practice and replays alike. Use it from one thread."""

    def __init__(
        self,
        match: Match,
        *,
        dealer: Dealer,
        store: MatchStore | None,
        bots: FindBot,
        history: UndoHistory | None = None,
    ) -> None:
        self.match, self.bots, self._dealer, self._store = match, bots, dealer, store
        self.history = history or UndoHistory()
        self.changed: Listeners[[Sequence[Event]]] = Listeners()
        """Its listeners are called after each change is saved."""
        self.answered: Listeners[[]] = Listeners()
        """Its listeners are called on another thread when a bot has answered. `send_bot_plays` then has work to do."""
        self._thinking = Thinking(bots, self.answered.notify)
        self.bots_at_once: Callable[[], int] = lambda: MAX_PLAYERS
        """This says how many built-in bots may think just now."""
        self._stand_ins: set[int] = set()
        self.in_place_of_dealing: Callable[[], object] | None = None
        """If this is set, the match ends where it would next deal, and this is then called."""
        self.line_up: Callable[[Lineup, frozenset[int]], Lineup] | None = None
        """If this is set, it turns the lineup before each further round. It is also told who played the last."""

    @property
    def record(self) -> MatchRecord:
        return self.match.record

    @property
    def bot_faults(self) -> list[Turn]:
        """This round's turns in which a bot failed, and another played for it."""
        return self._thinking.faults

    def view(self, seat: int | None) -> View:
        """Returns what that seat may know of the match, or with None what an onlooker may."""
        return view_of(self.match, seat)

    def send(self, *sent: Command) -> None:
        """Carries out the commands as one change, and then deals or scores if that is due.

        It raises RefusedError or StoreError, and then nothing has changed: the same can be sent again.
        """
        after, happened = self._carry_out_and_save(sent)
        self.history.record(self.match, after, happened, only_rounds=self.line_up is not None)
        has_stopped_dealing = events.MatchEnded() in happened and commands.End() not in sent
        self._announce(after, happened)
        if self.in_place_of_dealing and has_stopped_dealing and not after.record.is_complete:
            self.in_place_of_dealing()

    def save_ahead(self, *sent: Command) -> Callable[[], None]:
        """Saves a change within the caller's transaction, and returns what to call once that is committed."""
        return partial(self._announce, *self._carry_out_and_save(sent))

    def take_over(self, match: Match) -> None:
        """Goes on from that state, after the match's players have been rewritten in the save."""
        self.history.forget(match.record.id)
        self._announce(match, [events.SeatsChanged()])

    def undo(self) -> None:
        """Undoes the last change in the history, which must be this match's. It raises as `send` does."""
        if undo_step := self.history.next_undo:
            after, happened = self._carry_out_and_save([self._restoring(undo_step.undo_command)])
            self.history.mark_undone()
            self._announce(after, happened)

    def redo(self) -> None:
        """Redoes the change that was last undone, which must be this match's. It raises as `send` does."""
        if undo_step := self.history.next_redo:
            after, happened = self._carry_out_and_save([self._restoring(undo_step.redo_command)])
            self.history.mark_redone()
            self._announce(after, happened)

    def stand_in(self, seat: int) -> None:
        """Asks a bot to set that seat's hand. If the seat's own player confirms first, their play counts."""
        self._stand_ins.add(seat)
        self.ask_bots()

    def ask_bots(self, *, one_by_one: bool = False) -> dict[int, "Future[Turn]"]:
        """Starts the bots that have still to play, each on a thread, and returns their turns by seat.

        The built-in bots think in this process, where each takes time from the window. With `one_by_one`, the next
        of them is not started until the last has answered.
        """
        dealt, turns = self.match.round, {}
        may_start = min(self.bots_at_once(), 1 if one_by_one else MAX_PLAYERS)
        for seat, participant in enumerate(self.record.seated):
            is_bot = participant.kind is Kind.BOT
            if dealt and dealt.hands[seat].play is None and (is_bot or seat in self._stand_ins):
                bot = (participant.bot or STRONGEST_BOT) if is_bot else STAND_IN
                is_built_in = bot in characters()
                if is_built_in and not may_start:
                    continue
                turns[seat] = self._thinking.turn(bot, self.match.seat_view(seat))
                if is_built_in and not turns[seat].done():
                    may_start -= 1
        return turns

    def send_bot_plays(self, *, one_by_one: bool = False) -> None:
        """Confirms the hands of the bots that have answered. It raises as `send` does."""
        turns = self.ask_bots(one_by_one=one_by_one)
        answers = {seat: turn.result() for seat, turn in turns.items() if turn.done()}
        bots = self.record.seats_of(Kind.BOT)
        confirmed = [
            commands.Confirm(seat, turn.play, stood_in=turn.fault is not None or seat not in bots)
            for seat, turn in answers.items()
        ]
        if confirmed or self.match.phase in (Phase.DEALING, Phase.SCORING) or self._must_stop(self.match):
            self.send(*confirmed)

    @property
    def _is_judged(self) -> bool:
        """Says whether the coach reviews the hands.

        A review is slow, so it is made only if a person's record needs it.
        """
        return bool(self.record.seats_of(Kind.PERSON))

    def _carry_out_and_save(self, sent: Sequence[Command]) -> tuple[Match, list[Event]]:
        match, happened, waiting = self.match, list[Event](), list(sent)
        while command := waiting.pop(0) if waiting else self._own_command(match):
            before = match
            match, more = step(match, command)
            happened += more
            if (
                self.line_up
                and not self.in_place_of_dealing
                and (played := _players_of_round_left(before, match, more))
            ):
                waiting.insert(0, commands.ChangeLineup(self.line_up(match.record.lineup, frozenset(played))))
        if self._store and (happened or match != self.match):
            self._store.save(self.match, match, happened)
        return match, happened

    def _announce(self, match: Match, happened: list[Event]) -> None:
        """Makes a saved state the current one, and tells the listeners."""
        seated = self.record.lineup.playing
        self.match = match
        # A stand-in was asked for a player, and not for whoever takes their seat.
        self._stand_ins &= {seat for seat, one in enumerate(match.record.lineup.playing) if one in seated}
        for event in happened:
            if isinstance(event, events.CardsDealt):
                self._thinking.forget()
                self._stand_ins.clear()
            elif isinstance(event, events.HandConfirmed) and match.round and self._is_judged:
                self._thinking.judge_early(match.round.hands[event.seat].play, match.seat_view(event.seat))
        self.changed.notify(happened)

    def _restoring(self, command: commands.RestoreMatch) -> commands.RestoreMatch:
        """Leaves a hosted table the people that it has now, since they come and go between the steps of its history."""
        if self.line_up is None:
            return command
        record = self.record.with_rounds_of(command.state.record)
        return commands.RestoreMatch(replace(command.state, record=record), command.changes)

    def _must_stop(self, match: Match) -> bool:
        """Says whether `in_place_of_dealing` is due. With real cards it is while no hand of the round is in."""
        is_blank = match.phase is Phase.ENTERING and not handing_in.hands_by_seat(match)
        return self.in_place_of_dealing is not None and (match.phase is Phase.DEALING or is_blank)

    def _own_command(self, match: Match) -> Command | None:
        """Returns the command that brings what the machine cannot know: chance, the time and the coach's figures."""
        if self._must_stop(match):
            return commands.End()
        if match.phase is Phase.DEALING:
            players = len(match.record.seated)
            return commands.DealCards(self._dealer(players, match.record.rules.deck(players)))
        if match.phase is Phase.SCORING and match.round:
            return commands.ScoreRound(now(), self._losses(match.round), self._who_played(match.round.deal))
        if entry := handing_in.whole_round(match):
            return commands.EnterRound(entry, now())
        return None

    def _who_played(self, deal: Deal) -> frozenset[int]:
        if self._store and deal.chosen and deal.number is not None:
            return self._store.who_played(deal.number)
        return frozenset()

    def _losses(self, dealt: OpenRound) -> tuple[float | None, ...]:
        return tuple(
            loss_to_record(hand.play, self.record.rules, dealt.players, seat == dealt.banker)
            if hand.play and self._is_judged
            else None
            for seat, hand in enumerate(dealt.hands)
        )


def _players_of_round_left(before: Match, after: Match, happened: Sequence[Event]) -> tuple[int, ...]:
    """Returns the players of the round that a step has left behind for the next, or nobody if it has not."""
    if after.phase not in (Phase.DEALING, Phase.ENTERING):
        return ()
    if before.last:
        # A round that is taken away while it is on show has given its players their turn back.
        is_taken_away = any(isinstance(one, events.RoundDeleted) and one.played == before.last for one in happened)
        return () if is_taken_away else before.last.players
    return before.record.lineup.playing if after.record.played > before.record.played else ()
