"""Plays short sounds through the system's own player.

Qt's audio module would triple the download, and an open audio stream would keep the processor awake.
"""

import shutil
import sys
from array import array
from functools import cache
from pathlib import Path

from PySide6 import QtCore
from PySide6.QtCore import QObject

from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.ui.shell.window import Window

_PLAYERS = ("afplay", "paplay", "pw-play", "aplay")
_MOST_AT_ONCE = 5
QUIETEST, LOUDEST = 10, 100


class Sounds(QObject):
    """Plays the game's sounds by name. It is silent where there is no audio player or no device."""

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._table = window.table
        self.muted, self.volume = False, LOUDEST
        self._folder: QtCore.QTemporaryDir | None = None
        self._copies: dict[tuple[Path, int, int], Path] = {}
        self._voices: list[QtCore.QProcess] = []

    def play(self, name: str) -> None:
        if self.muted:
            return
        if sys.platform == "win32":
            _play_on_windows(str(self.as_heard(name)))
        elif (player := find_player()) and (voice := self._free_voice()):
            voice.start(player, [str(self.as_heard(name))])

    def as_heard(self, name: str) -> Path:
        """Returns the file to play: a quieter copy if needed and possible, as not every audio player has a volume."""
        file = self.file_of(name).absolute()
        if self.volume == LOUDEST:
            return file
        import wave

        try:
            key = (file, file.stat().st_mtime_ns, self.volume)
            self._folder = self._folder or QtCore.QTemporaryDir()
            if key not in self._copies and self._folder.isValid():
                copy = Path(self._folder.filePath(f"{len(self._copies)}.wav"))
                # Squaring makes the steps of the volume sound even.
                write_quieter(file, copy, (self.volume / LOUDEST) ** 2)
                self._copies[key] = copy
        except (OSError, EOFError, ValueError, wave.Error):
            return file
        return self._copies.get(key, file)

    def file_of(self, name: str) -> Path:
        """Returns the sound's file from a pack in use, or else the game's own."""
        table, mix = self._table, self._table.art.mix
        in_use = (table.animation, table.background, mix.picture, mix.suits, mix.numerals)
        return table.catalogue.sound(name, in_use) or RESOURCES / "sounds" / f"{name}.wav"

    def stop(self) -> None:
        for voice in self._voices:
            voice.kill()
            voice.waitForFinished(200)
        self._folder, self._copies = None, {}

    def _free_voice(self) -> "QtCore.QProcess | None":
        idle = next((voice for voice in self._voices if voice.state() is QtCore.QProcess.ProcessState.NotRunning), None)
        if idle is None and len(self._voices) < _MOST_AT_ONCE:
            idle = QtCore.QProcess(self)
            idle.setStandardErrorFile(QtCore.QProcess.nullDevice())
            self._voices.append(idle)
        return idle


def write_quieter(source: Path, copy: Path, gain: float) -> None:
    import wave

    with wave.open(str(source)) as sound:
        form, frames = sound.getparams(), sound.readframes(sound.getnframes())
    # Samples of one byte have no sign, and rest at 128.
    kind, rest = ("B", 128) if form.sampwidth == 1 else ("h", 0)
    samples = array(kind, [rest + int((sample - rest) * gain) for sample in array(kind, frames)])
    with copy.open("wb") as stream, wave.open(stream, "wb") as quieter:
        quieter.setparams(form)
        quieter.writeframes(samples.tobytes())


@cache
def find_player() -> str | None:
    return next(filter(None, map(shutil.which, _PLAYERS)), None)


if sys.platform == "win32":
    import winsound
    from contextlib import suppress

    def _play_on_windows(file: str) -> None:
        with suppress(RuntimeError):
            winsound.PlaySound(file, winsound.SND_FILENAME | winsound.SND_ASYNC | winsound.SND_NODEFAULT)
