"""Replaces several files or folders as one step, so that a kill leaves all the old ones or all the new.

A swap lists its changes in a journal, and brings each new item to a hidden name beside its place. It then marks the
journal as committed. From there on it only renames, and what is on the disk shows which renames are left. The next
launch finishes a swap that was committed, and clears away one that was not.
"""

import errno
import json
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from os.path import lexists
from pathlib import Path
from typing import NamedTuple

from thirteen_qt.system.files import flush_to_the_disk
from thirteen_qt.system.log import logger
from thirteen_qt.system.paths import data_folder, swap_journal

_COMMITTED = b"\ncommitted"
_LOCK_SECONDS = 10
_RENAME_TRIES, _RENAME_PAUSE = 25, 0.02


class Change(NamedTuple):
    """One file or folder to add, replace or remove."""

    path: Path
    new: Path | None = None
    """This is moved to `path`. It must be a scratch copy, since a swap that fails deletes it. None leaves nothing."""
    keep_old_at: Path | None = None
    """A free name to which the present item is moved. None deletes it."""


class _Entry(NamedTuple):
    """A change as the journal lists it, with the hidden names that its items have meanwhile."""

    path: Path
    new: Path | None
    old: Path
    keep_old_at: Path | None


def swap(changes: Sequence[Change]) -> None:
    """Makes all the changes, in order. If it raises OSError, it has made none."""
    entries = list(map(_entry_for, changes))
    with _locked():
        _settle()
        try:
            _commit(changes, entries)
        except BaseException as error:
            _abandon(entries)
            # Deleting is how a player makes room on a full disk, so it cannot wait for room for a journal.
            only_removes = not any(change.new for change in changes)
            if not (only_removes and getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)):
                raise
        _carry_out(entries)


def finish_interrupted_swap() -> None:
    """Finishes or clears away the swap that a killed process left, if there is one. A failure is only logged."""
    try:
        with _locked():
            _settle()
    except OSError as error:
        logger().warning("A change of files that was cut off could not be finished: %s", error)


def _entry_for(change: Change) -> _Entry:
    path, keep_old_at = change.path.absolute(), change.keep_old_at and change.keep_old_at.absolute()
    hidden = path.with_name(f".swap-{os.urandom(6).hex()}.old")
    return _Entry(path, hidden.with_suffix(".new") if change.new else None, hidden, keep_old_at)


def _commit(changes: Sequence[Change], entries: Sequence[_Entry]) -> None:
    """Writes the journal and gets everything ready, without yet changing anything that the game reads."""
    with swap_journal().open("wb") as journal:
        journal.write(json.dumps([list(map(_journal_text, entry)) for entry in entries]).encode())
        flush_to_the_disk(journal)
        for change, entry in zip(changes, entries, strict=True):
            if change.new and entry.new:
                entry.path.parent.mkdir(parents=True, exist_ok=True)
                _stage(change.new, entry.new)
        journal.write(_COMMITTED)
        flush_to_the_disk(journal)


def _stage(new: Path, hidden: Path) -> None:
    """Brings a new item to the disk where it belongs, so that only a rename is left to do."""
    shutil.move(new, hidden)
    if hidden.is_file():
        with hidden.open("r+b") as file:
            flush_to_the_disk(file)


def _journal_text(path: Path | None) -> str | None:
    """Returns a path as the journal has it: from the data folder, which may be moved before the next launch."""
    if path is None:
        return None
    return str(path.relative_to(data_folder()) if path.is_relative_to(data_folder()) else path)


def _settle() -> None:
    """Acts on the journal that an earlier swap left."""
    if not lexists(swap_journal()):
        return
    written = swap_journal().read_bytes()
    try:
        home, rows = data_folder(), json.loads(written.partition(b"\n")[0])
        entries = [
            _Entry(home / path, home / new if new else None, home / old, home / kept if kept else None)
            for path, new, old, kept in rows
        ]
    except (ValueError, TypeError):
        # It was cut off while it was being written, before anything had moved.
        entries = []
    if written.endswith(_COMMITTED):
        _carry_out(entries)
    else:
        _abandon(entries)


def _carry_out(entries: Sequence[_Entry]) -> None:
    """Does the renames that are left. If one is refused, it takes all of them back and raises."""
    try:
        for entry in entries:
            _apply(entry)
    except BaseException:
        for entry in reversed(entries):
            _take_back(entry)
        _abandon(entries)
        raise
    for entry in entries:
        _delete(entry.old)
    with suppress(OSError):
        swap_journal().unlink()


def _apply(entry: _Entry) -> None:
    if entry.new and not lexists(entry.new):
        return
    if lexists(entry.path) and not lexists(entry.old):
        _move_out(entry)
    if entry.new:
        _rename(entry.new, entry.path)


def _move_out(entry: _Entry) -> None:
    if entry.keep_old_at:
        entry.keep_old_at.parent.mkdir(parents=True, exist_ok=True)
        try:
            _rename(entry.path, entry.keep_old_at)
            return
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
        # The place is on another disk, so the item is copied. The original stays whole until its copy is.
        _delete(entry.keep_old_at)
        if entry.path.is_dir() and not entry.path.is_symlink():
            shutil.copytree(entry.path, entry.keep_old_at, symlinks=True)
        else:
            shutil.copy2(entry.path, entry.keep_old_at, follow_symlinks=False)
    elif entry.new and entry.new.is_file() and entry.path.is_file() and not entry.path.is_symlink():
        # With a second name, where the disk allows one, a reader never finds the file missing.
        with suppress(OSError):
            os.link(entry.path, entry.old)
            return
    _rename(entry.path, entry.old)


def _take_back(entry: _Entry) -> None:
    if entry.new and not lexists(entry.new) and lexists(entry.path):
        _rename(entry.path, entry.new)
    for old in (entry.old, entry.keep_old_at):
        if old and lexists(old) and not lexists(entry.path):
            _rename(old, entry.path)


def _abandon(entries: Sequence[_Entry]) -> None:
    """Clears away a swap that has changed nothing, or that was taken back."""
    # The mark goes first: in a committed swap, a new item that is missing counts as being in its place.
    if lexists(swap_journal()):
        os.truncate(swap_journal(), len(swap_journal().read_bytes().partition(b"\n")[0]))
    for entry in entries:
        if entry.new:
            _delete(entry.new)
        if lexists(entry.path):
            _delete(entry.old)
    swap_journal().unlink(missing_ok=True)


def _rename(source: Path, target: Path) -> None:
    # Windows refuses while a file is open, as one is for a moment when a card is drawn or scanned for viruses.
    for _ in range(_RENAME_TRIES):
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(_RENAME_PAUSE)
    source.replace(target)


def _delete(path: Path) -> None:
    """Deletes as much of a file, link or folder as the system allows."""
    with suppress(OSError):
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink()


@contextmanager
def _locked() -> Iterator[None]:
    """Waits for a swap in another thread or process. The system lets go of the lock when its holder dies."""
    file = swap_journal().with_suffix(".lock")
    file.parent.mkdir(parents=True, exist_ok=True)
    # Unlike SQLite, this says why a file cannot be written. Junk in the file would be taken for a damaged database.
    if not file.exists() or file.stat().st_size:
        file.write_bytes(b"")
    with closing(sqlite3.connect(file, timeout=_LOCK_SECONDS, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            code = errno.EBUSY if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else errno.EACCES
            raise OSError(code, os.strerror(code), str(file)) from error
        yield
