"""Chooses the files of the plugins folder that go into a backup: what each pack uses, and all of a broken one."""

import os
import tarfile
import zipfile
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.packs.archive import is_archive, unpack
from thirteen_qt.packs.file_names import files_under
from thirteen_qt.packs.folder import pack_folders_in
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.packs.used_files import notices, remembered_card_files, used_files
from thirteen_qt.system.steps import WAITING, Steps

_TAR_MODES: dict[str, Literal["w", "w:gz", "w:bz2", "w:xz"]] = {
    **dict.fromkeys((".gz", ".tgz"), "w:gz"),
    **dict.fromkeys((".bz2", ".tbz2", ".tbz"), "w:bz2"),
    **dict.fromkeys((".xz", ".txz"), "w:xz"),
}


class PackFiles(NamedTuple):
    files: dict[str, Path]
    """The files to back up, by their names from the plugins folder."""
    whole: set[str]
    """The names of the packs of which nothing is left out."""


def pack_files(sources: Collection[Path], scratch: Path) -> Steps[PackFiles]:
    """Chooses the files of these packs. An archive that holds more than its pack is packed anew in `scratch`."""
    chosen = PackFiles({}, set())
    for number, source in enumerate(sources):
        if source.is_dir():
            held = {file for file in source.rglob("*") if file.is_file() or file.is_symlink()}
            taken = _used_in(source) or {file for file in held if _stays_inside(file, source)}
            chosen.files.update({file.relative_to(source.parent).as_posix(): file for file in sorted(taken)})
            if held <= taken:
                chosen.whole.add(source.name)
        elif source.is_file():
            trimmed = yield from _trimmed_archive(source, scratch / f"pack-{number}")
            chosen.files[source.name] = trimmed or source
            if not trimmed:
                chosen.whole.add(source.name)
        yield WAITING
    return chosen


def _used_in(folder: Path) -> set[Path]:
    """Returns the files of the pack in this folder, or nothing if it is not known which they are."""
    with suppress(FieldErrors):
        packs = pack_folders_in(folder)
        used = used_files(load_pack(packs[0])) if len(packs) == 1 else remembered_card_files(folder)
        return used | notices(folder, used)
    return set()


def _stays_inside(file: Path, folder: Path) -> bool:
    return file.is_file() and Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder))


def _trimmed_archive(source: Path, scratch: Path) -> Steps[Path | None]:
    """Returns a copy of the archive with only what its pack uses, or None if the archive is to be taken as it is."""
    folder = scratch / "unpacked"
    try:
        if not is_archive(source):
            return None
        yield from unpack(source, folder)
        used = sorted(_used_in(folder))
        if not used or set(files_under(folder)) <= set(used):
            return None
    except FieldErrors:
        return None
    copy = scratch / "trimmed"
    if zipfile.is_zipfile(source):
        with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as zipped:
            for file in used:
                zipped.write(file, file.relative_to(folder))
                yield WAITING
    else:
        with tarfile.open(copy, _TAR_MODES.get(source.suffix.lower(), "w")) as tarred:
            for file in used:
                tarred.add(file, file.relative_to(folder))
                yield WAITING
    return copy
