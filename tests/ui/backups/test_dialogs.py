import sys

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.matches import long_evening, zero_a_page_of_rounds
from tests.ui.driver import drop
from thirteen_qt.cli.main import main
from thirteen_qt.core.setting import Row
from thirteen_qt.store import automatic, backup, backup_folder
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.store import Store
from thirteen_qt.system.child_process import ChildProcess
from thirteen_qt.system.paths import save_file
from thirteen_qt.system.steps import run_through
from thirteen_qt.ui.table.showdown import SmallShowdown
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.listing import Listing

REAL_IS_DUE = backup_folder.is_due


@pytest.fixture
def played(store, matches):
    long_evening(matches, 120)
    store.set_preferences(welcomed=True)
    store.close()


@pytest.mark.qt_no_exception_capture
def test_a_backup_that_ends_in_an_unexpected_error_is_not_called_saved(table, tmp_path, monkeypatch):
    errors = []
    monkeypatch.setattr(sys, "excepthook", lambda _kind, error, _trace: errors.append(error))
    monkeypatch.setattr(file_dialogs, "run", lambda dialog: [tmp_path / "b.zip"])
    monkeypatch.setattr(Store, "copy_to", lambda *_: {}["odd"])
    table.keys("Ctrl+B", "Return")
    table.wait_for_work()
    QTest.qWait(20)
    assert (list(map(type, errors)), table.window.toast.text(), table.window.panels) == ([KeyError], "", [])


def test_a_second_backup_dropped_over_the_question_and_cancelled_leaves_the_first(table, tmp_path):
    store = table.game.saving.store
    for name in "AB":
        store.set_preferences(note=name)
        run_through(backup.back_up(store, tmp_path / f"{name}.zip"))
    for name in "AB":
        drop(table, tmp_path / f"{name}.zip")
        table.wait_for_work()
    table.keys("Esc")
    table.press("answer:0")
    table.wait_for_work()
    assert (table.panel.title, store.preferences()["note"]) == ("The backup is restored", "A")


def test_an_empty_save_is_named_and_the_newest_automatic_backup_is_offered(played, launch, home):
    with ChildProcess(automatic.__name__) as child:
        assert child.call("back_up", seconds=120).value == backup_folder.BackupOutcome.DONE
    save_file().write_bytes(b"")
    table = launch()
    assert (table.panel.title, table.panel.named("primary").text()) == ("The save is empty", "Restore the backup")
    table.keys("Return")
    table.wait_for_work()
    assert ("Rounds: 120." in table.panel.text, table.match.record.played, table.game.saving.is_on) == (True, 120, True)


def test_the_end_of_a_match_starts_an_automatic_backup(table, qtbot, monkeypatch):
    monkeypatch.setattr(backup_folder, "is_due", REAL_IS_DUE)
    table.keys("A", "Return", "Ctrl+E")
    table.press("answer:0")
    qtbot.waitUntil(lambda: len(backup_folder.automatic_backups()) == 1, timeout=120_000)


def test_damage_that_the_automatic_backup_finds_is_named_and_rescued(played, launch, home, qtbot, monkeypatch):
    lost = zero_a_page_of_rounds(save_file())
    table = launch()
    monkeypatch.setattr(backup_folder, "is_due", REAL_IS_DUE)
    table.game.saving.back_up_if_due()
    qtbot.waitUntil(lambda: bool(table.window.panels), timeout=120_000)
    assert table.panel.title == "The save is damaged"
    table.keys("Return")
    table.wait_for_work()
    assert f"Rounds rescued: {120 - lost}. Rounds lost: {lost}." in table.panel.text
    assert (table.match.record.played, len(list(home.glob("*damaged*")))) == (120 - lost, 1)


def test_a_backup_that_holds_more_than_a_rescue_is_offered_after_it(played, launch, qtbot, monkeypatch):
    automatic.make_one(save_file())
    lost = zero_a_page_of_rounds(save_file())
    table = launch()
    table.game.saving.back_up_if_due()
    qtbot.waitUntil(lambda: bool(table.window.panels), timeout=120_000)
    table.keys("Return")
    table.wait_for_work()
    table.keys("Return")
    table.wait_for_work()
    assert f"{lost} rounds are missing" in table.panel.text
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    table.keys("Return")
    table.wait_for_work()
    assert table.match.record.played == 120


def test_a_read_that_fails_just_after_a_round_is_saved_can_be_tried_again(table):
    def fail_once(store):
        if list(store.rounds()):
            monkeypatch.undo()
            raise StoreError(Trouble.IN_USE, None)
        return players(store)

    players = Store.players
    table.keys("A")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(Store, "players", fail_once)
        table.keys("Return")
    assert table.panel.title == "The game is already open"
    table.keys("Return")
    assert (type(table.stage), len(list(table.game.saving.store.rounds()))) == (SmallShowdown, 1)


def test_two_writes_that_fail_get_one_question_and_are_both_saved_after_it(table, launch):
    database = table.game.saving.store._db
    database.execute("PRAGMA query_only = ON")
    table.click("Ah", Row.BACK)
    table.game.settings.prefer(speed="fast")
    table.game.saving.attempt(table.game.presenter.save_draft)
    assert len(table.window.panels) == 1
    database.execute("PRAGMA query_only = OFF")
    table.keys("Return")
    assert (table.game.saving.store.preferences()["speed"], table.match.runner.view(0).hand.draft) == (
        "fast",
        table.draft,
    )


def test_damage_that_the_history_meets_is_offered_a_rescue(played, launch):
    lost = zero_a_page_of_rounds(save_file())
    table = launch()
    table.keys("Ctrl+R")
    rounds = table.panel.findChildren(Listing)[-1]
    rounds.choose(120 - 41)
    table.press("correct")
    assert table.panel.title == "The save is damaged"
    table.keys("Return")
    table.wait_for_work()
    assert table.match.record.played == 120 - lost


def test_a_match_that_the_history_cannot_read_is_offered_a_rescue(played, launch):
    table = launch()
    with table.game.saving.store.transaction() as db:
        db.execute("UPDATE rounds SET totals = 'x' WHERE number = 120")
    table.keys("Ctrl+R")
    QApplication.processEvents()
    assert table.panel.named("primary").text() == "Rescue it"


@pytest.mark.parametrize(("keys", "answer"), [("Return", "primary"), ("J", "answer:1"), ("Ctrl+R", "answer:2")])
def test_no_panel_outlives_the_damaged_save_that_it_was_working_on(played, launch, keys, answer):
    zero_a_page_of_rounds(save_file())
    table = launch()
    table.keys(keys)
    stale, saving = table.panel, table.game.saving
    saving.attempt(lambda: list(saving.store.rounds()))
    table.press(answer)
    table.wait_for_work()
    assert stale not in table.window.panels


def test_a_rescue_is_followed_by_the_offer_of_a_backup_even_after_an_earlier_restore(played, launch):
    automatic.make_one(save_file())
    assert main(["restore", str(backup_folder.automatic_backups()[0])]) == 0
    lost = zero_a_page_of_rounds(save_file())
    table = launch()
    table.game.saving.offer_recovery(StoreError(Trouble.DAMAGED, save_file()))
    for _ in range(2):
        table.keys("Return")
        table.wait_for_work()
    assert [f"{lost} rounds are missing" in panel.text for panel in table.window.panels] == [True]
