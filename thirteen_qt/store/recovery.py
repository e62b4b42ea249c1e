"""The ways back from a save that is damaged, or has lost rounds. Each works in steps, and keeps what it replaces.

They raise BackupError, StoreError or OSError.
"""

from collections.abc import Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import NamedTuple

from thirteen_qt.store import backup, fingerprints
from thirteen_qt.store.backup import Checked
from thirteen_qt.store.backup_file import SAVE, BackupError, Flaw
from thirteen_qt.store.backup_folder import automatic_backups, forget_answers, mark_answered
from thirteen_qt.store.backup_survey import Surveyed
from thirteen_qt.store.errors import explained
from thirteen_qt.store.merge import merge
from thirteen_qt.store.rescue import Rescued, read_through, rescue
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import Steps


class BroughtBack(NamedTuple):
    rounds: int
    """The number of rounds that the save holds now."""
    replaced: Path
    """A backup of the save as it was."""


def from_automatic_backup(save: Path) -> Steps[Checked]:
    """Puts the newest backup that is whole in the place of a save that is closed."""
    checked = yield from _newest_whole_backup()
    try:
        backup.take_the_place_of(save, checked.folder / SAVE)
    finally:
        backup.discard(checked)
    return checked


def from_what_is_left(save: Path) -> Steps[Rescued]:
    """Puts what can be read of a damaged save in its place. Close the save first."""
    with backup.scratch_folder() as scratch:
        rescued = yield from rescue(save, scratch / SAVE)
        if rescued.lost:
            with closing(Store(scratch / SAVE)) as store:
                forget_answers(store)
        yield from read_through(scratch / SAVE)
        backup.take_the_place_of(save, scratch / SAVE)
    return rescued


def start_new_save(save: Path) -> None:
    """Puts an empty save in the place of one that cannot be opened. Close the save first. Raises StoreError."""
    with explained(save), backup.scratch_folder() as scratch:
        with closing(Store(scratch / SAVE)) as store:
            # The player has just been offered the backup.
            mark_answered(store)
        backup.take_the_place_of(save, scratch / SAVE)


def bring_back(store: Store, backups: Sequence[Surveyed]) -> Steps[BroughtBack]:
    """Gives the save the rounds that these backups hold and it lacks. What was played since stays.

    The save is merged into a copy of each backup, newest first, so that the history stays in order. Nothing may
    write to the save meanwhile.
    """
    with closing(Store()) as merged, ExitStack() as unpacked:
        merged.replace_with(store)
        checked, wanted = None, list(backups)
        while wanted:
            first = wanted.pop(0)
            checked = yield from backup.check(first.path)
            unpacked.callback(backup.discard, checked)
            fingerprints.set_removed_rounds(merged, fingerprints.removed_rounds(merged) + first.removed)
            with closing(Store(checked.folder / SAVE)) as older:
                yield from merge(merged, older)
                mark_answered(older)
                merged.replace_with(older)
            found = fingerprints.accounted_for(merged) - fingerprints.accounted_for(store)
            wanted = [one for one in wanted if one.missing - found]
        if checked is None:
            raise BackupError(Flaw.NOT_A_BACKUP)
        holdings = yield from read_through(checked.folder / SAVE)
        return BroughtBack(holdings.rounds, (yield from backup.restore(store, checked)))


def _newest_whole_backup() -> Steps[Checked]:
    failure = BackupError(Flaw.NOT_A_BACKUP)
    for path in automatic_backups():
        try:
            return (yield from backup.check(path))
        except BackupError as error:
            failure = error
    raise failure
