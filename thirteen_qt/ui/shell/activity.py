"""Describes what the player is doing at the table: a match, practice, a replay, or a table shared
with other devices.
"""

from collections.abc import Sequence

from thirteen_qt.runner.client import Client
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.table.waiting import WaitingStage

Seats = Sequence[int | None]
"""For each place on the table, from the bottom, the number of its seat in the match. None is a player who has left."""


class Activity:
    """Holds the client that the presenter shows. A subclass decides what the window does around that client's match."""

    is_temporary = False
    """This says whether it takes the table only for a while, after which the match that was there comes back."""
    can_be_ended = True
    """This says whether the player at this screen may end the match early."""

    def __init__(self, client: Client) -> None:
        self.client = client

    @property
    def title(self) -> str:
        """Gives the text that the bar shows in place of the round's number, if it is not empty."""
        return ""

    @property
    def note(self) -> str:
        """Gives the text that the bar shows in place of the rules' name, if it is not empty."""
        return ""

    @property
    def would_help_forfeit(self) -> bool:
        """Says whether taking a hint now would give up a result, so that the player should be asked first."""
        return False

    def waiting_stage(self, table: TableScene, seats: Seats) -> Stage:
        """Makes the stage for when this screen has no hand to set and no result to show."""
        return WaitingStage(table)

    def perform(self, action: Action) -> bool:
        """Carries out an action that has a meaning of its own here, and says whether it had one."""
        return False

    def go_on(self) -> None:
        """Goes on from a result that has been shown."""
        self.client.go_on()

    def play_again(self) -> None:
        """Starts another match, from the winner's screen."""

    def open_seat(self, seat: int | None) -> bool:
        """Answers a click on the player in that seat, and says whether it did. If not, the player's panel opens."""
        return self.is_temporary

    def on_hand_tried(self) -> None:
        """Does whatever follows once a practice hand has been confirmed."""

    def on_shown(self, seats: Seats) -> None:
        """Adds the activity's own things to the table. The presenter calls it after each refresh."""

    def on_hidden(self) -> None:
        """Takes the activity's own things off the table, when something else is about to be shown."""
