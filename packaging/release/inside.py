"""Plays a round, tries all that needs a bundled file, and prints the round's totals. The built app runs this."""

import importlib.util
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCollator, QCoreApplication, QEvent, QEventLoop, QLocale, Qt, QTimer
from PySide6.QtGui import QImage, QKeyEvent
from PySide6.QtWidgets import QApplication

from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.art import rasterise
from thirteen_qt.render.bitmaps import PhotoError, encode
from thirteen_qt.render.export import export_pdf
from thirteen_qt.render.pending import finished
from thirteen_qt.render.photo import read_photo
from thirteen_qt.render.reading import read_image
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.backup_folder import automatic_backups
from thirteen_qt.studio.export_process import export_in_child
from thirteen_qt.system.paths import LICENCES, RESOURCES, save_file
from thirteen_qt.system.steps import run_through
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui import app
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.qt_language import can_show
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.table.showdown import ShowdownStage

# Qt reads GIFs but does not write them.
_GIF = bytes.fromhex("47494638396101000100800000ff00000000002c00000000010001000002024401003b")
_SVG = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><rect width="10" height="10" fill="currentColor"/>
<clipPath id="c"><rect width="5" height="10"/></clipPath>
<rect width="10" height="10" fill="hsl(120, 100%, 50%)" clip-path="url(#c)"/>
<text y="9" font-size="5" font-family="sans-serif" fill="red">HH</text></svg>"""
# Each level holds a layer of its own while the next is drawn.
_LEVEL = '<g opacity="0.99"><rect width="1" height="1"/>'
_GREEDY = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1">{_LEVEL * 60}{"</g>" * 60}</svg>'


def wait_until(holds: Callable[[], object]) -> None:
    deadline, loop = time.monotonic() + 60, QEventLoop()
    while not holds():
        assert time.monotonic() < deadline, "the window did not get that far in a minute"
        QTimer.singleShot(20, loop.quit)
        loop.exec()


def play_a_round(game: Game) -> tuple[int, ...]:
    table = game.table
    for key in (Qt.Key.Key_A, Qt.Key.Key_Return):
        wait_until(lambda: not table.animator.is_running)
        QApplication.sendEvent(game.window.view, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier))
    wait_until(lambda: isinstance(table.stage, ShowdownStage) and table.stage.is_over)
    assert isinstance(table.stage, ShowdownStage)
    shown = game.window.grab().toImage()
    colours = {shown.pixel(x, y) for x in range(0, shown.width(), 9) for y in range(0, shown.height(), 9)}
    assert len(colours) > 500, "the table is blank"
    return table.stage.result.totals


def play_at_a_big_table(game: Game) -> None:
    setup = game.matches.setup
    game.matches.start(setup.plan_for(preset("fujian-jokers"), [FIRST_PERSON], setup.last_bots, rounds=1), 117)
    totals = play_a_round(game)
    assert len(totals) == MAX_PLAYERS and any(totals) and not sum(totals), totals


def open_panels(game: Game) -> None:
    for action in (
        *("how_to_play", "keys", "about", "new_match", "scorekeeper", "scores", "players", "people", "house_rules"),
        *("record", "backup", "practice", "review", "designer", "plugins", "settings"),
    ):
        game.navigator.perform(Action(action))
        game.window.grab()
        game.window.panels[-1].dismiss()


def start_tuning(game: Game) -> None:
    rules = Rules.from_table({"format": 1, "id": "ours", "flush": False, "bonus": {"front": {"pair": 3}}})
    game.matches.start(replace(game.matches.setup.plan_like_last(), rules=rules))
    wait_until(lambda: game.presenter.tuner.percent)


def back_up_by_itself(game: Game) -> None:
    game.saving.back_up_if_due()
    wait_until(automatic_backups)


def check_files(game: Game) -> None:
    assert all(map(can_show, LANGUAGES)), "a language has no font"
    assert QCoreApplication.translate("QLineEdit", "Select All") != "Select All", "Qt's own Chinese is missing"
    if sys.platform == "linux":
        order = QCollator(QLocale("fr_FR"))
        assert order.compare("é", "F") < 0 < order.compare("É", "d"), "ICU lacks its data for sorting"
    red = QImage(40, 40, QImage.Format.Format_RGB32)
    red.fill(Qt.GlobalColor.red)
    for data in (_GIF, *(encode(red, kind) for kind in ("PNG", "JPEG", "WEBP", "TIFF", "BMP"))):
        colour = read_photo(data).pixelColor(0, 0)
        assert colour.red() > 240 > 20 > colour.green(), data[:12]
    assert not game.window.windowIcon().pixmap(32).isNull(), "the window has no icon"
    run_through(export_in_child(partial(export_pdf, game.table.art.mix), Path("cards.pdf").absolute()))
    assert Path("cards.pdf").read_bytes().count(b"/Type /Page\n") == 14, "the PDF lacks pages"
    assert (RESOURCES / "sounds" / "deal.wav").read_bytes().startswith(b"RIFF")
    assert "LESSER GENERAL PUBLIC LICENSE" in LICENCES.read_text(encoding="utf-8")
    assert not importlib.util.find_spec("PySide6.QtNetwork")


def check_outside_art() -> None:
    """Checks that an SVG from outside goes to the drawing process. Qt would paint this one black and unclipped."""
    Path("outside.svg").write_text(_SVG, encoding="utf-8")
    drawn = finished(lambda: rasterise(Path("outside.svg").absolute(), 100, 100, "#0000ff"))
    colours = [drawn.pixelColor(x, y).name() for x, y in ((10, 10), (90, 10))]
    assert colours == ["#00ff00", "#0000ff"], f"an SVG from outside came out as {colours}"
    assert any(drawn.pixelColor(x, 75).red() > 200 for x in range(100)), "an SVG from outside lost its text"
    Path("greedy.svg").write_text(_GREEDY, encoding="utf-8")
    try:
        run_through(read_image(Path("greedy.svg"), 3000))
    except PhotoError as error:
        assert error.cause == "crashed", error.cause
    else:
        raise AssertionError("the drawing process has no cap on its memory")


def main(standard_modules: list[str]) -> None:
    errors: list[BaseException] = []
    app.start_qt()
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    game = Game(Shell(save_file(), Plugins(), language="zh_TW"))
    game.shell.open(partial(game.start, deal=7))
    totals = play_a_round(game)
    open_panels(game)
    check_files(game)
    check_outside_art()
    back_up_by_itself(game)
    play_at_a_big_table(game)
    start_tuning(game)
    game.window.close()
    absent = [name for name in standard_modules if not importlib.util.find_spec(name)]
    assert not absent, f"a bot could not import {absent}"
    if errors:
        raise errors[0]
    print(list(totals))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    finally:
        # The hook that collects the window's errors would hide why the script failed.
        sys.excepthook = sys.__excepthook__
