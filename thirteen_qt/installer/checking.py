"""Finds out what one thing in the plugins folder is: at a glance, or in full."""

import os
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import count, islice
from pathlib import Path
from stat import S_ISREG
from typing import Any

from thirteen_qt import __version__
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.file_names import is_litter
from thirteen_qt.packs.limits import MAX_FILES
from thirteen_qt.packs.manifest import Pack, load_pack, manifest_in, pack_from
from thirteen_qt.system.steps import Steps, call_on_thread

_JUDGE = (__version__, "resvg")
_GLANCE_BYTES, _GLANCE_FILES = 16_000, 120

Note = Mapping[str, Any]
"""This is what a full check found, as it is kept in the cache."""


@dataclass(frozen=True)
class InstalledPack:
    source: Path
    signature: str
    pack: Pack | None = None
    faults: tuple[str, ...] = ()
    yields_to: str = ""
    """The file name of the pack that is used in its place, having the same id."""


class TooLong(Exception):
    """Raised when a pack is too large to be read between two frames."""


def signature_of(source: Path) -> str:
    """Returns a digest that changes when any file of the pack does, or the version of the game that checked it."""
    import hashlib

    digest = hashlib.sha256(repr((_JUDGE, source)).encode())
    for name, status in statuses(source).items():
        if S_ISREG(status.st_mode):
            digest.update(repr((name, status.st_size, status.st_mtime_ns)).encode())
    return digest.hexdigest()[:20]


def statuses(source: Path) -> dict[str, os.stat_result]:
    """Returns the `stat` of the source and of all within it, up to the limit on files.

    It works on plain strings, for speed, since the window calls it at every change.
    """
    found, folders = {}, [str(source)]
    with suppress(OSError):
        found[str(source)] = source.stat()
    while folders:
        with suppress(OSError), os.scandir(folders.pop()) as listed:
            entries = islice((entry for entry in listed if not is_litter(entry.name)), MAX_FILES + 2 - len(found))
            for entry in sorted(entries, key=lambda entry: entry.name):
                found[entry.path] = os.lstat(entry.path)
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
    return found


def recall(source: Path, signature: str, note: Note, *, in_haste: bool = False) -> InstalledPack | None:
    """Returns what an earlier check found, or None unless its note still holds. Raises TooLong."""
    # Any of these means that the note is damaged, or of an earlier release.
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        if note["signature"] != signature:
            return None
        if note["faults"]:
            return InstalledPack(source, signature, faults=tuple(note["faults"]))
        if in_haste and note["files"] > _GLANCE_FILES:
            raise TooLong
        pack = pack_from(note["manifest"], Path(note["folder"]))
        # A zip is unpacked in the cache, which anybody may empty.
        if manifest_in(pack.folder) and all(map(os.path.isfile, _files_of(pack))):
            pack = replace(pack, warnings=tuple(note["warnings"]), unknown_fields=tuple(note["unknown_fields"]))
            return InstalledPack(source, signature, pack)
    return None


def glance(source: Path, signature: str, *, in_haste: bool) -> InstalledPack | None:
    """Reads only the manifest, which is enough to use a pack safely. Returns None if there is none. Raises TooLong."""
    if not (source.is_dir() and manifest_in(source)):
        return None
    try:
        pack = _read(source, in_haste)
    except FieldErrors as error:
        return InstalledPack(source, signature, faults=tuple(error.faults))
    return None if pack.id == BUILT_IN else InstalledPack(source, signature, pack)


def check(source: Path, signature: str, note: Note, scratch: Path) -> Steps[tuple[InstalledPack, Note]]:
    """Checks a pack in full, by unpacking it and drawing its images.

    The new note is empty if it is worth trying again.
    """
    if recalled := (yield from call_on_thread(partial(recall, source, signature, note))):
        return recalled, note
    # Only a pack that is new or changed needs this, and Qt.
    from thirteen_qt.installer.staging import checked

    shutil.rmtree(scratch, ignore_errors=True)
    try:
        pack = yield from checked(source, scratch, is_installed=True)
    except FieldErrors as error:
        shutil.rmtree(scratch, ignore_errors=True)
        # A full disk or a locked file may be gone by the next try.
        may_pass = isinstance(error.__cause__, OSError)
        note = {} if may_pass else {"signature": signature, "faults": error.faults}
        return InstalledPack(source, signature, faults=tuple(error.faults)), note
    found = {
        "id": pack.id,
        "folder": str(pack.folder),
        "manifest": pack.manifest,
        "files": len(_files_of(pack)),
        "warnings": pack.warnings,
        "unknown_fields": pack.unknown_fields,
    }
    return InstalledPack(source, signature, pack), {"signature": signature, "faults": [], **found}


def _files_of(pack: Pack) -> list[Path]:
    return [*(file for part in pack.parts for _, file in part.files()), *pack.sounds.values()]


def _read(folder: Path, in_haste: bool) -> Pack:
    if not in_haste:
        return load_pack(folder)
    files = count()

    def tally(_field: str, _file: Path) -> None:
        if next(files) > _GLANCE_FILES:
            raise TooLong

    with suppress(OSError):
        if (manifest := manifest_in(folder)) and manifest.stat().st_size > _GLANCE_BYTES:
            raise TooLong
    return load_pack(folder, tally)
