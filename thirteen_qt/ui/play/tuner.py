"""Has the bots learn house rules, in another process, while a match by them goes on."""

import json

from PySide6.QtCore import QObject, QProcess, QProcessEnvironment, Signal

from thirteen_qt.ai.tuning import needs_tuning
from thirteen_qt.core.rules import Rules
from thirteen_qt.system import processes


class Tuner(QObject):
    progressed = Signal(object)
    """The percentage, or None when nothing is being learnt."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rules: Rules | None = None
        self._process = QProcess(self)
        environment = QProcessEnvironment()
        for name, value in processes.environment().items():
            environment.insert(name, value)
        self._process.setProcessEnvironment(environment)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(lambda: self.progressed.emit(None))

    def tune_for(self, rules: Rules | None) -> None:
        """None stops it."""
        if rules == self._rules:
            return
        self._rules = rules
        if self._process.state() is not QProcess.ProcessState.NotRunning:
            self._process.kill()
            self._process.waitForFinished(500)
        if rules and needs_tuning(rules):
            program, *arguments = processes.command_for("thirteen_qt.ai.tuning", json.dumps(rules.to_table()))
            self._process.start(program, arguments)

    def _read(self) -> None:
        said = bytes(self._process.readAllStandardOutput().data()).split()
        if said and said[-1].isdigit():
            self.progressed.emit(int(said[-1]))
