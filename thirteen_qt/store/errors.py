"""Says in one word what went wrong with the save."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from pathlib import Path


class Trouble(StrEnum):
    IN_USE = auto()
    DISK_FULL = auto()
    READ_ONLY = auto()
    DAMAGED = auto()
    EMPTY = auto()
    NEWER = auto()
    UNREACHABLE = auto()


LOST = (Trouble.DAMAGED, Trouble.EMPTY)
"""Trying again cannot help with these."""

_CAUSES = {
    Trouble.IN_USE: "another program is using it",
    Trouble.DISK_FULL: "the disk is full",
    Trouble.READ_ONLY: "it or its folder is read-only",
    Trouble.DAMAGED: "it is damaged, or is not a Poker Thirteen save",
    Trouble.EMPTY: "it is empty, and what it held is lost; restore a backup",
    Trouble.NEWER: "a newer Poker Thirteen saved it; update the game",
    Trouble.UNREACHABLE: "it cannot be reached",
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: Trouble.IN_USE,
    sqlite3.SQLITE_LOCKED: Trouble.IN_USE,
    sqlite3.SQLITE_PROTOCOL: Trouble.IN_USE,
    sqlite3.SQLITE_FULL: Trouble.DISK_FULL,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_PERM: Trouble.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Trouble.UNREACHABLE,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}
_BY_ERRNO = {
    errno.ENOSPC: Trouble.DISK_FULL,
    errno.EDQUOT: Trouble.DISK_FULL,
    errno.EACCES: Trouble.READ_ONLY,
    errno.EPERM: Trouble.READ_ONLY,
    errno.EROFS: Trouble.READ_ONLY,
}
# SQLite gives these no code of their own.
_SIGNS_OF_DAMAGE = ("no such table", "no such column", "no such index", "Could not decode", "unsupported file format")


class StoreError(Exception):
    def __init__(self, trouble: Trouble, path: Path | None) -> None:
        super().__init__(f"cannot use {path or 'the save'}: {_CAUSES[trouble]}")
        self.trouble = trouble


class MangledError(Exception):
    """Says that a row of the save holds something that the game never wrote."""


@contextmanager
def parsing() -> Iterator[None]:
    """Wraps only the code that takes a row apart, so that a fault elsewhere in the game is never called damage."""
    try:
        yield
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        raise MangledError(str(error)) from error


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns what the disk, SQLite or a mangled row raises into a StoreError. Any other error is the game's own."""
    try:
        yield
    except sqlite3.Error as error:
        trouble = _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
        if trouble is None and not str(error).startswith(_SIGNS_OF_DAMAGE):
            raise
        if trouble is Trouble.UNREACHABLE and path and path.parent.is_dir():
            trouble = _why_unwritable(path.parent)
        raise StoreError(trouble or Trouble.DAMAGED, path) from error
    except OSError as error:
        raise StoreError(_BY_ERRNO.get(error.errno or 0, Trouble.UNREACHABLE), path) from error
    except MangledError as error:
        raise StoreError(Trouble.DAMAGED, path) from error


def _why_unwritable(folder: Path) -> Trouble:
    """Works out why SQLite could not make a file in that folder, as SQLite does not say."""
    import shutil

    if not os.access(folder, os.W_OK):
        return Trouble.READ_ONLY
    return Trouble.DISK_FULL if shutil.disk_usage(folder).free < 1 << 16 else Trouble.UNREACHABLE
