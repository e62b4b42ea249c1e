"""Logs what went wrong, in a file that cannot grow without end."""

import faulthandler
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from thirteen_qt import __version__
from thirteen_qt.system.paths import logs_folder

if TYPE_CHECKING:
    from logging import Logger

_MOST_BYTES = 1 << 19
# On Windows, Python also notes the errors that COM raises and handles, such as 0x8001010d.
_CRASH = r"Fatal Python error|Windows fatal exception: (?!code 0x8(?!0000))"


def log_file() -> Path:
    return logs_folder() / "errors.log"


@cache
def logger() -> "Logger":
    """Returns the game's logger. It is set up when first wanted, since a launch that goes well logs nothing."""
    import logging

    from thirteen_qt.system.log_handler import LogFile

    game = logging.getLogger("thirteen_qt")
    game.addHandler(LogFile(log_file, _MOST_BYTES))
    game.propagate = False
    return game


def describe(error: BaseException) -> str:
    import traceback

    return "".join(traceback.format_exception(error))


def record(description: str) -> tuple[str, Path | None]:
    """Logs an error that nobody expected. Returns the report, and the file that holds it if that could be written."""
    import platform

    qt = sys.modules.get("PySide6")
    versions = f"Poker Thirteen {__version__}, Python {platform.python_version()}, Qt {qt.__version__ if qt else '-'}"
    report = f"{versions}, {platform.platform()}\n{description}"
    failures: list[object] = []
    logger().error("%s", report, extra={"failures": failures})
    return report, None if failures else log_file()


class CrashWatch:
    """Records the trace of a crash, to be shown at the next launch. A crash inside Qt leaves no time for a dialog."""

    def __init__(self, *, is_first_copy: bool = True) -> None:
        """A second copy of the game adds its crash to the file, but leaves what is there to the first."""
        self.last_crash = ""
        self._is_first_copy = is_first_copy
        self._file: BinaryIO | None = None

    def start(self) -> None:
        path = logs_folder() / "crash.log"
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("a+b", buffering=0)
            if self._is_first_copy:
                self._file.seek(0)
                noted = self._file.read(_MOST_BYTES).decode(errors="replace")
                self.last_crash = noted if noted and re.search(_CRASH, noted) else ""
                self._file.truncate(0)
            faulthandler.enable(self._file)

    def stop(self) -> None:
        if self._file:
            faulthandler.disable()
            with suppress(OSError), self._file:
                if self._is_first_copy:
                    self._file.truncate(0)
            self._file = None
