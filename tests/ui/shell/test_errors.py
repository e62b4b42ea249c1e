import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tests.samples import ROOT
from thirteen_qt.system import launch_mark, log
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.ui.actions import Action, keys_of
from thirteen_qt.ui.shell.errors import ErrorReporter


@pytest.fixture
def reporter(table, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    restarts = []
    reporter = ErrorReporter(lambda: restarts.append(1))
    reporter.install()
    reporter.window, reporter.restarts = table.window, restarts
    yield reporter
    if reporter.dialog:
        reporter.dialog.close()


def fail():
    raise KeyError("<b>阿明</b>")


@pytest.mark.qt_no_exception_capture
@pytest.mark.parametrize("start", [lambda: QTimer.singleShot(0, fail), lambda: threading.Thread(target=fail).start()])
def test_an_unexpected_error_is_logged_once_and_can_be_copied(reporter, qtbot, start):
    start()
    start()
    qtbot.waitUntil(lambda: reporter.dialog is not None)
    reporter.dialog.named("copy").click()
    copied = QGuiApplication.clipboard().text()
    assert "KeyError: '<b>阿明</b>'" in copied
    assert log.log_file().read_text(encoding="utf-8").partition(" ERROR ")[2] == f"{copied}\n"
    reporter.dialog.named("primary").click()
    assert reporter.restarts == [1]


def test_an_error_is_shown_even_where_it_cannot_be_logged(reporter, home):
    (home / "logs").write_text("in the way")
    reporter.report(ValueError("odd"))
    QApplication.processEvents()
    assert "ValueError: odd" in reporter.dialog.findChild(QPlainTextEdit).toPlainText()


def test_the_log_does_not_grow_without_end(home):
    for _ in range(8):
        log.record("x" * 300_000)
    assert sum(file.stat().st_size for file in (home / "logs").iterdir()) < 1_300_000


def test_a_crash_is_found_at_the_next_launch_and_only_then():
    def launch(then):
        code = (
            f"from thirteen_qt.system.log import *; watch = CrashWatch(); watch.start(); "
            f"print(watch.last_crash, flush=True); {then}"
        )
        return subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True).stdout.strip()

    assert launch("import os; os.abort()") == ""
    assert "Fatal Python error" in launch("watch.stop()")
    assert launch("watch.stop()") == ""


def test_a_launch_that_does_not_come_through_leaves_its_mark(launch):
    assert [launch_mark.set_mark(), launch_mark.set_mark()] == [False, True]
    table = launch(7, after_failure=True)
    assert not table.window.panels, "with nothing added, there is nothing to leave out"
    table.game.shell.launched = launch_mark.clear_mark
    table.window.close()
    assert not launch_mark.set_mark()


@pytest.mark.parametrize(("button", "without"), [("primary", True), ("answer:0", False)])
def test_after_a_failed_launch_the_game_offers_to_start_without_plugins(launch, button, without):
    plugins_folder().mkdir(parents=True, exist_ok=True)
    (plugins_folder() / "idle.py").write_text("")
    table = launch(7, after_failure=True)
    assert (table.panel.title, table.match) == ("The game did not start last time", None)
    table.press(button)
    assert (table.game.plugins.switches.none, len(table.hand)) == (without, 13)
    assert not table.game.saving.preferences().get("no_plugins")


@pytest.mark.parametrize(
    ("noted", "is_crash"), [("code 0x8001010d", False), ("access violation", True), ("code 0x80000003", True)]
)
def test_an_error_that_windows_handled_is_no_crash_even_if_the_game_was_then_killed(home, noted, is_crash):
    (home / "logs").mkdir(parents=True)
    (home / "logs" / "crash.log").write_text(f"Windows fatal exception: {noted}\n\nCurrent thread 0x1:\n")
    code = "from thirteen_qt.system.log import *; watch = CrashWatch(); watch.start(); print(bool(watch.last_crash))"
    assert subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip() == str(is_crash)


def test_about_shows_the_licence(table):
    table.keys("Ctrl+I")
    table.press("licences")
    assert table.panel.sheet.findChild(QPlainTextEdit).toPlainText().startswith("MIT License")


def test_the_menu_bar_of_macos(table):
    table.game.add_menu_bar()
    items = table.game.menu_bar.items
    assert items["settings"].menuRole() is QAction.MenuRole.PreferencesRole
    assert items["keys"].shortcuts() == []
    items["new_match"].trigger()
    assert (len(table.window.panels), items["undo"].isEnabled(), items["quit"].isEnabled()) == (1, False, True)
    table.keys("Esc")
    assert items["undo"].isEnabled()
    keys = [key for action in Action for key in keys_of(action, "darwin")]
    assert len(keys) == len(set(keys))
    assert not {"Ctrl+M", "Ctrl+H", "F11"} & set(keys)
