"""Plays short sounds through the system's own player.

Qt's audio module would triple the download, and an open audio stream would keep the processor awake.
"""

import shutil
import sys
from functools import cache
from pathlib import Path

from PySide6 import QtCore
from PySide6.QtCore import QObject

from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.ui.shell.window import Window

_PLAYERS = ("afplay", "paplay", "pw-play", "aplay")
_MOST_AT_ONCE = 3


class Sounds(QObject):
    """Silent where there is no player or no device."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._table = window.table
        self.muted = False
        self._voices: list[QtCore.QProcess] = []

    def play(self, name: str) -> None:
        if self.muted:
            return
        file = str(self.file_of(name).absolute())
        if sys.platform == "win32":
            _play_on_windows(file)
        elif (player := find_player()) and (voice := self._free_voice()):
            voice.start(player, [file])

    def file_of(self, name: str) -> Path:
        """That of a pack in use, or else the game's own."""
        table, mix = self._table, self._table.art.mix
        in_use = (table.animation, table.background, mix.picture, mix.suits, mix.numerals)
        return table.catalogue.sound(name, in_use) or RESOURCES / "sounds" / f"{name}.wav"

    def stop(self) -> None:
        for voice in self._voices:
            voice.kill()
            voice.waitForFinished(200)

    def _free_voice(self) -> "QtCore.QProcess | None":
        idle = next((voice for voice in self._voices if voice.state() is QtCore.QProcess.ProcessState.NotRunning), None)
        if idle is None and len(self._voices) < _MOST_AT_ONCE:
            idle = QtCore.QProcess(self)
            idle.setStandardErrorFile(QtCore.QProcess.nullDevice())
            self._voices.append(idle)
        return idle


@cache
def find_player() -> str | None:
    return next(filter(None, map(shutil.which, _PLAYERS)), None)


if sys.platform == "win32":
    import winsound
    from contextlib import suppress

    def _play_on_windows(file: str) -> None:
        with suppress(RuntimeError):
            winsound.PlaySound(file, winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT)
