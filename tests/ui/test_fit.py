"""Nothing overlaps, is cut off or is blurred, in any language and at any size."""

import os
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QPushButton

from tests.matches import plan
from tests.samples import NATURAL_DEAL, ROOT
from tests.ui.pairs import with_each_language
from tests.ui.saving_panels import SAVING_PANELS
from tests.ui.test_questions import ACTS
from thirteen_qt.core.setting import Row
from thirteen_qt.packs.outfit import WORN_KINDS
from thirteen_qt.render import geometry
from thirteen_qt.text.language import LANGUAGES, phrases
from thirteen_qt.ui.qt_language import can_show
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.arranging_items import RowItem
from thirteen_qt.ui.table.items import Box, Caption
from thirteen_qt.ui.table.stickers import Prop
from thirteen_qt.ui.widgets.message import MessagePanel

MORE_PANELS = ("O", "Ctrl+K", "Ctrl+T", "Ctrl+R", "Ctrl+L", "Ctrl+G", "Ctrl+B", "Ctrl+J")


def check_table(table):
    table.settle()
    table.window.grab()
    boxes = [item for item in table.table.items() if isinstance(item, Box) and item.isVisible() and item.zValue() >= 0]
    boxes = [box for box in boxes if box.opacity() and not (isinstance(box, Caption) and not box.text)]
    # A sweep's mark is meant to lie on the cards.
    boxes = [box for box in boxes if not isinstance(box, Prop)]
    cards = [
        item.mapRectToScene(item.pose.rect.translated(-item.pos()))
        for hand in table.table.cards
        for item in hand
        if item.isVisible()
    ]
    assert all(table.table.sceneRect().contains(frame) for frame in [*cards, *(box.frame for box in boxes)])
    for one, other in combinations(boxes, 2):
        nested = any(isinstance(a, RowItem) and a.frame.contains(b.frame) for a, b in ((one, other), (other, one)))
        assert nested or not one.frame.intersects(other.frame), (one, one.frame, other, other.frame)
    for box in (box for box in boxes if box.zValue() > 0 or isinstance(box, Caption)):
        # At a big table an opponent's cards are meant to lie on the end of the seat.
        if not getattr(box, "holds_cards", False):
            assert not any(box.frame.intersects(card) for card in cards), box.frame


def check_panel(table):
    QApplication.processEvents()
    sheet = table.panel.sheet
    assert table.window.rect().contains(sheet.geometry())
    widgets = [widget for kind in (QLabel, QPushButton) for widget in sheet.findChildren(kind) if widget.isVisible()]
    for widget in widgets:
        if isinstance(widget, QLabel) and widget.wordWrap():
            assert widget.height() >= widget.heightForWidth(widget.width()), widget.text()
        else:
            assert widget.width() >= widget.sizeHint().width(), widget.text()
    widgets += [box for box in sheet.findChildren(QComboBox) if box.isVisible()]
    assert all(sheet.rect().contains(box.geometry()) for box in widgets if box.parent() is sheet)
    frames = [QRect(widget.mapTo(sheet, widget.rect().topLeft()), widget.size()) for widget in widgets]
    assert not any(one.intersects(other) for one, other in combinations(frames, 2))


@pytest.fixture
def cut_short(monkeypatch):
    found, fit_text = [], look.fit_text

    def watched(text, *rest):
        size, shown = fit_text(text, *rest)
        found.extend([text] * (shown != text))
        return size, shown

    monkeypatch.setattr(look, "fit_text", watched)
    return found


@pytest.mark.parametrize(
    ("language", "size", "players"),
    with_each_language(((780, 460), 4), ((1920, 1080), 4), ((900, 600), 4), ((900, 1100), 3), ((2400, 700), 2)),
)
def test_every_stage_and_panel_fits(launch, cut_short, language, size, players):
    table = launch(language=language, size=size)
    check_panel(table)
    table.keys("Return")
    table.new_match(1, players, deal=7)
    check_table(table)
    table.click("Ad", "Jd", "6d", "5d", "3d", Row.BACK, "Ah", "Ks", "Qc", Row.FRONT)
    check_table(table)
    table.keys("A", "Return")
    check_table(table)
    for key in ("F1", "K", "L", "F2", "Ctrl+N", "Ctrl+,", "Ctrl+E", "Ctrl+P", "Ctrl+I", *MORE_PANELS):
        table.keys(key)
        check_panel(table)
        table.keys("Esc")
    table.keys("Return")
    check_table(table)
    assert cut_short == []


@pytest.mark.parametrize(("language", "size"), with_each_language([(780, 460)], [(1920, 1080)]))
def test_the_designer_fits(launch, cut_short, language, size):
    table = launch(7, language, size=size)
    table.keys("Ctrl+D")
    for kind in WORN_KINDS:
        table.press(f"tab:{kind}")
        table.panel.gallery.setCurrentRow(table.panel.gallery.count() - 1)
        table.window.grab()
        check_panel(table)
    for button in ("all_cards", "export", "keep"):
        table.press(button)
        check_panel(table)
        table.keys("Esc")
    assert cut_short == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_fits_its_line(launch, cut_short, language):
    table = launch(7, language)
    words = phrases(language)
    longest = words["category.three_of_a_kind"]
    values = {
        "name": words["natural.three_straight_flushes"],
        "n": 13,
        "key": "Ctrl+N",
        "stronger": words["row.middle"],
        "weaker": words["row.middle"],
        "row": words["row.middle"],
        "note": words["foul.no_flush"],
        "wheel": words["rules.wheel_second"],
    }
    for key in (key for key in words if key.startswith(("arrange.", "foul.by_")) and not key.endswith("_tip")):
        rank = "10" if key.endswith("rank") else longest
        table.stage.tell(key, **values, category=longest, high=rank, low=rank)
        table.window.grab()
    assert cut_short == []


@pytest.mark.parametrize(
    ("language", "size", "text"),
    with_each_language(((780, 460), "larger"), ((780, 460), "normal"), ((900, 600), "larger"), ((900, 600), "normal")),
)
def test_naturals_sweeps_and_every_page_fit(launch, cut_short, language, text, size):
    table = launch(7, language, size=size)
    table.game.settings.prefer(text_size=text)
    table.window.setFixedSize(*size)
    table.game.matches.start(plan("taiwan", rounds=1), NATURAL_DEAL)
    table.keys("I", "V")
    table.settle()
    table.window.grab()
    table.keys("Return")
    check_table(table)
    pages = {
        "F1": ["page:points"],
        "O": ["seat:3"],
        "Ctrl+R": ["page:statistics", *(f"chart:{name}" for name in ("skill", "rows", "opponents", "best"))],
        "Ctrl+G": ["copy", "tab:sweeps", "tab:naturals"],
        "Ctrl+,": [],
        "K": [],
        "Ctrl+I": ["licences"],
    }
    for key, buttons in pages.items():
        table.keys(key)
        check_panel(table)
        for button in buttons:
            table.press(button)
            table.window.grab()
            check_panel(table)
        table.window.close_panels()
    table.keys("Return")
    check_table(table)
    assert cut_short == []


def squeezed(table, size, text):
    table.game.settings.prefer(text_size=text)
    table.window.setFixedSize(*size)
    return table


@pytest.mark.parametrize("panels", SAVING_PANELS)
@pytest.mark.parametrize(
    ("language", "size", "text"), with_each_language(((780, 460), "normal"), ((1170, 780), "larger"))
)
def test_the_panels_about_saving_fit(launch, plugins, monkeypatch, cut_short, panels, language, size, text):
    for table in panels(lambda deal: launch(deal, language), plugins, monkeypatch):
        squeezed(table, size, text).window.grab()
        check_panel(table)
    assert cut_short == []


@pytest.mark.parametrize("act", ACTS)
def test_each_question_fits_the_smallest_window_in_every_language(table, tmp_path, act):
    start, _ = act(squeezed(table, (780, 460), "normal"), tmp_path)
    for language in LANGUAGES:
        if not can_show(language):
            pytest.skip("this system has no Chinese font")
        table.window.speak(language)
        start()
        assert isinstance(table.panel, MessagePanel)
        check_panel(table)
        table.keys("Esc")
        table.wait_for_work()


@pytest.mark.parametrize("text", ["normal", "larger"])
def test_the_window_never_opens_larger_than_its_screen(launch, monkeypatch, text):
    before = launch(7, size=(1600, 1000))
    before.game.settings.prefer(text_size=text)
    before.window.close()
    monkeypatch.setattr(QScreen, "availableSize", lambda _: QSize(800, 500))
    assert launch(size=None).window.size() == QSize(784, 460)


def test_all_52_corners_show_in_the_showdown(table):
    table.keys("A", "Return", "Return")
    items = [item for hand in table.table.cards for item in hand]
    assert len({item.card for item in items if item.turn == 1}) == 52
    for item in items:
        card, scale = item.pose.rect, item.pose.height / geometry.HEIGHT
        corner = card.adjusted(0, 0, 0, 0)
        corner.setSize(geometry.INDEX_ZONE.adjusted(-5, -9, 0, 0).size() * scale)
        assert item.pose.height >= 70
        assert not any(other.pose.rect.intersects(corner) for other in items if other.zValue() > item.zValue())


SHARPNESS = """
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
application = QApplication([])
from tests.ui.driver import Driver
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.card import card_image

table = Driver(Plugins(), 7, size=(1003, 667))
table.keys("A")
table.settle()
QTest.qWait(200)
shot, view, art = table.window.grab().toImage(), table.window.view, table.table.art
shot.setDevicePixelRatio(1)
for item in table.table.cards[0]:
    drawn = card_image(art.mix, item.card, round(item.pose.height * view.transform().m22() * view.devicePixelRatioF()))
    # The next card covers its right side.
    inner = drawn.rect().adjusted(12, 12, -drawn.width() // 2, -12)
    corner = view.viewportTransform().map(item.pose.rect.topLeft()) * view.devicePixelRatioF()
    places = [(corner + QPointF(x, y)).toPoint() for x in (-1, 0, 1) for y in (-1, 0, 1)]
    wanted = drawn.copy(inner).convertToFormat(shot.format())
    print(any(shot.copy(inner.translated(place)) == wanted for place in places))
"""


@pytest.mark.parametrize("factor", ["1", "1.25", "1.5", "2"])
def test_cards_reach_the_screen_pixel_for_pixel(factor):
    environment = {**os.environ, "QT_SCALE_FACTOR": factor}
    done = subprocess.run([sys.executable, "-c", SHARPNESS], cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout.split() == ["True"] * 13, done.stderr
