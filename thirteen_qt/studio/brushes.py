"""How each kind of layer is painted."""

import math

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPainterPath, QTransform

from thirteen_qt.render.art import CONTAIN, rasterise
from thirteen_qt.studio.layers import INK, Layer, PhotoLayer, ShapeLayer, StampLayer, StrokeLayer, TextLayer, round_pen
from thirteen_qt.studio.lettering import paint_text
from thirteen_qt.studio.pixels import cached
from thirteen_qt.system.paths import RESOURCES

_WHOLE = QRectF(0, 0, 1, 1)
_LARGEST_STAMP = 2048


def paint_layer(painter: QPainter, layer: Layer, ink: str) -> None:
    """`painter` is in card units."""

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
    extent, crop = QPainterPath(), layer.outline
    extent.addRect(_WHOLE)
    extent = placement.map(extent)
    if crop.elementCount() == extent.elementCount() and _is_within(extent.boundingRect(), layer.box):
        painter.setTransform(placement, combine=True)
        painter.drawImage(_WHOLE, image)
        return
    # A brush gives the crop a smooth edge, which clipping would not. It repeats beyond the photo.
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(1 / image.width(), 1 / image.height()) * placement)
    is_covered = _is_within(placement.inverted()[0].mapRect(layer.box), _WHOLE, 1e-4)
    painter.fillPath(crop if is_covered else crop.intersected(extent), brush)


def _is_within(inner: QRectF, outer: QRectF, slack: float = 0.05) -> bool:
    return outer.adjusted(-slack, -slack, slack, slack).contains(inner)


def _stamp(name: str, colour: str, side: float) -> QImage:
    # In steps, so that resizing one does not draw it anew for each frame.
    pixels = min(_LARGEST_STAMP, math.ceil(1.25 ** math.ceil(math.log(max(side, 4), 1.25))))
    path = RESOURCES / "stamps" / f"{name}.svg"
    return cached((path, colour, pixels), lambda: rasterise(path, pixels, pixels, colour, CONTAIN))
