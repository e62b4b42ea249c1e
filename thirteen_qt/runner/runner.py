"""Drives one match: takes commands, deals, asks the bots, saves, and then tells its listeners."""

from collections.abc import Callable, Sequence
from random import SystemRandom
from typing import TYPE_CHECKING, Protocol

from thirteen_qt.ai.advice import loss_to_record
from thirteen_qt.core.setting import Play
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Command
from thirteen_qt.match.events import Event
from thirteen_qt.match.machine import step
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.state import Deal, Match, OpenRound, Phase
from thirteen_qt.match.view import View, seat_at_the_screen, view_of
from thirteen_qt.plugin_host.bots import Turn
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT, FindBot
from thirteen_qt.runner.thinking import Hints, Thinking
from thirteen_qt.runner.undo_history import UndoHistory
from thirteen_qt.store.rows import now

if TYPE_CHECKING:
    from concurrent.futures import Future

_RANDOM_DEALS = 10**12
Listener = Callable[[Sequence[Event]], object]


class Keeper(Protocol):
    def keep(self, before: Match, after: Match, happened: Sequence[Event]) -> None:
        """All of it, or none."""

    def who_played(self, deal: int) -> frozenset[int]:
        """The ids of the players who have had that deal."""


class Runner:
    """Use it from one thread. Only `wake` is called from others."""

    def __init__(
        self, match: Match, bots: FindBot, keeper: Keeper | None = None, history: UndoHistory | None = None
    ) -> None:
        self.match, self._keeper = match, keeper
        self.listeners: list[Listener] = []
        """Called after each change is saved."""
        self.wake: Callable[[], object] = lambda: None
        """Says that a bot or a hint is ready, and that `collect` is worth calling."""
        self._thinking = Thinking(bots, self._has_thought)
        self.history = history or UndoHistory()

    @property
    def record(self) -> MatchRecord:
        return self.match.record

    @property
    def is_over(self) -> bool:
        return self.match.phase is Phase.OVER

    @property
    def faults(self) -> list[Turn]:
        """This round's turns in which a bot had to be replaced."""
        return self._thinking.faults

    def view(self, seat: int | None) -> View:
        return view_of(self.match, seat)

    def view_at_the_screen(self) -> View:
        return self.view(seat_at_the_screen(self.match))

    def hints(self, seat: int) -> Hints:
        return Hints(self._thinking, self.match.seat_view(seat))

    def proposal(self, seat: int) -> Play | None:
        """What a person's own bot would play, once it has answered."""
        turn = self._turn(seat) if self.record.plan.seats[seat].bot else None
        return turn.result().play if turn and turn.done() else None

    def send(self, *sent: Command) -> None:
        """Raises RefusedError or StoreError, and then nothing has changed: the same can be sent again."""
        after, happened = self._save(sent)
        self.history.record(self.match, after, happened)
        self._take_up(after, happened)

    def undo(self) -> None:
        """Takes back the history's last act, which must be this evening's. It raises as `send` does."""
        if act := self.history.next_undo:
            after, happened = self._save([act.undo_command])
            self.history.mark_undone()
            self._take_up(after, happened)

    def redo(self) -> None:
        """Does the act that was last undone again, which must be this evening's. It raises as `send` does."""
        if act := self.history.next_redo:
            after, happened = self._save([act.redo_command])
            self.history.mark_redone()
            self._take_up(after, happened)

    def go_on(self) -> None:
        """For all the people at this computer, who share its screen."""
        if self.match.phase is Phase.RESULT:
            seats = self.record.plan.seats_of(Kind.PERSON) or (0,)
            self.send(*map(commands.GoOn, seats))

    def think(self) -> dict[int, "Future[Turn]"]:
        """Asks every bot that has still to play, all at once."""
        dealt = self.match.round
        seats = [seat for seat in self.record.plan.seats_of(Kind.BOT) if dealt and dealt.hands[seat].play is None]
        return {seat: self._turn(seat) for seat in seats}

    def collect(self) -> None:
        """Confirms the hands of the bots that have answered. It raises as `send` does."""
        answered = {seat: turn.result() for seat, turn in self.think().items() if turn.done()}
        bots = self.record.plan.seats_of(Kind.BOT)
        confirmed = [
            commands.Confirm(seat, turn.play, stood_in=turn.fault is not None or seat not in bots)
            for seat, turn in answered.items()
        ]
        if confirmed or self.match.phase in (Phase.DEALING, Phase.SCORING):
            self.send(*confirmed)

    def wait_for_bots(self) -> None:
        for turn in self.think().values():
            turn.result()
        self.collect()

    def _has_thought(self) -> None:
        self.wake()

    def _turn(self, seat: int) -> "Future[Turn]":
        return self._thinking.turn(self.record.plan.seats[seat].bot or STRONGEST_BOT, self.match.seat_view(seat))

    def _save(self, sent: Sequence[Command]) -> tuple[Match, list[Event]]:
        match, happened, waiting = self.match, list[Event](), list(sent)
        while command := waiting.pop(0) if waiting else self._own_command(match):
            match, more = step(match, command)
            happened += more
        if self._keeper and (happened or match != self.match):
            self._keeper.keep(self.match, match, happened)
        return match, happened

    def _take_up(self, match: Match, happened: list[Event]) -> None:
        self.match = match
        if any(isinstance(event, events.CardsDealt) for event in happened):
            self._thinking.forget()
        for listener in self.listeners:
            listener(happened)

    def _own_command(self, match: Match) -> Command | None:
        """What the machine cannot know by itself: chance, the time and the coach's figures."""
        if match.phase is Phase.DEALING:
            return commands.DealCards(self._deal(match.record.plan.players))
        if match.phase is Phase.SCORING and match.round:
            return commands.ScoreRound(now(), self._losses(match, match.round), self._who_played(match.round.deal))
        return None

    def _who_played(self, deal: Deal) -> frozenset[int]:
        if self._keeper and deal.chosen and deal.number is not None:
            return self._keeper.who_played(deal.number)
        return frozenset()

    def _deal(self, players: int) -> Deal:
        return Deal.numbered(SystemRandom().randrange(_RANDOM_DEALS), players)

    def _losses(self, match: Match, dealt: OpenRound) -> tuple[float | None, ...]:
        rules, plays = match.record.plan.rules, [hand.play for hand in dealt.hands if hand.play]
        return tuple(loss_to_record(play, rules, dealt.table, seat == dealt.banker) for seat, play in enumerate(plays))
