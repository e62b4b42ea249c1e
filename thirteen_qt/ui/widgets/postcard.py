"""The tour's pictures: a stop's landmark, alone or before its sky, and its stars."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from thirteen_qt.career.tour import TOUR, Stop
from thirteen_qt.render.art import layer
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.ui.style import look


def draw_art(painter: QPainter, rect: QRectF, file: str, radius: float = 0) -> None:
    """Draws a file of resources/tour so that it fills the rectangle."""
    scale = look.device_scale(painter)
    image = layer(TOUR / file, round(rect.width() * scale), round(rect.height() * scale))
    look.draw_sharp(painter, rect, _rounded(image, radius * scale) if radius else image)


def draw_landmark(painter: QPainter, square: QRectF, stop: Stop) -> None:
    draw_art(painter, square, f"landmarks/{stop.id}.svg")


def draw_postcard(painter: QPainter, rect: QRectF, stop: Stop) -> None:
    draw_art(painter, rect, f"skies/{stop.sky}.svg", 10)
    side = 0.94 * rect.height()
    draw_landmark(painter, QRectF(rect.center().x() - side / 2, rect.bottom() - side, side, side), stop)


def draw_star(painter: QPainter, square: QRectF, *, is_won: bool) -> None:
    look.draw_icon(painter, square, "star-won" if is_won else "star", look.MUTED)


def _rounded(image: QImage, radius: float) -> QImage:
    rounded = blank(image.width(), image.height())
    with painting(rounded) as painter:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(image)
        painter.drawRoundedRect(rounded.rect(), radius, radius)
    return rounded
