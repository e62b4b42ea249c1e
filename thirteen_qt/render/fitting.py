"""How art of one shape is put into a box of another."""

from enum import StrEnum

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from thirteen_qt.render.canvas import SMOOTH, blank, painting

STRIP = 16
"""Art so long and thin that it overhangs by more than this is not scaled whole."""


class Fit(StrEnum):
    COVER = "cover"
    CONTAIN = "contain"
    STRETCH = "stretch"
    FACE = "face"
    """Of a deck: stretched if it has nearly the box's shape, else contained."""
    BACK = "back"
    """Of a deck: stretched if it has nearly the box's shape, else covering."""
    SUIT = "suit"
    """Contained, and given the ink if it is drawn in one colour."""


def place(natural: QSizeF, width: int, height: int, fit: Fit) -> QRectF:
    """Centred."""
    is_close = 0.8 * width * natural.height() < height * natural.width() < 1.25 * width * natural.height()
    if fit is Fit.STRETCH or (fit in (Fit.FACE, Fit.BACK) and is_close):
        return QRectF(0, 0, width, height)
    modes = Qt.AspectRatioMode
    covers = fit in (Fit.COVER, Fit.BACK)
    size = natural.scaled(width, height, modes.KeepAspectRatioByExpanding if covers else modes.KeepAspectRatio)
    return QRectF((width - size.width()) / 2, (height - size.height()) / 2, size.width(), size.height())


def placed(source: QImage, target: QRectF, width: int, height: int) -> QImage:
    image, whole = blank(width, height), target.toRect()
    with painting(image) as painter:
        if whole.width() * whole.height() > STRIP * image.width() * image.height():
            painter.drawImage(whole, source)
        else:
            painter.drawImage(whole.topLeft(), source.scaled(whole.size(), mode=SMOOTH))
    return image


def fitted(source: QImage, width: int, height: int, fit: Fit) -> QImage:
    return placed(source, place(source.size().toSizeF(), width, height, fit), width, height)
