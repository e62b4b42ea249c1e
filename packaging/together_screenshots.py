"""Renews the pictures of the lobby and the shared table: python packaging/together_screenshots.py"""

import json
import os
import tempfile
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from screenshots import IMAGES
from websockets.sync.client import connect

from release.hosted import ask, press_the_main_button, wait_until
from thirteen_qt.net.host.addresses import Address
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.together import hosting

FAMILIES = {"en": ("Mei", "Bo", "Lan"), "zh_TW": ("小美", "阿公", "阿蘭")}
AVATARS = ("cat", "buffalo", "tiger")
# The pictures show a made-up link, and nothing listens beyond this computer.
HERE, SHOWN, SECRET = "127.0.0.1", "192.168.1.20", "AnExampleThatLeadsNowhere"


def shoot(game: Game, name: str) -> None:
    game.table.settle()
    QTest.qWait(2000)
    game.window.grab().save(str(IMAGES / f"{name}.jpg"), quality=90)


def host_a_family(language: str) -> None:
    game = Game(Shell(save_file(), Plugins(), language=language))
    game.window.resize(1280, 750)
    game.saving.store.set_preferences(rules="taiwan")
    game.shell.open(partial(game.start, 15))
    game.window.close_panels()
    game.navigator.perform(Action.HOME)
    game.navigator.perform(Action.TOGETHER)
    press_the_main_button(game)
    hosted = game.navigator.together.hosting
    assert hosted, "no table was opened"
    table, url = hosted.table, f"ws://{HERE}:{hosted.server.port}/ws"
    table.change(table.plan, replace(table.saved, secret=SECRET))
    with ExitStack() as sockets:
        guests = [sockets.enter_context(connect(url, proxy=None, max_queue=None)) for _ in AVATARS]
        for guest, name, avatar in zip(guests, FAMILIES[language], AVATARS, strict=True):
            join = {"type": "join", "protocol": 1, "table": SECRET, "name": name, "avatar": f"builtin/{avatar}"}
            ask(guest, join, "state", "lobby")
        shoot(game, f"lobby-{language}")
        press_the_main_button(game)
        play = ask(guests[0], {"type": "hint", "round": 1}, "hints")["suggestions"][0]["play"]
        guests[0].send(json.dumps({"type": "play", "round": 1, "play": play}))
        wait_until(lambda: sum(seat.ready for seat in table.seats) == 2)
        shoot(game, f"shared-table-{language}")
    game.window.close()


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    QApplication([]).setStyle("Fusion")
    vars(hosting).update(LISTEN_ON=HERE, own_addresses=partial(list, [Address(SHOWN, "Wi-Fi")]))
    for language in FAMILIES:
        with tempfile.TemporaryDirectory() as home:
            os.environ["THIRTEEN_HOME"] = home
            host_a_family(language)


if __name__ == "__main__":
    main()
