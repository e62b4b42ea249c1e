"""Holds work back until the player has something to look at."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QWidget

_AT_THE_LATEST = 300
"""The longest wait in milliseconds, since a window that starts minimised is never painted."""


class AfterFirstPaint(QObject):
    def __init__(self, widget: QWidget, work: Callable[[], object]) -> None:
        super().__init__(widget)
        self._widget, self._work = widget, work
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._finish)
        self._timer.start(_AT_THE_LATEST)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.Paint:
            self._timer.start(0)
        return False

    def _finish(self) -> None:
        self._widget.removeEventFilter(self)
        self.deleteLater()
        self._work()
