"""The one way in which a screen takes part in a match: it reads a view, sends commands and hears of changes."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple

from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Play
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Command
from thirteen_qt.match.events import Event
from thirteen_qt.match.handing_in import OwnHand
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.match.view import View
from thirteen_qt.plugin_host.bots import Turn
from thirteen_qt.plugin_host.plugins import FindBot
from thirteen_qt.runner.listeners import Listeners, Unsubscribe
from thirteen_qt.runner.thinking import Hints, Thinking


class Screen(NamedTuple):
    """Says who plays at a client's screen, and what that screen may show them."""

    seats: tuple[int, ...]
    """The seats that are played at this screen. With none, it is an onlooker's."""
    is_shared: bool = False
    """Other players can see it, so a hand stays covered until its owner lifts the cover."""
    is_online: bool = False
    """Some seats are played on other devices."""
    allows_hints: bool = True
    keeps_score: bool = True
    """With real cards, this screen may enter anybody's hand or a whole round, and correct or undo one."""


class Client(ABC):
    """A screen's access to a match.

    `LocalClient` reaches one in this process, and `RemoteClient` one over the network.
    """

    def __init__(self, bots: FindBot) -> None:
        self._changed: Listeners[[Sequence[Event]]] = Listeners()
        self._answered: Listeners[[]] = Listeners()
        self._thinking = Thinking(bots, self._answered.notify)

    @property
    @abstractmethod
    def screen(self) -> Screen: ...

    @property
    @abstractmethod
    def view(self) -> View:
        """The view of the first seat at this screen that has still to confirm its hand, or else an onlooker's."""

    @abstractmethod
    def send(self, *sent: Command) -> None:
        """Carries out the commands as one change. It raises RefusedError or StoreError, and then changes nothing."""

    @abstractmethod
    def advance(self, *, one_by_one: bool = False) -> None:
        """Plays for the bots that have answered, where that is up to this process. It raises as `send` does.

        It also starts the other bots, and with `one_by_one` only the next of those that think in this process.
        """

    @property
    def record(self) -> MatchRecord:
        return self.view.record

    @property
    def is_over(self) -> bool:
        return self.view.phase is Phase.OVER

    @property
    def bot_faults(self) -> list[Turn]:
        """This round's turns in which a bot of this computer failed, and another played for it."""
        return self._thinking.faults

    def subscribe(self, on_change: Callable[[Sequence[Event]], object], on_answer: Callable[[], object]) -> Unsubscribe:
        """Adds two listeners, and returns the function that removes them.

        `on_change` is called after each change, and `on_answer` on another thread when a bot or a hint is ready.
        """
        stop_changes, stop_answers = self._changed.subscribe(on_change), self._answered.subscribe(on_answer)
        return lambda: (stop_changes(), stop_answers())

    def go_on(self) -> None:
        """Goes on from a result, for every seat at this screen. At an onlooker's screen, it does so for all the
        players, and so it does where the score of real cards is kept.
        """
        view = self.view
        if view.phase is Phase.RESULT:
            is_for_all = view.record.real_cards and self.screen.keeps_score
            seats = (not is_for_all and self.screen.seats) or view.record.seats_of(Kind.PERSON, Kind.GUEST) or (0,)
            self.send(*(commands.GoOn(seat) for seat in seats if seat not in view.ready))

    def hands_entered_here(self) -> list[OwnHand]:
        """Lists the hands of the open round of real cards that were handed in at this screen."""
        return []

    def hints(self, cards: SeatView) -> Hints:
        return Hints(self._thinking, cards)

    def proposal(self) -> Play | None:
        """Returns how the bot that the player has chosen to help them would set their hand, once it has answered."""
        view = self.view
        if view.seat is None or view.cards is None or not (bot := view.record.seated[view.seat].bot):
            return None
        turn = self._thinking.turn(bot, view.cards)
        return turn.result().play if turn.done() else None

    def _announce(self, happened: Sequence[Event]) -> None:
        if any(isinstance(event, events.CardsDealt) for event in happened):
            self._thinking.forget()
        self._changed.notify(happened)
