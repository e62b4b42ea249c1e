"""Buttons of which one is chosen."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QButtonGroup

from thirteen_qt.ui.actions import ARROWS, action_for


class ChoiceGroup(QButtonGroup):
    """A group in which Tab stops only at the chosen button, and an arrow key chooses its neighbour."""

    def __init__(self, parent: QObject, buttons: Sequence[QAbstractButton], columns: int = 1) -> None:
        super().__init__(parent)
        self._columns = columns
        for button in buttons:
            self.addButton(button)
            button.installEventFilter(self)
        self.buttonToggled.connect(self._place_tab_stop)
        self._place_tab_stop()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() is not QEvent.Type.KeyPress:
            return False
        if not (step := ARROWS.get(action_for(event))) or not isinstance(watched, QAbstractButton):
            return False
        usable = [button for button in self.buttons() if button.isEnabled()]
        neighbour = usable[(usable.index(watched) + step[0] + step[1] * self._columns) % len(usable)]
        # The focus moves first: the click may build the panel anew.
        neighbour.setFocus(Qt.FocusReason.TabFocusReason)
        neighbour.click()
        return True

    def _place_tab_stop(self) -> None:
        stop = self.checkedButton() or self.buttons()[0]
        for button in self.buttons():
            button.setFocusPolicy(Qt.FocusPolicy.StrongFocus if button is stop else Qt.FocusPolicy.ClickFocus)
