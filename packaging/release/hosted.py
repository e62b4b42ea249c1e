"""Opens a table on loopback, fetches what a phone would, and plays a round with a guest. The built app runs this."""

import http.client
import json
import re
import sys
import time
from collections.abc import Callable
from contextlib import closing, suppress
from functools import partial
from typing import Any

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QAbstractButton
from websockets.sync.client import ClientConnection, connect

from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.system.paths import save_file
from thirteen_qt.ui import app
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.game import Game
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.table.showdown import ShowdownStage
from thirteen_qt.ui.together import hosting

_HERE = "127.0.0.1"


def wait_until(holds: Callable[[], object]) -> None:
    deadline, loop = time.monotonic() + 120, QEventLoop()
    while not holds():
        assert time.monotonic() < deadline, "the table did not get that far in two minutes"
        QTimer.singleShot(50, loop.quit)
        loop.exec()


def press_the_main_button(game: Game) -> None:
    button = game.window.panels[-1].named("primary")
    assert isinstance(button, QAbstractButton)
    game.window.grab()
    button.click()


def fetch(port: int, path: str, secret: str = "") -> tuple[int, bytes]:
    with closing(http.client.HTTPConnection(_HERE, port, timeout=60)) as connection:
        connection.request("GET", f"/{path}", headers={"X-Table": secret})
        response = connection.getresponse()
        return response.status, response.read()


def check_page(port: int, secret: str) -> None:
    status, page = fetch(port, "")
    parts = re.findall(r'(?:src|href)="([\w./-]+)"', page.decode())
    assert status == 200 and any(part.endswith(".js") for part in parts), "the phone's page is missing"
    assert all(fetch(port, part)[0] == 200 for part in parts), "the phone's page lacks a file"
    wait_until(lambda: fetch(port, "art.json", secret)[0] != 202)
    sheets = re.findall(r'"([\w./-]+\.webp)"', fetch(port, "art.json", secret)[1].decode())
    assert sheets, "the cards were not drawn for the phones"
    assert not any(QImage.fromData(fetch(port, sheet)[1]).isNull() for sheet in sheets), "a sheet of cards is no image"


def ask(guest: ClientConnection, message: dict[str, Any] | None, wanted: str, phase: str | None = None) -> Any:
    heard: list[Any] = []

    def has_come() -> bool:
        with suppress(TimeoutError):
            heard.append(json.loads(guest.recv(timeout=0)))
        return bool(heard) and (heard[-1]["type"], heard[-1].get("phase")) == (wanted, phase)

    if message:
        guest.send(json.dumps(message))
    wait_until(has_come)
    return heard[-1]


def main() -> None:
    errors: list[BaseException] = []
    app.start_qt()
    sys.excepthook = lambda _kind, error, _trace: errors.append(error)
    hosting.LISTEN_ON = _HERE
    game = Game(Shell(save_file(), Plugins(), language="zh_TW"))
    game.shell.open(partial(game.start, deal=7))
    game.navigator.perform(Action.TOGETHER)
    press_the_main_button(game)
    hosted = game.navigator.together.hosting
    assert hosted, "no table was opened"
    port, secret = hosted.server.port, hosted.table.saved.secret
    check_page(port, secret)
    with connect(f"ws://{_HERE}:{port}/ws", proxy=None) as guest:
        ask(guest, {"type": "join", "protocol": 1, "table": secret, "name": "阿嬤"}, "state", "lobby")
        press_the_main_button(game)
        play = ask(guest, {"type": "hint", "round": 1}, "hints")["suggestions"][0]["play"]
        totals = ask(guest, {"type": "play", "round": 1, "play": play}, "state", "result")["totals"]
    stage = game.table.stage
    assert isinstance(stage, ShowdownStage) and list(stage.result.totals) == totals, "the guest saw another result"
    game.window.close()
    if errors:
        raise errors[0]
    print("played")


if __name__ == "__main__":
    try:
        main()
    finally:
        # The hook that collects the window's errors would hide why the script failed.
        sys.excepthook = sys.__excepthook__
