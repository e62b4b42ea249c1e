"""Times the designer from a click to the painted window, and weighs it after browsing everything. Linux only.

python -m tests.benchmarks.designer [WIDTH HEIGHT]
"""

import os
import statistics
import sys
import tempfile
import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.benchmarks.memory import megabytes
from tests.ui.driver import Driver
from thirteen_qt.packs.outfit import WORN_KINDS
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.ui.actions import Action

TOURS = 6


def timed(step):
    start = time.perf_counter()
    step()
    QApplication.sendPostedEvents()
    QApplication.sendPostedEvents()
    return 1000 * (time.perf_counter() - start)


def main():
    QApplication([]).setStyle("Fusion")
    table = Driver(Plugins(), 7, size=tuple(map(int, sys.argv[1:])) or (1920, 1080))
    table.game.shell.sounds.muted = True
    QTest.qWait(2000)
    print(f"at the table: {megabytes():.0f} MB")
    print(f"first opening: {timed(lambda: table.game.navigator.perform(Action.DESIGNER)):.0f} ms")
    gallery = table.panel.gallery

    def click(place):
        """As a player does: once the thumbnail is there to be clicked."""
        gallery.scrollToItem(gallery.item(place))
        QTest.qWait(30)
        while gallery._fill.isActive():
            QTest.qWait(10)
        return timed(lambda: (gallery.setCurrentRow(place), table.panel.preview.viewport().repaint()))

    for tour in range(TOURS):
        for kind in WORN_KINDS:
            table.press(f"tab:{kind}")
            clicks = [click(place) for place in (*range(1, gallery.count()), tour + 2)]
            if not tour:
                print(f"{kind:12} first click: median {statistics.median(clicks):.0f} ms, worst {max(clicks):.0f} ms")
        table.press("tab:pictures")
        for place in range(gallery.count()):
            click(place)
            table.press("all_cards")
            QTest.qWait(20)
            table.keys("Esc")
        print(f"after tour {tour + 1}: {megabytes():.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["THIRTEEN_HOME"] = home
        main()
