import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.matches import evening, plan
from tests.samples import BO, KAI, LAN, MEI, plays
from tests.ui.driver import LEFT, NO_KEYS
from tests.ui.scorekeeper.test_evening import at_the_table, by_points, four, scores  # noqa: F401
from thirteen_qt.core.entry import Entry
from thirteen_qt.match.commands import End, EnterRound
from thirteen_qt.store.rows import now
from thirteen_qt.ui.table.showdown import SmallShowdown


@pytest.fixture
def played(four):  # noqa: F811
    by_points(four, 6, -2, -2)
    return four


def said(table):
    return table.window.toast.text()


def saved(table):
    return [one.totals[0] for one in table.game.saving.store.rounds()]


def relaunched(table, launch):
    table.window.close()
    return launch()


def test_undo_after_the_end_reopens_the_evening_and_keeps_its_last_round(played):
    played.keys("Y")
    played.press("end")
    played.keys("Esc")
    played.keys("Ctrl+Z")
    assert (played.match.is_over, saved(played), said(played)) == (False, [6], "Undone: ending the evening")
    assert played.stage.buttons["lineup"].isVisible()
    played.keys("Ctrl+Y")
    assert (played.match.is_over, saved(played), said(played)) == (True, [6], "Redone: ending the evening")


def test_the_scoreboards_buttons_undo_and_redo_each_act_and_name_it(played):
    def shown():
        QApplication.processEvents()
        return scores(played), at_the_table(played)

    states = [shown()]
    played.keys("J")
    played.type("name", "Amy, Zed")
    played.press("primary")
    states.append(shown())
    played.keys("J")
    played.press("seat:1:sits_out")
    played.press("primary")
    states.append(shown())
    played.keys("L")
    played.press("correct")
    played.type("points:0", "9")
    played.press("primary")
    played.keys("Esc")
    states.append(shown())
    played.keys("L")
    played.press("delete")
    played.keys("Esc")
    states.append(shown())
    acts = ["the arrival of Zed, Amy", "the change of who plays", "correcting round 1", "deleting round 1"]
    for act, state in reversed(list(zip(acts, states, strict=False))):
        played.click("undo")
        assert (said(played), shown()) == (f"Undone: {act}", state)
    for act, state in zip(acts, states[1:], strict=True):
        played.click("redo")
        assert (said(played), shown()) == (f"Redone: {act}", state)
    played.click("redo")
    assert (said(played), played.stage.buttons["redo"].usable) == ("There is nothing to redo.", False)


def test_the_showdown_undoes_and_redoes_a_correction_and_then_its_round(four):  # noqa: F811
    four.match.send(EnterRound(Entry.of(plays(MEI, BO, LAN, KAI)), now()))
    four.settle()
    first = saved(four)
    four.keys("E")
    four.press("swap_rows:0")
    four.press("primary")
    corrected = saved(four)
    for button, totals in (("undo", first), ("redo", corrected), ("undo", first)):
        four.click(button)
        assert (type(four.stage), [four.stage.played.totals[0]], saved(four)) == (SmallShowdown, totals, totals)
    four.keys("Ctrl+Z")
    assert (first != corrected, saved(four), said(four)) == (True, [], "Undone: entering round 1")
    four.keys("Ctrl+Shift+Z")
    assert saved(four) == first


@pytest.mark.parametrize("key", ["L", "Ctrl+R"])
def test_a_list_of_rounds_undoes_and_redoes_by_key_and_button(played, key):
    played.keys(key, "Ctrl+Z")
    assert (saved(played), said(played)) == ([], "Undone: entering round 1")
    played.keys("Ctrl+Y")
    assert saved(played) == [6]
    for button, rounds in (("undo", []), ("redo", [6])):
        played.press(button)
        assert (saved(played), played.panel.named(button).isEnabled()) == (rounds, False)


def test_undo_on_the_scoreboard_brings_back_what_was_just_deleted_from_an_earlier_evening(played):
    played.game.matches.start(evening())
    by_points(played, 1, 1, 1)
    played.keys("Ctrl+R", "Down")
    played.press("delete")
    played.keys("Esc")
    assert saved(played) == [1]
    played.keys("Ctrl+Z")
    assert (saved(played), said(played).startswith("Undone: deleting round 1 (evening of 20")) == ([6, 1], True)
    assert played.stage.buttons["redo"].usable


@pytest.mark.parametrize("keys", [["Return"], ["J"], ["Y"], ["Ctrl+K"], ["Ctrl+E"], ["F1"], ["Home"]])
def test_undo_deletes_no_round_that_is_out_of_sight(played, keys):
    played.keys(*keys, "Ctrl+Z", "Ctrl+Z")
    assert saved(played) == [6]


def test_undo_deletes_no_round_from_a_replay_practice_or_a_dealt_match(four):  # noqa: F811
    four.match.send(EnterRound(Entry.of(plays(MEI, BO, LAN, KAI)), now()))
    four.keys("Ctrl+R")
    four.press("replay")
    four.keys("Ctrl+Z", "Ctrl+T")
    four.press("tricky")
    assert four.game.presenter.activity.is_temporary
    four.keys("Ctrl+Z")
    four.new_match(1)
    four.keys("Ctrl+Z", "L", "Ctrl+Z")
    assert len(saved(four)) == 1


@pytest.mark.parametrize("keys", [[], ["L"]])
def test_a_held_key_undoes_one_act(played, keys):
    by_points(played, 1, 1, 1)
    played.keys(*keys, "Ctrl+Z")
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier, "", autorep=True)
    QApplication.sendEvent(QApplication.focusWidget(), held)
    assert saved(played) == [6]


def test_an_ended_evening_is_reopened_from_its_scoreboard(played):
    played.keys("Y")
    played.press("end")
    played.keys("Esc")
    played.click("reopen")
    by_points(played, 1, 1, 1)
    assert (saved(played), "reopen" in played.stage.buttons) == ([6, 1], False)


def test_a_new_evening_asks_first_and_the_old_one_is_reopened_from_the_history_after_a_relaunch(played, launch):
    old = played.match.record.id
    played.keys("Ctrl+K")
    played.choose("evening", "A new evening, from zero")
    played.press("primary")
    assert (played.panel.title, played.match.record.id) == ("End the open evening?", old)
    played.keys("Esc")
    assert not played.match.is_over
    played.press("primary")
    played.press("answer:0")
    played.keys("Ctrl+Z")
    assert (played.window.panels, played.match.record.id, saved(played)) == ([], old + 1, [6])
    table = relaunched(played, launch)
    table.keys("Ctrl+R")
    table.press("reopen")
    by_points(table, 1, 1, 1)
    assert scores(table)["Player"] == 7
    table.keys("B")
    assert (table.match.record.id, table.match.is_over) == (old + 1, False)


@pytest.mark.parametrize("keys", ["L", "Ctrl+R"])
def test_a_double_click_on_delete_deletes_one_round(played, keys):
    by_points(played, 1, 1, 1)
    by_points(played, 2, 2, 2)
    played.keys(keys)
    QApplication.processEvents()
    button = played.panel.named("delete")
    # A panel that loses a line moves its buttons up, so the click is near the button's top.
    QTest.mouseDClick(played.window.windowHandle(), LEFT, NO_KEYS, button.mapTo(played.window, QPoint(20, 3)))
    assert saved(played) == [6, 1]


def test_a_double_click_on_the_way_back_to_an_evening_does_not_press_its_undo(played):
    undo = played.stage.buttons["undo"].frame
    played.game.matches.start(plan(rounds=1)).send(End())
    played.settle()
    both = undo.intersected(played.stage.buttons["earlier_match"].frame)
    assert not both.isEmpty()
    QTest.mouseDClick(played.window.windowHandle(), LEFT, NO_KEYS, played.point(both.center()))
    assert (played.match.record.real_cards, saved(played)) == (True, [6])
