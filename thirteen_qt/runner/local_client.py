"""A client of a match whose runner is in this process."""

from collections.abc import Callable

from thirteen_qt.match.commands import Command
from thirteen_qt.match.handing_in import OwnHand, hands_known_to
from thirteen_qt.match.players import Kind
from thirteen_qt.match.state import Match
from thirteen_qt.match.view import View
from thirteen_qt.plugin_host.bots import Turn
from thirteen_qt.plugin_host.plugins import FindBot
from thirteen_qt.runner.client import Client, Screen
from thirteen_qt.runner.dealers import numbered_deal
from thirteen_qt.runner.runner import MatchStore, Runner
from thirteen_qt.runner.undo_history import UndoHistory


class LocalClient(Client):
    def __init__(self, runner: Runner, screen: Callable[[], Screen] | None = None) -> None:
        """`screen` says who plays here. Without it, all the people in the match take turns at this screen."""
        super().__init__(runner.bots)
        self.runner, self._screen = runner, screen
        runner.changed.subscribe(self._announce)
        runner.answered.subscribe(self._answered.notify)

    @staticmethod
    def of(
        match: Match, bots: FindBot, store: MatchStore | None = None, history: UndoHistory | None = None
    ) -> "LocalClient":
        """Makes the runner and the client of a match that only this computer plays."""
        return LocalClient(Runner(match, dealer=numbered_deal, store=store, bots=bots, history=history))

    @property
    def screen(self) -> Screen:
        if self._screen:
            return self._screen()
        people = self.runner.record.seats_of(Kind.PERSON)
        return Screen(people, is_shared=len(people) > 1)

    @property
    def view(self) -> View:
        dealt = self.runner.match.round
        still_setting = (seat for seat in self.screen.seats if dealt and dealt.hands[seat].play is None)
        return self.runner.view(next(still_setting, None))

    @property
    def bot_faults(self) -> list[Turn]:
        return [*self.runner.bot_faults, *super().bot_faults]

    def hands_entered_here(self) -> list[OwnHand]:
        return hands_known_to(self.runner.match, None)

    def send(self, *sent: Command) -> None:
        self.runner.send(*sent)

    def advance(self, *, one_by_one: bool = False) -> None:
        self.runner.send_bot_plays(one_by_one=one_by_one)
