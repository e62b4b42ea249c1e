"""The parts of desktop.py that run inside the app, through `thirteen script`."""

import gc
import math
import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

# The packaged app takes no PYTHONPATH.
sys.path.append(str(Path(__file__).parents[2]))

from tests.benchmarks.memory import megabytes
from tests.matches import plan, wait_for_bots
from tests.ui.story import show_instead
from thirteen_qt.packs.outfit import WORN_KINDS
from thirteen_qt.packs.parts import Animation
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.cache import ImageCache
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui import app
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.table.showdown import ShowdownStage

# The first has a bonus, and the player wins the second, so each celebration is drawn.
DEALS = (31, 1)
NATURAL_AND_SWEEP = 46
# Under taiwan: a foul, three bonus hands of which two are rare, three sweeps and a home run.
HOME_RUN = (
    "Qc Qd Qh | 9c 9d 9h 2s 2d | 3s 4s 5s 6s 7s",
    "Ac Kd 8c | Jc Jd 7c 7d 3c | Ts Js Qs Ks Ah",
    "Ad Kh 8d | 4c 4d 6c 6d 2c | 5c 5d 5h Tc Td",
    "As Kc 9s | 2h 3h 7h Th Jh | 8h 8s 3d 4h 6h",
)
LEFT, NO_BUTTON = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def paint_now():
    for _ in range(3):
        QApplication.sendPostedEvents()


class Frames(QObject):
    """A frame is one step of the motion or the pointer, the painting, and handing the pixels to the display."""

    def __init__(self, game):
        super().__init__()
        self.times, self.act, self._painted = defaultdict(list), None, False
        self._game, animator = game, game.table.animator
        advance = animator.advance
        animator.advance = lambda elapsed: advance(elapsed) if animator.is_skipping else self.time(advance, elapsed)
        game.window.view.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        self._painted |= event.type() is QEvent.Type.Paint
        return False

    def time(self, step, *arguments):
        self._painted, start = False, time.perf_counter()
        step(*arguments)
        paint_now()
        if self._painted:
            self.times[self.act].append(1000 * (time.perf_counter() - start))

    def watch(self, act, begin):
        self.act = act
        self.time(begin)
        while self._game.table.animator.is_running:
            loop = QEventLoop()
            self._game.table.animator.stopped.connect(loop.quit)
            QTimer.singleShot(100, loop, loop.quit)
            loop.exec()

    def drag(self):
        """It begins as the deal ends, which is when the bots start to think."""
        self.act, view, stage = "drag", self._game.window.view, self._game.table.stage

        def send(kind, point, button):
            point = QPointF(view.mapFromScene(point))
            held = NO_BUTTON if kind is QEvent.Type.MouseButtonRelease else LEFT
            event = QMouseEvent(kind, point, view.mapToGlobal(point), button, held, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(view.viewport(), event)

        start = stage.resting_pose(stage.editor.draft.loose[-1]).rect.center()
        send(QEvent.Type.MouseButtonPress, start, LEFT)
        for step in range(1, 61):
            point = start + QPointF(-8 * step, -380 * math.sin(step / 26))
            self.time(send, QEvent.Type.MouseMove, point, NO_BUTTON)
            wait(12)
        send(QEvent.Type.MouseButtonRelease, point, LEFT)


def frames(game, players, rules):
    clock, worst, setup = Frames(game), [], game.matches.setup
    table = setup.plan_for(preset(rules), [1], setup.last_bots[: int(players) - 1], rounds=1)
    longest_drag = 0
    for animation in game.table.catalogue.all(Animation):
        game.collection.wear({"animations": animation.id})
        clock.times.clear()
        for deal in DEALS:
            clock.watch("deal", lambda deal=deal: game.matches.start(table, deal))
            clock.drag()
            longest_drag = max(longest_drag, *clock.times["drag"][-60:])
            clock.watch("drag", lambda: game.navigator.perform(Action("arrange")))
            wait_for_bots(game.matches.current)
            clock.watch("showdown", lambda: game.navigator.perform(Action("advance")))
        clock.watch("winner", lambda: game.navigator.perform(Action("advance")))
        clock.watch("deal", lambda: game.matches.start(plan("taiwan", rounds=1), NATURAL_AND_SWEEP))
        clock.watch("drag", lambda: game.navigator.perform(Action("declare")))
        wait_for_bots(game.matches.current)
        clock.watch("natural", lambda: game.navigator.perform(Action("advance")))
        clock.watch("home run", lambda: show_instead(game.table, HOME_RUN, replace(preset("taiwan"), foul="rows")))
        high = {act: sorted(times)[len(times) * 95 // 100] for act, times in clock.times.items()}
        worst.append(high)
        print(f"{animation.id:18}", *(f"{act} {ms:4.1f}" for act, ms in high.items()), sep="  ", flush=True)
    print("95th-percentile frame in ms, at worst:", *(f"{act} {max(each[act] for each in worst):.1f}" for act in high))
    print(f"The longest frame of a drag while the bots think: {longest_drag:.1f} ms")


def play(game, rounds):
    """Each motion is skipped, and each stage painted."""
    for _ in range(rounds):
        for action in ("arrange", "advance", "advance", "advance"):
            wait_for_bots(game.matches.current)
            wait(0)
            game.navigator.perform(Action(action))
            paint_now()
        assert not isinstance(game.table.stage, ShowdownStage)


def tour(game):
    game.navigator.perform(Action("designer"))
    designer = game.window.panels[-1]
    for kind in WORN_KINDS:
        designer.named(f"tab:{kind}").click()
        for place in range(designer.gallery.count()):
            designer.gallery.setCurrentRow(place)
            wait(30)
            while designer.gallery._fill.isActive():
                wait(10)
            designer.named("all_cards").click()
            wait(30)
            game.window.panels[-1].dismiss()
    designer.dismiss()
    wait(500)


def growth(game):
    game.matches.start(plan("classic", rounds=None))
    play(game, 10)
    early = megabytes()
    play(game, 990)
    assert game.matches.current.record.played == 1000
    late = megabytes()
    tour(game)
    gc.unfreeze()
    cap = sum(cache.cap for cache in gc.get_objects() if isinstance(cache, ImageCache)) / 2**20
    print(
        f"after 10 rounds {early:.0f} MB, after 1,000 {late:.0f} MB, after all the art too {megabytes():.0f} MB:"
        f" {megabytes() - early:.0f} MB more, and the caches' cap is {cap:.0f} MB"
    )


def pages(game):
    """Each for the first time, from the key or click to the painted window."""

    def timed(name, step):
        start = time.perf_counter()
        step()
        paint_now()
        print(f"{name} {1000 * (time.perf_counter() - start):.0f} ms", end="; ", flush=True)
        wait(300)

    def click(name):
        return lambda: game.window.panels[-1].named(name).click()

    timed("history", lambda: game.navigator.perform(Action("record")))
    matches = game.window.panels[-1].named("listing")
    timed("its oldest match", lambda: matches.choose(matches.model().rowCount() - 1))
    timed("statistics", click("page:statistics"))
    for chart in ("skill", "rows", "opponents", "best"):
        timed(chart, click(f"chart:{chart}"))
    timed("leaderboard", click("page:leaderboard"))
    for action in ("people", "practice"):
        game.window.close_panels()
        timed(action, lambda action=action: game.navigator.perform(Action(action)))
    print()


def main(part, *options):
    app.start_qt()
    game = Game(Shell(save_file(), Plugins()))
    game.window.setGeometry(0, 0, 1920, 1080)
    game.shell.open(game.start)
    gc.freeze()
    wait(2500)
    {"frames": frames, "growth": growth, "pages": pages}[part](game, *options)
    game.window.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
