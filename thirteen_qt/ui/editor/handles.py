"""The geometry of dragging a layer: its handles, and where a drag puts it. Lengths are in the sheet's units."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from thirteen_qt.studio.layers import Layer, PhotoLayer

L = TypeVar("L", bound=Layer)
Grip = tuple[int, int]
"""A handle at a corner or at the middle of a side, as -1, 0 or 1 across and down."""
CORNERS: tuple[Grip, ...] = ((-1, -1), (1, -1), (1, 1), (-1, 1))
SIDES: tuple[Grip, ...] = ((0, -1), (1, 0), (0, 1), (-1, 0))
SMALLEST, LARGEST, MOST_ZOOM = 6, 3000, 8
_ANGLE_STEP, _ANGLE_REACH = 45, 4


class Guides(NamedTuple):
    """The vertical and the horizontal line that a layer has snapped to."""

    x: float | None = None
    y: float | None = None


def centre(layer: Layer) -> QPointF:
    return QPointF(layer.x, layer.y)


def grip_point(layer: Layer, grip: Grip) -> QPointF:
    return layer.transform.map(QPointF(grip[0] * layer.width / 2, grip[1] * layer.height / 2))


def is_inside(layer: Layer, point: QPointF) -> bool:
    return layer.box.contains(layer.transform.inverted()[0].map(point))


def moved(layer: L, by: QPointF, sheet: QSizeF) -> L:
    """Moves the layer, but keeps some of it on the sheet so that it cannot be lost."""
    across, down = (max(0, side / 2 - 2 * SMALLEST) for side in (layer.bounds.width(), layer.bounds.height()))
    x = within(layer.x + by.x(), -across, sheet.width() + across)
    return replace(layer, x=x, y=within(layer.y + by.y(), -down, sheet.height() + down))


def scaled(layer: L, factor: float, about: QPointF | None = None) -> L:
    factor, about = _possible(layer, factor), centre(layer) if about is None else about
    middle = about + (centre(layer) - about) * factor
    return replace(layer, x=middle.x(), y=middle.y(), width=layer.width * factor, height=layer.height * factor)


def turned(layer: L, by: float, about: QPointF | None = None) -> L:
    about = centre(layer) if about is None else about
    middle = about + QTransform().rotate(by).map(centre(layer) - about)
    return replace(layer, x=middle.x(), y=middle.y(), angle=half_turns(layer.angle + by))


def pulled(layer: L, grip: Grip, to: QPointF) -> L:
    """Resizes the layer by one handle, with the opposite one fixed. A corner keeps the shape; a side stretches."""
    width, height = layer.width, layer.height
    held = QPointF(-grip[0] * width / 2, -grip[1] * height / 2)
    way = layer.transform.inverted()[0].map(to) - held
    across, down = way.x() * grip[0], way.y() * grip[1]
    if grip in CORNERS:
        return scaled(layer, (across * width + down * height) / (width**2 + height**2), layer.transform.map(held))
    width = within(across, SMALLEST, LARGEST) if grip[0] else width
    height = within(down, SMALLEST, LARGEST) if grip[1] else height
    middle = layer.transform.map(held + QPointF(grip[0] * width / 2, grip[1] * height / 2))
    return replace(layer, x=middle.x(), y=middle.y(), width=width, height=height)


def covering(layer: PhotoLayer) -> PhotoLayer:
    """Returns the layer with its photo slid back so that no gap shows in its frame."""
    reach = QTransform().rotate(-layer.tilt).mapRect(layer.box).bottomRight() / layer.scale
    shares = (reach.x() / layer.photo.width, reach.y() / layer.photo.height)
    across, down = (within(at, *sorted((share, 1 - share))) for at, share in zip(layer.focus, shares, strict=True))
    return replace(layer, focus=(across, down))


def zoomed(layer: PhotoLayer, zoom: float) -> PhotoLayer:
    return covering(replace(layer, zoom=within(zoom, 1, MOST_ZOOM)))


def snapped(layer: L, others: Iterable[Layer], sheet: QSizeF, reach: float) -> tuple[L, Guides]:
    """Snaps the layer's middle or an edge to that of the sheet or of another layer, if one is within reach."""
    own, targets = layer.bounds, [QRectF(QPointF(), sheet), *(other.bounds for other in others)]
    across, x = _nearest((own.left(), own.right()), [(one.left(), one.right()) for one in targets], reach)
    down, y = _nearest((own.top(), own.bottom()), [(one.top(), one.bottom()) for one in targets], reach)
    return replace(layer, x=layer.x + across, y=layer.y + down), Guides(x, y)


def snapped_angle(angle: float) -> float:
    nearest = round(angle / _ANGLE_STEP) * _ANGLE_STEP
    return half_turns(nearest if abs(angle - nearest) <= _ANGLE_REACH else angle)


def half_turns(angle: float) -> float:
    """Returns the same angle, in the range from -180 to 180."""
    return (angle + 180) % 360 - 180


def bearing(way: QPointF) -> float:
    return math.degrees(math.atan2(way.y(), way.x()))


def length(way: QPointF) -> float:
    return math.hypot(way.x(), way.y())


def within(value: float, least: float, most: float) -> float:
    return min(max(least, value), most)


def _possible(layer: Layer, factor: float) -> float:
    longest = max(layer.width, layer.height)
    return within(factor, min(1, SMALLEST / longest), max(1, LARGEST / longest))


def _nearest(
    own: tuple[float, float], spans: Sequence[tuple[float, float]], reach: float
) -> tuple[float, float | None]:
    """Returns how far to move to snap, and to which line, or (0, None). A middle is preferred to an edge."""
    middles = [(sum(span) / 2 - sum(own) / 2, sum(span) / 2) for span in spans]
    edges = [(line - edge, line) for span in spans for line in span for edge in own]
    for ways in (middles, edges):
        way, line = min(ways, key=lambda found: abs(found[0]))
        if abs(way) <= reach:
            return way, line
    return 0, None
