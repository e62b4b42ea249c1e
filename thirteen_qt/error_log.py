"""Keeps a file of the errors that nobody expected."""

import faulthandler
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from thirteen_qt import __version__
from thirteen_qt.paths import logs_folder

_MOST_BYTES = 1 << 19


def log_file() -> Path:
    return logs_folder() / "errors.log"


def describe(error: BaseException) -> str:
    import traceback

    return "".join(traceback.format_exception(error))


def record(description: str) -> tuple[str, Path | None]:
    """The report, and the file that now holds it, unless that cannot be written."""
    import platform
    from datetime import datetime

    qt = sys.modules.get("PySide6")
    versions = f"Poker Thirteen {__version__}, Python {platform.python_version()}, Qt {qt.__version__ if qt else '-'}"
    report = f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}\n{versions}, {platform.platform()}\n{description}"
    file = log_file()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.exists() and file.stat().st_size > _MOST_BYTES:
            file.replace(file.with_name("older-errors.log"))
        with file.open("a", encoding="utf-8", errors="backslashreplace") as log:
            print(report, file=log)
    except OSError:
        return report, None
    return report, file


class CrashWatch:
    """A crash inside Qt leaves no time for a dialog, so its trace is shown at the next launch."""

    def __init__(self) -> None:
        self.last_crash = ""
        self._file: BinaryIO | None = None
        path = logs_folder() / "crash.log"
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            self._file = path.open("a+b", buffering=0)
            self._file.seek(0)
            self.last_crash = self._file.read(_MOST_BYTES).decode(errors="replace")
            self._file.truncate(0)
            faulthandler.enable(self._file)

    def stop(self) -> None:
        """On Windows the file also gets exceptions that were handled, which are no crash."""
        if self._file:
            faulthandler.disable()
            with suppress(OSError), self._file:
                self._file.truncate(0)
            self._file = None
