"""A link as a QR code."""

from functools import lru_cache

import segno
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from thirteen_qt.ui.style import look

_QUIET_ZONE = 4


def draw_code(painter: QPainter, rect: QRectF, link: str) -> None:
    """Draws the link's QR code black on white, each square a whole number of pixels, so that any camera reads it."""
    modules = _modules(link)
    pixels = max(1, int(rect.width() * look.device_scale(painter) / (modules.width() + 2 * _QUIET_ZONE)))
    look.draw_plate(painter, rect, 10, QColor("white"), None)
    look.draw_sharp(painter, rect, modules.scaled(modules.size() * pixels))


@lru_cache(maxsize=2)
def _modules(link: str) -> QImage:
    rows = segno.make(link, micro=False).matrix
    image = QImage(len(rows), len(rows), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    for y, row in enumerate(rows):
        for x in (x for x, is_dark in enumerate(row) if is_dark):
            image.setPixelColor(x, y, Qt.GlobalColor.black)
    return image
