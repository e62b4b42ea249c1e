"""Writes a backup's zip, and unpacks one while checking every member. Both work in steps."""

import hashlib
import json
import os
import sqlite3
import sys
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from enum import StrEnum, auto
from lzma import LZMAError
from pathlib import Path, PurePosixPath
from typing import IO, Any

from thirteen_qt import __version__
from thirteen_qt.store import database
from thirteen_qt.store.errors import explained
from thirteen_qt.store.secrets import forget_tables
from thirteen_qt.system.files import replacing
from thirteen_qt.system.steps import WAITING, Steps, on_a_thread

FORMAT = 1
MAX_GIGABYTES, MAX_FILES = 4, 60_000
SAVE, PACKS = "thirteen.sqlite3", "plugins"
_CONTENTS = "poker-thirteen-backup.json"
_CHUNK, _MOST_LISTED = 1 << 20, 32 << 20
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, LZMAError, EOFError, RuntimeError, ValueError, LookupError, TypeError)


class Flaw(StrEnum):
    """Says what is wrong with a backup."""

    NOT_A_BACKUP = auto()
    DAMAGED = auto()
    NEWER = auto()
    TOO_LARGE = auto()
    EMPTY = auto()
    NOT_WRITTEN = auto()


_IN_WORDS = {
    Flaw.NOT_A_BACKUP: "it is not a Poker Thirteen backup",
    Flaw.DAMAGED: "it is damaged or cut short",
    Flaw.NEWER: "a newer Poker Thirteen made it; update the game",
    Flaw.TOO_LARGE: f"it is over the limit of {MAX_GIGABYTES} GB or {MAX_FILES:,} files",
    Flaw.EMPTY: "the save in it is empty",
    Flaw.NOT_WRITTEN: "it did not read back as it was written; try another disk",
}


class BackupError(Exception):
    def __init__(self, flaw: Flaw, detail: str = "") -> None:
        super().__init__(f"{_IN_WORDS[flaw]} ({detail})" if detail else _IN_WORDS[flaw])
        self.flaw, self.detail = flaw, detail


def is_backup(path: Path) -> bool:
    """Says whether the file is a backup. Its first member is enough, so one that is cut short is known too."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return SAVE.encode() in file.read(64) or _lists_contents(file)
    except OSError:
        return False


def write(path: Path, files: Mapping[str, Path]) -> Steps[None]:
    """Zips the files under their given names. The zip appears at `path` only once it has been read back.

    `files[SAVE]` must be a copy of the save, since the tables' secrets are taken out of it first.
    Raises OSError, BackupError or StoreError.
    """
    yield from on_a_thread(_forget_tables(files[SAVE]))
    _check_limits(len(files), sum(file.stat().st_size for file in files.values()))
    with replacing(path) as target:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            digests, true_names = {}, dict[str, str]()
            for name, file in files.items():
                # A zip's names are Unicode, and a file's may be any bytes, as Big5 from an old archive is.
                member = name.encode(errors="backslashreplace").decode().replace("\\udc", "%")
                true_names |= {member: name} if member != name else {}
                with file.open("rb") as source, archive.open(member, "w", force_zip64=True) as packed:
                    digests[member] = yield from _copy(source, packed)
            made = datetime.now().astimezone().isoformat(timespec="seconds")
            contents = {"format": FORMAT, "version": __version__, "made": made, "files": digests, "names": true_names}
            # `writestr` would stamp it with the clock, and a zip holds no time before 1980.
            with archive.open(_CONTENTS, "w") as listed:
                listed.write(json.dumps(contents, indent=1).encode())
        target.flush()
        try:
            yield from _read(Path(target.name), None)
        except BackupError as error:
            raise BackupError(Flaw.NOT_WRITTEN) from error


def unpack(path: Path, folder: Path) -> Steps[str]:
    """Unpacks a backup into `folder`, and returns when it was made. Raises BackupError or OSError."""
    if not is_backup(path):
        raise BackupError(Flaw.NOT_A_BACKUP)
    return (yield from _read(path, folder))


def _forget_tables(copy: Path) -> Steps[None]:
    with explained(copy), closing(sqlite3.connect(copy)) as db:
        # The system's folder for temporary files may be on a full disk, when the copy is not.
        db.execute("PRAGMA temp_store = MEMORY")
        database.migrate(db, database.format_of(db, copy))
        forget_tables(db)
    yield WAITING


def _read(path: Path, folder: Path | None) -> Steps[str]:
    """Checks every member against its digest, and unpacks it if a folder is given."""
    with path.open("rb") as file:
        try:
            archive = zipfile.ZipFile(file)
            _check_limits(len(archive.infolist()) - 1, sum(member.file_size for member in archive.infolist()))
            # Safari unpacks a download, and zipping it again puts it in a folder.
            listed = min((name for name in archive.namelist() if PurePosixPath(name).name == _CONTENTS), key=len)
            contents = json.loads(archive.open(listed).read(_MOST_LISTED))
            if contents["format"] > FORMAT:
                raise BackupError(Flaw.NEWER)
            for name in {SAVE: "", **contents["files"]}:
                target = _place_of(name, contents, folder) if folder else Path(os.devnull)
                with archive.open(listed.removesuffix(_CONTENTS) + name) as packed, target.open("wb") as unpacked:
                    if (yield from _copy(packed, unpacked)) != contents["files"][name]:
                        raise BackupError(Flaw.DAMAGED, name)
            return datetime.fromisoformat(contents["made"]).isoformat()
        except (*_BAD_ZIP, AttributeError) as error:
            raise BackupError(Flaw.DAMAGED, str(error)[:200]) from error


def _lists_contents(file: IO[bytes]) -> bool:
    try:
        return _CONTENTS in (PurePosixPath(name).name for name in zipfile.ZipFile(file).namelist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def _place_of(member: str, contents: Mapping[str, Any], folder: Path) -> Path:
    # Only Linux takes a name that is not Unicode.
    name = contents.get("names", {}).get(member, member) if sys.platform.startswith("linux") else member
    place = Path(os.path.normpath(folder / name))
    if (place != folder / SAVE) if member == SAVE else (folder / PACKS not in place.parents):
        raise BackupError(Flaw.DAMAGED, member)
    place.parent.mkdir(parents=True, exist_ok=True)
    return place


def _check_limits(files: int, size: int) -> None:
    if files > MAX_FILES or size > MAX_GIGABYTES << 30:
        raise BackupError(Flaw.TOO_LARGE)


def _copy(source: IO[bytes], target: IO[bytes]) -> Steps[str]:
    """Copies a stream in chunks, and returns the SHA-256 of what it copied."""
    digest = hashlib.sha256()
    while chunk := source.read(_CHUNK):
        digest.update(chunk)
        target.write(chunk)
        yield None
    return digest.hexdigest()
