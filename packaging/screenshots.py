"""Renews the README's screenshots from the real window: python packaging/screenshots.py"""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from thirteen_qt.host.plugins import Plugins
from thirteen_qt.paths import save_file
from thirteen_qt.ui.game import Game

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
DEAL = 31
SHOTS = {
    "table": ("two_pair", "to_back", "pair"),
    "showdown": ("arrange", "advance", "advance"),
    "designer": ("designer",),
}


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([]).setStyle("Fusion")
    IMAGES.mkdir(exist_ok=True)
    for language in ("en", "zh_TW"):
        with tempfile.TemporaryDirectory() as home:
            os.environ["THIRTEEN_HOME"] = home
            game = Game(save_file(), Plugins(), language=language)
            game.window.resize(1280, 750)
            game.launch(DEAL)
            # As in any other round: the deal is only numbered so that the picture is always the same.
            game.table.purse.change(earns=True)
            for name, actions in SHOTS.items():
                for action in actions:
                    QTest.qWait(300)
                    game.perform(action)
                game.table.settle()
                QTest.qWait(2000)
                game.window.grab().save(str(IMAGES / f"{name}-{language}.jpg"), quality=90)
            game.window.close()


if __name__ == "__main__":
    main()
