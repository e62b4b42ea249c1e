"""Everything that the players have, in one zip: the save, their own pictures and their theme packs.

Python plugins are left out, so that restoring a file never runs a program. Each function works in steps.
"""

import hashlib
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from enum import StrEnum, auto
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from thirteen_qt import __version__
from thirteen_qt.match.records import FIRST_PERSON
from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.folder import is_code, pack_sources
from thirteen_qt.store.database import StoreError, Trouble
from thirteen_qt.store.store import Store
from thirteen_qt.system.files import numbered_name, replacing
from thirteen_qt.system.paths import cache_folder, data_folder, plugins_folder

FORMAT = 1
MAX_GIGABYTES, MAX_FILES = 4, 60_000
_CONTENTS, _SAVE, _PACKS = "poker-thirteen-backup.json", "thirteen.sqlite3", "plugins"
_CHUNK, _MOST_LISTED = 1 << 20, 32 << 20
_ROUNDS_A_STEP = 500


class Flaw(StrEnum):
    NOT_A_BACKUP = auto()
    DAMAGED = auto()
    NEWER = auto()
    TOO_LARGE = auto()


_IN_WORDS = {
    Flaw.NOT_A_BACKUP: "it is not a Poker Thirteen backup",
    Flaw.DAMAGED: "it is damaged or cut short",
    Flaw.NEWER: "a newer Poker Thirteen made it; update the game",
    Flaw.TOO_LARGE: f"it is over the limit of {MAX_GIGABYTES} GB or {MAX_FILES:,} files",
}


class BackupError(Exception):
    def __init__(self, flaw: Flaw, detail: str = "") -> None:
        super().__init__(f"{_IN_WORDS[flaw]} ({detail})" if detail else _IN_WORDS[flaw])
        self.flaw, self.detail = flaw, detail


class Checked(NamedTuple):
    """A backup that is unpacked and whole."""

    folder: Path
    made: str
    people: int
    rounds: int
    packs: int


def is_backup(path: Path) -> bool:
    """By its first member, so that one that is cut short is known too."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return _SAVE.encode() in file.read(64) or _lists_contents(file)
    except OSError:
        return False


def back_up(store: Store, path: Path) -> Generator[None, None, None]:
    """The file appears only at the end. Raises OSError, StoreError or BackupError."""
    with _scratch("backing-up") as scratch:
        store.copy_to(scratch / _SAVE)
        files = {_SAVE: scratch / _SAVE}
        for file in (file for source in pack_sources() if source != path for file in _files_of(source)):
            files[f"{_PACKS}/{file.relative_to(plugins_folder()).as_posix()}"] = file
        _check_limits(len(files), sum(file.stat().st_size for file in files.values()))
        with replacing(path) as target, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            digests = {}
            for name, file in files.items():
                with file.open("rb") as source, archive.open(name, "w", force_zip64=True) as packed:
                    digests[name] = yield from _copy(source, packed)
            made = datetime.now().astimezone().isoformat(timespec="seconds")
            contents = {"format": FORMAT, "version": __version__, "made": made, "files": digests}
            archive.writestr(_CONTENTS, json.dumps(contents, indent=1))


def check(path: Path) -> Generator[None, None, Checked]:
    """Unpacks it into the cache, and reads all of it. Raises BackupError or OSError."""
    folder = cache_folder() / "restoring"
    shutil.rmtree(folder, ignore_errors=True)
    try:
        made = yield from _unpack(path, folder)
        people, rounds = yield from _read_through(folder / _SAVE)
        if programs := [pack.name for pack in listing(folder / _PACKS) if is_code(pack)]:
            raise BackupError(Flaw.DAMAGED, f"{programs[0]} is a program")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return Checked(folder, made, people, rounds, len(listing(folder / _PACKS)))


def restore(store: Store, checked: Checked) -> Generator[None, None, Path]:
    """Returns a backup of what was replaced. Packs that the backup does not hold stay.

    The save changes last and in one transaction, so a kill leaves all of its rounds, old or new.
    """
    folder, stem = data_folder() / "replaced", f"before-restore-{datetime.now():%Y%m%d-%H%M%S}"
    folder.mkdir(parents=True, exist_ok=True)
    kept = folder / f"{numbered_name(stem, lambda name: (folder / f'{name}.zip').exists())}.zip"
    yield from back_up(store, kept)
    plugins_folder().mkdir(exist_ok=True)
    for pack in listing(checked.folder / _PACKS):
        target = plugins_folder() / pack.name
        if os.path.lexists(target):
            # A program of that name is not in the backup that was just made.
            aside = folder / f"{kept.stem}-{pack.name}" if is_code(target) else checked.folder / f"old-{pack.name}"
            shutil.move(target, aside)
        shutil.move(pack, target)
    with closing(Store(checked.folder / _SAVE, exclusive=False)) as restored:
        store.replace_with(restored)
    discard(checked)
    return kept


def discard(checked: Checked) -> None:
    shutil.rmtree(checked.folder, ignore_errors=True)


def _lists_contents(file: IO[bytes]) -> bool:
    try:
        return _CONTENTS in (PurePosixPath(name).name for name in zipfile.ZipFile(file).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _files_of(source: Path) -> list[Path]:
    return [file for file in (sorted(source.rglob("*")) if source.is_dir() else [source]) if file.is_file()]


def _unpack(path: Path, folder: Path) -> Generator[None, None, str]:
    if not is_backup(path):
        raise BackupError(Flaw.NOT_A_BACKUP)
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            _check_limits(len(archive.infolist()), sum(member.file_size for member in archive.infolist()))
            # Safari unpacks a download, and zipping it again puts it in a folder.
            listed = min((name for name in archive.namelist() if PurePosixPath(name).name == _CONTENTS), key=len)
            contents = json.loads(archive.open(listed).read(_MOST_LISTED))
            if contents["format"] > FORMAT:
                raise BackupError(Flaw.NEWER)
            for name in {_SAVE: "", **contents["files"]}:
                target = _place_of(name, folder)
                target.parent.mkdir(parents=True, exist_ok=True)
                with archive.open(listed.removesuffix(_CONTENTS) + name) as packed, target.open("wb") as unpacked:
                    if (yield from _copy(packed, unpacked)) != contents["files"][name]:
                        raise BackupError(Flaw.DAMAGED, name)
            return datetime.fromisoformat(contents["made"]).isoformat()
        except (
            zipfile.BadZipFile,
            zlib.error,
            LZMAError,
            EOFError,
            RuntimeError,
            ValueError,
            LookupError,
            TypeError,
        ) as error:
            raise BackupError(Flaw.DAMAGED, str(error)[:200]) from error


def _place_of(name: str, folder: Path) -> Path:
    place = Path(os.path.normpath(folder / name))
    if name != _SAVE and folder / _PACKS not in place.parents:
        raise BackupError(Flaw.DAMAGED, name)
    return place


def _read_through(save: Path) -> Generator[None, None, tuple[int, int]]:
    """Returns how many people and rounds it holds."""
    try:
        with closing(Store(save, exclusive=False)) as store, closing(Store()) as empty:
            with store.transaction() as db, empty.transaction() as ours:
                shape = "SELECT type, name FROM sqlite_master ORDER BY name"
                is_ours = db.execute(shape).fetchall() == ours.execute(shape).fetchall()
                if not is_ours or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise BackupError(Flaw.DAMAGED, _SAVE)
            people = {FIRST_PERSON: True} | {
                key: one.is_person and not one.removed for key, one in store.players().items()
            }
            store.preferences(), store.own_rules()
            for match in store.open_matches():
                store.open_hand(match.id)
            rounds = 0
            for rounds, _ in enumerate(store.rounds(), start=1):
                if rounds % _ROUNDS_A_STEP == 0:
                    yield
            return sum(people.values()), rounds
    except StoreError as error:
        if error.trouble not in (Trouble.NEWER, Trouble.DAMAGED):
            raise
        raise BackupError(Flaw(error.trouble.value), _SAVE) from error


def _check_limits(files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_GIGABYTES << 30:
        raise BackupError(Flaw.TOO_LARGE)


def _copy(source: IO[bytes], target: IO[bytes]) -> Generator[None, None, str]:
    """Returns the SHA-256 of what it copied."""
    digest = hashlib.sha256()
    while chunk := source.read(_CHUNK):
        digest.update(chunk)
        target.write(chunk)
        yield
    return digest.hexdigest()


@contextmanager
def _scratch(name: str) -> Iterator[Path]:
    folder = cache_folder() / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
