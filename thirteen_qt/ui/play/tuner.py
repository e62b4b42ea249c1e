"""Has the bots learn house rules, in another process, while a match by them goes on."""

import json
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from thirteen_qt.core.rules import Rules
from thirteen_qt.system import processes

if TYPE_CHECKING:
    from PySide6.QtCore import QProcess


class Tuner(QObject):
    progressed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.percent: int | None = None
        """None when nothing is being learnt."""
        self._rules: Rules | None = None
        self._process: QProcess | None = None

    def tune_for(self, rules: Rules | None) -> None:
        """None stops it."""
        if rules == self._rules:
            return
        # Late, so that a match by a preset pays for neither.
        from PySide6.QtCore import QProcess

        from thirteen_qt.ai.tuning import needs_tuning

        self._rules = rules
        if self._process is None:
            self._process = QProcess(self)
            self._process.setEnvironment([f"{name}={value}" for name, value in processes.environment().items()])
            self._process.readyReadStandardOutput.connect(self._read)
            self._process.finished.connect(lambda: self._report(None))
        if self._process.state() is not QProcess.ProcessState.NotRunning:
            self._process.kill()
            self._process.waitForFinished(500)
        if rules and needs_tuning(rules):
            program, *arguments = processes.command_for("thirteen_qt.ai.tuning", json.dumps(rules.to_table()))
            self._process.start(program, arguments)

    def _read(self) -> None:
        said = bytes(self._process.readAllStandardOutput().data()).split() if self._process else []
        if said and said[-1].isdigit():
            self._report(int(said[-1]))

    def _report(self, percent: int | None) -> None:
        self.percent = percent
        self.progressed.emit()
