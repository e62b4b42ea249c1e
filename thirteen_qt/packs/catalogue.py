"""Every part of every pack, by kind and id."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.parts import Mix, Numerals, Part, Picture, Suits

BUILT_IN = "builtin"
P = TypeVar("P", bound=Part)


class Catalogue:
    """The first part of each kind, which the built-in pack brings, is that kind's default."""

    def __init__(self, packs: Iterable[Pack]) -> None:
        self._built_in = {pack.id: pack for pack in packs}
        self._packs = dict(self._built_in)

    @property
    def pack_ids(self) -> set[str]:
        return set(self._packs)

    def set_installed(self, packs: Iterable[Pack]) -> bool:
        """All the packs besides the built-in one. Returns whether that is a change."""
        before, self._packs = self._packs, self._built_in | {pack.id: pack for pack in packs}
        return before != self._packs

    def pack_of(self, part: Part) -> Pack:
        return self._packs[part.pack]

    def sound(self, name: str, in_use: Iterable[Part]) -> Path | None:
        """From the pack of the first of those parts that brings it."""
        packs = filter(None, (self._packs.get(part.pack) for part in in_use))
        return next((pack.sounds[name] for pack in packs if name in pack.sounds), None)

    def all(self, kind: type[P]) -> list[P]:
        return [part for pack in self._packs.values() for part in pack.parts if isinstance(part, kind)]

    def get(self, kind: type[P], part_id: str | None = None) -> P:
        """That part, or the default while its pack is away."""
        parts = self.all(kind)
        return next((part for part in parts if part.id == part_id), parts[0])

    def mix(self, picture: str | None = None, suits: str | None = None, numerals: str | None = None) -> Mix:
        return Mix(self.get(Picture, picture), self.get(Suits, suits), self.get(Numerals, numerals))
