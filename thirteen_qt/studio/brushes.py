"""How each kind of layer is painted."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from thirteen_qt.render.art import CONTAIN, rasterise
from thirteen_qt.studio.layers import (
    INK,
    WINDOW,
    Layer,
    PhotoLayer,
    ShapeLayer,
    StampLayer,
    StrokeLayer,
    TextLayer,
    round_pen,
)
from thirteen_qt.studio.lettering import paint_text
from thirteen_qt.studio.pixels import cached, stepped
from thirteen_qt.system.paths import RESOURCES

_WHOLE = QRectF(0, 0, 1, 1)
_LARGEST_STAMP = 2048


def paint_layer(painter: QPainter, layer: Layer, ink: str) -> None:
    """Paints one layer with a painter that is scaled to card units. `ink` is the colour of the card's suit."""

    def inked(colour: str) -> str:
        return ink if colour == INK else colour

    pixels_a_unit = math.sqrt(abs(painter.transform().determinant()))
    painter.save()
    painter.setTransform(layer.transform, combine=True)
    painter.setOpacity(layer.opacity)
    match layer:
        case PhotoLayer():
            _paint_photo(painter, layer, pixels_a_unit)
        case TextLayer():
            outline = layer.outline and inked(layer.outline)
            paint_text(painter, layer, inked(layer.colour), outline, inked(layer.banner_colour))
        case StampLayer():
            side = max(layer.width, layer.height) * pixels_a_unit
            painter.drawImage(layer.box, _stamp(layer.stamp, inked(layer.colour), side))
        case ShapeLayer():
            painter.setPen(round_pen(inked(layer.colour), layer.thickness))
            painter.setBrush(QBrush(QColor(inked(layer.colour))) if layer.filled else Qt.BrushStyle.NoBrush)
            painter.drawPath(layer.path)
        case StrokeLayer():
            if layer.erases:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOut)
            painter.strokePath(layer.path, round_pen(inked(layer.colour), layer.thickness))
    painter.restore()


def _paint_photo(painter: QPainter, layer: PhotoLayer, pixels_a_unit: float) -> None:
    photo, placement = layer.photo, layer.placement
    image = photo.pixels(max(photo.width, photo.height) * layer.scale * pixels_a_unit)
    to_pixels = placement.inverted()[0] * QTransform.fromScale(image.width(), image.height())
    if layer.mask in ("rectangle", WINDOW) and not layer.tilt:
        shown = layer.box & placement.mapRect(_WHOLE)
        if not shown.isEmpty():
            painter.drawImage(shown, image, to_pixels.mapRect(shown))
        return
    extent, crop = QPainterPath(), layer.outline
    extent.addRect(_WHOLE)
    # A brush gives the crop a smooth edge, which clipping would not. It repeats beyond the photo.
    brush = QBrush(image)
    brush.setTransform(to_pixels.inverted()[0])
    is_covered = _WHOLE.adjusted(-1e-4, -1e-4, 1e-4, 1e-4).contains(placement.inverted()[0].mapRect(layer.box))
    painter.fillPath(crop if is_covered else crop.intersected(placement.map(extent)), brush)


def _stamp(name: str, colour: str, side: float) -> QImage:
    pixels = min(_LARGEST_STAMP, math.ceil(stepped(side)))
    path = RESOURCES / "stamps" / f"{name}.svg"
    return cached((path, colour, pixels), lambda: rasterise(path, pixels, pixels, colour, CONTAIN))
