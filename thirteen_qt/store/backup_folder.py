"""Finds the automatic backups, and keeps what the save remembers about them. It is quick enough for the window."""

import time
from contextlib import suppress
from datetime import datetime
from enum import StrEnum, auto
from pathlib import Path

from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import data_folder

SECONDS_APART = 3600
CHECKED, ANSWERED = "checked_backup", "answered_backups"
"""These preferences name the newest backup that the save was compared with, and those the player was asked about."""


class BackupOutcome(StrEnum):
    """Says how a run of the automatic backup ended. It is DONE also when no backup was needed."""

    DONE = auto()
    FAILED = auto()
    FOUND_DAMAGE = auto()
    FOUND_LOSS = auto()


def backups_folder() -> Path:
    return data_folder() / "backups"


def automatic_backups() -> list[Path]:
    """Returns the backups, newest first. They are numbered, since a clock can be wrong."""
    try:
        return sorted(backups_folder().glob("automatic-[0-9]*.zip"), reverse=True)
    except OSError:
        return []


def next_backup() -> Path:
    """Returns the path for a new automatic backup."""
    numbers = [int(digits) for old in automatic_backups() if (digits := old.name[10:16]).isdecimal()]
    return backups_folder() / f"automatic-{max(numbers, default=0) + 1:06}-{datetime.now():%Y-%m-%d}.zip"


def made_at(backup: Path) -> datetime:
    return datetime.fromtimestamp(backup.stat().st_mtime)


def is_due() -> bool:
    """Says whether the newest backup is old enough for another to be made."""
    with suppress(OSError, IndexError):
        return abs(time.time() - automatic_backups()[0].stat().st_mtime) >= SECONDS_APART
    return True


def is_unchecked(store: Store) -> bool:
    """Says whether the save has never been compared with the newest backup, as a new or an older save has not."""
    return any(store.preferences().get(CHECKED) != newest.name for newest in automatic_backups()[:1])


def mark_checked(store: Store) -> None:
    """Records that the save has been compared with the newest backup."""
    if is_unchecked(store):
        store.set_preferences(**{CHECKED: automatic_backups()[0].name})


def mark_answered(store: Store) -> None:
    """Records that the player has chosen this save over the backups that there are, and is not to be asked again."""
    if names := [backup.name for backup in automatic_backups()]:
        store.set_preferences(**{CHECKED: names[0], ANSWERED: names})


def forget_answers(store: Store) -> None:
    """Lets every backup be offered again, since the save has lost rounds that nobody was asked about."""
    store.set_preferences(**{CHECKED: None, ANSWERED: []})


def answered_backups(store: Store) -> list[object]:
    stored = store.preferences().get(ANSWERED)
    return stored if isinstance(stored, list) else []
