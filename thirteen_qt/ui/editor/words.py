"""Puts places, layers and colours into words, for the eye and for a screen reader."""

from PySide6.QtGui import QColor

from thirteen_qt.core.cards import rank_label
from thirteen_qt.formats.names import name_in
from thirteen_qt.studio import places
from thirteen_qt.studio.design import Design
from thirteen_qt.studio.layers import INK, Layer, PhotoLayer, ShapeLayer, StampLayer, StrokeLayer, TextLayer
from thirteen_qt.studio.templates import templates
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.phrasing import card_name

_RANK_OF = {place: rank for rank, place in places.RANKS.items()}
_HUES = {"red": 12, "orange": 38, "yellow": 68, "green": 165, "teal": 195, "blue": 255, "purple": 300, "pink": 345}
"""The angle on the colour wheel at which each named hue ends."""


def place_name(place: str) -> str:
    if place in _RANK_OF:
        return tr("place.rank", rank=rank_label(_RANK_OF[place]))
    if place in places.SUITS:
        return tr(f"suit.{place}").capitalize()
    side = places.side_of(place) if place in places.SIDES else None
    return card_name(side) if side else tr(f"place.{place}")


def place_contents(design: Design, place: str) -> str:
    face = design.face(place)
    holds = tr("deck.has_photo") if face.photo else tr("deck.is_decorated") if face.layers else ""
    parts = (place_name(place), face.name, holds, tr("deck.is_too_small") if face.is_too_small else "")
    return tr("how.comma").join(filter(None, parts))


def template_names() -> dict[str | None, str]:
    named = {key: name_in(template.name, current_language()) for key, template in templates().items()}
    return {**named, None: tr("style.no_template")}  # type: ignore[dict-item]


def layer_kind(layer: Layer) -> str:
    """Returns the word for a layer's kind, which is also the name of its icon."""
    match layer:
        case PhotoLayer(is_drawing=False):
            return "photo"
        case TextLayer():
            return "text"
        case StampLayer():
            return "stamp"
        case ShapeLayer():
            return "shapes"
        case StrokeLayer(erases=True):
            return "eraser"
    return "brush"


def layer_name(layer: Layer) -> str:
    if isinstance(layer, TextLayer) and layer.text.strip():
        return layer.text
    if isinstance(layer, StampLayer):
        return tr(f"stamp.{layer.stamp}")
    if isinstance(layer, ShapeLayer):
        return tr(f"shape.{layer.shape}")
    return tr(f"layer.{layer_kind(layer)}")


def layer_whereabouts(layer: Layer) -> str:
    figures = {field: round(getattr(layer, field)) for field in ("x", "y", "width", "height", "angle")}
    return tr("layer.whereabouts", name=layer_name(layer), **figures)


def colour_name(code: str | None) -> str:
    if code is None or code == INK:
        return tr("colour.ink" if code else "colour.none")
    colour = QColor(code)
    light, brightest = colour.lightnessF(), colour.value()
    if brightest * colour.hsvSaturationF() < 18:
        hue = "black" if light < 0.16 else "white" if light > 0.92 else "grey"
    else:
        hue = next((name for name, end in _HUES.items() if colour.hslHue() < end), "red")
    shade = "plain" if hue in ("black", "white") or 0.35 <= light <= 0.7 else "dark" if light < 0.35 else "light"
    return tr(f"colour.{shade}", hue=tr(f"colour.{hue}"))
