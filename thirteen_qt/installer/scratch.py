"""Hidden folders in which a pack is put together, and the clearing of those that a killed game left."""

import re
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.manifest import manifest_in
from thirteen_qt.system.files import numbered_name
from thirteen_qt.system.log import logger
from thirteen_qt.system.paths import data_folder, plugins_folder

_PREFIX, _LOCK, _DRAFTS = ".installing-", ".lock", ".*.part"
_OWN_PICTURE = re.compile(r"own-[0-9a-f]{10}")
_LONGEST_WRITE = 5


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """On the plugins folder's own disk, so that the last step is one rename. Raises OSError."""
    name = secrets.token_hex(4)
    folder = plugins_folder() / f"{_PREFIX}{name}"
    # Where no lock can be written, the work in the folder fails too, and says why.
    with _locked(name):
        try:
            folder.mkdir()
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def set_aside(path: Path) -> Path:
    """Moves it to the `removed` folder beside the save, from where it can be brought back. Raises OSError."""
    removed = data_folder() / "removed"
    removed.mkdir(exist_ok=True)
    stem = numbered_name(path.stem, lambda stem: (removed / f"{stem}{path.suffix}").exists())
    shutil.move(path, removed / f"{stem}{path.suffix}")
    return removed / f"{stem}{path.suffix}"


@contextmanager
def saving_own_picture(folder: Path) -> Iterator[None]:
    """Tells `clear_leftovers`, on its thread or in another copy of the game, that the folder is not abandoned.

    Raises OSError.
    """
    with _locked(folder.name, wait_seconds=_LONGEST_WRITE):
        yield


def clear_leftovers() -> None:
    """Of an install or an editor's save that was cut off. Any thread may call it, and it never raises."""
    scratch = (path.name.removeprefix(_PREFIX).removesuffix(_LOCK) for path in plugins_folder().glob(f"{_PREFIX}*"))
    own = (folder.name for folder in listing(plugins_folder()) if _OWN_PICTURE.fullmatch(folder.name))
    with suppress(OSError):
        for name in {*scratch, *(name for name in own if _is_half_saved(plugins_folder() / name))}:
            with _locked(name) as is_abandoned:
                if is_abandoned:
                    _clear(name)


def _clear(name: str) -> None:
    shutil.rmtree(plugins_folder() / f"{_PREFIX}{name}", ignore_errors=True)
    if not (_OWN_PICTURE.fullmatch(name) and _is_half_saved(folder := plugins_folder() / name)):
        return
    try:
        for draft in folder.rglob(_DRAFTS):
            draft.unlink()
        if not manifest_in(folder):
            # It may hold the only copy of a drawing.
            set_aside(folder)
    except OSError as error:
        logger().warning("The half-saved picture %s could not be cleared: %s", name, error)


def _is_half_saved(folder: Path) -> bool:
    return folder.is_dir() and (not manifest_in(folder) or any(folder.rglob(_DRAFTS)))


@contextmanager
def _locked(name: str, wait_seconds: int = 0) -> Iterator[bool]:
    """Says whether it got the lock, which is refused for as long as a process that holds it lives."""
    plugins_folder().mkdir(parents=True, exist_ok=True)
    lock = QLockFile(str(plugins_folder() / f"{_PREFIX}{name}{_LOCK}"))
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
