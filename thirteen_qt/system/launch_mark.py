"""A file that exists only while the game starts. One that is found was left by a launch that crashed or hung."""

from contextlib import suppress
from pathlib import Path

from thirteen_qt.system.paths import logs_folder


def set_mark() -> bool:
    """Creates the file. Returns whether it was already there, which means that the last launch failed."""
    with suppress(OSError):
        if _mark().exists():
            return True
        _mark().parent.mkdir(parents=True, exist_ok=True)
        _mark().touch()
    return False


def clear_mark() -> None:
    with suppress(OSError):
        _mark().unlink()


def _mark() -> Path:
    return logs_folder() / "launching"
