"""Measures how long a big table's showdown lasts, and the CPU time of its frames at 1920×1080.

python -m tests.benchmarks.big_showdown [ROUNDS]

It plays numbered deals against seven computer players, in a save of its own.
"""

import os
import statistics
import sys
import tempfile
import time

from PySide6.QtWidgets import QApplication

from tests.ui.driver import Driver
from thirteen_qt.packs.parts import Animation
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset

FRAME = 15
TABLES = (("fujian-jokers", 8), ("fujian", 8), ("fujian-jokers", 6), ("fujian", 5))


def confirm_a_hand(driver, rules, players, deal):
    matches = driver.game.matches
    matches.start(matches.setup.plan_for(preset(rules), [1], matches.setup.last_bots[: players - 1], 2), deal)
    driver.settle()
    driver.keys("A")
    driver.settle()
    # A player takes long enough over a hand for the showdown's cards to be drawn ahead.
    while driver.table._chores:
        driver.table._chores.pop()()
    driver.keys("Return")


def run_showdown(driver, *, paints):
    """Returns the milliseconds until the verdict by the animator's clock, and the CPU milliseconds of each frame."""
    animator, lasted, frames = driver.table.animator, 0, []
    while animator._tracks:
        # The frames are stepped here, and not by the animator's timer.
        animator._timer.stop()
        lasted += 0 if driver.stage.is_over else FRAME
        start = time.thread_time()
        animator.advance(FRAME)
        for _ in range(3 if paints else 0):
            QApplication.sendPostedEvents()
        frames.append(1000 * (time.thread_time() - start))
    return lasted, frames


def measure_lengths(driver, rounds):
    for rules, players in TABLES:
        seconds = []
        for deal in range(rounds):
            confirm_a_hand(driver, rules, players, deal)
            seconds.append(run_showdown(driver, paints=False)[0] / 1000)
        ninetieth = statistics.quantiles(seconds, n=10)[-1]
        print(f"{rules}, {players}: median {statistics.median(seconds):.1f} s,", end=" ")
        print(f"nine in ten within {ninetieth:.1f} s, longest {max(seconds):.1f} s", flush=True)


def measure_frames(driver):
    for deal, animation in enumerate(driver.table.catalogue.all(Animation)):
        confirm_a_hand(driver, "fujian-jokers", 8, deal)
        driver.table.animation = animation
        # A step in which nothing moves paints nothing, and is no frame.
        frames = sorted(ms for ms in run_showdown(driver, paints=True)[1] if ms > 0.3)
        print(
            f"{animation.id:18} 95th percentile {frames[len(frames) * 95 // 100]:.1f} ms, longest {frames[-1]:.0f} ms"
        )


if __name__ == "__main__":
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"
    with tempfile.TemporaryDirectory() as home:
        os.environ["THIRTEEN_HOME"] = home
        app = QApplication([])
        window = Driver(Plugins(), 7, size=(1920, 1080))
        window.game.settings.prefer(muted=True)
        measure_frames(window)
        if rounds := int(sys.argv[1]) if len(sys.argv) > 1 else 100:
            measure_lengths(window, rounds)
