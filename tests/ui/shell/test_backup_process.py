import pytest
from PySide6.QtCore import QObject

from thirteen_qt.store.backup_folder import BackupOutcome
from thirteen_qt.system.log import log_file
from thirteen_qt.ui.shell import backup_process
from thirteen_qt.ui.shell.backup_process import BackupProcess


@pytest.mark.parametrize(
    ("name", "value", "logged"),
    [("_DEADLINE_SECONDS", 0, "did not answer in time"), ("_WORKER", "thirteen_qt.absent", "No module named")],
)
def test_a_backup_that_hangs_or_crashes_is_given_up_and_logged(qtbot, store, monkeypatch, name, value, logged):
    monkeypatch.setattr(backup_process, name, value)
    parent, outcomes = QObject(), []
    BackupProcess(parent, outcomes.append)
    qtbot.waitUntil(lambda: outcomes == [BackupOutcome.FAILED], timeout=60_000)
    assert logged in log_file().read_text(encoding="utf-8")


def test_a_backup_that_is_stopped_reports_nothing(qtbot, store):
    parent, outcomes = QObject(), []
    BackupProcess(parent, lambda _: outcomes.append("stopped")).stop()
    BackupProcess(parent, outcomes.append)
    qtbot.waitUntil(lambda: BackupOutcome.DONE in outcomes, timeout=60_000)
    assert (outcomes, log_file().exists()) == ([BackupOutcome.DONE], False)
