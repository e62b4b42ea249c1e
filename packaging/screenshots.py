"""Renews the screenshots of the README and the guide from the real window: python packaging/screenshots.py"""

import os
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.table.arranging import ArrangingStage

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
DEAL = 15
# The player makes the strongest back first, so that the coach has something to say.
SHOTS = {
    "table": ("flush", "to_back", "flush"),
    "showdown": ("back_first", "advance", "advance"),
    "review": ("review",),
    "designer": ("designer",),
    "home": ("home",),
    "tour": ("tour",),
}


def perform(game: Game, action: str) -> None:
    stage = game.table.stage
    if action == "back_first" and isinstance(stage, ArrangingStage):
        setting = undominated_settings(stage.view.hand, stage.rules.ranking)[0].setting
        stage.editor.apply(stage.editor.draft.set_as(setting))
    else:
        game.navigator.perform(Action(action))


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([]).setStyle("Fusion")
    IMAGES.mkdir(exist_ok=True)
    for language in ("en", "zh_TW"):
        with tempfile.TemporaryDirectory() as home:
            os.environ["THIRTEEN_HOME"] = home
            game = Game(Shell(save_file(), Plugins(), language=language))
            game.window.resize(1280, 750)
            game.saving.store.set_preferences(rules="taiwan")
            game.shell.open(partial(game.start, DEAL))
            # As in any other round: the deal is only numbered so that the picture is always the same.
            game.table.purse.change(why_no_coins="")
            for name, actions in SHOTS.items():
                game.window.close_panels()
                for action in actions:
                    QTest.qWait(300)
                    perform(game, action)
                game.table.settle()
                QTest.qWait(2000)
                game.window.grab().save(str(IMAGES / f"{name}-{language}.jpg"), quality=90)
            game.window.close()


if __name__ == "__main__":
    main()
