"""Makes the automatic backups of the save, and clears away old ones. The window runs this in a child process."""

from collections.abc import Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path

from thirteen_qt.store import backup, backup_file, fingerprints
from thirteen_qt.store.backup_folder import BackupOutcome, backups_folder, is_due, next_backup
from thirteen_qt.store.backup_survey import Surveyed, digest_of, survey
from thirteen_qt.store.errors import LOST, StoreError
from thirteen_qt.store.rescue import read_through
from thirteen_qt.store.rotation import Dated, worth_keeping
from thirteen_qt.store.store import Store
from thirteen_qt.system.child_messages import Reply, Request
from thirteen_qt.system.log import logger
from thirteen_qt.system.paths import save_file
from thirteen_qt.system.steps import run_through


def make_one(save: Path) -> Path | None:
    """Backs the save up, unless it has no rounds or has not changed. Raises StoreError if it is damaged."""
    with backup.scratch_folder() as scratch:
        copy = scratch / backup_file.SAVE
        with closing(Store(save, read_only=True)) as store:
            store.copy_to(copy)
        if not run_through(read_through(copy)).rounds:
            return None
        with closing(Store(copy)) as store:
            # The list is written even when it is empty, which tells this backup from those of releases that kept no
            # list.
            fingerprints.set_removed_rounds(store, fingerprints.removed_rounds(store))
            digest, earlier = digest_of(store), run_through(survey(store))
        if earlier and earlier[0].digest == digest and _is_whole(earlier[0].path, scratch / "newest"):
            return None
        path = next_backup()
        path.parent.mkdir(parents=True, exist_ok=True)
        run_through(backup_file.write(path, {backup_file.SAVE: copy}))
    _rotate(path, earlier)
    return path


def has_lost_rounds(save: Path) -> bool:
    """Says whether a backup holds rounds that the save lacks, and that the player has not been asked about."""
    with closing(Store(save, read_only=True)) as store:
        return any(one.is_news for one in run_through(survey(store)))


def _is_whole(path: Path, folder: Path) -> bool:
    try:
        run_through(backup_file.unpack(path, folder))
    except backup_file.BackupError:
        return False
    return True


def _rotate(newest: Path, earlier: Sequence[Surveyed]) -> None:
    """Deletes only backups that could be read, and that hold no round which the save has lost."""
    spare = [one for one in earlier if not (one.missing or one.removed)]
    dated = [Dated(one.path, datetime.fromisoformat(one.made), one.path.stat().st_size) for one in spare]
    kept = worth_keeping([Dated(newest, datetime.now(), newest.stat().st_size), *dated])
    for path in (*(one.path for one in spare if one.path not in kept), *backups_folder().glob(".*.part")):
        path.unlink(missing_ok=True)


def back_up(_request: Request) -> Reply:
    """Makes a backup if one is due, and replies with a `BackupOutcome`.

    It looks for lost rounds first, even on a full disk.
    """
    try:
        if has_lost_rounds(save_file()):
            return Reply(BackupOutcome.FOUND_LOSS)
        if is_due():
            make_one(save_file())
    except Exception as error:
        logger().warning("No automatic backup was made: %s", error)
        return Reply(
            BackupOutcome.FOUND_DAMAGE
            if isinstance(error, StoreError) and error.trouble in LOST
            else BackupOutcome.FAILED
        )
    return Reply(BackupOutcome.DONE)
