"""Repaints the panels as art from outside arrives, and names an image that cannot be drawn."""

from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtWidgets import QWidget

from thirteen_qt.render.pending import BATCH, news
from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.window import Window

_NAMED = ("too_slow", "crashed", "undrawable", "no_process")
"""Only these faults are named here. Any other leaves its whole pack out, which the player has been told already."""


class ArtWatch(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._named: set[tuple[Path, str]] = set()
        self._soon = QTimer(self, singleShot=True, interval=BATCH)
        self._soon.timeout.connect(self._repaint)
        news.arrived.connect(self._repaint_soon, Qt.ConnectionType.QueuedConnection)
        news.failed.connect(self._name, Qt.ConnectionType.QueuedConnection)

    def _repaint_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _repaint(self) -> None:
        for panel in self._window.panels:
            for widget in panel.findChildren(QWidget):
                QWidget.update(widget)

    def _name(self, file: Path, cause: str) -> None:
        if cause in _NAMED and (file, cause) not in self._named:
            self._named.add((file, cause))
            self._window.toast.say(tr(f"art.{cause}", file=f"{file.parent.name}/{file.name}"))
