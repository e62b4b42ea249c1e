"""Reads a `pack.toml`, and lists every fault in it by field."""

import re
from dataclasses import MISSING, dataclass, fields
from pathlib import Path
from typing import Any

from thirteen_qt.core import fields as check
from thirteen_qt.core.cards import Card
from thirteen_qt.core.fields import FieldErrors, Names, Reader
from thirteen_qt.core.typed.encoding import decode
from thirteen_qt.themes.parts import KINDS, Part

FORMAT = 1
MANIFEST = "pack.toml"


@dataclass(frozen=True)
class Pack:
    id: str
    name: Names
    parts: tuple[Part, ...]
    folder: Path
    author: str = ""
    version: str = ""


def load_pack(folder: Path) -> Pack:
    """Raises FieldErrors with all that is wrong."""
    try:
        table = check.parse_toml(decode((folder / MANIFEST).read_bytes()))
    except (OSError, ValueError) as error:
        raise FieldErrors([f"{MANIFEST}: {error}"]) from error
    return read_pack(table, folder)


def read_pack(table: dict[str, Any], folder: Path) -> Pack:
    faults: list[str] = []
    head_readers: dict[str, Reader[Any]] = {
        "format": check.file_format(FORMAT),
        "id": check.identifier,
        "name": check.names,
        "author": check.text,
        "version": check.text,
        **dict.fromkeys(KINDS, _table_of_parts),
    }
    head = check.read_table(table, head_readers, faults, required=("format", "id", "name"))
    readers = _field_readers(folder.resolve())
    parts = []
    for kind, part_type in KINDS.items():
        own = [field for field in fields(part_type) if field.name != "id"]
        allowed = {field.name: readers[field.name] for field in own}
        required = [
            field.name for field in own if field.default is field.default_factory is MISSING and field.name != "name"
        ]
        for key, entry in head.get(kind, {}).items():
            values = check.read_table(entry, allowed, faults, where=f"{kind}.{key}", required=required)
            if not faults:
                parts.append(part_type(**{"id": f"{head['id']}/{key}", "name": {"en": key}, **values}))
    if faults:
        raise FieldErrors(faults)
    return Pack(head["id"], head["name"], tuple(parts), folder, head.get("author", ""), head.get("version", ""))


def _field_readers(folder: Path) -> dict[str, Reader[Any]]:
    def file(value: Any) -> Path:
        path = (folder / check.text(value)).resolve()
        if not path.is_relative_to(folder):
            raise ValueError(f"{value} is outside the pack")
        if not path.is_file():
            raise ValueError(f"{value} is not in the pack")
        return path

    def by_card(value: Any) -> dict[Card, Path]:
        if not isinstance(value, dict):
            raise ValueError('must be a table such as { Kh = "king.png" }')
        return {Card.parse(card): file(name) for card, name in value.items()}

    card_art = ("image", "back", "face", "number", "ace", "jack", "queen", "king")
    other_art = ("spades", "hearts", "diamonds", "clubs", "sheet", "particle")
    return {
        **dict.fromkeys(card_art + other_art, file),
        **dict.fromkeys(("paper", "frame", "black", "red", "blue", "green", "colour"), colour),
        "name": check.names,
        "ace_pip": check.number(0, 200),
        "court_pip": _placement,
        "cards": by_card,
        **dict.fromkeys(("four_colour", "clear_corners", "together", "sparkle"), check.flag),
        "grain": check.number(0, 1),
        "duration": check.number(50, 2000),
        "stagger": check.number(0, 100),
        "easing": check.one_of("out", "in-out", "back", "bounce"),
        "arc": check.number(-1, 1),
        "spin": check.number(-1080, 1080),
        "origin": check.one_of("deck", "above", "below", "sides"),
        "sway": check.number(0, 200),
        "lift": check.number(0, 1),
        "reveal": check.one_of("flip", "hop", "twirl", "lean", "pop", "flutter", "flash", "tumble"),
        "celebration": check.one_of("burst", "fountain", "swirl", "fan", "bounce", "fall", "fireworks", "shower"),
        "particle_size": check.number(4, 80),
        "flip": check.number(50, 1000),
        "particle_colours": _colours,
    }


def _table_of_parts(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise ValueError("must be a table of parts, such as [pictures.koi]")
    return {check.identifier(key): entry for key, entry in value.items()}


def colour(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", value):
        raise ValueError('must be a colour such as "#c01a2b"')
    return value


def _colours(value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not value:
        raise ValueError("must be a list of colours")
    return tuple(map(colour, value))


def _placement(value: Any) -> tuple[float, float, float]:
    if not isinstance(value, list) or len(value) != 3:
        raise ValueError("must be [x, y, size]")
    x, y, size = map(check.number(0, 350), value)
    return x, y, size
