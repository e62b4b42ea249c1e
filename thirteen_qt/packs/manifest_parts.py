"""Makes a pack's parts from a manifest that is known to be right: the game's own, or one that has been checked."""

from pathlib import Path
from typing import Any

from thirteen_qt.core.cards import Card
from thirteen_qt.formats.names import names
from thirteen_qt.packs.parts import BUILT_IN, KINDS, RANK_ART, Part

IMAGE_FIELDS = (
    *("image", "back", "face", *RANK_ART),
    *("spades", "hearts", "diamonds", "clubs", "sheet", "particle", "pleased", "dismayed"),
)
"""The fields that name one image."""


def parts_of(manifest: dict[str, Any], folder: Path) -> tuple[Part, ...]:
    parts = []
    for kind, part_type in KINDS.items():
        for key, entry in manifest.get(kind, {}).items():
            values = {field: _value(field, written, folder) for field, written in entry.items()}
            if "base" in values:
                values |= {"base": whole_id(values["base"], kind, manifest, besides=key), "given": frozenset(values)}
            parts.append(part_type(**{"id": f"{manifest['id']}/{key}", "name": {"en": key}, **values}))
    return tuple(parts)


def keys_of(kind: str, manifest: dict[str, Any]) -> set[str]:
    """Returns the keys of a manifest's parts of one kind. Its decks count as pictures."""
    return {*manifest.get(kind, ()), *(manifest.get("decks", ()) if kind == "pictures" else ())}


def whole_id(written: str, kind: str, manifest: dict[str, Any], besides: str = "") -> str:
    """Puts a pack's id in front of a part's that has none: this pack's if it has the part, else the built-in one's."""
    if "/" in written:
        return written
    return f"{manifest.get('id') if written in keys_of(kind, manifest) - {besides} else BUILT_IN}/{written}"


def _value(field: str, written: Any, folder: Path) -> Any:
    match field:
        case "face" | "frame" | "court_pip" if written is False:
            return None
        case _ if field in IMAGE_FIELDS or field == "font":
            return folder / written
        case "name":
            return names(written)
        case "court_pip" | "particle_colours":
            return tuple(written)
        case "cards":
            return {Card.parse(card): folder / file for card, file in written.items()}
        case "decorations":
            return {None if side == "back" else Card.parse(side): (folder / file,) for side, file in written.items()}
        case "pips":
            return {Card.parse(card): tuple(map(tuple, pips)) for card, pips in written.items()}
    return written
