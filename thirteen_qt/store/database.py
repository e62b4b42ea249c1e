"""Opens the save file safely, and says in one word what went wrong."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from enum import StrEnum, auto
from pathlib import Path

from thirteen_qt.store import schema


class Trouble(StrEnum):
    IN_USE = auto()
    DISK_FULL = auto()
    READ_ONLY = auto()
    DAMAGED = auto()
    NEWER = auto()
    UNREACHABLE = auto()


_CAUSES = {
    Trouble.IN_USE: "another program is using it",
    Trouble.DISK_FULL: "the disk is full",
    Trouble.READ_ONLY: "it or its folder is read-only",
    Trouble.DAMAGED: "it is damaged, or is not a Poker Thirteen save",
    Trouble.NEWER: "a newer Poker Thirteen saved it; update the game",
    Trouble.UNREACHABLE: "it cannot be reached",
}
_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: Trouble.IN_USE,
    sqlite3.SQLITE_LOCKED: Trouble.IN_USE,
    sqlite3.SQLITE_FULL: Trouble.DISK_FULL,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_PERM: Trouble.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Trouble.UNREACHABLE,
}
_BY_ERRNO = {
    errno.ENOSPC: Trouble.DISK_FULL,
    errno.EACCES: Trouble.READ_ONLY,
    errno.EPERM: Trouble.READ_ONLY,
    errno.EROFS: Trouble.READ_ONLY,
}


class StoreError(Exception):
    def __init__(self, trouble: Trouble, path: Path | None) -> None:
        super().__init__(f"cannot use {path or 'the save'}: {_CAUSES[trouble]}")
        self.trouble, self.path = trouble, path


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turns whatever the disk, SQLite or a mangled row raises into a StoreError."""
    try:
        yield
    except sqlite3.Error as error:
        trouble = _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, Trouble.DAMAGED)
        if trouble is Trouble.UNREACHABLE and path and path.parent.is_dir() and not os.access(path.parent, os.W_OK):
            trouble = Trouble.READ_ONLY
        raise StoreError(trouble, path) from error
    except OSError as error:
        raise StoreError(_BY_ERRNO.get(error.errno or 0, Trouble.UNREACHABLE), path) from error
    except (ValueError, TypeError, LookupError) as error:
        raise StoreError(Trouble.DAMAGED, path) from error


def claim(path: Path) -> sqlite3.Connection:
    """Keeps other games away from `path` until it is closed. The system lets go when the process dies."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock = sqlite3.connect(path.with_suffix(".lock"), timeout=0.3, isolation_level=None)
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error:
            lock.close()
            raise
        return lock


def connect(path: Path | None) -> sqlite3.Connection:
    """A connection to a file in the current format; None gives one that is only in memory."""
    with explained(path):
        connection = sqlite3.connect(path or ":memory:", timeout=2)
        try:
            _upgrade(connection, path)
            connection.execute("PRAGMA foreign_keys = ON")
        except BaseException:
            connection.close()
            raise
        return connection


def set_aside(path: Path) -> Path:
    """Renames a file that cannot be opened, so that a new one can start and the old one is kept."""
    with explained(path):
        kept = path.with_name(f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}{path.suffix}")
        path.rename(kept)
        if (journal := Path(f"{path}-journal")).exists():
            journal.rename(f"{kept}-journal")
        return kept


def _upgrade(connection: sqlite3.Connection, path: Path | None) -> None:
    (owner,) = connection.execute("PRAGMA application_id").fetchone()
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if (tables or version) and (owner != schema.APPLICATION_ID or version < 1):
        raise StoreError(Trouble.DAMAGED, path)
    if version > len(schema.MIGRATIONS):
        raise StoreError(Trouble.NEWER, path)
    steps = "".join(schema.MIGRATIONS[version:])
    if not steps:
        return
    if version and path:
        with closing(sqlite3.connect(path.with_name(f"{path.stem}-format-{version}{path.suffix}"))) as backup:
            connection.backup(backup)
    connection.executescript(
        f"BEGIN IMMEDIATE; {steps} PRAGMA application_id = {schema.APPLICATION_ID};"
        f" PRAGMA user_version = {len(schema.MIGRATIONS)}; COMMIT;"
    )
