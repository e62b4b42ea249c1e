"""Plans a gift, which is one pack that holds a whole mix. Built-in parts are only named, so a gift unlocks nothing."""

import hashlib
import json
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from thirteen_qt.career.purse import prices
from thirteen_qt.core.cards import Card
from thirteen_qt.formats.names import name_in
from thirteen_qt.packs.bases import derived
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import OWN_DESIGN, Pack, format_for
from thirteen_qt.packs.outfit import Outfit, ware_of
from thirteen_qt.packs.parts import BUILT_IN, WORKED_OUT, Deck, Part, Picture
from thirteen_qt.packs.sounds import SOUND_NAMES
from thirteen_qt.render.card import side_ink
from thirteen_qt.render.fitting import Fit

Table = dict[str, Any]
_COLOURS = ("paper", "black", "red", "blue", "green")
_CAN_BE_LEFT_OUT = ("face", "frame", "court_pip")
_DECK_FOLDER = "cards"


@dataclass(frozen=True)
class Carried:
    """Stands in the manifest for a file that the gift will carry, until the file has been given its name."""

    source: Path
    fit: Fit | None = None
    """Says how the image is fitted to a card, or is None if it does not go on one."""
    is_bare: bool = False
    """The file is copied as it is. It is no image, or the game made it, so it has no metadata to remove."""
    under: tuple[Path, ...] = ()
    """These are the decorations of its bases. They are merged with it, as it may cover a photo."""
    ink: str = Picture.black


@dataclass(frozen=True)
class Gift:
    manifest: Table
    by_name: dict[str, Carried | bytes]
    """These files must keep their names. A deck's cards have no suffix yet."""


def gift_of(outfit: Outfit, catalogue: Catalogue, *, with_layers: bool = False) -> Gift:
    """Plans the gift of an outfit.

    `with_layers` adds the editable layers of a picture that was made in the editor, and raises OSError or ValueError if
    they are damaged.
    """
    return _Wrapping(outfit, catalogue).wrap(with_layers)


class _Wrapping:
    def __init__(self, outfit: Outfit, catalogue: Catalogue) -> None:
        self._outfit, self._catalogue = outfit, catalogue
        # The same picture always gives the same id, so that a corrected gift replaces the first one.
        worn = [part.id for part in outfit.parts.values()]
        known_by = worn if outfit.pictures.pack == BUILT_IN else [outfit.pictures.id]
        self._id = f"gift-{hashlib.sha256(repr(known_by).encode()).hexdigest()[:10]}"
        self._parts: dict[str, Table] = {}
        self._by_name: dict[str, Carried | bytes] = {}
        self._makers: dict[str, Pack] = {}

    def wrap(self, with_layers: bool) -> Gift:
        outfit, picture = self._outfit, self._outfit.pictures
        mix: Table = {kind: self._add(part, kind.removesuffix("s")) for kind, part in outfit.parts.items()}
        if picture.root and ware_of(picture) in prices():
            mix["pictures"] = [mix["pictures"], self._add_unlocked(picture)]
        if with_layers:
            self._add_layers(picture)
        version = format_for(self._parts.get("pictures", {}))
        manifest = {"format": version, "id": self._id, "name": dict(picture.name), **self._credits()}
        return Gift({**manifest, "mix": mix, **self._parts, **self._sounds()}, self._by_name)

    def _add(self, part: Part, key: str) -> str:
        """Adds a part to the gift, and returns the id that it will have on the friend's computer."""
        if part.pack == BUILT_IN:
            return part.id
        self._makers[part.pack] = self._catalogue.pack_of(part)
        if isinstance(part, Deck):
            return self._add_deck(part)
        if not isinstance(part, Picture):
            return self._put(part.kind, key, self._table(part, None))
        # The bases between it and the last are merged into it, and so none of their hidden art goes along.
        root = self._catalogue.get(Picture, part.root) if part.root else None
        if root and (root.pack == BUILT_IN or part.deck):
            table = {"base": self._add(root, key), **self._table(part, derived(root, id=part.id, name=part.name))}
            return self._put("pictures", key, table)
        if root:
            self._makers[root.pack] = self._catalogue.pack_of(root)
        return self._put("pictures", key, self._table(part, None))

    def _add_deck(self, deck: Deck) -> str:
        assert deck.back
        self._by_name |= {f"{_DECK_FOLDER}/{card}": Carried(file, Fit.FACE) for card, file in deck.cards.items()}
        self._by_name[f"{_DECK_FOLDER}/back"] = Carried(deck.back, Fit.BACK)
        table = {"name": dict(deck.name), "folder": _DECK_FOLDER, "index": deck.index, "paper": deck.paper}
        return self._put("decks", "deck", table)

    def _add_unlocked(self, picture: Picture) -> str:
        """Adds the same art on the default picture, for the friend to play with until its base is unlocked."""
        free = self._catalogue.get(Picture)
        name = {language: f"{name_in(picture.name, language)} ({name})" for language, name in free.name.items()}
        colours = {field: getattr(picture, field) for field in _COLOURS}
        return self._put(
            "pictures", "free", {**self._parts["pictures"]["picture"], **colours, "base": free.id, "name": name}
        )

    def _add_layers(self, picture: Picture) -> None:
        file = self._catalogue.pack_of(picture).folder / OWN_DESIGN
        text, source = file.read_text(encoding="utf-8"), Path(OWN_DESIGN).parent
        if not isinstance(design := json.loads(text), dict):
            raise ValueError(f"{OWN_DESIGN} is damaged")
        if picture.root and design.get("base"):
            design["base"] = self._add(self._catalogue.get(Picture, picture.base), "base")
        self._by_name[OWN_DESIGN] = json.dumps(design, indent=1).encode()
        for photo in sorted(file.parent.glob("art-*")):
            if photo.name in text:
                self._by_name[(source / photo.name).as_posix()] = Carried(photo, is_bare=True)

    def _put(self, kind: str, key: str, table: Table) -> str:
        self._parts.setdefault(kind, {})[key] = table
        return f"{self._id}/{key}"

    def _table(self, part: Part, base: Picture | None) -> Table:
        """Makes a part's table for the manifest, of the fields that differ from its base's or from the defaults."""
        table: Table = {"name": dict(part.name)}
        for field in fields(part):
            value, usual = getattr(part, field.name), getattr(base, field.name) if base else field.default
            if field.name in ("id", "name", "base", *WORKED_OUT) or value in (usual, {}):
                continue
            if field.name == "decorations":
                table[field.name] = {str(side or "back"): self._merged(pile, side) for side, pile in value.items()}
            elif value is not None:
                table[field.name] = self._written(value, Fit.COVER if isinstance(part, Picture) else None)
            elif field.name in _CAN_BE_LEFT_OUT:
                table[field.name] = False
        return table

    def _written(self, value: Any, fit: Fit | None) -> Any:
        if isinstance(value, dict):
            return {str(card): self._written(one, fit) for card, one in value.items()}
        if isinstance(value, tuple):
            return [self._written(one, fit) for one in value]
        if not isinstance(value, Path):
            return value
        is_baked = value.name.startswith("art-") and (value.parent / OWN_DESIGN).is_file()
        return Carried(value, fit, is_baked or value == self._outfit.numerals.font)

    def _merged(self, pile: tuple[Path, ...], side: Card | None) -> Any:
        if len(pile) == 1:
            return self._written(pile[0], Fit.COVER)
        return Carried(pile[-1], under=pile[:-1], ink=side_ink(self._outfit.mix, side))

    def _sounds(self) -> Table:
        worn = self._outfit
        in_turn = (worn.animations, worn.backgrounds, worn.pictures, worn.suits, worn.numerals)
        brought = [part for part in in_turn if part.pack != BUILT_IN]
        files = {name: self._catalogue.sound(name, brought) for name in SOUND_NAMES}
        sounds = {name: Carried(file, is_bare=True) for name, file in files.items() if file}
        return {"sounds": sounds} if sounds else {}

    def _credits(self) -> Table:
        """Joins the authors, licences and links of the packs that the gift takes art from."""
        packs = self._makers.values()
        named = {field: dict.fromkeys(getattr(pack, field) for pack in packs) for field in ("author", "licence", "url")}
        return {field: text for field, values in named.items() if (text := "; ".join(filter(None, values)))}
