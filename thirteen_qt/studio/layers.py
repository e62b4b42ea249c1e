"""The layers of a card design. Each is a box that can be moved, resized and turned; lengths are in card units."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Self

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPainterPathStroker, QPen, QPolygonF, QTransform

from thirteen_qt.render.geometry import HEIGHT, WIDTH
from thirteen_qt.studio import outlines
from thirteen_qt.studio.photos import Photo
from thirteen_qt.system.paths import RESOURCES

INK = "ink"
"""Given as a colour, this stands for the colour of the card's suit."""
WINDOW = "window"
MASKS = ("rectangle", "rounded", "oval", "heart", WINDOW)
SHAPES = ("rectangle", "ellipse", "line", "star", "heart")
LEAST_DPI = 150
_UNITS_AN_INCH = 100
_RED = "#d8342f"


@dataclass(frozen=True, kw_only=True)
class Layer:
    x: float = WIDTH / 2
    y: float = HEIGHT / 2
    width: float = 100
    height: float = 100
    angle: float = 0
    """In degrees, clockwise."""
    opacity: float = 1
    twin: bool = False
    """Whether the layer is drawn a second time, turned half a circle about the middle of the card."""

    @property
    def transform(self) -> QTransform:
        """Maps the coordinates of `box` to those of the card."""
        return QTransform().translate(self.x, self.y).rotate(self.angle)

    @property
    def box(self) -> QRectF:
        return QRectF(-self.width / 2, -self.height / 2, self.width, self.height)

    @property
    def corners(self) -> list[QPointF]:
        box, transform = self.box, self.transform
        return [transform.map(point) for point in (box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft())]

    @property
    def bounds(self) -> QRectF:
        return self.transform.mapRect(self.box)

    def moved(self, right: float, down: float) -> Self:
        return replace(self, x=self.x + right, y=self.y + down)

    def hit(self, point: QPointF, reach: float = 0) -> bool:
        return self._holds(self.transform.inverted()[0].map(point), reach)

    def _holds(self, point: QPointF, reach: float) -> bool:
        return self.box.adjusted(-reach, -reach, reach, reach).contains(point)


@dataclass(frozen=True, kw_only=True)
class PhotoLayer(Layer):
    """A photo, cropped to its box. In a template's window, the box holds the whole photo and the window crops it."""

    photo: Photo
    zoom: float = 1
    """At 1 the photo is just large enough to cover the box."""
    focus: tuple[float, float] = (0.5, 0.5)
    """The point of the photo, as shares of its width and height, that is in the middle of the box."""
    tilt: float = 0
    mask: str = "rectangle"
    is_drawing: bool = False
    """Whether it was painted in the editor. A drawing is never the portrait, and stretches with its box."""

    @property
    def scale(self) -> float:
        """The size of one of the photo's pixels, in card units."""
        return self.zoom * max(self.width / self.photo.width, self.height / self.photo.height)

    @property
    def placement(self) -> QTransform:
        """Maps the photo, taken as a square of side 1, to the coordinates of `box`."""
        size = QSizeF(self.photo.width, self.photo.height) * self.scale
        if self.is_drawing:
            size = QSizeF(self.width, self.height) * self.zoom
        placement = QTransform().rotate(self.tilt).scale(size.width(), size.height())
        return placement.translate(-self.focus[0], -self.focus[1])

    @property
    def dpi(self) -> float:
        return _UNITS_AN_INCH / self.scale

    @property
    def is_too_small(self) -> bool:
        """Whether the photo has too few pixels to print well at this size."""
        return not self.is_drawing and self.dpi < LEAST_DPI

    @property
    def outline(self) -> QPainterPath:
        return outlines.outline({"oval": "ellipse", WINDOW: "rectangle"}.get(self.mask, self.mask), self.box)

    def panned(self, right: float, down: float) -> Self:
        """Returns the layer with the photo slid inside its box."""
        return replace(self, focus=self.share_at(QPointF(self.x - right, self.y - down)))

    def cropped(self, to: Layer) -> Self:
        """Returns the layer cropped to the box of `to`, with the photo left where it is on the card."""
        boxed = replace(self, x=to.x, y=to.y, width=to.width, height=to.height, angle=to.angle, zoom=1)
        focus, tilt = self.share_at(QPointF(to.x, to.y)), self.tilt + self.angle - to.angle
        return replace(boxed, zoom=self.scale / boxed.scale, focus=focus, tilt=tilt)

    def share_at(self, point: QPointF) -> tuple[float, float]:
        """Returns where a point of the card is in the photo, as shares of the photo's width and height."""
        share = (self.placement * self.transform).inverted()[0].map(point)
        return share.x(), share.y()

    def _holds(self, point: QPointF, reach: float) -> bool:
        if not super()._holds(point, reach):
            return False
        image, to_photo = self.photo.pixels(256), self.placement.inverted()[0]
        for near in _around(point, reach):
            share = to_photo.map(near)
            x, y = math.floor(share.x() * image.width()), math.floor(share.y() * image.height())
            if self.outline.contains(near) and image.valid(x, y) and image.pixelColor(x, y).alpha() > 24:
                return True
        return False


@dataclass(frozen=True, kw_only=True)
class TextLayer(Layer):
    """Text, drawn as large as its box allows."""

    width: float = 120
    height: float = 34
    text: str = ""
    typeface: str = "sans"
    colour: str = "#1b1d26"
    outline: str | None = None
    banner: str | None = None
    banner_colour: str = "#f6e3b4"
    is_name: bool = False
    """Whether this text is the person's name, which a template has a place for."""


@dataclass(frozen=True, kw_only=True)
class StampLayer(Layer):
    width: float = 56
    height: float = 56
    stamp: str = "heart"
    colour: str = _RED


@dataclass(frozen=True, kw_only=True)
class ShapeLayer(Layer):
    """One of SHAPES, drawn to fill its box. A line runs across the middle of the box."""

    shape: str = "rectangle"
    colour: str = _RED
    filled: bool = False
    thickness: float = 4

    @property
    def path(self) -> QPainterPath:
        return outlines.outline(self.shape, self.box)

    def _holds(self, point: QPointF, reach: float) -> bool:
        return (self.filled and self.path.contains(point)) or _is_near(self.path, point, self.thickness / 2 + reach)


@dataclass(frozen=True, kw_only=True)
class StrokeLayer(Layer):
    points: tuple[tuple[float, float], ...] = ((0, 0),)
    """The stroke's points, measured from the middle of the box as shares of its width and height."""
    colour: str = _RED
    thickness: float = 8
    erases: bool = False
    """Whether the stroke rubs out the layers under it."""

    @staticmethod
    def through(
        points: Sequence[QPointF], colour: str = _RED, thickness: float = 8, erases: bool = False
    ) -> "StrokeLayer":
        span = QPolygonF(list(points)).boundingRect()
        x, y, width, height = span.center().x(), span.center().y(), span.width() + thickness, span.height() + thickness
        shares = tuple((round((one.x() - x) / width, 4), round((one.y() - y) / height, 4)) for one in points)
        return StrokeLayer(
            x=x, y=y, width=width, height=height, points=shares, colour=colour, thickness=thickness, erases=erases
        )

    @property
    def path(self) -> QPainterPath:
        points = [QPointF(across * self.width, down * self.height) for across, down in self.points]
        path = QPainterPath(points[0])
        for point, following in pairwise(points[1:]):
            path.quadTo(point, (point + following) / 2)
        # A path of no length would leave no dot.
        path.lineTo(points[-1] + QPointF(0.01, 0))
        return path

    def _holds(self, point: QPointF, reach: float) -> bool:
        return not self.erases and _is_near(self.path, point, self.thickness / 2 + reach)


def stamps() -> list[Path]:
    return sorted((RESOURCES / "stamps").glob("*.svg"))


def is_in_window(layer: Layer) -> bool:
    return isinstance(layer, PhotoLayer) and layer.mask == WINDOW


def round_pen(colour: str, thickness: float) -> QPen:
    return QPen(QColor(colour), thickness, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def _is_near(path: QPainterPath, point: QPointF, distance: float) -> bool:
    return QPainterPathStroker(round_pen("black", 2 * distance)).createStroke(path).contains(point)


def _around(point: QPointF, reach: float) -> list[QPointF]:
    return [point + QPointF(right, down) * reach for right, down in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))]
