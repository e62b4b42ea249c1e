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
    """The first part of each kind, which the built-in pack brings, is that kind's default."""

    def __init__(self, packs: Iterable[Pack]) -> None:
        self._built_in = {pack.id: pack for pack in packs}
        self._packs = dict(self._built_in)
        self._whole: dict[Part, Picture] = {}
        """Each picture that has a base, with all that it takes from there."""
        self._rested: dict[tuple[Picture, Picture], Picture] = {}

    @property
    def pack_ids(self) -> set[str]:
        return set(self._packs)

    def set_installed(self, packs: Iterable[Pack]) -> bool:
        """All the packs besides the built-in one. Returns whether that is a change."""
        before, self._packs = self._packs, self._built_in | {pack.id: pack for pack in packs}
        self._rest_on_bases()
        return before != self._packs

    @property
    def wanted_packs(self) -> set[str]:
        """The ids of those that are away, and that a picture here has its base in."""
        return {
            picture.base.partition("/")[0] for picture in _pictures(self._packs).values() if picture.base
        } - self.pack_ids

    def base_faults(self, pack: Pack) -> dict[str, str]:
        """By id, for its pictures that are drawn without their base, or would be if it were installed."""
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
        """One of a pack's `parts`, with what it takes from its base."""
        return cast(P, self._whole.get(part, part))

    def pack_of(self, part: Part) -> Pack:
        return self._packs[part.pack]

    def sound(self, name: str, in_use: Iterable[Part]) -> Path | None:
        """From the pack of the first of those parts that brings it."""
        packs = filter(None, (self._packs.get(part.pack) for part in in_use))
        return next((pack.sounds[name] for pack in packs if name in pack.sounds), None)

    def all(self, kind: type[P]) -> list[P]:
        return [self.whole(part) for pack in self._packs.values() for part in pack.parts if isinstance(part, kind)]

    def get(self, kind: type[P], part_id: str | None = None) -> P:
        """That part, or the default while its pack is away."""
        parts = self.all(kind)
        return next((part for part in parts if part.id == part_id), parts[0])

    def mix(self, picture: str | None = None, suits: str | None = None, numerals: str | None = None) -> Mix:
        return Mix(self.get(Picture, picture), self.get(Suits, suits), self.get(Numerals, numerals))

    def _rest_on_bases(self) -> None:
        """A picture stays the same object until it or a base changes, so that nothing is drawn anew."""
        known, earlier = _pictures(self._packs), self._rested
        self._whole, self._rested = {}, {}
        for picture in known.values():
            with suppress(BaseError):
                whole, *above = reversed(chain_of(picture, known))
                for link in above:
                    pair = whole, link
                    whole = self._rested.get(pair) or earlier.get(pair) or resting_on(*pair)
                    self._rested[pair] = self._whole[link] = whole


def _pictures(packs: Mapping[str, Pack]) -> dict[str, Picture]:
    return {part.id: part for pack in packs.values() for part in pack.parts if isinstance(part, Picture)}
