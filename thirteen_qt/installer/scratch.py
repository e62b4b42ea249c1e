"""Makes the hidden folders in which a pack is put together, and clears those that a killed game left."""

import os
import re
import secrets
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.folder import SCRATCH_PREFIX
from thirteen_qt.packs.manifest import manifest_in
from thirteen_qt.system.files import numbered_name
from thirteen_qt.system.log import logger
from thirteen_qt.system.paths import data_folder, plugins_folder
from thirteen_qt.system.swap import Change, swap

_LOCK, _DRAFTS = ".lock", ".*.part"
_OWN_PICTURE = re.compile(r"own-[0-9a-f]{10}")
_LONGEST_WRITE = 5


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Makes a hidden folder among the plugins, from where a pack is moved in by a rename. Raises OSError."""
    name = secrets.token_hex(4)
    folder = plugins_folder() / f"{SCRATCH_PREFIX}{name}"
    # Where no lock can be written, the work in the folder fails too, and says why.
    with _locked(name):
        try:
            folder.mkdir()
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def removals(paths: Sequence[Path]) -> list[Change]:
    """Returns the changes that move these to the `removed` folder, from where a player can bring them back."""
    removed, changes = data_folder() / "removed", list[Change]()

    def free_place(path: Path) -> Path:
        def is_taken(stem: str) -> bool:
            place = removed / f"{stem}{path.suffix}"
            return os.path.lexists(place) or any(change.keep_old_at == place for change in changes)

        return removed / f"{numbered_name(path.stem, is_taken)}{path.suffix}"

    for path in paths:
        changes.append(Change(path, keep_old_at=free_place(path)))
    return changes


@contextmanager
def saving_own_picture(folder: Path) -> Iterator[None]:
    """Tells `clear_leftovers`, on its thread or in another copy of the game, that the folder is not abandoned.

    Raises OSError.
    """
    with _locked(folder.name, wait_seconds=_LONGEST_WRITE):
        yield


def clear_leftovers() -> None:
    """Clears what a killed install or save of a deck left. Any thread may call it, and it never raises."""
    hidden = plugins_folder().glob(f"{SCRATCH_PREFIX}*")
    scratch = (path.name.removeprefix(SCRATCH_PREFIX).removesuffix(_LOCK) for path in hidden)
    own = (folder.name for folder in listing(plugins_folder()) if _OWN_PICTURE.fullmatch(folder.name))
    with suppress(OSError):
        for name in {*scratch, *(name for name in own if _is_half_saved(plugins_folder() / name))}:
            with _locked(name) as is_abandoned:
                if is_abandoned:
                    _clear(name)


def _clear(name: str) -> None:
    shutil.rmtree(plugins_folder() / f"{SCRATCH_PREFIX}{name}", ignore_errors=True)
    if not (_OWN_PICTURE.fullmatch(name) and _is_half_saved(folder := plugins_folder() / name)):
        return
    try:
        for draft in folder.rglob(_DRAFTS):
            draft.unlink()
        if not manifest_in(folder):
            # It may hold the only copy of a drawing.
            swap(removals([folder]))
    except OSError as error:
        logger().warning("The half-saved picture %s could not be cleared: %s", name, error)


def _is_half_saved(folder: Path) -> bool:
    """Says whether an earlier release, which saved a deck in place, was killed in this folder."""
    return folder.is_dir() and (not manifest_in(folder) or any(folder.rglob(_DRAFTS)))


@contextmanager
def _locked(name: str, wait_seconds: int = 0) -> Iterator[bool]:
    """Says whether it got the lock, which is refused for as long as a process that holds it lives."""
    plugins_folder().mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(plugins_folder() / f"{SCRATCH_PREFIX}{name}{_LOCK}"))
    lock.setStaleLockTime(0)
    with suppress(OSError):
        # A kill can leave it before it says whose it is.
        status = Path(lock.fileName()).stat()
        if not status.st_size and time.time() - status.st_mtime > _LONGEST_WRITE:
            lock.removeStaleLockFile()
    try:
        yield lock.tryLock(1000 * wait_seconds)
    finally:
        lock.unlock()
