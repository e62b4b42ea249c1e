"""How art of one shape is put into a box of another."""

from enum import StrEnum

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage

from thirteen_qt.render.canvas import SMOOTH, blank, painting

STRIP = 16
"""Art that would cover more than this many times the box's area is not scaled whole, to save memory."""


class Fit(StrEnum):
    COVER = "cover"
    CONTAIN = "contain"
    STRETCH = "stretch"
    FACE = "face"
    """A deck's face is stretched if it has nearly the box's shape, and otherwise fitted inside it."""
    BACK = "back"
    """A deck's back is stretched if it has nearly the box's shape, and otherwise covers it."""
    SUIT = "suit"
    """A suit symbol is fitted inside the box, and takes the suit's colour if it is drawn in one colour."""


def place(natural: QSizeF, width: int, height: int, fit: Fit) -> QRectF:
    """Returns the rectangle, centred on a box of `width` by `height`, in which to draw art of that natural size."""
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
