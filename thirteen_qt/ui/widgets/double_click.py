"""Keeps the second half of a double click from pressing whatever the first half has brought under the pointer."""

from PySide6.QtCore import QEvent, QObject


class DoubleClickGuard(QObject):
    """An event filter for a window. It drops a double click if a change was noted between its two presses."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._changed_since_press = self._changed_between_presses = False

    def note_change(self) -> None:
        self._changed_since_press = True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # A window gets both presses and then the double click, which is what a widget takes as the second press.
        if event.type() is QEvent.Type.MouseButtonPress:
            self._changed_between_presses, self._changed_since_press = self._changed_since_press, False
        return event.type() is QEvent.Type.MouseButtonDblClick and self._changed_between_presses
