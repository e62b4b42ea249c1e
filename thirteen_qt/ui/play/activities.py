"""The activities that need only this computer: a saved match, a practice hand and a replay."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from thirteen_qt.runner.client import Client
from thirteen_qt.system.awake import StayAwake
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.shell.activity import Activity, Seats

if TYPE_CHECKING:
    from thirteen_qt.runner.practice import Practice

Step = Callable[[], object]


class SavedMatch(Activity):
    """A match against the computer, one that people take turns at, or an evening with real cards."""

    def __init__(self, client: Client, play_again: Step) -> None:
        super().__init__(client)
        self._play_again, self._awake = play_again, StayAwake()

    def play_again(self) -> None:
        self._play_again()

    def on_shown(self, seats: Seats) -> None:
        # Nobody touches the computer while a round of real cards is played.
        self._awake.set(self.client.record.real_cards and not self.client.is_over)

    def on_hidden(self) -> None:
        self._awake.set(False)


class PracticeHand(Activity):
    """One hand of a practice drill, which is reviewed each time it is confirmed."""

    is_temporary = True

    def __init__(self, client: Client, practice: "Practice", *, review: Step, leave: Step) -> None:
        super().__init__(client)
        self._practice, self._review, self._leave = practice, review, leave

    @property
    def title(self) -> str:
        return tr(f"practice.{self._practice.drill}")

    @property
    def would_help_forfeit(self) -> bool:
        return self._practice.is_at_stake()

    def perform(self, action: Action) -> bool:
        if action is Action.EARLIER_MATCH:
            self._leave()
        return action is Action.EARLIER_MATCH

    def on_hand_tried(self) -> None:
        self._review()


class Replay(Activity):
    """The showdown of a saved round, shown again."""

    is_temporary = True

    def __init__(self, client: Client, leave: Step) -> None:
        super().__init__(client)
        self._leave = leave

    @property
    def title(self) -> str:
        return tr("record.replay_of", n=self.client.view.number)

    def perform(self, action: Action) -> bool:
        if is_leaving := action in (Action.EARLIER_MATCH, Action.DESELECT):
            self._leave()
        return is_leaving

    def go_on(self) -> None:
        self._leave()
