"""Picks the files that belong to a pack out of a folder, which may also hold somebody's private things."""

import hashlib
import json
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from pathlib import Path

from thirteen_qt.formats.encoding import decode
from thirteen_qt.packs.file_names import IMAGES, files_under, folded, listing, locate
from thirteen_qt.packs.manifest import MANIFEST, OWN_DESIGN, Pack, manifest_in
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder

_NOTICE = re.compile(
    r"(\w+[-_])?"
    r"((un)?licen[cs]es?|copying|copyright|read[ _-]?me( first)?|authors|credits|attributions?|notice|ofl"
    r"|(使用)?(授權|授权|許可|许可|版權|版权|說明|说明)(條款|条款|聲明|声明|協議|协议)?|讀我|读我|自述)"
    r"([-_.][\w.-]*)?"
)
_QUOTED_VALUE = re.compile(r"""(\w*)["']?\s*=\s*["'“]([^"'”\n]+)""")


def used_files(pack: Pack) -> set[Path]:
    """Returns the manifest, the files that it names, the layers of a deck from the editor, and the licence and read-me.

    Raises OSError or FieldErrors.
    """
    manifest = manifest_in(pack.folder) or pack.folder / MANIFEST
    files = {manifest, *pack.sounds.values(), *(file for part in pack.parts for _, file in part.files())}
    if pack.is_own:
        files.update(_design_files(pack.folder / OWN_DESIGN))
    if pack.unknown_fields:
        # A misspelt field will need its file once it is corrected.
        files.update(_files_named_in(manifest))
    return files | notices(pack.folder, files)


def notices(root: Path, files: Collection[Path]) -> set[Path]:
    """Returns the licences and read-mes that lie beside these files, or above them as far up as `root`."""
    folders = {folder for file in files for folder in file.parents if folder.is_relative_to(root)}
    found = set()
    for path in (path for folder in folders for path in listing(folder) if _is_notice(path)):
        found.update(listing(path) if folded(path.name) in ("licenses", "licences") and path.is_dir() else [path])
    return {file for file in found if file.is_file() and not file.is_symlink() and file.suffix.lower() not in IMAGES}


def remember_card_files(folder: Path, files: Collection[Path]) -> None:
    """Notes in the cache which files of a folder with no manifest make its deck. Finding that out takes Qt."""
    with suppress(OSError):
        note = _card_files_note(folder)
        note.parent.mkdir(parents=True, exist_ok=True)
        write_whole(note, json.dumps([file.relative_to(folder).as_posix() for file in files]).encode())


def remembered_card_files(folder: Path) -> set[Path]:
    """Returns what `remember_card_files` noted of a folder with these very files, or else nothing."""
    with suppress(OSError, ValueError, TypeError):
        return {locate(folder, str(name)) for name in json.loads(_card_files_note(folder).read_bytes())}
    return set()


def _card_files_note(folder: Path) -> Path:
    # The note is named for what the folder holds, since an archive is unpacked to another place each time.
    held = [(file.relative_to(folder).as_posix(), file.stat().st_size) for file in files_under(folder)]
    return cache_folder() / "card-files" / f"{hashlib.sha256(repr(held).encode()).hexdigest()[:20]}.json"


def _is_notice(path: Path) -> bool:
    return bool(_NOTICE.fullmatch(folded(path.name))) and not path.is_symlink()


def _design_files(design: Path) -> list[Path]:
    """Returns the design and its photos. If it is damaged, any file beside it may be one of them."""
    beside = list(files_under(design.parent))
    try:
        text = folded(json.dumps(json.loads(design.read_bytes()), ensure_ascii=False))
    except (ValueError, RecursionError):
        return beside
    return [file for file in beside if file == design or f'"{folded(file.name)}"' in text]


def _files_named_in(manifest: Path) -> Iterator[Path]:
    for key, value in _QUOTED_VALUE.findall(decode(manifest.read_bytes())):
        with suppress(ValueError):
            path = locate(manifest.parent, value)
            if path.is_file():
                yield path
            elif key == "folder":
                yield from files_under(path)
