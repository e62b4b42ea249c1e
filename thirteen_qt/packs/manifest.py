"""Reads a `pack.toml`, and lists every fault in it by field."""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache, partial
from pathlib import Path
from typing import Any

from thirteen_qt.core import validate as check
from thirteen_qt.core.cards import DECK, Card
from thirteen_qt.core.validate import FieldErrors, Names, Reader
from thirteen_qt.packs.bases import BaseError, MissingBase, chain_of
from thirteen_qt.packs.file_names import child_named, listing, locate
from thirteen_qt.packs.limits import MAX_MANIFEST_MEGABYTES, MAX_PARTS
from thirteen_qt.packs.parts import BUILT_IN, KINDS, WORKED_OUT, WORN_KINDS, Avatar, Background, Part, Picture, Pip
from thirteen_qt.packs.sounds import SOUND_NAMES, sound_fault
from thirteen_qt.system.paths import RESOURCES, shipped_table

FORMAT = 1
"""What a manifest says unless it needs more, so that every release of the game reads it."""
NEWEST_FORMAT = 2
MANIFEST = "pack.toml"
# Notepad adds .txt to a name, and Windows hides that it did.
MANIFEST_NAMES = (MANIFEST, f"{MANIFEST}.txt")
OWN_DESIGN = "source/design.json"
_IMAGE_SUFFIXES = (".png", ".svg", ".jpg", ".jpeg", ".webp", ".gif")
_QUOTED_PATH = re.compile(r'"[^"\n]*\.(?:png|svgz?|jpe?g|webp|gif|bmp|tiff?|ttf|otf|wav)"', re.IGNORECASE)
_MAY_BE_BLANK = ("author", "version", "description", "licence", "license", "url")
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
    """By the name of the game's sound that each replaces while a part of this pack is in use."""
    mix: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """A gift's: by kind, the ids of the parts to play with, the best first."""
    warnings: tuple[str, ...] = ()
    """What its author should know, though the pack works: each a sentence that names the file."""
    unknown_fields: tuple[str, ...] = ()
    """Fields that the game passed over, each worded as a fault. `pack check` fails on them."""

    @property
    def is_own(self) -> bool:
        """Made in the editor, which can reopen it."""
        return (self.folder / OWN_DESIGN).is_file()


def manifest_in(folder: Path) -> Path | None:
    return child_named(folder, *MANIFEST_NAMES)


def load_pack(folder: Path, inspect: Inspect = lambda field, file: None) -> Pack:
    """Raises FieldErrors with all that is wrong, each by file and field."""
    from thirteen_qt.core.typed.encoding import decode

    try:
        file = locate(folder, (manifest_in(folder) or Path(MANIFEST)).name)
        if not file.is_file() or file.stat().st_size > MAX_MANIFEST_MEGABYTES << 20:
            raise ValueError(f"must be a file of at most {MAX_MANIFEST_MEGABYTES} MB")
        typed = _QUOTED_PATH.sub(
            lambda path: re.sub(r"\\+(?!u[0-9a-fA-F]{4})", "/", path[0]), decode(file.read_bytes())
        )
        return read_pack(check.parse_toml(typed), folder, inspect)
    except (OSError, ValueError) as error:
        faults = error.faults if isinstance(error, FieldErrors) else [str(error)]
        raise FieldErrors(list(_listed(faults))) from None


def load_shipped_pack(folder: Path) -> Pack:
    """The tests check its files, so a launch need not look for each."""
    return read_pack(shipped_table(folder / MANIFEST), folder, None)


def read_pack(table: dict[str, Any], folder: Path, inspect: Inspect | None = lambda field, file: None) -> Pack:
    """With no `inspect`, every image is taken to be there. Unknown fields alone raise nothing."""
    faults: list[str] = []
    unknown: list[str] = []
    if isinstance(table.get("format"), int) and table["format"] > NEWEST_FORMAT:
        # Its other fields may mean something that this version does not know.
        check.read_table({"format": table["format"]}, {"format": check.file_format(NEWEST_FORMAT)}, faults)
        raise FieldErrors(faults)
    head_readers: dict[str, Reader[Any]] = {
        "format": check.file_format(NEWEST_FORMAT),
        "id": check.identifier,
        "name": check.names,
        "version": _version,
        "description": check.names,
        "sounds": check.anything,
        "mix": check.anything,
        **dict.fromkeys(("author", "licence", "license", "url"), check.text),
        **dict.fromkeys(KINDS, _table_of_parts),
    }
    table = {key: value for key, value in table.items() if key not in _MAY_BE_BLANK or value != ""}
    head = check.read_table(table, head_readers, faults, required=("format", "id", "name"), unknown=unknown)
    entries = [(kind, key, entry) for kind in KINDS for key, entry in head.get(kind, {}).items()]
    if len(entries) > MAX_PARTS or not (entries or head.get("mix")):
        raise FieldErrors([*faults, f"a pack needs 1 to {MAX_PARTS} parts, such as [pictures.koi]"])
    faults += [
        f"decks.{key}: a picture has that id too" for key in head.get("decks", {}) if key in head.get("pictures", {})
    ]
    readers = _field_readers(folder, inspect)
    parts = []
    for kind, key, entry in entries:
        allowed, required = _fields_of(kind)
        where = f"{kind}.{key}"
        values = check.read_table(
            entry, {name: readers[name] for name in allowed}, faults, where=where, required=required, unknown=unknown
        )
        if kind == "numerals" and isinstance(entry, dict) and ("sheet" in entry) == ("font" in entry):
            faults.append(f"{where}: needs either a sheet or a font")
        if len(faults) == len(unknown):
            sides = values.pop("folder", {})
            if base := values.get("base"):
                values |= {"base": _whole_id(base, kind, head, besides=key), "given": frozenset(values)}
            parts.append(KINDS[kind](**{"id": f"{head['id']}/{key}", "name": {"en": key}, **values, **sides}))
    if len(faults) == len(unknown):
        faults += _base_faults(head["id"], parts)
    sound_readers = dict.fromkeys(SOUND_NAMES, partial(_sound, folder))
    sounds = check.read_table(head.get("sounds", {}), sound_readers, faults, where="sounds", unknown=unknown)
    mix_readers = {kind: partial(_mix_ids, head, kind) for kind in WORN_KINDS}
    mix = check.read_table(head.get("mix", {}), mix_readers, faults, where="mix", unknown=unknown)
    if len(faults) > len(unknown):
        raise FieldErrors(faults)
    return Pack(
        head["id"],
        head["name"],
        tuple(parts),
        folder,
        **{key: head[key] for key in ("author", "version", "description", "url") if key in head},
        licence=head.get("licence") or head.get("license", ""),
        sounds=sounds,
        mix=mix,
        warnings=_listed(_format_warnings(table, parts)),
        unknown_fields=_listed(unknown),
    )


def _keys_of(kind: str, head: dict[str, Any]) -> set[str]:
    return {*head.get(kind, ()), *(head.get("decks", ()) if kind == "pictures" else ())}


def _whole_id(written: str, kind: str, head: dict[str, Any], besides: str = "") -> str:
    """With no pack in front, it is a part of this pack, or else a built-in one."""
    if "/" in written:
        return written
    return f"{head.get('id') if written in _keys_of(kind, head) - {besides} else BUILT_IN}/{written}"


def _mix_ids(head: dict[str, Any], kind: str, value: Any) -> tuple[str, ...]:
    ids = tuple(_whole_id(_part_id(one), kind, head) for one in (value if isinstance(value, list) else [value]))
    for pack, _, key in (part_id.partition("/") for part_id in ids):
        if pack == head.get("id") and key not in _keys_of(kind, head):
            raise ValueError(f"this pack has no [{kind}.{key}]")
    return ids


def _base_faults(pack_id: str, parts: list[Part]) -> list[str]:
    """As far as they can be told without the other packs that are installed."""
    pictures = [part for part in parts if isinstance(part, Picture)]
    if not any(picture.base for picture in pictures):
        return []
    known, faults = {picture.id: picture for picture in (*_built_in_pictures(), *pictures)}, []
    for picture in pictures:
        try:
            chain_of(picture, known)
        except BaseError as error:
            if not isinstance(error, MissingBase) or error.pack in (pack_id, BUILT_IN):
                faults.append(f"pictures.{picture.key}.base: {error}")
    return faults


@cache
def _built_in_pictures() -> list[Picture]:
    return [part for part in load_shipped_pack(RESOURCES / "art").parts if isinstance(part, Picture)]


def _listed(lines: list[str]) -> tuple[str, ...]:
    more = [f"and {len(lines) - _MOST_LISTED:,} more"] * (len(lines) > _MOST_LISTED)
    return tuple(f"{MANIFEST}: {line}" for line in (*lines[:_MOST_LISTED], *more))


def _format_warnings(table: dict[str, Any], parts: list[Part]) -> list[str]:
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
        return [f"format: write format = 2 for {used}, so that an older game asks to be updated"]
    return []


@cache
def _fields_of(kind: str) -> tuple[list[str], list[str]]:
    """Those that a part may have, and those that it must."""
    if kind == "decks":
        return ["name", "folder", "index", "paper"], ["folder"]
    own = [one for one in fields(KINDS[kind]) if one.name not in ("id", *WORKED_OUT)]
    required = [one.name for one in own if one.default is one.default_factory is MISSING]
    return [one.name for one in own], [name for name in required if name != "name"]


def _field_readers(folder: Path, inspect: Inspect | None) -> dict[str, Reader[Any]]:
    def file(value: Any, field: str = "image") -> Path:
        if inspect is None:
            return folder / check.text(value)
        path = locate(folder, check.text(value))
        if fault := inspect(field, path) if path.is_file() else "is not a file":
            raise ValueError(f"{value} {fault}")
        return path

    def each_file(names: Mapping[str, Any]) -> dict[str, Path]:
        faults: list[str] = []
        found = check.read_table(dict(names), dict.fromkeys(names, file), faults)
        if faults:
            raise ValueError("; ".join(faults))
        return found

    def by_card(value: Any) -> dict[Card, Path]:
        if not isinstance(value, dict):
            raise ValueError('must be a table such as { Kh = "king.png" }')
        return {_card(card): path for card, path in each_file(value).items()}

    def decorations(value: Any) -> dict[Card | None, tuple[Path, ...]]:
        if not isinstance(value, dict):
            raise ValueError('must be a table such as { Kh = "crown.png", back = "name.png" }')
        return {None if side == "back" else _card(side): (path,) for side, path in each_file(value).items()}

    def sides(value: Any) -> dict[str, Any]:
        """Files named for their cards, in any way that a card may be typed, and `back`."""
        from thirteen_qt.core.typed.words import cards_in

        named = {}
        for path in listing(locate(folder, check.text(value))):
            cards = cards_in(path.stem)
            if path.suffix.lower() in _IMAGE_SUFFIXES and (len(cards) == 1 or path.stem.lower() == "back"):
                named[str(cards[0]) if cards else "back"] = f"{value}/{path.name}"
        if missing := [side for side in (*map(str, DECK), "back") if side not in named]:
            raise ValueError(f"{value} has no image named {', '.join(missing)}")
        found = each_file(named)
        return {"back": found.pop("back"), "cards": {Card.parse(card): path for card, path in found.items()}}

    card_art = ("image", "back", "number", "ace", "jack", "queen", "king")
    other_art = ("spades", "hearts", "diamonds", "clubs", "sheet", "particle", "pleased", "dismayed")
    return {
        **dict.fromkeys(card_art + other_art, file),
        **dict.fromkeys(("paper", "black", "red", "blue", "green", "colour", "panel", "button"), colour),
        **dict.fromkeys(("four_colour", "clear_corners", "index", "together", "sparkle"), check.flag),
        "name": check.names,
        "base": _part_id,
        "face": _or_none(file),
        "frame": _or_none(colour),
        "font": lambda value: file(value, "font"),
        "cards": by_card,
        "decorations": decorations,
        "pips": _pips,
        "folder": sides,
        "ace_pip": check.number(0, 200),
        "court_pip": _or_none(_placement),
        "grain": check.number(0, 1),
        "duration": check.number(50, 2000),
        "stagger": check.number(0, 100),
        "easing": check.one_of("out", "in-out", "back", "bounce"),
        "origin": check.one_of("deck", "above", "below", "sides"),
        "arc": check.number(-1, 1),
        "spin": check.number(-1080, 1080),
        "sway": check.number(0, 200),
        "lift": check.number(0, 1),
        "reveal": check.one_of("flip", "hop", "twirl", "lean", "pop", "flutter", "flash", "tumble"),
        "flip": check.number(50, 1000),
        "celebration": check.one_of("burst", "fountain", "swirl", "fan", "bounce", "fall", "fireworks", "shower"),
        "particle_size": check.number(8, 80),
        "particle_colours": _colours,
    }


def _or_none(read: Reader[Any]) -> Reader[Any]:
    """`false` leaves out what a base has."""
    return lambda value: None if value is False else read(value)


def _part_id(value: Any) -> str:
    try:
        return "/".join(map(check.identifier, check.text(value).split("/", 1)))
    except ValueError:
        raise ValueError('must be an id from thirteen list, such as "builtin/cats"') from None


def _sound(folder: Path, value: Any) -> Path:
    path = locate(folder, check.text(value))
    if fault := sound_fault(path) if path.is_file() else "is not a file":
        raise ValueError(f"{value} {fault}")
    return path


def _card(typed: str) -> Card:
    from thirteen_qt.core.typed.words import cards_in

    if len(cards := cards_in(typed)) != 1:
        raise ValueError(f"{typed} is not a card such as Kh")
    return cards[0]


def _version(value: Any) -> str:
    """Authors write 1.0 with and without quotes."""
    return check.text(str(value) if isinstance(value, int | float) else value)


def _table_of_parts(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("must be a table of parts, such as [pictures.koi]")
    return {check.identifier(key): entry for key, entry in value.items()}


def colour(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise ValueError('must be a colour such as "#c01a2b"')
    return value


def _colours(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not 0 < len(value) <= 16:
        raise ValueError("must be a list of 1 to 16 colours")
    return tuple(map(colour, value))


def _pips(value: Any) -> dict[Card, tuple[Pip, ...]]:
    if not isinstance(value, dict) or not all(isinstance(pips, list) and len(pips) <= 20 for pips in value.values()):
        raise ValueError("must be a table of up to 20 pips a card, such as { Kh = [[210, 40, 26]], 5h = [] }")
    return {_card(card): tuple(map(_placement, pips)) for card, pips in value.items()}


def _placement(value: Any) -> Pip:
    if not isinstance(value, list) or len(value) != 3:
        raise ValueError("must be [x, y, size]")
    x, y, size = map(check.number(0, 350), value)
    return x, y, size
