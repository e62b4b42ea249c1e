"""Runs the automatic backup in a child process, where reading the whole save never holds the window up."""

from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from PySide6.QtCore import QObject, Qt, Signal

from thirteen_qt.store.backup_folder import BackupOutcome
from thirteen_qt.system.child_messages import Reply
from thirteen_qt.system.child_process import ChildError, ChildProcess
from thirteen_qt.system.log import logger

_WORKER = "thirteen_qt.store.automatic"
_DEADLINE_SECONDS = 1800
"""The deadline is long, since the child runs only when nothing else wants the processor."""


class BackupProcess(QObject):
    _ended = Signal(object)

    def __init__(self, parent: QObject, finished: Callable[[BackupOutcome], object]) -> None:
        """Starts at once. `finished` is called later on the window's thread, unless `stop` comes first."""
        super().__init__(parent)
        self._finished, self._is_stopped = finished, False
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self._child = ChildProcess(_WORKER, is_low_priority=True)
        self._child.call_in_background("back_up", seconds=_DEADLINE_SECONDS).add_done_callback(self._pass_to_window)

    def stop(self) -> None:
        """Returns once the child has let go of the save."""
        self._is_stopped = True
        self._child.stop()
        self.deleteLater()

    def _pass_to_window(self, ended: Future[Reply]) -> None:
        # The window may have been deleted.
        with suppress(RuntimeError):
            if not self._is_stopped:
                self._ended.emit(ended)

    def _finish(self, ended: Future[Reply]) -> None:
        if self._is_stopped:
            return
        self.deleteLater()
        try:
            outcome = BackupOutcome(ended.result().value)
        except ChildError as error:
            logger().warning("No automatic backup was made: %s", error)
            outcome = BackupOutcome.FAILED
        self._finished(outcome)
