"""The backups that the game makes by itself, of the save alone. The window runs this as a child process."""

import os
import time
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path

from thirteen_qt.store.errors import LOST, StoreError
from thirteen_qt.system.paths import data_folder, save_file

KEPT = 5
FOUND_DAMAGE = 73
"""The exit status when the save is damaged."""
_APART = 3600
"""Seconds."""


def backups_folder() -> Path:
    return data_folder() / "backups"


def automatic_backups() -> list[Path]:
    """Newest first. They are numbered, since a clock can be wrong."""
    try:
        return sorted(backups_folder().glob("automatic-[0-9]*.zip"), reverse=True)
    except OSError:
        return []


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime)


def is_due() -> bool:
    with suppress(OSError, IndexError):
        return abs(time.time() - automatic_backups()[0].stat().st_mtime) >= _APART
    return True


def make_one(save: Path) -> Path | None:
    """Only of a save that is whole and has a round, so that a loss never pushes the good backups out."""
    from thirteen_qt.store import backup, backup_file
    from thirteen_qt.store.rescue import read_through
    from thirteen_qt.store.store import Store
    from thirteen_qt.system.steps import run_through

    with backup.scratch_folder() as scratch:
        copy = scratch / backup_file.SAVE
        with closing(Store(save, read_only=True)) as store:
            store.copy_to(copy)
        if not run_through(read_through(copy)).rounds:
            return None
        numbers = [int(digits) for old in automatic_backups() if (digits := old.name[10:16]).isdecimal()]
        path = backups_folder() / f"automatic-{max(numbers, default=0) + 1:06}-{datetime.now():%Y-%m-%d}.zip"
        path.parent.mkdir(parents=True, exist_ok=True)
        run_through(backup_file.write(path, {backup_file.SAVE: copy}))
    for old in (*automatic_backups()[KEPT:], *backups_folder().glob(".*.part")):
        old.unlink(missing_ok=True)
    return path


if __name__ == "__main__":
    from thirteen_qt.system.log import logger

    if hasattr(os, "nice"):
        os.nice(10)
    try:
        make_one(save_file())
    except Exception as error:
        logger().warning("No automatic backup was made: %s", error)
        raise SystemExit(FOUND_DAMAGE if isinstance(error, StoreError) and error.trouble in LOST else 1) from error
