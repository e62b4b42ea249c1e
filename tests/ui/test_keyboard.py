import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QInputMethodQueryEvent, QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.ui.driver import NO_KEYS
from thirteen_qt.ui import actions
from thirteen_qt.ui.keyboard import key_of


def press(key, scan=0, virtual=0, held=NO_KEYS):
    return QKeyEvent(QEvent.Type.KeyPress, ord(key), held, scan, virtual, 0, key)


@pytest.mark.parametrize(
    ("platform", "event", "meant"),
    [
        ("linux", press("Ф", scan=38), "A"),
        ("win32", press("Ы", scan=31), "S"),
        ("win32", press("Б", scan=51), ","),
        ("darwin", press("ㄇ", virtual=0), "A"),
        ("darwin", press("ㄅ", virtual=18), "1"),
        ("darwin", press("ˇ", virtual=20), "3"),
        ("darwin", press("ㄢ", virtual=29), "0"),
        ("darwin", press("ㄩ", virtual=46), "M"),
        ("darwin", press("ㄜ", virtual=40), "K"),
        # French: A is in Q's place, the comma in M's, and the digits need Shift.
        ("linux", press("A", scan=24), "A"),
        ("linux", press(",", scan=58), ","),
        ("linux", press("&", scan=10), "1"),
        ("win32", press("É", scan=3), "2"),
        ("linux", press("Ü", scan=34), "Ü"),
        ("darwin", press(" ", virtual=49), " "),
    ],
)
def test_a_key_means_the_same_under_any_layout(platform, event, meant):
    assert chr(key_of(event, platform)) == meant


def test_a_hand_is_set_and_undone_under_a_russian_layout(table, monkeypatch):
    monkeypatch.setattr(actions, "key_of", lambda event: key_of(event, "linux"))
    QApplication.sendEvent(table.window.view, press("Ф", scan=38))
    assert len(table.draft.loose) == 0
    QApplication.sendEvent(table.window.view, press("Я", scan=52, held=Qt.KeyboardModifier.ControlModifier))
    assert len(table.draft.loose) == 13


def test_the_table_asks_for_no_input_method(table):
    query = QInputMethodQueryEvent(Qt.InputMethodQuery.ImEnabled)
    QApplication.sendEvent(QApplication.focusWidget(), query)
    assert not query.value(Qt.InputMethodQuery.ImEnabled)
