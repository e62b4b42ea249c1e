"""Wires the window to the save file and the plugins."""

import os
import signal
import sys

from PySide6.QtCore import QLoggingCategory, QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from thirteen_qt import __version__, system
from thirteen_qt.host.plugins import Plugins
from thirteen_qt.host.sources import Switches
from thirteen_qt.paths import RESOURCES, save_file
from thirteen_qt.ui.game import Game


def run(*, deal: int | None = None, language: str | None = None, no_plugins: bool = False) -> int:
    # Qt 6.11 turns cards half as fast with its thread pool.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
    # The event loop would swallow Ctrl+C, and the save is safe at any moment.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    application = _start_qt()
    no_plugins |= bool(application.queryKeyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
    game = Game(save_file(), Plugins(Switches(none=no_plugins)), language=language)
    game.launch(deal)
    return application.exec()


def _start_qt() -> QApplication:
    said: list[str] = []

    def explain_instead_of_aborting(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind is QtMsgType.QtFatalMsg:
            print(f"{system.NO_DISPLAY}\n(Qt said: {said[0].strip()})", file=sys.stderr, flush=True)
            os._exit(1)

    qInstallMessageHandler(explain_instead_of_aborting)
    application = QApplication(["thirteen"])
    qInstallMessageHandler(None)
    # What Qt dislikes in other people's images is of no use to a player.
    QLoggingCategory.setFilterRules("qt.svg*=false\nqt.gui.imageio*=false")
    application.setApplicationVersion(__version__)
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    return application
