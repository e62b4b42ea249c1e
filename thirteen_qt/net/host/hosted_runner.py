"""The runner of a hosted match: secret deals, seats on other devices, and bots that stand in."""

from collections.abc import Callable
from concurrent.futures import Future
from secrets import token_hex

from thirteen_qt.ai.advice import judged
from thirteen_qt.match import commands, events
from thirteen_qt.match.events import Event
from thirteen_qt.match.players import Kind
from thirteen_qt.match.state import Deal, Match, OpenRound, Phase
from thirteen_qt.match.view import View
from thirteen_qt.net.host.advice import in_the_background
from thirteen_qt.plugin_host.bots import Turn
from thirteen_qt.plugin_host.plugins import FindBot
from thirteen_qt.runner.runner import Keeper, Runner

STAND_IN = "regular"
"""Good enough to do no harm, and not so good that waiting for it pays."""
_SECRET_BYTES = 32


class HostedRunner(Runner):
    """`listeners` and `wake` are left to the window. The table hears by `changed` and `thought`."""

    def __init__(self, match: Match, bots: FindBot, keeper: Keeper) -> None:
        super().__init__(match, bots, keeper)
        self.changed: Callable[[], object] = lambda: None
        self.thought: Callable[[], object] = lambda: None
        self.at_the_screen: tuple[int, ...] = ()
        self._standing_in: set[int] = set()
        """The seats for which a stand-in has been asked to set this round's hand."""

    def view_at_the_screen(self) -> View:
        dealt = self.match.round
        return self.view(next((seat for seat in self.at_the_screen if dealt and not dealt.hands[seat].play), None))

    def go_on(self) -> None:
        if self.match.phase is Phase.RESULT and self.at_the_screen:
            self.send(*map(commands.GoOn, self.at_the_screen))

    def stand_in(self, seat: int) -> None:
        """Asks a bot to set that seat's hand. `collect` confirms it, unless its player has done so by then."""
        self._standing_in.add(seat)
        self.think()

    def think(self) -> dict[int, Future[Turn]]:
        dealt = self.match.round
        slow = [seat for seat in self._standing_in if dealt and not dealt.hands[seat].play]
        return {seat: self._thinking.turn(STAND_IN, self.match.seat_view(seat)) for seat in slow} | super().think()

    @property
    def _is_rated(self) -> bool:
        """The coach takes as long over one hand as the host over twenty rounds, so it works only for a record."""
        return bool(self.record.plan.seats_of(Kind.PERSON))

    def _has_thought(self) -> None:
        self.thought()
        super()._has_thought()

    def _take_up(self, match: Match, happened: list[Event]) -> None:
        self.match = match
        for event in happened:
            if isinstance(event, events.CardsDealt):
                self._thinking.forget()
                self._standing_in = set()
            elif isinstance(event, events.HandConfirmed) and self._is_rated and match.round:
                # Now, so that the end of the round finds it done.
                play, view = match.round.hands[event.seat].play, match.seat_view(event.seat)
                in_the_background(judged, play, view.rules, view.players, view.is_banker)
        if happened or match.phase is Phase.RESULT:
            self.changed()
        for listener in self.listeners:
            listener(happened)

    def _deal(self, players: int) -> Deal:
        return Deal.from_secret(token_hex(_SECRET_BYTES), players)

    def _losses(self, match: Match, dealt: OpenRound) -> tuple[float | None, ...]:
        return super()._losses(match, dealt) if self._is_rated else (None,) * len(dealt.hands)
