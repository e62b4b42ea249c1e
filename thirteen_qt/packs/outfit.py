"""Holds an outfit: the picture, suits, numerals, animation and background that a player has chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from thirteen_qt.career.purse import Ware
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import WORN_KINDS as WORN_KINDS
from thirteen_qt.packs.parts import Animation, Background, Mix, Numerals, Part, Picture, Suits

Choice = Mapping[str, str]
"""Maps each kind of part to an id. Ids are what is saved, so that a choice survives while its pack is missing."""


@dataclass(frozen=True)
class Outfit:
    pictures: Picture
    suits: Suits
    numerals: Numerals
    animations: Animation
    backgrounds: Background

    @staticmethod
    def of(choice: Choice, catalogue: Catalogue) -> "Outfit":
        return Outfit(
            pictures=catalogue.get(Picture, choice.get("pictures")),
            suits=catalogue.get(Suits, choice.get("suits")),
            numerals=catalogue.get(Numerals, choice.get("numerals")),
            animations=catalogue.get(Animation, choice.get("animations")),
            backgrounds=catalogue.get(Background, choice.get("backgrounds")),
        )

    @property
    def mix(self) -> Mix:
        return Mix(self.pictures, self.suits, self.numerals)

    @property
    def parts(self) -> dict[str, Part]:
        return {kind: getattr(self, kind) for kind in WORN_KINDS}

    def wearing(self, part: Part) -> "Outfit":
        return replace(self, **{part.kind: part})  # type: ignore[arg-type]


def ware_of(part: Part) -> Ware:
    """Says what must be unlocked to use a part. For a picture with a base, that is the base."""
    return Ware(part.kind, (isinstance(part, Picture) and part.root) or part.id)
