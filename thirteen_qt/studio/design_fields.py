"""The fields of a `design.json`, and their limits. See docs/designs.md. Their defaults are in `layers.py`."""

from typing import Annotated, Required, TypedDict

from msgspec import Meta

from thirteen_qt.formats.fields import COLOUR_PATTERN, Colour, Table, Text, Word, between, one_of
from thirteen_qt.studio import layers
from thirteen_qt.studio.lettering import BANNERS, TYPEFACES
from thirteen_qt.studio.templates import templates

_FAR, _MOST_LAYERS, _MOST_POINTS = 100_000, 5000, 100_000


def above_zero(size: float) -> float:
    """Returns a size that can be divided by, since a drag can end where it began."""
    return max(0.001, size)


def _optional_word(word: str | None) -> str | None:
    return word and word.strip().lower()


_Anywhere = Annotated[float, between(-_FAR, _FAR)]
_Size = Annotated[float, between(0, _FAR), above_zero]
_Point = Annotated[tuple[_Anywhere, _Anywhere], Meta(description="a list of 2 numbers")]
_ColourOrInk = Annotated[
    str, Meta(pattern=rf"\A({COLOUR_PATTERN}|{layers.INK})\Z", description='a colour such as "#c01a2b", or "ink"')
]


class _Layer(TypedDict, total=False):
    x: _Anywhere
    y: _Anywhere
    width: _Size
    height: _Size
    angle: _Anywhere
    opacity: Annotated[float, between(0, 1)]
    twin: bool


class _Photo(_Layer, total=False):
    photo: Required[Text]
    zoom: _Size
    focus: _Point
    tilt: _Anywhere
    mask: Annotated[Word, one_of(*layers.MASKS)]
    is_drawing: bool


class _Text(_Layer, total=False):
    text: str
    typeface: Annotated[Word, one_of(*TYPEFACES)]
    colour: _ColourOrInk
    outline: _ColourOrInk | None
    banner: Annotated[Annotated[str, one_of(*BANNERS)] | None, _optional_word]
    banner_colour: _ColourOrInk
    is_name: bool


class _Stamp(_Layer, total=False):
    stamp: Annotated[Word, one_of(*(file.stem for file in layers.stamps()))]
    colour: _ColourOrInk


class _Shape(_Layer, total=False):
    shape: Annotated[Word, one_of(*layers.SHAPES)]
    colour: _ColourOrInk
    filled: bool
    thickness: _Size


class _Stroke(_Layer, total=False):
    points: Annotated[
        tuple[_Point, ...],
        Meta(max_length=_MOST_POINTS, description=f"a list of up to {_MOST_POINTS:,} points, each of 2 numbers"),
        lambda points: points or layers.StrokeLayer.points,
    ]
    colour: _ColourOrInk
    thickness: _Size
    erases: bool


LAYER_KINDS: dict[str, tuple[type[layers.Layer], type]] = {
    "photo": (layers.PhotoLayer, _Photo),
    "text": (layers.TextLayer, _Text),
    "stamp": (layers.StampLayer, _Stamp),
    "shape": (layers.ShapeLayer, _Shape),
    "stroke": (layers.StrokeLayer, _Stroke),
}
"""For each `kind` of layer, this gives its class and its other fields."""
LayerKind = Annotated[Word, one_of(*LAYER_KINDS)]


class FaceFields(TypedDict, total=False):
    layers: Annotated[
        list[Table], Meta(max_length=_MOST_LAYERS, description=f"a list of up to {_MOST_LAYERS:,} tables")
    ]
    template: Annotated[Annotated[str, one_of(*templates())] | None, _optional_word]
    keeps_base: bool
    pips: bool


class _AnyFormat(TypedDict, total=False):
    name: str
    paper: Colour
    frame: Colour | None
    black: Colour
    red: Colour


class DesignFields(_AnyFormat, total=False):
    base: Annotated[Text | None, lambda base: base and base.strip()]
    table_colour: Colour
    faces: Required[Table]


class Format1Fields(_AnyFormat):
    art: Table


class ArtworkFields(TypedDict):
    """Lists the fields that format 1 had for each place."""

    x: _Anywhere
    y: _Anywhere
    angle: _Anywhere
    photo: Text | None
    drawing: Text | None
    zoom: Annotated[float, between(1 / _FAR, _FAR)]
    crop: Annotated[tuple[_Anywhere, _Anywhere, _Anywhere, _Anywhere], Meta(description="a list of 4 numbers")]
    oval: bool
