"""Fills in a picture that names a `base`, with whatever the base has and the picture does not give itself."""

from collections.abc import Mapping
from dataclasses import fields, replace
from typing import Any

from thirteen_qt.packs.parts import RANK_ART, Deck, Picture

MAX_BASES = 16
_FIELDS = [one.name for one in fields(Picture)]


class BaseError(ValueError):
    """Says what is wrong with a picture's base. The message is worded to follow the name of the field."""


class MissingBase(BaseError):
    def __init__(self, base: str, known: Mapping[str, Picture]) -> None:
        import difflib

        self.pack = base.partition("/")[0]
        if siblings := [other for other, picture in known.items() if picture.pack == self.pack]:
            close = difflib.get_close_matches(base, siblings, n=1, cutoff=0.8)
            hint = f" (is it {close[0]}?)" if close else "; see thirteen list"
            super().__init__(f'there is no picture "{base}"{hint}')
        else:
            super().__init__(f'"{base}" needs the pack "{self.pack}", which is not installed or is switched off')


def chain_of(picture: Picture, known: Mapping[str, Picture]) -> list[Picture]:
    """Lists the picture, its base, that one's base and so on. It may raise BaseError."""
    chain = [picture]
    while base := chain[-1].base:
        if base in (ids := [link.id for link in chain]):
            raise BaseError(f"the bases go round in a circle: {' → '.join([*ids, base])}")
        if base not in known:
            raise MissingBase(base, known)
        if len(chain) > MAX_BASES:
            raise BaseError(f"it has a chain of over {MAX_BASES} bases, the limit")
        chain.append(known[base])
    return chain


def derived(base: Picture, **given: Any) -> Picture:
    """Makes a picture by laying the `given` fields over `base`, as the catalogue has it.

    Art that is given for more cards hides the base's art for fewer: a `king` hides the base's `cards.Kh`, and an
    `image` hides all but its `face`. The base's decorations and pips go with the art that they were made for.
    """
    taken = {name: getattr(base, name) for name in _FIELDS}
    if isinstance(base, Deck):
        taken |= {"deck": base, "cards": {}, "back": None}
    if given.get("image"):
        taken |= {**dict.fromkeys((*RANK_ART, "back", "deck")), "cards": {}, "decorations": {}, "pips": {}}
    own = Picture(**given)
    cards, pips, decorations = (
        {side: value for side, value in taken[name].items() if not own.art_for(side)}
        for name in ("cards", "pips", "decorations")
    )
    decorations |= {side: decorations.get(side, ()) + files for side, files in own.decorations.items()}
    by_side = {"cards": {**cards, **own.cards}, "pips": {**pips, **own.pips}, "decorations": decorations}
    return Picture(**{**taken, **given, **by_side, "base": base.id, "root": base.root or base.id})


def as_deck(picture: Picture) -> Deck:
    """Makes the deck that draws the sides for which a picture based on a deck has no art of its own."""
    assert picture.deck
    return replace(picture.deck, **{name: getattr(picture, name) for name in _FIELDS if name not in ("cards", "back")})


def resting_on(base: Picture, picture: Picture) -> Picture:
    """Fills in a picture, as its manifest gave it, from its base."""
    given = {name: getattr(picture, name) for name in ("id", "name", *picture.given) if name != "base"}
    return replace(derived(base, **given), given=picture.given)
