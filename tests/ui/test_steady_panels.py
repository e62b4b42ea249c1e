"""A row of choices stays under the pointer when pressing one of them changes the panel's height."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from thirteen_qt.rulebook.presets import preset
from thirteen_qt.ui.help.how_to_play import HowToPlayPanel


def places_after_pressing(table, names):
    places, heights = [], set()
    for name in names:
        table.press(name)
        QApplication.processEvents()
        places.append(table.panel.named(names[0]).mapTo(table.window, QPoint()).y())
        heights.add(table.panel.sheet.height())
        assert table.panel.rect().contains(table.panel.sheet.geometry())
    assert len(heights) > 1
    return places


def test_the_tabs_of_how_to_play_stay_where_they_are(table):
    table.window.resize(1000, 800)
    table.window.open(HowToPlayPanel(preset("fujian-jokers"), table.table.art.mix, 8))
    first, *others = places_after_pressing(table, ["page:basics", "page:points", "page:deck", "page:basics"])
    assert others == [first] * 3


@pytest.mark.parametrize("size", [(1000, 800), (1280, 720)])
def test_the_numbers_of_players_stay_where_they_are(table, size):
    table.window.resize(*size)
    table.keys("Ctrl+N")
    first, *others = places_after_pressing(table, ["players:4", "players:8", "players:2", "players:6"])
    assert others == [first] * 3


def test_a_panel_moves_up_if_it_would_grow_out_of_the_window(table):
    table.window.resize(800, 500)
    table.keys("Ctrl+N")
    first, then = places_after_pressing(table, ["players:4", "players:8"])
    assert then < first


def test_a_panel_that_has_grown_to_the_bottom_still_makes_room_for_a_message(table):
    table.window.resize(1000, 625)
    table.keys("Ctrl+N")
    places_after_pressing(table, ["players:4", "players:8"])
    table.panel.sheet.layout().addSpacing(table.panel.px(30))
    table.panel.fit()
    QApplication.processEvents()
    assert table.panel.rect().contains(table.panel.sheet.geometry())
