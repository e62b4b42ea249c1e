"""Run by the built app: opens a family's save from an earlier release, and starts the tour from it."""

import runpy
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QPushButton

from thirteen_qt.career.tour import stop_of, stops
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui import app
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.shell.shell import Shell

_DUMP = Path(__file__).resolve().parents[2] / "tests" / "store" / "format-2-family.sql"
# The app cannot import from this folder.
_INSIDE = runpy.run_path(str(Path(__file__).with_name("inside.py")))


def main() -> None:
    errors: list[BaseException] = []
    app.start_qt()
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    save_file().parent.mkdir(parents=True)
    with closing(sqlite3.connect(save_file())) as db:
        db.executescript(_DUMP.read_text(encoding="utf-8"))
    game = Game(Shell(save_file(), Plugins(), language="zh_TW"))
    game.shell.open(game.start)
    store = game.saving.store
    assert game.matches.current, "the open match was not taken up"
    assert (store.players()[5].name, len(list(store.rounds()))) == ("阿嬤", 3), "the save lost something"

    game.window.close_panels()
    game.navigator.perform(Action.TOUR)
    game.window.grab()
    play = game.window.panels[-1].named("primary")
    assert isinstance(play, QPushButton), "the map offers no stop"
    play.click()
    _INSIDE["wait_until"](lambda: game.matches.current and stop_of(game.matches.current.record) == stops()[0])
    _INSIDE["play_a_round"](game)
    assert len(list(store.rounds())) == 4, "the tour's round was not saved"
    game.window.close()
    if errors:
        raise errors[0]


if __name__ == "__main__":
    try:
        main()
    finally:
        # The hook that collects the window's errors would hide why the script failed.
        sys.excepthook = sys.__excepthook__
