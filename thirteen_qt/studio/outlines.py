"""Simple shapes that fill a box."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform


def outline(shape: str, box: QRectF) -> QPainterPath:
    path = QPainterPath()
    if shape == "rectangle":
        path.addRect(box)
    elif shape == "rounded":
        radius = 0.14 * min(box.width(), box.height())
        path.addRoundedRect(box, radius, radius)
    elif shape == "ellipse":
        path.addEllipse(box)
    elif shape == "line":
        path.moveTo(box.left(), box.center().y())
        path.lineTo(box.right(), box.center().y())
    else:
        path = _filling(_star() if shape == "star" else _heart(), box)
    return path


def _filling(path: QPainterPath, box: QRectF) -> QPainterPath:
    own = path.boundingRect()
    stretch = QTransform().translate(box.x(), box.y()).scale(box.width() / own.width(), box.height() / own.height())
    return stretch.translate(-own.x(), -own.y()).map(path)


def _star() -> QPainterPath:
    turns = [(step * math.pi / 5, 45 if step % 2 else 100) for step in range(10)]
    path = QPainterPath()
    path.addPolygon(QPolygonF([QPointF(math.sin(turn), -math.cos(turn)) * reach for turn, reach in turns]))
    path.closeSubpath()
    return path


def _heart() -> QPainterPath:
    path = QPainterPath(QPointF(0, -28))
    path.cubicTo(10, -54, 50, -50, 50, -17)
    path.cubicTo(50, 10, 18, 30, 0, 48)
    path.cubicTo(-18, 30, -50, 10, -50, -17)
    path.cubicTo(-50, -50, -10, -54, 0, -28)
    path.closeSubpath()
    return path
