"""The two ways back from a save that is damaged or empty. Each works in steps, and keeps the old file beside the new.

Close the save first. They raise BackupError, StoreError or OSError.
"""

from contextlib import suppress
from pathlib import Path

from thirteen_qt.store import backup
from thirteen_qt.store.automatic import automatic_backups
from thirteen_qt.store.backup import Checked
from thirteen_qt.store.backup_file import SAVE, BackupError, Flaw
from thirteen_qt.store.rescue import Rescued, read_through, rescue
from thirteen_qt.system.steps import Steps


def from_automatic_backup(save: Path) -> Steps[Checked]:
    checked = yield from _newest_whole_backup()
    try:
        backup.take_the_place_of(save, checked.folder / SAVE)
    finally:
        backup.discard(checked)
    return checked


def from_what_is_left(save: Path) -> Steps[tuple[Rescued, Checked | None]]:
    """Also returns the automatic backup, if that holds more rounds than were rescued."""
    fuller = None
    with backup.scratch_folder() as scratch:
        rescued = yield from rescue(save, scratch / SAVE)
        yield from read_through(scratch / SAVE)
        with suppress(BackupError, OSError):
            checked = yield from _newest_whole_backup()
            backup.discard(checked)
            fuller = checked if checked.rounds > rescued.rounds else None
        backup.take_the_place_of(save, scratch / SAVE)
    return rescued, fuller


def _newest_whole_backup() -> Steps[Checked]:
    failure = BackupError(Flaw.NOT_A_BACKUP)
    for path in automatic_backups():
        try:
            return (yield from backup.check(path))
        except BackupError as error:
            failure = error
    raise failure
