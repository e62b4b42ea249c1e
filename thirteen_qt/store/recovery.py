"""The two ways back from a save that is damaged or empty. Each works in steps, and keeps the old file beside the new.

Close the save first. They raise BackupError, StoreError or OSError.
"""

from pathlib import Path

from thirteen_qt.store import backup
from thirteen_qt.store.automatic import automatic_backups
from thirteen_qt.store.backup import Checked
from thirteen_qt.store.backup_file import SAVE, BackupError, Flaw
from thirteen_qt.store.rescue import Rescued, read_through, rescue
from thirteen_qt.system.steps import Steps


def from_automatic_backup(save: Path) -> Steps[Checked]:
    """The newest that is whole."""
    failure = BackupError(Flaw.NOT_A_BACKUP)
    for path in automatic_backups():
        try:
            checked = yield from backup.check(path)
        except BackupError as error:
            failure = error
            continue
        try:
            backup.take_the_place_of(save, checked.folder / SAVE)
        finally:
            backup.discard(checked)
        return checked
    raise failure


def from_what_is_left(save: Path) -> Steps[Rescued]:
    with backup.scratch_folder() as scratch:
        rescued = yield from rescue(save, scratch / SAVE)
        yield from read_through(scratch / SAVE)
        backup.take_the_place_of(save, scratch / SAVE)
    return rescued
