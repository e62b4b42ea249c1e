"""Runs the automatic backup in another process, where reading the whole save never holds the window up."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QProcess

from thirteen_qt.system import processes


class BackupProcess(QProcess):
    def __init__(self, parent: QObject, finished: Callable[[int], object]) -> None:
        """Starts at once. `finished` is given the exit status, or 1 after a crash."""
        super().__init__(parent)
        self._tell = finished
        program, *arguments = processes.command_for("thirteen_qt.store.automatic")
        self.setEnvironment([f"{name}={value}" for name, value in processes.environment().items()])
        self.finished.connect(self._finish)
        self.start(program, arguments)

    def stop(self) -> None:
        self._tell = lambda status: None
        self.kill()
        self.waitForFinished(500)

    def _finish(self, status: int, how: QProcess.ExitStatus) -> None:
        self.deleteLater()
        self._tell(status if how is QProcess.ExitStatus.NormalExit else 1)
