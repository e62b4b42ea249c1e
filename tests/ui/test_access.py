"""By keys alone, by touch, and with a screen reader."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from tests.ui.saving_panels import SAVING_PANELS
from tests.ui.test_questions import ACTS
from thirteen_qt.core.setting import Row
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable

PANELS = ["F1", "F2", "L", "O", *(f"Ctrl+{key}" for key in "NJKTRLGBDP,I")]


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def spoken(table):
    table.settle()
    narrator = table.window.view.start_narrator()
    narrator.describe()
    return [name_of(widget) for widget in narrator.stand_ins.values()], narrator.announced


def test_tab_reaches_every_button_and_seat_of_the_table_and_shows_where_it_is(table):
    wanted = {item for item in table.table.items() if isinstance(item, Clickable) and item.isVisible()}
    plain, reached = table.window.grab().toImage(), set()
    for _ in wanted:
        table.keys("Tab")
        reached.add(table.table.focused)
    assert reached == wanted
    assert table.window.grab().toImage() != plain
    while table.table.focused is not table.stage.buttons["arrange"]:
        table.keys("Backtab")
    table.keys("Space")
    assert table.draft.loose == ()


def check_tab_stops(table):
    """Tab reaches every control of the open panel, and each has a name and looks different with the focus."""
    table.keys("Tab")
    panel, seen = table.panel, []
    while (widget := QApplication.focusWidget()) not in seen:
        seen.append(widget)
        assert panel.isAncestorOf(widget)
        assert name_of(widget).strip(), widget.objectName()
        focused = widget.grab().toImage()
        table.keys("Tab")
        assert QApplication.focusWidget() is widget or widget.grab().toImage() != focused, widget.objectName()
    by_arrows = [button for button in panel.findChildren(QAbstractButton) if button.group()]
    usable = [one for one in panel.findChildren(QWidget) if one.isVisible() and one.isEnabled()]
    missed = [one for one in usable if one.focusPolicy() & Qt.FocusPolicy.TabFocus and one not in seen + by_arrows]
    assert [one.objectName() for one in missed if one.focusProxy() is None] == []


@pytest.mark.parametrize("key", PANELS)
def test_in_a_panel_each_tab_stop_has_a_name_and_looks_different_with_the_focus(table, key):
    table.keys("A", "Return", "Return", key)
    check_tab_stops(table)


@pytest.mark.parametrize("panels", SAVING_PANELS)
def test_so_does_each_in_the_panels_about_saving(launch, plugins, monkeypatch, panels):
    for table in panels(launch, plugins, monkeypatch):
        check_tab_stops(table)


@pytest.mark.parametrize("act", ACTS)
def test_so_does_each_in_a_question(table, tmp_path, act):
    start, _ = act(table, tmp_path)
    start()
    check_tab_stops(table)


def test_cards_rows_and_results_have_names_and_hidden_cards_have_none(table):
    names, announced = spoken(table)
    assert (
        sum(name.endswith("in the hand") for name in names)
        == 13
        == sum(" of " in name and ", " in name for name in names)
    )
    assert announced.startswith("Your hand: A of hearts, A of diamonds, K of spades")
    table.keys("Right", "Space")
    assert spoken(table)[1] == "Selected: A of hearts, in the hand."
    table.keys("P", "1")
    assert any(name.startswith("Front, Pair: ") for name in spoken(table)[0])
    table.keys("A", "Return")
    names, announced = spoken(table)
    assert announced.startswith("This round: Player, ")
    assert sum(name.count("Middle, ") for name in names) == 4
    button = table.window.view.narrator.stand_ins[table.stage.buttons["advance"]]
    button.click()
    assert len(table.draft.loose) == 13


def test_a_hand_is_set_by_touch(table):
    device, handle = QTest.createTouchDevice(), table.window.windowHandle()

    def touch(*targets):
        first, *rest = points = [table.point(target) for target in targets]
        QTest.touchEvent(handle, device).press(0, first, handle).commit()
        for point in rest:
            QTest.touchEvent(handle, device).move(0, point, handle).commit()
        QTest.touchEvent(handle, device).release(0, points[-1], handle).commit()

    touch("Ah")
    touch(Row.FRONT)
    touch("Ks", Row.MIDDLE, Row.BACK)
    assert table.rows == "Ah |  | Ks"
    for button in ("arrange", "advance"):
        table.think()
        touch(button)
    assert table.match.record.played == 1


def test_a_list_scrolls_under_a_finger(table):
    table.keys("Ctrl+D")
    QApplication.processEvents()
    gallery, handle, device = table.panel.gallery, table.window.windowHandle(), QTest.createTouchDevice()
    point = gallery.mapTo(table.window, gallery.rect().center())
    QTest.touchEvent(handle, device).press(0, point, handle).commit()
    for _ in range(8):
        point.setY(point.y() - 18)
        QTest.qWait(10)
        QTest.touchEvent(handle, device).move(0, point, handle).commit()
    QTest.touchEvent(handle, device).release(0, point, handle).commit()
    assert gallery.verticalScrollBar().value() > 40


def test_text_is_made_larger_on_the_table_and_in_panels(table, launch, monkeypatch):
    sizes, font = [], look.font
    monkeypatch.setattr(look, "font", lambda size, **more: sizes.append(size) or font(size, **more))

    def largest_on(item):
        table.window.view.grab()
        item.redraw()
        table.window.view.grab()
        return sizes[-1]

    message = table.stage.controls.message
    table.stage.tell("arrange.pick_two")
    before = largest_on(message)
    table.keys("Ctrl+,")
    height = table.panel.named("primary").fontMetrics().height()
    table.press("text:larger")
    assert table.panel.named("primary").fontMetrics().height() > 1.25 * height
    table.keys("Esc")
    assert largest_on(message) > 1.25 * before
