import re
from pathlib import Path
from random import Random

from PySide6.QtGui import QColor

from thirteen_qt.packs.parts import Background
from thirteen_qt.render.colour import contrast
from thirteen_qt.ui.style import look
from thirteen_qt.ui.style.palette import palette_of
from thirteen_qt.ui.style.stylesheet import stylesheet


def background(**fields):
    return Background(id="mine/one", name={"en": "One"}, **fields)


def is_greenish(colour):
    return colour.green() > colour.red() + 2


def test_every_ink_can_be_read_whatever_colours_a_pack_gives():
    rng = Random(3)
    colours = ["#fff", "#000", "#ff0", "#0f0", "#00f", look.CREAM, *(f"#{rng.randbytes(3).hex()}" for _ in range(40))]
    for panel, button in zip(colours, rng.sample(colours, len(colours)), strict=True):
        made = palette_of(background(panel=panel, button=button))
        for ground in (made.panel, made.panel_foot, made.well, made.button, made.hovered):
            assert min(contrast(QColor(ink), QColor(ground)) for ink in look.LIGHT_INKS) >= 4.5


def test_a_light_colour_keeps_its_hue():
    assert abs(QColor(palette_of(background(panel="#ff88cc")).panel).hue() - QColor("#ff88cc").hue()) < 4


def test_every_built_in_background_has_colours_of_its_own_that_need_no_darkening(plugins):
    backgrounds = plugins.catalogue.all(Background)
    assert len({one.panel for one in backgrounds}) == len(backgrounds)
    for one in backgrounds:
        assert (palette_of(one).panel, palette_of(one).button) == (one.panel, one.button)


def test_a_pack_that_names_no_panel_colour_gets_no_green():
    for one in (background(colour="#721822"), background(image=Path("red.jpg"))):
        sheet = stylesheet(1, palette_of(one))
        assert "$" not in sheet
        assert {name for name in re.findall("#[0-9a-f]{6}", sheet) if is_greenish(QColor(name))} == {look.FOCUS}


def test_the_table_and_an_open_panel_follow_the_background_and_another_window_does_not(table, qtbot):
    from thirteen_qt.ui.shell.window import Window

    def seen():
        sheet = table.panel.sheet
        on_panel = sheet.mapTo(table.window, sheet.rect().center()).x(), sheet.y() + 6
        on_button = table.window.view.mapFromScene(table.table.bar.buttons["game_menu"].frame.topLeft())
        on_button = on_button.x() + 5, on_button.y() + 16
        return [
            table.window.grab().toImage().pixelColor(*on_panel),
            table.window.view.grab().toImage().pixelColor(*on_button),
        ]

    other = Window(table.table.catalogue)
    qtbot.addWidget(other)
    table.keys("F1")
    table.settle()
    assert all(map(is_greenish, seen()))
    table.game.collection.wear({"backgrounds": "builtin/silk"})
    assert all(colour.red() > 2 * colour.green() for colour in seen())
    assert is_greenish(QColor(other.colours.panel))
