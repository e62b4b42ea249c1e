"""Logs an error that nobody expected, and shows it."""

import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from thirteen_qt.system import log
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window


class ErrorReporter(QObject):
    """Logs and shows the uncaught exceptions of every thread. Each is shown once, however often it recurs."""

    _recorded = Signal(str, object, str)

    def __init__(self, restart: Callable[[], object]) -> None:
        super().__init__()
        self.window: Window | None = None
        self.dialog: QWidget | None = None
        self._saving: Saving | None = None
        self._restart = restart
        self._seen: set[str] = set()
        # The signal is queued, since the error may have come from a paint event or from another thread.
        self._recorded.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def follow(self, window: Window, saving: Saving) -> None:
        """Shows later errors over that window, and has a restart ask first if play is not saved."""
        self.window, self._saving = window, saving

    def install(self) -> None:
        sys.excepthook = lambda _kind, error, _trace: self.report(error)
        threading.excepthook = lambda raised: self.report(raised.exc_value) if raised.exc_value else None

    def report(self, error: BaseException, *, fatal: bool = False) -> None:
        description = log.describe(error)
        if description not in self._seen:
            self._seen.add(description)
            with suppress(OSError):
                print(description, file=sys.stderr)
            self._recorded.emit(*log.record(description), "fatal" if fatal else "error")

    def report_crash(self, trace: str) -> None:
        self._recorded.emit(*log.record(trace), "crash")

    def _restart_or_ask(self) -> None:
        if not (self.window and self.window.asks_before_leaving(self._restart)):
            self._restart()
        elif self.dialog:
            self.dialog.close()

    def _show(self, report: str, file: Path | None, kind: str) -> None:
        from thirteen_qt.ui.shell.error_panel import ErrorPanel

        if self.dialog and self.dialog.isVisible():
            return
        if kind == "error" and self._saving and not self._saving.is_on:
            kind = "error_unsaved"
        self.dialog = panel = ErrorPanel(report, file, kind, self._restart_or_ask)
        if kind == "fatal":
            panel.closed.connect(lambda: QApplication.exit(1))
        panel.show_over(self.window if self.window and self.window.isVisible() else None)
