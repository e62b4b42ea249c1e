"""Every page fits, in each language, and can be worked without seeing it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QScrollArea, QWidget

from tests.ui.editor.steps import give
from tests.ui.pairs import with_each_language
from tests.ui.test_access import name_of
from tests.ui.test_fit import check_panel, cut_short  # noqa: F401
from thirteen_qt.studio import layers, lettering
from thirteen_qt.text.language import phrases
from thirteen_qt.ui.editor.state import Tab
from thirteen_qt.ui.editor.words import colour_name


def every_view(table, photo):
    for tab in Tab:
        table.press(f"tab:{tab}")
        yield
    table.press("tab:card")
    for kind in ("text", "stamp", "shapes", "brush"):
        table.press(f"add:{kind}")
        yield
    give(table, photo)
    yield


@pytest.mark.parametrize(
    ("language", "size", "text"), with_each_language(((780, 460), "normal"), ((1920, 1080), "larger"))
)
def test_every_page_fits(launch, album, cut_short, language, size, text):  # noqa: F811
    table = launch(7, language, size=size)
    table.game.settings.prefer(text_size=text)
    table.window.setFixedSize(*size)
    table.keys("Ctrl+D")
    table.press("make")
    check_panel(table)
    give(table, *album(2, side=60))
    for _ in every_view(table, album(1, side=60)[0]):
        QApplication.processEvents()
        table.window.grab()
        check_panel(table)
        for area in table.panel.sheet.findChildren(QScrollArea):
            assert area.widget().width() <= area.viewport().width()
    assert cut_short == []


def test_tab_reaches_everything_and_all_of_it_has_a_name(three, two_halves):
    for _ in every_view(three, two_halves):
        QApplication.processEvents()
        three.keys("Tab")
        panel, seen, before = three.panel, [], three.panel.state.design
        while (widget := QApplication.focusWidget()) not in seen:
            seen.append(widget)
            assert name_of(widget).strip(), widget.objectName()
            three.keys("Tab")
        usable = [one for one in panel.findChildren(QWidget) if one.isVisible() and one.isEnabled()]
        stops = [one for one in usable if one.focusPolicy() & Qt.FocusPolicy.TabFocus and not one.focusProxy()]
        assert [one.objectName() for one in stops if one not in seen] == []
        assert all(name_of(one).strip() for one in usable if isinstance(one, QAbstractButton))
        assert panel.state.design is before


def test_the_arrows_go_along_the_tabs_and_control_with_a_digit_jumps(editor):
    editor.panel.named("tab:photos").setFocus()
    editor.keys("Right", "Right", "Right")
    assert (editor.panel.state.tab, QApplication.focusWidget().objectName()) == ("card", "tab:card")
    editor.keys("Ctrl+5")
    assert (editor.panel.state.place, QApplication.focusWidget().objectName()) == ("spades", "canvas")


def test_all_that_the_studio_offers_has_a_name():
    offered = {
        "typeface": lettering.TYPEFACES,
        "banner": lettering.BANNERS,
        "shape": layers.SHAPES,
        "mask": set(layers.MASKS) - {layers.WINDOW},
        "stamp": [file.stem for file in layers.stamps()],
    }
    assert {f"{group}.{key}" for group, keys in offered.items() for key in keys} <= set(phrases("en"))


def test_colours_are_said_in_words(editor):
    said = {"#1b1d26": "black", "#fffdf7": "white", "#9b9b99": "grey", "#d8342f": "red", "#101a40": "dark blue"}
    assert {code: colour_name(code) for code in said} == said
