"""The base of the controllers. Each makes the stage for one step of a round, and handles what the player does in it."""

from collections.abc import Callable

from msgspec import Struct
from PySide6.QtCore import QObject, Signal

from thirteen_qt.match.view import View
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.play.moment import Moment
from thirteen_qt.ui.shell.activity import Activity, Seats
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.table.stage import Stage


class PlaySignals(QObject):
    """Carries the signals that the table sends to the rest of the window."""

    round_shown = Signal()
    match_ended = Signal()
    entry_wanted = Signal()
    """The player wants to enter a round of real cards."""
    account_wanted = Signal(object)
    """This carries a round of real cards whose every point the player wants to see."""
    stop_ended = Signal()
    """The winner's screen of a stop of the tour has been shown for long enough."""
    round_number_changed = Signal()
    """The round that is on show is another one, although the match has not changed."""
    table_freed = Signal()
    """No match is on the table."""
    answers_wanted = Signal()
    """A bot or a hint may be ready, or may now start to think."""


class Context(Struct, frozen=True):
    """Holds what a controller is given."""

    services: Services
    signals: PlaySignals
    activity: Activity
    moment: Moment
    seats: Seats
    lift_cover: Callable[[], object]


class Controller:
    """Handles the player's actions in one step. A subclass sets `stage` when it is made, which may raise StoreError."""

    stage: Stage

    def __init__(self, context: Context, view: View) -> None:
        self.context, self.moment, self.client = context, context.moment, context.activity.client
        self.services, self.table = context.services, context.services.window.table

    @property
    def lets_bots_think(self) -> bool:
        """Says whether the bots may think now.

        They wait while it would take time from something that is being watched.
        """
        return True

    def can_show(self, moment: Moment) -> bool:
        """Says whether this stage can stay on the table for that moment."""
        return moment == self.moment

    def round_number(self, view: View) -> int:
        """Returns the number of the round that the stage shows."""
        return view.number

    def update(self, view: View, moment: Moment) -> None:
        """Brings the stage up to a change in the match or the settings."""

    def perform(self, action: Action) -> None:
        """Carries out a key or a button. The first Enter only skips to the end of whatever is still being told."""
        if action is Action.ADVANCE:
            was_over = self.stage.is_over
            self.table.settle()
            if was_over:
                self.advance()
            return
        if action is Action.ARRANGE:
            self.table.settle()
        self.stage.perform(action)

    def advance(self) -> None:
        """Does what Enter does in this step."""

    def use_answers(self) -> None:
        """Shows the hints that are ready by now."""

    def move_bots_on(self) -> None:
        """Plays for the bots that have answered, and asks the others."""
        self.services.saving.attempt(self.client.advance)

    def keys_typed_ahead(self) -> list[Action]:
        """Returns the keys that were pressed while this step could not take them, and are meant for the next."""
        return []

    def save(self) -> None:
        """Saves what the player has done and the match does not have yet. It may raise StoreError."""

    def close(self) -> None:
        """Stops any timer, as the stage leaves the table."""
