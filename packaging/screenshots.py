"""Renews the screenshots of the docs, or those named, from the real window: python packaging/screenshots.py [NAME…]"""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.art import rasterise
from thirteen_qt.studio import dealing
from thirteen_qt.studio.photos import Photo
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.editor.panel import EditorPanel
from thirteen_qt.ui.editor.state import Tab
from thirteen_qt.ui.editor.template_style import Style, styled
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
    "editor": ("designer", "make_a_deck"),
}


def make_a_deck(game: Game, language: str) -> None:
    """Makes a deck in the editor, with the avatars standing in for a family's photos."""
    (make,) = game.window.findChildren(QPushButton, "make")
    make.click()
    (editor,) = game.window.findChildren(EditorPanel)
    state, style = editor.state, Style("new-year", is_matched=True)
    avatars = state.catalogue.all(Avatar)[:12]
    photos = [Photo.of(rasterise(avatar.image, 800, 800), avatar.name[language]) for avatar in avatars]
    state.restyle(styled(dealing.deal(state.design, photos), style), style)
    state.open_tab(Tab.NAMES)


def perform(game: Game, action: str, language: str) -> None:
    stage = game.table.stage
    if action == "back_first" and isinstance(stage, ArrangingStage):
        setting = undominated_settings(stage.view.hand, stage.rules.ranking)[0].setting
        stage.editor.apply(stage.editor.draft.set_as(setting))
    elif action == "make_a_deck":
        make_a_deck(game, language)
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
            # The deal is numbered only so that the picture is always the same, so the note that it earns no coins is
            # hidden.
            game.table.purse.change(why_no_coins="")
            for name, actions in SHOTS.items():
                game.window.close_panels()
                for action in actions:
                    QTest.qWait(300)
                    perform(game, action, language)
                game.table.settle()
                QTest.qWait(2000)
                if name in (sys.argv[1:] or SHOTS):
                    game.window.grab().save(str(IMAGES / f"{name}-{language}.jpg"), quality=90)
            game.window.close_panels()
            game.window.close()


if __name__ == "__main__":
    main()
