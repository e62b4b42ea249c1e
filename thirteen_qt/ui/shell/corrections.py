"""Defines what the lists of rounds may do to an evening with real cards, and the Undo and Redo that they share."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton

from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for, key_label
from thirteen_qt.ui.widgets.panel import Panel

Step = Callable[[], object]


class Corrections(Protocol):
    """The changes that a list of rounds can ask the scorekeeper to make."""

    @property
    def has_history(self) -> bool:
        """Says whether there is anything to undo or to redo."""

    def describe(self, action: Action) -> str:
        """Describes the change that UNDO or REDO would work on, or returns an empty text if there is none."""

    def forget_history(self) -> None:
        """Forgets what can be undone, after rounds have gone from one player to another."""

    def undo_or_redo(self, action: Action) -> None: ...
    def correct(self, played: RoundRecord) -> None: ...
    def account_for(self, played: RoundRecord) -> None: ...
    def delete(self, played: RoundRecord) -> None: ...
    def reopen(self, match_id: int | None = None) -> None: ...


def undo_buttons(panel: Panel, corrections: Corrections, run: Callable[[Step], object]) -> list[QPushButton]:
    """Makes an Undo and a Redo button. `run` carries out a step and then shows the panel's rounds anew."""
    buttons = []
    for action in (Action.UNDO, Action.REDO):
        description, title = corrections.describe(action), tr(f"action.{action}")
        button = panel.small_button(action, title, action, partial(run, partial(corrections.undo_or_redo, action)))
        button.setEnabled(bool(description))
        button.setAccessibleDescription(description)
        button.setToolTip(f"{title}  [{key_label(action)}]")
        buttons.append(button)
    return buttons


def press_undo_button(panel: Panel, event: QKeyEvent) -> bool:
    """Presses the panel's Undo or Redo if the key is theirs, and says whether it was. A held key counts once."""
    action = action_for(event)
    if action not in (Action.UNDO, Action.REDO):
        return False
    if not event.isAutoRepeat() and isinstance(button := panel.named(action), QPushButton):
        button.click()
    return True
