"""Plays, buys, backs up and restores until it is killed, and prints each round as it is shown."""

import sys
from random import Random

from PySide6.QtWidgets import QApplication

from tests.matches import plan
from tests.ui.driver import Driver
from thirteen_qt.career.purse import Ware
from thirteen_qt.match.players import Player
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.store import backup
from thirteen_qt.system.paths import data_folder
from thirteen_qt.system.steps import run_through
from thirteen_qt.ui.table import waiting
from thirteen_qt.ui.table.showdown import ShowdownStage


def buy(store, rng):
    if store.purse(1).balance:
        ware = Ware("pictures", f"test/{rng.random()}")
        store.buy(1, ware, 1)
        print("bought", ware.part, flush=True)


def back_up_and_restore(table, store):
    """Nothing is played between the two, so no round may go."""
    run_through(backup.back_up(store, data_folder() / "latest.zip"))
    checked = run_through(backup.check(data_folder() / "latest.zip"))
    print("restoring", flush=True)
    run_through(backup.restore(store, checked))
    print("restored", flush=True)
    table.game.begin()


if __name__ == "__main__":
    application, rng = QApplication([]), Random(sys.argv[1])
    waiting.SECOND_PRESS = 0
    table = Driver(Plugins())
    store = table.game.saving.store
    if not store.open_matches():
        table.window.close_panels()
        store.save_players(Player(5, "Two", "builtin/frog"))
        table.game.matches.start(plan("taiwan", 4, None, (1, 5)))
    for _ in range(500):
        table.keys("A", "Return")
        if isinstance(table.stage, ShowdownStage):
            print("shown", table.stage.result.plays[0], flush=True)
            buy(store, rng)
            if rng.random() < 0.6:
                back_up_and_restore(table, store)
            table.table.settle()
            table.keys("Return")
