"""The frame and the corner plates that make room on art that was not drawn for a card."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from thirteen_qt.packs.parts import Picture
from thirteen_qt.render import geometry
from thirteen_qt.render.geometry import card_width

_MARGIN, _FRAME_LINE = 9, 3.5


def draw_frame(painter: QPainter, picture: Picture, height: int) -> None:
    """Draws a margin of paper and a line inside it, if the picture has a frame."""
    scale = height / geometry.HEIGHT
    if not picture.frame:
        return
    whole, inset, radius = QRectF(0, 0, card_width(height), height), _MARGIN * scale, 11 * scale
    window = QPainterPath()
    window.addRoundedRect(whole.adjusted(inset, inset, -inset, -inset), radius, radius)
    margin = QPainterPath(window)
    margin.addRect(whole)
    painter.fillPath(margin, QColor(picture.paper))
    painter.strokePath(window, QPen(QColor(picture.frame), _FRAME_LINE * scale))


def corner_plate() -> QPainterPath:
    """Returns the shape of the patch of paper under the top-left index, in card units."""
    plate, zone = QPainterPath(), geometry.INDEX_ZONE
    plate.addRoundedRect(QRectF(-20, -20, zone.right() + 24, zone.bottom() + 24), 11, 11)
    return plate


def clear_corners(painter: QPainter, picture: Picture, height: int) -> None:
    """Paints a patch of paper under each corner index, for an image that leaves no room for one."""
    scale, plate, inside = height / geometry.HEIGHT, corner_plate(), QPainterPath()
    inset = _MARGIN - _FRAME_LINE / 2
    inside.addRect(inset, inset, geometry.WIDTH, geometry.HEIGHT)
    painter.save()
    painter.scale(scale, scale)
    for _ in range(2):
        painter.fillPath(plate, QColor(picture.paper))
        if picture.frame:
            painter.save()
            painter.setClipPath(inside, Qt.ClipOperation.IntersectClip)
            painter.strokePath(plate, QPen(QColor(picture.frame), _FRAME_LINE))
            painter.restore()
        painter.translate(card_width(height) / scale, geometry.HEIGHT)
        painter.rotate(180)
    painter.restore()
