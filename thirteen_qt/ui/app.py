"""Starts Qt, opens the window, and starts the game after the first frame."""

import gc
import os
import signal
import sys
import threading
from functools import partial

from PySide6.QtCore import QLoggingCategory, QMessageLogContext, Qt, QTimer, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from thirteen_qt import APP_ID, __version__
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.render import first_frame
from thirteen_qt.store import database
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.system import launch_mark, linux_needs, processes
from thirteen_qt.system.log import CrashWatch
from thirteen_qt.system.paths import RESOURCES, logs_folder, save_file
from thirteen_qt.ui.shell.errors import ErrorReporter
from thirteen_qt.ui.shell.first_paint import AfterFirstPaint
from thirteen_qt.ui.shell.shell import Shell
from thirteen_qt.ui.style.fonts import add_shipped_fonts

_FIRST_FRAME = 180
"""The milliseconds after which the first cards are drawn, and none has turned yet."""
_locks: list[object] = []
"""These locks are held for as long as the game runs."""


def run(*, deal: int | None = None, language: str | None = None, no_plugins: bool = False) -> int:
    """Runs the game until its window is closed, and returns the exit status."""
    # The event loop would swallow Ctrl+C, and the save is safe at any moment. `NotSaving` steps in when it is not.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    is_first_copy = _is_first_copy()
    crashes = CrashWatch(is_first_copy=is_first_copy)
    crashes.start()
    application = start_qt()
    # When Windows shuts down, it ends the game after this signal, and `exec` never returns.
    application.aboutToQuit.connect(crashes.stop)
    last_failed = is_first_copy and launch_mark.set_mark()
    no_plugins |= bool(application.queryKeyboardModifiers() & Qt.KeyboardModifier.ShiftModifier)
    again = ["--lang", language] if language else []
    if no_plugins:
        again.append("--no-plugins")
    reporter = ErrorReporter(partial(_restart, again, crashes))
    reporter.install()
    first_frame.begin()

    def start_the_game() -> None:
        try:
            from thirteen_qt.ui.game import Game

            Game(shell).start(deal)
        except Exception as error:
            reporter.report(error, fatal=True)
        if crashes.last_crash:
            reporter.report_crash(crashes.last_crash)
        QTimer.singleShot(_FIRST_FRAME, lambda: threading.Thread(target=first_frame.end()).start())
        # What a launch made lives as long as the game, so no collection need look at it again.
        gc.freeze()
        gc.enable()

    try:
        shell = Shell(save_file(), Plugins(Switches(none=no_plugins)), language=language)
        reporter.follow(shell.window, shell.saving)
        if is_first_copy:
            shell.launched = launch_mark.clear_mark
        when_open = partial(AfterFirstPaint, shell.window.view.viewport(), start_the_game)
        shell.open(when_open, after_failure=last_failed and deal is None)
    except Exception as error:
        reporter.report(error, fatal=True)
    return application.exec()


def start_qt() -> QApplication:
    said: list[str] = []

    def explain_instead_of_aborting(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        said.append(message)
        if kind is QtMsgType.QtFatalMsg:
            print(f"{linux_needs.NO_DISPLAY}\n(Qt said: {said[0].strip()})", file=sys.stderr, flush=True)
            os._exit(1)

    # Qt 6.11 turns cards half as fast with its thread pool.
    processes.set_for_the_game("QT_NO_GUI_THREADPOOL", "1")
    if linux_needs.is_linux():
        for name, value in linux_needs.qt_settings(os.environ).items():
            processes.set_for_the_game(name, value)
    QApplication.setDesktopFileName(APP_ID)
    qInstallMessageHandler(explain_instead_of_aborting)
    application = QApplication(["thirteen", "-style", "Fusion"])
    qInstallMessageHandler(None)
    # What Qt dislikes in other people's images is of no use to a player.
    QLoggingCategory.setFilterRules("qt.svg*=false\nqt.gui.imageio*=false")
    application.setApplicationVersion(__version__)
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    add_shipped_fonts()
    return application


def _is_first_copy() -> bool:
    """Says whether no other window of the game is open. Only the first keeps the launch mark and the crash log."""
    try:
        _locks.append(database.claim(logs_folder() / "window", patience=0))
    except StoreError as error:
        return error.trouble is not Trouble.IN_USE
    return True


def _restart(arguments: list[str], crashes: CrashWatch) -> None:
    """Starts the game again and exits without tidying up, which may be what is broken. The system frees the save."""
    import subprocess

    crashes.stop()
    subprocess.Popen(processes.command_for("thirteen_qt", *arguments), env=processes.environment())
    os._exit(0)
