"""Every part of every pack, by kind and id."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import TypeVar, cast

from thirteen_qt.packs.bases import BaseError, chain_of, resting_on
from thirteen_qt.packs.manifest import MANIFEST, Pack
from thirteen_qt.packs.parts import BUILT_IN, Mix, Numerals, Part, Picture, Suits

__all__ = ["BUILT_IN", "Catalogue"]
P = TypeVar("P", bound=Part)


class Catalogue:
    """Holds the parts of all theme packs. The built-in pack's first part of each kind is that kind's default."""

    def __init__(self, packs: Iterable[Pack]) -> None:
        self._built_in = {pack.id: pack for pack in packs}
        self._packs = dict(self._built_in)
        self._whole: dict[Part, Picture] = {}
        """Maps each picture that has a base picture to a copy with what it inherits filled in."""
        self._merged: dict[tuple[Picture, Picture], Picture] = {}

    @property
    def pack_ids(self) -> set[str]:
        return set(self._packs)

    def set_installed(self, packs: Iterable[Pack]) -> bool:
        """Replaces all the packs but the built-in one. Returns whether that changed anything."""
        before, self._packs = self._packs, self._built_in | {pack.id: pack for pack in packs}
        self._merge_with_bases()
        return before != self._packs

    @property
    def wanted_packs(self) -> set[str]:
        """The ids of the packs that are not loaded, but hold the base of a picture that is."""
        return {
            picture.base.partition("/")[0] for picture in _pictures(self._packs).values() if picture.base
        } - self.pack_ids

    def base_faults(self, pack: Pack) -> dict[str, str]:
        """Returns a message, by picture id, for each of the pack's pictures whose base cannot be used."""
        if not any(isinstance(part, Picture) and part.base for part in pack.parts):
            return {}
        known, faults = _pictures(self._packs | {pack.id: pack}), {}
        for picture in _pictures({pack.id: pack}).values():
            try:
                chain_of(picture, known)
            except BaseError as error:
                faults[picture.id] = f"{MANIFEST}: pictures.{picture.key}.base: {error}"
        return faults

    def whole(self, part: P) -> P:
        """Returns the part with whatever it inherits from its base filled in."""
        return cast(P, self._whole.get(part, part))

    def pack_of(self, part: Part) -> Pack:
        return self._packs[part.pack]

    def sound(self, name: str, in_use: Iterable[Part]) -> Path | None:
        """Returns the sound's file from the first pack that has it, among the packs of the parts in use."""
        packs = filter(None, (self._packs.get(part.pack) for part in in_use))
        return next((pack.sounds[name] for pack in packs if name in pack.sounds), None)

    def all(self, kind: type[P]) -> list[P]:
        return [self.whole(part) for pack in self._packs.values() for part in pack.parts if isinstance(part, kind)]

    def get(self, kind: type[P], part_id: str | None = None) -> P:
        """Returns the part with that id, or the default if there is none."""
        parts = self.all(kind)
        return next((part for part in parts if part.id == part_id), parts[0])

    def mix(self, picture: str | None = None, suits: str | None = None, numerals: str | None = None) -> Mix:
        return Mix(self.get(Picture, picture), self.get(Suits, suits), self.get(Numerals, numerals))

    def _merge_with_bases(self) -> None:
        """Merges each picture with its bases. An unchanged result stays the same object, so it is not redrawn."""
        known, earlier = _pictures(self._packs), self._merged
        self._whole, self._merged = {}, {}
        for picture in known.values():
            with suppress(BaseError):
                whole, *above = reversed(chain_of(picture, known))
                for link in above:
                    pair = whole, link
                    whole = self._merged.get(pair) or earlier.get(pair) or resting_on(*pair)
                    self._merged[pair] = self._whole[link] = whole


def _pictures(packs: Mapping[str, Pack]) -> dict[str, Picture]:
    return {part.id: part for pack in packs.values() for part in pack.parts if isinstance(part, Picture)}
