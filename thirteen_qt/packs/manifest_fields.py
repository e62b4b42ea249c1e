"""The fields of a `pack.toml`, and their limits. See docs/packs.md. Their defaults are in `parts.py`."""

from typing import Annotated, Literal, Required, TypedDict

from msgspec import Meta

from thirteen_qt.formats.fields import ID_PATTERN, Colour, Format, Id, Name, Table, Text, Word, between, one_of

File = Text
"""A path from the pack's folder."""
PartId = Annotated[
    str,
    Meta(pattern=rf"\A{ID_PATTERN}(/{ID_PATTERN})?\Z", description='an id from thirteen list, such as "builtin/cats"'),
    lambda written: "/".join(half.strip() for half in written.split("/")),
]
_Length = Annotated[float, between(0, 350)]
_Pip = Annotated[tuple[_Length, _Length, _Length], Meta(description="[x, y, size], each from 0 to 350")]
_Pips = Annotated[tuple[_Pip, ...], Meta(max_length=20)]
_Parts = Annotated[Table, Meta(description="a table of parts, such as [pictures.koi]")]


class Head(TypedDict, total=False):
    """The top level of a manifest. The parts in it are checked one by one."""

    format: Required[Format]
    id: Required[Id]
    name: Required[Name]
    # Authors write 1.0 with and without quotes.
    version: Annotated[Text | int | float | bool, str, str.strip]
    description: Name
    author: Text
    licence: Text
    license: Text
    url: Text
    sounds: Table
    mix: Table
    pictures: _Parts
    suits: _Parts
    numerals: _Parts
    animations: _Parts
    backgrounds: _Parts
    avatars: _Parts
    decks: _Parts


class _Part(TypedDict, total=False):
    name: Name


class _Picture(_Part, total=False):
    """The fields of a picture. A value of `false` leaves out what its base has."""

    base: PartId
    image: File
    back: File
    face: File | Literal[False]
    number: File
    ace: File
    jack: File
    queen: File
    king: File
    joker: File
    cards: Annotated[Table, Meta(description='a table such as { Kh = "king.png" }')]
    clear_corners: bool
    paper: Colour
    frame: Colour | Literal[False]
    black: Colour
    red: Colour
    blue: Colour
    green: Colour
    ace_pip: Annotated[float, between(0, 200)]
    court_pip: _Pip | Literal[False]
    decorations: Annotated[Table, Meta(description='a table such as { Kh = "crown.png", back = "name.png" }')]
    pips: Annotated[
        dict[str, _Pips],
        Meta(
            description="a table of up to 20 pips a card, each [x, y, size] from 0 to 350,"
            " such as { Kh = [[210, 40, 26]], 5h = [] }"
        ),
    ]


class _Deck(_Part, total=False):
    folder: Required[File]
    joker: File
    index: bool
    paper: Colour


class _Suits(_Part, total=False):
    spades: Required[File]
    hearts: Required[File]
    diamonds: Required[File]
    clubs: Required[File]
    four_colour: bool


class _Numerals(_Part, total=False):
    sheet: File
    font: File


class _Background(_Part, total=False):
    image: File
    colour: Colour
    grain: Annotated[float, between(0, 1)]
    panel: Colour
    button: Colour


class _Animation(_Part, total=False):
    duration: Annotated[float, between(50, 2000)]
    stagger: Annotated[float, between(0, 100)]
    easing: Annotated[Word, one_of("out", "in-out", "back", "bounce")]
    origin: Annotated[Word, one_of("deck", "above", "below", "sides")]
    together: bool
    arc: Annotated[float, between(-1, 1)]
    spin: Annotated[float, between(-1080, 1080)]
    sway: Annotated[float, between(0, 200)]
    lift: Annotated[float, between(0, 1)]
    sparkle: bool
    reveal: Annotated[Word, one_of("flip", "hop", "twirl", "lean", "pop", "flutter", "flash", "tumble")]
    flip: Annotated[float, between(50, 1000)]
    celebration: Annotated[Word, one_of("burst", "fountain", "swirl", "fan", "bounce", "fall", "fireworks", "shower")]
    particle: File
    particle_size: Annotated[float, between(8, 80)]
    particle_colours: Annotated[
        tuple[Colour, ...],
        Meta(min_length=1, max_length=16, description='a list of 1 to 16 colours such as "#c01a2b"'),
    ]


class _Avatar(_Part, total=False):
    image: Required[File]
    pleased: File
    dismayed: File


PART_FIELDS: dict[str, type] = {
    "pictures": _Picture,
    "suits": _Suits,
    "numerals": _Numerals,
    "animations": _Animation,
    "backgrounds": _Background,
    "avatars": _Avatar,
    "decks": _Deck,
}
"""The fields of each kind of part, by the name of that kind's table."""
