"""Finds the longest time for which the window does not answer, with packs at the limits, and with none.

    python -m tests.benchmarks.stalls [PACK ...]

Each pack is dropped and cancelled, dropped again, looked through, worn for a round, resized, and edited on disk.
A stall is the gap between two ticks of a 2 ms timer. In brackets is the window's own CPU time, which other programs do
not add to.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QImage, QPainter

from tests.benchmarks.inside import wait
from tests.photos import encoded, noise
from tests.sample_cards import grid, in_lines
from tests.sample_packs import SLOW_SVG, svg, write_folder
from tests.ui.driver import Driver, drop
from thirteen_qt.core.cards import FACES
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.outside.drawing_queue import for_the_table
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.ui import app
from thirteen_qt.ui.designer.panel import DesignerPanel
from thirteen_qt.ui.plugins.deck_panel import DeckPanel
from thirteen_qt.ui.widgets.progress import ProgressPanel

HEAD = 'format = 1\nid = "heavy"\nname = "Heavy"\n'
PICTURE = '[pictures.p]\nimage = "a.svg"\n'


def circles():
    at = Random(0).randrange
    dots = "".join(f'<circle cx="{at(250)}" cy="{at(350)}" r="1" fill="#{at(4096):03x}"/>' for _ in range(140_000))
    return PICTURE, {"a.svg": svg(dots)}


def photos():
    photo = encoded(noise().scaled(3000, 4000, mode=Qt.TransformationMode.SmoothTransformation))
    # What follows its end makes each a file of its own.
    return '[decks.d]\nfolder = "."\n', {f"{side}.jpg": photo + str(side).encode() for side in (*FACES, "back")}


def background():
    image = noise().scaled(9000, 6600).convertToFormat(QImage.Format.Format_RGB888)
    return '[backgrounds.b]\nimage = "a.png"\ngrain = 0.1\n', {"a.png": encoded(image, "PNG")}


def many_parts():
    fields = ("back", "jack", "queen")
    parts = "".join(f"[pictures.p{n}]\n" + "".join(f'{f} = "{f}{n}.svg"\n' for f in fields) for n in range(500))
    art = {f"{f}{n}.svg": svg(f'<circle cx="125" cy="175" r="{10 + n / 9}"/>') for n in range(660) for f in fields}
    return parts, art


def loose_photos():
    photo, files = noise().scaled(3000, 4000, mode=Qt.TransformationMode.SmoothTransformation), {}
    for number, side in enumerate((*FACES, "back")):
        with QPainter(photo) as painter:
            painter.fillRect(50 * number, 0, 50, 400, Qt.GlobalColor.white)
        files[f"{side}.jpg"] = encoded(photo)
    return None, files


def sheet():
    """Of 58 megapixels."""
    app.start_qt()
    cards = grid([*in_lines(), [None]]).scaled(10400, 5600)
    return None, {"sheet.png": encoded(cards, "PNG")}


PACKS = {
    "none": None,
    "blurs": lambda: (PICTURE, {"a.svg": SLOW_SVG}),
    "circles": circles,
    "photos": photos,
    "background": background,
    "parts": many_parts,
    "loose": loose_photos,
    "sheet": sheet,
}


class Pulse:
    def __init__(self):
        self._timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        self._last = self._longest = (0, 0)

    def during(self, name, begin, is_over=lambda: True):
        self._last, self._longest, start = (time.perf_counter(), time.thread_time()), (0, 0), time.perf_counter()
        begin()
        wait(10)
        while not is_over():
            wait(10)
        wall, own = (1000 * seconds for seconds in self._longest)
        print(f"  {name:12} {wall:4.0f} ms ({own:3.0f}) in {time.perf_counter() - start:5.1f} s", flush=True)

    def _tick(self):
        before, self._last = self._last, (time.perf_counter(), time.thread_time())
        self._longest = [
            max(most, now - then) for most, now, then in zip(self._longest, self._last, before, strict=True)
        ]


def tour(pack):
    app.start_qt()
    table, pulse = Driver(Plugins(), 7, size=(1920, 1080)), Pulse()
    addons, panels = table.game.addons, table.window.panels
    # The first opening of a panel costs the same with no pack.
    table.keys("Ctrl+D", "Esc", "Ctrl+P", "Esc")
    wait(2500)

    def is_quiet():
        wait(400)
        is_working = any(isinstance(panel, ProgressPanel) for panel in panels) or addons.installed.is_checking
        return not (is_working or for_the_table._queue or for_the_table._current or table.table.animator.is_running)

    if pack:
        pulse.during("cancel", lambda: (drop(table, pack), wait(700), table.keys("Esc")))
        pulse.during("install", lambda: drop(table, pack), is_quiet)
        if panels and isinstance(table.panel, DeckPanel):
            pulse.during("preview", lambda: None, lambda: not table.panel._timer.isActive())
            pulse.during("accept", lambda: table.press("primary"), is_quiet)
        if not (panels and isinstance(table.panel, DesignerPanel)):
            print(f"  refused: {table.panel.detail}")
            table.keys("Esc")
            pack.rename(plugins_folder() / "heavy")
            pulse.during("copied in", lambda: None, is_quiet)
            table.game.collection.wear({"pictures": "heavy/p"})
    if not panels:
        pulse.during("designer", lambda: table.keys("Ctrl+D"), is_quiet)
    pulse.during("all cards", lambda: table.press("all_cards"), is_quiet)
    pulse.during("wear", lambda: table.keys("Esc", "Return"), is_quiet)
    pulse.during("round", lambda: (table.keys("A"), wait(500), table.keys("Return")), is_quiet)
    pulse.during("resize", lambda: table.window.resize(1600, 900), is_quiet)
    if pack:
        edited = max(plugins_folder().rglob("*.*"), key=lambda file: file.stat().st_size)
        pulse.during("edit", edited.touch, is_quiet)
    pulse.during("plugins page", lambda: table.keys("Ctrl+P"), is_quiet)
    os._exit(0)


def main(names):
    for name in names:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            pack = []
            if PACKS[name]:
                parts, files = PACKS[name]()
                manifest = {"pack.toml": (HEAD + parts).encode()} if parts else {}
                pack = [write_folder(Path(scratch, "heavy"), manifest | files)]
            environment = {**os.environ, "THIRTEEN_HOME": str(Path(scratch, "home"))}
            subprocess.run([sys.executable, "-m", __spec__.name, "--tour", *pack], env=environment, check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--tour"]:
        tour(Path(sys.argv[2]) if sys.argv[2:] else None)
    main(sys.argv[1:] or PACKS)
