"""Runs the tuning of house rules for the window, and signals its progress on the window's thread."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.ai.master import has_shipped_table
from thirteen_qt.core.rules import Rules
from thirteen_qt.system import log

if TYPE_CHECKING:
    from thirteen_qt.ai.tuner import Tuner


class WindowTuner(QObject):
    progressed = Signal(object, bool)
    """This signal carries `percent` and `has_failed`."""
    finished = Signal()
    """The tuning is done, or has failed."""
    _changed = Signal(object, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._tuner: Tuner | None = None
        self._changed.connect(self._pass_on, Qt.ConnectionType.QueuedConnection)

    @property
    def rules(self) -> Rules | None:
        return self._tuner.rules if self._tuner else None

    @property
    def percent(self) -> int | None:
        """Says how far the tuning has got, or gives None while none is under way."""
        return self._tuner.percent if self._tuner else None

    @property
    def has_failed(self) -> bool:
        return bool(self._tuner and self._tuner.failure)

    def tune_for(self, rules: Rules, players: int) -> None:
        """Tunes for those rules and players. After a failure, it tries again at once.

        Rules that need no tuning leave any that is under way to finish, since its work would be lost.
        """
        if has_shipped_table(rules) or (self.percent is not None and not is_rough(rules, players)):
            return
        if self._tuner and self._tuner.serves(rules, players) and not self.has_failed:
            return
        from thirteen_qt.ai.tuner import Tuner

        if self._tuner:
            self._tuner.stop()
        self._tuner = Tuner(rules, players, self._notice_change)
        self.progressed.emit(self.percent, self.has_failed)

    def stop(self) -> None:
        if self._tuner:
            self._tuner.stop()
            self._tuner = None
            self.progressed.emit(self.percent, self.has_failed)

    def _notice_change(self, tuner: "Tuner") -> None:
        """Passes progress to the window's thread. It runs on the tuner's thread, perhaps after the window has gone."""
        with suppress(RuntimeError):
            self._changed.emit(tuner.percent, tuner.failure)

    def _pass_on(self, percent: int | None, failure: str) -> None:
        if failure:
            log.record(f"Tuning failed: {failure}")
        self.progressed.emit(self.percent, self.has_failed)
        if percent is None:
            self.finished.emit()
