"""Opens, makes, copies and locks the save file."""

import os
import re
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from thirteen_qt.store import schema
from thirteen_qt.store.errors import StoreError, Trouble, explained, parsing
from thirteen_qt.system.paths import swap_journal

_PATIENCE = 2
"""The seconds to wait for another program to let go of the file."""
_FIRST_WITH_TABLES = 3
"""The first format that holds hosted tables."""


def claim(path: Path, patience: float = 0.3) -> sqlite3.Connection:
    """Locks other games out of `path` until the returned connection is closed, or the process dies."""
    lock = path.with_suffix(".lock")
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            return _lock(lock, patience)
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT):
                raise
        # The lock's contents mean nothing, so junk in it is no loss.
        lock.write_bytes(b"")
        return _lock(lock, patience)


def check_writable(path: Path) -> None:
    """Raises StoreError at once if a write to the file would fail or have to wait. It changes nothing."""
    with explained(path), closing(_connect_to_write(path)) as db:
        db.execute("PRAGMA busy_timeout = 0")
        db.execute("BEGIN EXCLUSIVE")
        db.execute("CREATE TABLE write_test (anything)")
        db.rollback()


def open_to_write(path: Path | None) -> sqlite3.Connection:
    """Opens the save and brings it to the current format.

    Claim the file first. With None, the save is only in memory.
    """
    # A restore may have been killed since this game was launched. Finished later, it would undo what is saved now.
    if path and os.path.lexists(swap_journal()):
        from thirteen_qt.system.swap import finish_interrupted_swap

        finish_interrupted_swap()
    with explained(path):
        if path and not path.exists():
            _create(path)
        db = _connect_to_write(path or ":memory:")
        try:
            version = format_of(db, path) if path else 0
            if path and version < len(schema.MIGRATIONS):
                _keep_copy_of_format(db, path, version)
            migrate(db, version)
            db.execute("PRAGMA foreign_keys = ON")
            # With less, a power cut can bring the journal back, which then undoes a round that was shown.
            db.execute("PRAGMA synchronous = EXTRA")
        except BaseException:
            db.close()
            raise
        return db


def open_to_read(path: Path) -> sqlite3.Connection:
    """Opens the save without ever changing the file. An older format is brought up to date in memory."""
    with explained(path):
        db = open_as_it_is(path)
        try:
            if (version := format_of(db, path)) < len(schema.MIGRATIONS):
                with closing(db):
                    db = in_memory(db)
                migrate(db, version)
            db.execute("PRAGMA query_only = ON")
        except BaseException:
            db.close()
            raise
        return db


def open_as_it_is(path: Path) -> sqlite3.Connection:
    """Opens the save read-only, in whatever format it has."""
    # SQLite takes no host in a URI, so a Windows network share goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", path.absolute().as_uri())
    db = sqlite3.connect(f"{uri}?mode=ro", uri=True, timeout=_PATIENCE)
    try:
        db.execute("PRAGMA user_version")
    except sqlite3.Error as error:
        db.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_READONLY_ROLLBACK:
            raise
        return _rolled_back_copy(path)
    return db


def format_of(db: sqlite3.Connection, path: Path | None) -> int:
    """Returns the save's format. Raises StoreError if the file is empty, no save, or of a newer game."""
    # SQLite quotes a mangled table's definition in its error, which Python may then fail to decode.
    with parsing():
        (owner,) = db.execute("PRAGMA application_id").fetchone()
        (version,) = db.execute("PRAGMA user_version").fetchone()
        (tables,) = db.execute("SELECT count(*) FROM sqlite_master").fetchone()
    if not (tables or version or owner):
        raise StoreError(Trouble.EMPTY, path)
    if owner != schema.APPLICATION_ID or version < 1:
        raise StoreError(Trouble.DAMAGED, path)
    if version > len(schema.MIGRATIONS):
        raise StoreError(Trouble.NEWER, path)
    return int(version)


def migrate(db: sqlite3.Connection, start: int, end: int | None = None) -> None:
    """Takes the save from format `start` to format `end`, by default the current one, in one transaction."""
    end = len(schema.MIGRATIONS) if end is None else end
    if steps := "".join(schema.MIGRATIONS[start:end]):
        from thirteen_qt.store import format_4

        for function in (format_4.standings_of_format_4, format_4.lineup_of_format_4):
            db.create_function(function.__name__, -1, function)
        db.executescript(
            f"BEGIN IMMEDIATE; {steps} PRAGMA application_id = {schema.APPLICATION_ID};"
            f" PRAGMA user_version = {end}; COMMIT;"
        )


def copy(source: sqlite3.Connection, target: sqlite3.Connection) -> None:
    """Copies a whole database in one transaction. It fails if either is locked, where Python would wait for ever."""

    def give_up(status: int, _left: int, _pages: int) -> None:
        if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            error = sqlite3.OperationalError("database is locked")
            error.sqlite_errorcode = status
            raise error

    source.backup(target, progress=give_up)


def copy_to(source: sqlite3.Connection, path: Path) -> None:
    path.unlink(missing_ok=True)
    with closing(_connect_to_write(path)) as target:
        copy(source, target)


def in_memory(source: sqlite3.Connection) -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    copy(source, db)
    return db


def damaged_name(path: Path) -> Path:
    """Returns the path to keep a damaged save at."""
    return path.with_name(f"{path.stem}-damaged-{datetime.now():%Y%m%d-%H%M%S-%f}{path.suffix}")


def _keep_copy_of_format(db: sqlite3.Connection, path: Path, version: int) -> None:
    """Copies the save before a migration, for a player who goes back to an older release. It holds no open table."""
    from thirteen_qt.store.secrets import forget_tables

    copy_to(db, kept := path.with_name(f"{path.stem}-format-{version}{path.suffix}"))
    if version >= _FIRST_WITH_TABLES:
        with closing(_connect_to_write(kept)) as copied:
            forget_tables(copied)


def _connect_to_write(path: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(path, timeout=_PATIENCE)
    # A plain fsync on macOS leaves the data in the drive's cache, where a power cut loses it.
    db.execute("PRAGMA fullfsync = ON")
    return db


def _lock(path: Path, patience: float) -> sqlite3.Connection:
    lock = sqlite3.connect(path, timeout=patience, isolation_level=None)
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error:
        lock.close()
        raise
    return lock


def _create(path: Path) -> None:
    """Makes a new save. It has another name until it is whole, so that an empty save always means a loss."""
    draft = path.with_suffix(".new")
    for stale in (draft, _journal_of(draft), _journal_of(path)):
        stale.unlink(missing_ok=True)
    with closing(_connect_to_write(draft)) as db:
        migrate(db, 0)
    draft.replace(path)


def _rolled_back_copy(path: Path) -> sqlite3.Connection:
    """Opens a copy in memory of a save that was killed in mid-write. Only a writer may undo its journal in place."""
    import shutil
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        copied = Path(folder) / path.name
        shutil.copyfile(_journal_of(path), _journal_of(copied))
        shutil.copyfile(path, copied)
        with closing(sqlite3.connect(copied)) as db:
            return in_memory(db)


def _journal_of(path: Path) -> Path:
    return Path(f"{path}-journal")
