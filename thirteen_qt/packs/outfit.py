"""The five parts that a player has chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from thirteen_qt.career.purse import Ware
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import WORN_KINDS as WORN_KINDS
from thirteen_qt.packs.parts import Animation, Background, Mix, Numerals, Part, Picture, Suits

Choice = Mapping[str, str]
"""Part ids by kind. It is what is saved, so that a choice outlasts its pack's absence."""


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
    """What must be unlocked to use it: a base is no way round a lock."""
    return Ware(part.kind, (isinstance(part, Picture) and part.root) or part.id)
