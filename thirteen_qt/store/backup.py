"""Backs up and restores everything that the players have: the save, their own pictures and their theme packs.

Python plugins are left out, so that restoring a file never runs a program. Each function works in steps, and
raises BackupError, StoreError or OSError.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Collection, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.folder import is_code, pack_sources
from thirteen_qt.store import backup_file, database
from thirteen_qt.store.backup_file import PACKS, SAVE, BackupError, Flaw
from thirteen_qt.store.backup_packs import pack_files
from thirteen_qt.store.errors import LOST, StoreError, Trouble, explained
from thirteen_qt.store.hosted_tables import close_tables
from thirteen_qt.store.rescue import Rescued, read_through, rescue
from thirteen_qt.store.store import Store
from thirteen_qt.system.files import numbered_name
from thirteen_qt.system.paths import cache_folder, data_folder, plugins_folder
from thirteen_qt.system.steps import WAITING, Steps, on_a_thread
from thirteen_qt.system.swap import Change, swap

_A_DAY = 24 * 3600


class Checked(NamedTuple):
    """A backup that is unpacked and whole."""

    folder: Path
    made: str
    people: int
    rounds: int
    packs: int


def back_up(store: Store, path: Path) -> Steps[Rescued | None]:
    """Writes a backup to `path`. Of a damaged save it takes what can be read, and returns how much that was."""
    rescued, _ = yield from _back_up(store, path)
    return rescued


def _back_up(store: Store, path: Path) -> Steps[tuple[Rescued | None, set[str]]]:
    """Does what `back_up` does, and also returns the names of the packs of which the backup holds every file."""
    with _copy_of(store, path.parent) as save:
        scratch, rescued = save.parent, None
        try:
            yield from read_through(save)
        except StoreError as error:
            if error.trouble is not Trouble.DAMAGED:
                raise
            rescued = yield from rescue(save, save := scratch / "rescued")
            yield from read_through(save)
        packs = yield from on_a_thread(pack_files([source for source in pack_sources() if source != path], scratch))
        files = {f"{PACKS}/{name}": file for name, file in packs.files.items()}
        yield from backup_file.write(path, {SAVE: save, **files})
        return rescued, packs.whole


def check(path: Path) -> Steps[Checked]:
    """Unpacks a backup into a folder of its own in the cache, reads all of it, and closes the tables in its save."""
    folder = _new_folder()
    try:
        made = yield from backup_file.unpack(path, folder)
        try:
            people, rounds = yield from read_through(folder / SAVE)
        except StoreError as error:
            if error.trouble not in (*LOST, Trouble.NEWER):
                raise
            raise BackupError(Flaw(error.trouble.value), SAVE) from error
        if programs := [pack.name for pack in listing(folder / PACKS) if is_code(pack)]:
            raise BackupError(Flaw.DAMAGED, f"{programs[0]} is a program")
        # A backup by an earlier release holds its tables' secrets.
        yield from on_a_thread(_close_tables(folder / SAVE))
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return Checked(folder, made, people, rounds, len(listing(folder / PACKS)))


def restore(store: Store, checked: Checked) -> Steps[Path]:
    """Replaces the open save and the backup's packs, as one step. Returns a backup of what was there.

    Packs that the backup does not hold stay.
    """
    assert store.path
    try:
        kept = _name_before_restore()
        rescued, whole = yield from _back_up(store, kept)
        damaged = database.damaged_name(store.path) if rescued else None
        with store.file_closed():
            swap([*_save_changes(store.path, checked.folder / SAVE, damaged), *_pack_changes(checked, kept, whole)])
    finally:
        discard(checked)
    return kept


def restore_over_lost_save(save: Path, checked: Checked) -> Steps[tuple[Path, Path | None]]:
    """Restores a backup where the save is missing or cannot be opened.

    Returns a backup of the packs that were there, and the name under which the damaged save is kept.
    """
    with closing(database.claim(save)), closing(Store()) as empty:
        kept, damaged = _name_before_restore(), database.damaged_name(save) if save.exists() else None
        _, whole = yield from _back_up(empty, kept)
        swap([*_save_changes(save, checked.folder / SAVE, damaged), *_pack_changes(checked, kept, whole)])
    return kept, damaged


def take_the_place_of(save: Path, whole: Path) -> Path:
    """Moves `whole` to the place of a save that cannot be opened. Returns the name that the old one is kept under."""
    with closing(database.claim(save)), explained(save):
        damaged = database.damaged_name(save)
        swap(_save_changes(save, whole, damaged))
        return damaged


def discard(checked: Checked) -> None:
    """Deletes the folder that `check` unpacked a backup into."""
    shutil.rmtree(checked.folder, ignore_errors=True)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    folder = _new_folder()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def _copy_of(store: Store, elsewhere: Path) -> Iterator[Path]:
    """Copies the save to a scratch folder, which is made `elsewhere` if the save's disk is full or read-only."""
    with ExitStack() as folders:
        try:
            store.copy_to(copy := folders.enter_context(scratch_folder()) / SAVE)
        except (OSError, StoreError) as error:
            if isinstance(error, StoreError) and error.trouble not in (Trouble.DISK_FULL, Trouble.READ_ONLY):
                raise
            folders.close()
            copy = Path(folders.enter_context(tempfile.TemporaryDirectory(prefix=".", dir=elsewhere))) / SAVE
            store.copy_to(copy)
        yield copy


def _name_before_restore() -> Path:
    folder, stem = data_folder() / "replaced", f"before-restore-{datetime.now():%Y%m%d-%H%M%S}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder / f"{numbered_name(stem, lambda name: (folder / f'{name}.zip').exists())}.zip"


def _save_changes(save: Path, new: Path, keep_old_at: Path | None) -> list[Change]:
    """Returns the changes that replace the save. Its journals go with it, or SQLite would apply them to the new one."""
    # A save that is a link to another disk stays one.
    save = Path(os.path.realpath(save)) if save.is_symlink() else save
    if keep_old_at is None and save.exists():
        shutil.copymode(save, new)
    journals = [
        Change(Path(f"{save}{suffix}"), keep_old_at=keep_old_at and Path(f"{keep_old_at}{suffix}"))
        for suffix in ("-journal", "-wal", "-shm")
        if os.path.lexists(f"{save}{suffix}")
    ]
    return [*journals, Change(save, new, keep_old_at)]


def _pack_changes(checked: Checked, kept: Path, whole: Collection[str]) -> list[Change]:
    """Returns the changes that bring in the backup's packs.

    `kept` is the backup of what is there now, and holds every file of the packs named in `whole`. Anything else that
    has to make way, such as a program or a pack with its author's sketches, is moved beside it.
    """
    changes = []
    for pack in listing(checked.folder / PACKS):
        keep_old_at = None if pack.name in whole else kept.with_name(f"{kept.stem}-{pack.name}")
        changes.append(Change(plugins_folder() / pack.name, pack, keep_old_at))
    return changes


def _close_tables(copy: Path) -> Steps[None]:
    close_tables(copy)
    yield WAITING


def _new_folder() -> Path:
    """Makes a scratch folder for one job, and deletes those that a kill left over a day ago."""
    parent = cache_folder() / "backups"
    parent.mkdir(parents=True, exist_ok=True)
    for old in parent.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _A_DAY:
                shutil.rmtree(old)
    return Path(tempfile.mkdtemp(dir=parent))
