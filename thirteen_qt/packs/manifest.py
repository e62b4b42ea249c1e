"""Reads a `pack.toml` into a Pack, or lists every fault in it by field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from thirteen_qt.core.cards import JOKER
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.names import Names, names
from thirteen_qt.packs.file_names import child_named, locate
from thirteen_qt.packs.limits import MAX_MANIFEST_MEGABYTES
from thirteen_qt.packs.manifest_parts import parts_of
from thirteen_qt.packs.parts import Avatar, Background, Part, Picture
from thirteen_qt.system.paths import shipped_table

FORMAT = 1
"""A manifest gives this format unless it needs a newer one, so that every release of the game reads it."""
NEWEST_FORMAT = 3
MANIFEST = "pack.toml"
# Notepad adds .txt to a name, and Windows hides that it did.
MANIFEST_NAMES = (MANIFEST, f"{MANIFEST}.txt")
OWN_DESIGN = "source/design.json"
_QUOTED_PATH = re.compile(r'"[^"\n]*\.(?:png|svgz?|jpe?g|webp|gif|bmp|tiff?|ttf|otf|wav)"', re.IGNORECASE)
_MOST_LISTED = 100

Inspect = Callable[[str, Path], str | None]
"""Given a field and its file, says what is wrong with the file."""


@dataclass(frozen=True)
class Pack:
    id: str
    name: Names
    parts: tuple[Part, ...]
    folder: Path
    author: str = ""
    version: str = ""
    description: Names | None = None
    licence: str = ""
    url: str = ""
    sounds: Mapping[str, Path] = field(default_factory=dict)
    """The files that replace the game's sounds while a part of this pack is in use, by the sound's name."""
    mix: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """In a gift, the ids of the parts to play with, by kind and best first."""
    warnings: tuple[str, ...] = ()
    """These tell the pack's author what could be better, though it works. Each is a sentence that names the file."""
    unknown_fields: tuple[str, ...] = ()
    """Fields that the game passed over, each worded as a fault. `pack check` fails on them."""
    manifest: dict[str, Any] = field(default_factory=dict, repr=False, compare=False)
    """The checked table that it was made from, which JSON can hold and `pack_from` takes."""

    @property
    def is_own(self) -> bool:
        """Says whether it was made in the editor, which can then reopen it."""
        return (self.folder / OWN_DESIGN).is_file()


def manifest_in(folder: Path) -> Path | None:
    return child_named(folder, *MANIFEST_NAMES)


def load_pack(folder: Path, inspect: Inspect = lambda field, file: None) -> Pack:
    """Reads and checks the pack in a folder. Raises FieldErrors with all that is wrong, each by file and field."""
    # A launch needs none of these, since it reads only packs that have been checked before.
    from thirteen_qt.formats.encoding import decode, encoding_of, guess_remark
    from thirteen_qt.formats.typed_toml import parse_toml
    from thirteen_qt.packs.manifest_check import checked_manifest

    try:
        file = locate(folder, (manifest_in(folder) or Path(MANIFEST)).name)
        if not file.is_file() or file.stat().st_size > MAX_MANIFEST_MEGABYTES << 20:
            raise ValueError(f"must be a file of at most {MAX_MANIFEST_MEGABYTES} MB")
        data = file.read_bytes()
        encoding = encoding_of(data)
        table = parse_toml(_QUOTED_PATH.sub(_with_slashes, decode(data, encoding)))
        manifest, unknown = checked_manifest(table, folder, inspect, NEWEST_FORMAT)
    except (OSError, ValueError) as error:
        faults = error.faults if isinstance(error, FieldErrors) else [str(error)]
        raise FieldErrors(list(_listed(faults))) from None
    pack = pack_from(manifest, folder)
    warnings = [warning for warning in (_format_warning(table, pack), guess_remark(encoding)) if warning]
    return replace(pack, warnings=_listed(warnings), unknown_fields=_listed(unknown))


def load_shipped_pack(folder: Path) -> Pack:
    """Reads the game's own pack. The tests check it, so a launch need not."""
    return pack_from(shipped_table(folder / MANIFEST), folder)


def pack_from(manifest: dict[str, Any], folder: Path) -> Pack:
    """Makes a pack from a manifest that is known to be right, and does not look at its files."""
    return Pack(
        manifest["id"],
        names(manifest["name"]),
        parts_of(manifest, folder),
        folder,
        author=manifest.get("author", ""),
        version=manifest.get("version", ""),
        description=names(manifest["description"]) if "description" in manifest else None,
        licence=manifest.get("licence") or manifest.get("license", ""),
        url=manifest.get("url", ""),
        sounds={sound: folder / file for sound, file in manifest.get("sounds", {}).items()},
        mix={kind: tuple(ids) for kind, ids in manifest.get("mix", {}).items()},
        manifest=manifest,
    )


def format_for(pictures: Mapping[str, Any]) -> int:
    """Returns the format of a pack that the game writes with these tables of pictures.

    A game that reads only format 2 passes over the field `joker`, but would refuse the card `Jk` as a mistake.
    """
    by_card = (table.get(field, ()) for table in pictures.values() for field in ("cards", "decorations", "pips"))
    return 3 if any(str(JOKER) in cards for cards in by_card) else 2


def _with_slashes(quoted_path: re.Match[str]) -> str:
    """Rewrites a Windows path, whose backslashes TOML would take for escapes."""
    return re.sub(r"\\+(?!u[0-9a-fA-F]{4})", "/", quoted_path[0])


def _listed(lines: list[str]) -> tuple[str, ...]:
    if len(lines) > _MOST_LISTED:
        lines = [*lines[:_MOST_LISTED], f"and {len(lines) - _MOST_LISTED:,} more"]
    return tuple(f"{MANIFEST}: {line}" for line in lines)


def _format_warning(table: dict[str, Any], pack: Pack) -> str:
    if table["format"] < format_for(pack.manifest.get("pictures", {})) == 3:
        return "format: write format = 3 for the card Jk, so that an older game asks to be updated"
    parts = pack.parts
    is_newer = {
        "base": any(isinstance(part, Picture) and part.base for part in parts),
        "sounds": "sounds" in table,
        "mix": "mix" in table,
        "a description by language": isinstance(table.get("description"), dict),
        "pleased or dismayed": any(isinstance(part, Avatar) and (part.pleased or part.dismayed) for part in parts),
        "panel or button": any(isinstance(part, Background) and (part.panel or part.button) for part in parts),
        "decorations or pips": any(isinstance(part, Picture) and (part.decorations or part.pips) for part in parts),
    }
    used = ", ".join(name for name, is_used in is_newer.items() if is_used)
    if used and table["format"] == FORMAT:
        return f"format: write format = 2 for {used}, so that an older game asks to be updated"
    return ""
