"""Plays until it is killed, and prints each round as it is shown."""

from PySide6.QtWidgets import QApplication

from tests.ui.driver import Driver
from thirteen_qt.host.plugins import Plugins
from thirteen_qt.ui.table.showdown import ShowdownStage

if __name__ == "__main__":
    application = QApplication([])
    table = Driver(Plugins())
    for _ in range(500):
        table.keys("A", "Return")
        if isinstance(table.stage, ShowdownStage):
            print(table.stage.result.plays[0], flush=True)
            table.keys("Return", "Return")
