"""Makes a deck of 53 twelve-megapixel photos in the real window, and drags layers over one of them. Linux only.

    python -m tests.benchmarks.editor [WIDTH HEIGHT]

A frame is one move of the mouse and all the painting that follows. A stall is the gap between ticks of a 2 ms timer.
In brackets is the window's own CPU time, which other programs do not add to. Memory is the peak of the game, and
then, sampled, that of the game with what its child processes do not share with it.
"""

import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QEvent, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from tests.benchmarks.inside import wait
from tests.photos import encoded, noise
from tests.ui.driver import LEFT, NO_KEYS, Driver, drop
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.canvas import SMOOTH, painting
from thirteen_qt.studio.photos import MOST_PHOTOS
from thirteen_qt.ui import app
from thirteen_qt.ui.widgets.progress import ProgressPanel

MOVES = 120


def write_photos(folder):
    """Each differs, and has grain, so that it weighs what a phone's photo does."""
    photo = noise().scaled(3000, 4000, mode=SMOOTH)
    with painting(photo) as painter:
        painter.setOpacity(0.06)
        painter.fillRect(photo.rect(), noise())
    for number in range(MOST_PHOTOS):
        with painting(photo) as painter:
            painter.fillRect(50 * number, 1000, 50, 900, Qt.GlobalColor.darkRed)
        (folder / f"IMG_{number:04}.jpg").write_bytes(encoded(photo))


def megabytes(field, process="self"):
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


def with_children():
    total = megabytes("VmRSS")
    with suppress(OSError):
        for listed in Path("/proc/self/task").glob("*/children"):
            total += sum(megabytes("RssAnon", child) for child in listed.read_text().split())
    return total


def clocks():
    return time.perf_counter(), time.thread_time()


def since(start):
    return [1000 * (now - then) for now, then in zip(clocks(), start, strict=True)]


@contextmanager
def stage(name):
    gaps, weights, began = [], [with_children()], clocks()
    last = began

    def tick():
        nonlocal last
        gaps.append(since(last))
        if len(gaps) % 20 == 0:
            weights.append(with_children())
        last = clocks()

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    yield
    tick()
    timer.stop()
    wall, own = map(max, zip(*gaps, strict=True))
    memory = f"{megabytes('VmHWM'):.0f} MB, {max(weights):.0f} MB"
    print(f"{name:22} {since(began)[0] / 1000:5.1f} s, longest stall {wall:4.0f} ms ({own:.0f}), {memory}")


def settle(table):
    wait(50)
    while isinstance(table.panel, ProgressPanel) or (
        hasattr(table.panel, "renderer") and table.panel.renderer._waiting
    ):
        wait(20)


def drag(table, name, start):
    canvas, frames = table.panel.named("canvas"), []

    def send(kind, point, button, held):
        point = canvas.placing.map(point)
        QApplication.sendEvent(canvas, QMouseEvent(kind, point, canvas.mapToGlobal(point), button, held, NO_KEYS))
        QApplication.processEvents()

    wait(50)
    send(QEvent.Type.MouseButtonPress, start, LEFT, LEFT)
    before = table.panel.state.design
    for step in range(1, MOVES + 1):
        point, began = start + QPointF(math.sin(step / 9), math.sin(step / 14)) * 40, clocks()
        send(QEvent.Type.MouseMove, point, Qt.MouseButton.NoButton, LEFT)
        frames.append(since(began))
        wait(8)
    send(QEvent.Type.MouseButtonRelease, point, LEFT, Qt.MouseButton.NoButton)
    assert table.panel.state.design != before
    wall, own = (sorted(column) for column in zip(*frames, strict=True))
    median, high = (
        f"{of(wall):4.1f} ms ({of(own):.1f})" for of in (statistics.median, lambda all: all[int(0.95 * MOVES)])
    )
    print(f"{name:22} frames: median {median}, 95th percentile {high}")


def drags(table):
    state, middle = table.panel.state, QPointF(125, 175)
    state.select(0)
    drag(table, "photo in its template", state.pivot)
    table.keys("Esc")
    table.choose("template", "Full card")
    drag(table, "photo, full card", middle)
    for kind in ("text", "stamp", "brush"):
        table.press(f"add:{kind}")
        drag(table, f"{kind} over the photo", middle)
    table.keys("Esc")
    table.press("add:stamp")
    table.keys(*["Ctrl++"] * 5)
    drag(table, "stamp, zoomed in", QPointF(state.layer.x, state.layer.y))


def main(folder):
    app.start_qt()
    table = Driver(Plugins(), 7, size=tuple(map(int, sys.argv[1:])) or (1920, 1080))
    table.game.shell.sounds.muted = True
    wait(2000)
    table.keys("Ctrl+D")
    wait(500)
    with stage("opening the editor"):
        table.press("make")
        settle(table)
    with stage("reading 53 photos"):
        drop(table, folder)
        settle(table)
    assert sum(bool(face.photo) for face in table.panel.state.design.faces.values()) == MOST_PHOTOS
    with stage("the style page"):
        table.press("tab:style")
        settle(table)
    with stage("naming"):
        table.press("tab:names")
        for number in range(MOST_PHOTOS):
            QApplication.focusWidget().insert(f"Cousin {number}")
            table.keys("Return")
            settle(table)
    with stage("opening a card"):
        table.press("tab:card")
        settle(table)
    drags(table)
    with stage("saving"):
        table.press("primary")
        settle(table)
        wait(3000)
    with stage("reopening"):
        table.press("edit")
        settle(table)
    table.window.close()


if __name__ == "__main__":
    if sys.argv[1:2] == ["--photos"]:
        write_photos(Path(sys.argv[2]))
    else:
        with tempfile.TemporaryDirectory() as home, tempfile.TemporaryDirectory() as photos:
            os.environ["THIRTEEN_HOME"] = home
            # In another process, so that the peak is the game's.
            subprocess.run([sys.executable, "-m", __spec__.name, "--photos", photos], check=True)
            main(Path(photos))
