"""Backs up and restores everything that the players have: the save, their own pictures and their theme packs.

Python plugins are left out, so that restoring a file never runs a program. Each function works in steps, and
raises BackupError, StoreError or OSError.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.folder import is_code, pack_sources
from thirteen_qt.store import backup_file, database
from thirteen_qt.store.backup_file import PACKS, SAVE, BackupError, Flaw
from thirteen_qt.store.errors import LOST, StoreError, Trouble, explained
from thirteen_qt.store.hosted_tables import close_tables
from thirteen_qt.store.rescue import Rescued, read_through, rescue
from thirteen_qt.store.store import Store
from thirteen_qt.system.files import numbered_name
from thirteen_qt.system.paths import cache_folder, data_folder, plugins_folder
from thirteen_qt.system.steps import WAITING, Steps, on_a_thread

_A_DAY = 24 * 3600


class Checked(NamedTuple):
    """A backup that is unpacked and whole."""

    folder: Path
    made: str
    people: int
    rounds: int
    packs: int


def back_up(store: Store, path: Path) -> Steps[Rescued | None]:
    """Of a damaged save it backs up what can be read, and returns how much that was."""
    with _copy_of(store, path.parent) as save:
        scratch, rescued = save.parent, None
        try:
            yield from read_through(save)
        except StoreError as error:
            if error.trouble is not Trouble.DAMAGED:
                raise
            rescued = yield from rescue(save, save := scratch / "rescued")
            yield from read_through(save)
        packs = (file for source in pack_sources() if source != path for file in _files_of(source))
        files = {f"{PACKS}/{file.relative_to(plugins_folder()).as_posix()}": file for file in packs}
        yield from backup_file.write(path, {SAVE: save, **files})
        return rescued


def check(path: Path) -> Steps[Checked]:
    """Unpacks it into a folder of its own in the cache, and reads all of it."""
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
    """Returns a backup of what was replaced. Packs that the backup does not hold stay.

    The save changes last and in one transaction, so a kill leaves all of its rounds, old or new. A failure
    puts the packs back.
    """
    folder, stem = data_folder() / "replaced", f"before-restore-{datetime.now():%Y%m%d-%H%M%S}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        kept = folder / f"{numbered_name(stem, lambda name: (folder / f'{name}.zip').exists())}.zip"
        if (yield from back_up(store, kept)) and store.path:
            store.copy_to(database.damaged_name(store.path))
        # Without this, a folder that was cleared away would be made anew, and restored as an empty save.
        (checked.folder / SAVE).stat()
        with closing(Store(checked.folder / SAVE)) as restored, _packs_moved_in(checked, kept):
            store.replace_with(restored)
    finally:
        discard(checked)
    return kept


def take_the_place_of(save: Path, whole: Path) -> Path:
    """For a save that cannot be opened. Returns the name that it is kept under."""
    with closing(database.claim(save)), explained(save):
        # Beside it first, so that the last step is a rename.
        draft = Path(shutil.copyfile(whole, save.with_suffix(".new")))
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        kept = database.set_aside(save)
        draft.replace(save)
        return kept


def discard(checked: Checked) -> None:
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
    """A save on a disk that is full or read-only needs a backup most of all, so its copy may go `elsewhere`."""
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


@contextmanager
def _packs_moved_in(checked: Checked, kept: Path) -> Iterator[None]:
    moves: list[tuple[Path, Path]] = []

    def move(source: Path, target: Path) -> None:
        shutil.move(source, target)
        moves.append((source, target))

    try:
        plugins_folder().mkdir(exist_ok=True)
        for pack in listing(checked.folder / PACKS):
            target = plugins_folder() / pack.name
            if os.path.lexists(target):
                # A program of that name is not in the backup that was just made.
                program, old = kept.with_name(f"{kept.stem}-{pack.name}"), checked.folder / f"old-{pack.name}"
                move(target, program if is_code(target) else old)
            move(pack, target)
        yield
    except BaseException:
        for source, target in reversed(moves):
            shutil.move(target, source)
        raise


def _close_tables(copy: Path) -> Steps[None]:
    close_tables(copy)
    yield WAITING


def _files_of(source: Path) -> list[Path]:
    return [file for file in (sorted(source.rglob("*")) if source.is_dir() else [source]) if file.is_file()]


def _new_folder() -> Path:
    """Each job has its own, so that two at once never meet. What a kill left behind goes after a day."""
    parent = cache_folder() / "backups"
    parent.mkdir(parents=True, exist_ok=True)
    for old in parent.iterdir():
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > _A_DAY:
                shutil.rmtree(old)
    return Path(tempfile.mkdtemp(dir=parent))
