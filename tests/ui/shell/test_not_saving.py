import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace

import pytest
from PySide6.QtWidgets import QLabel

from tests.backups import points_on_disk
from tests.samples import ROOT
from tests.ui.full_disk import full_disk, say_play_without_saving
from thirteen_qt.store import database
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import logs_folder, save_file
from thirteen_qt.ui.shell.errors import ErrorReporter
from thirteen_qt.ui.table.showdown import SmallShowdown

NOT_SAVED = "What you played is not saved"


def strips(table):
    labels = table.window.findChildren(QLabel)
    return [label.text() for label in labels if label.isVisible() and label.text().startswith("Not being saved")]


@pytest.fixture
def free_some_room(table, monkeypatch):
    """One round has been played without saving, and the disk is still full."""
    free = full_disk(table, monkeypatch)
    table.game.settings.prefer(speed="fast")
    say_play_without_saving(table)
    table.keys("A", "Return")
    assert (type(table.stage), points_on_disk()) == (SmallShowdown, [])
    return free


@pytest.mark.usefixtures("quick_retries")
def test_it_shows_at_home_and_saves_what_was_played_once_there_is_room(table, free_some_room, qtbot):
    table.keys("Home")
    assert strips(table) == ["Not being saved: the disk is full. Free some space, and what you played will be saved."]
    assert table.window.view.height() < table.window.height()
    free_some_room()
    qtbot.waitUntil(lambda: len(points_on_disk()) == 1, timeout=30_000)
    assert (strips(table), table.window.view.size()) == ([], table.window.size())
    table.keys("Return", "A", "Return")
    assert len(points_on_disk()) == 2


def test_closing_asks_and_enter_keeps_playing(table, free_some_room):
    assert not table.window.close()
    assert not table.window.close()
    assert [panel.title for panel in table.window.panels] == [NOT_SAVED]
    table.keys("Return", "Ctrl+Q")
    assert (table.window.isVisible(), table.panel.title) == (True, NOT_SAVED)
    table.press("answer:0")
    assert (table.window.isVisible(), points_on_disk()) == (False, [])


def test_closing_saves_without_a_question_if_it_can(table, free_some_room):
    free_some_room()
    assert table.window.close()
    assert len(points_on_disk()) == 1


def test_a_signal_to_stop_asks_too(table, free_some_room, qtbot):
    signal.raise_signal(signal.SIGINT)
    qtbot.waitUntil(lambda: bool(table.window.panels))
    assert table.panel.title == NOT_SAVED


def test_logging_out_is_held_up_by_the_question(table, free_some_room):
    cancelled = []
    session = SimpleNamespace(allowsInteraction=lambda: True, cancel=lambda: cancelled.append(1))
    table.game.saving._not_saving._before_logging_out(session)
    assert (cancelled, table.panel.title) == ([1], NOT_SAVED)
    table.press("answer:1")
    assert table.panel.title == "Back up or restore"


def test_a_restart_after_an_error_asks_too(table, free_some_room):
    restarts = []
    reporter = ErrorReporter(lambda: restarts.append(1))
    reporter.follow(table.window, table.game.saving)
    reporter._show("report", None, "error")
    assert not any("rounds are saved" in label.text() for label in reporter.dialog.findChildren(QLabel))
    reporter.dialog.named("primary").click()
    assert (restarts, table.panel.title) == ([], NOT_SAVED)
    table.panel.named("answer:0").click()
    assert restarts == [1]


@pytest.mark.usefixtures("quick_retries")
def test_a_second_copy_adds_its_rounds_to_those_of_the_first_once_that_has_closed(table, launch, qtbot):
    second = launch(8)
    say_play_without_saving(second)
    second.keys("A", "Return")
    table.window.activateWindow()
    table.keys("A", "Return")
    assert not second.window.close()
    table.window.close()
    qtbot.waitUntil(lambda: not second.window.panels, timeout=30_000)
    assert (strips(second), second.game.saving.is_on, type(second.stage)) == ([], True, SmallShowdown)
    second.keys("A", "Return", "A", "Return", "Home")
    qtbot.waitUntil(lambda: second.game.saving.has_file, timeout=30_000)
    rounds = list(second.game.saving.store.rounds())
    assert [played.deal for played in rounds][:2] == [7, 8]
    assert len(rounds) > 2


def test_a_second_copy_neither_plays_nor_ends_the_match_of_the_first(launch, monkeypatch):
    # Two matches are not one just because they began in the same second.
    monkeypatch.setattr("thirteen_qt.store.matches.now", lambda: "2026-01-01T12:00:00+00:00")
    table = launch(7)
    table.game.settings.prefer(welcomed=True)
    second = launch()
    say_play_without_saving(second)
    assert "continue" not in second.stage.tiles
    second.click(second.stage.tiles["quick_match"])
    second.keys("A", "Return")
    table.window.close()
    assert second.window.close()
    with closing(Store(save_file())) as store:
        assert [record.played for record in store.open_matches()] == [1, 0]


def test_what_was_played_beside_a_damaged_save_is_kept_by_repairing_it(launch, home):
    home.mkdir()
    save_file().write_bytes(b"mangled" * 999)
    table = launch(7)
    table.press("answer:1")
    table.keys("A", "Return", "Ctrl+Q")
    table.press("answer:1")
    table.press("primary")
    assert (len(points_on_disk()), strips(table)) == (1, [])
    assert [file.read_bytes() for file in home.glob("*damaged*")] == [b"mangled" * 999]


def test_a_second_copy_leaves_the_launch_mark_and_the_crash_log_to_the_first(home):
    code = (
        "from PySide6.QtCore import QTimer; from PySide6.QtWidgets import QApplication;"
        "from thirteen_qt.ui import app; from thirteen_qt.ui.shell.shell import Shell;"
        "Shell.start_chores = lambda shell: QTimer.singleShot(0, QApplication.quit); app.run(language='en')"
    )
    with closing(Store(save_file())), closing(database.claim(logs_folder() / "window")):
        (logs_folder() / "launching").touch()
        (logs_folder() / "crash.log").write_text("Fatal Python error: of the first")
        subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True, timeout=120)
    assert (logs_folder() / "launching").exists()
    assert (logs_folder() / "crash.log").read_text() == "Fatal Python error: of the first"
