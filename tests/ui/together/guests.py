"""A guest on a real socket, and a window that hosts."""

import time
from types import SimpleNamespace

from PySide6.QtTest import QTest

from tests.tables import PATIENCE, GuestOnSocket


def until(holds):
    deadline = time.monotonic() + PATIENCE
    while not (found := holds()):
        assert time.monotonic() < deadline, "it never happened"
        QTest.qWait(1)
        # qWait keeps the interpreter's lock, which the sockets' threads need.
        time.sleep(0.002)
    return found


class Phone(GuestOnSocket):
    def __init__(self, link, name, token=None, avatar="builtin/fox", **keys):
        super().__init__(SimpleNamespace(until=until), link)
        self.join(name, avatar=avatar, **keys, **{"token": token} if token else {})

    def sees(self, **keys):
        self.until(lambda: keys.items() <= self.state.items())
        return self.state

    def hears(self, kind, **keys):
        self.until(lambda: any({"type": kind, **keys}.items() <= message.items() for message in self.heard))

    def play(self, number=1):
        self.reach("setting", number)
        super().play()

    def go_on(self, number=1):
        self.reach("result", number)
        super().go_on()


def together(driver):
    return driver.game.navigator.together


def link_of(driver):
    return together(driver).hosting.link


def front(driver):
    driver.window.activateWindow()
    assert QTest.qWaitForWindowActive(driver.window)
    return driver


def on_stage(driver, name):
    until(lambda: name in (kind.__name__ for kind in type(driver.stage).__mro__))
    driver.settle()
    return driver.stage


def text_of(driver, name):
    widget = driver.panel.named(name) if driver.window.panels else None
    return widget and widget.text()
