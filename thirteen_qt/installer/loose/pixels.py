"""An image as an array, and the clear margin round a card."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRect
from PySide6.QtGui import QImage

from thirteen_qt.render.canvas import PIXELS

Pixels = NDArray[np.int16]
"""By line, column and channel: red, green, blue and, where it is kept, opacity."""
Mask = NDArray[np.bool_]
_SOLID_SHARE, _LEAST_MARGIN = 0.93, 0.03


def pixels_of(image: QImage) -> Pixels:
    """Premultiplied, so that all that is clear is alike."""
    plain = image.convertToFormat(PIXELS).convertToFormat(QImage.Format.Format_RGBA8888_Premultiplied)
    return np.frombuffer(plain.constBits(), np.uint8).reshape(plain.height(), plain.width(), 4).astype(np.int16)


def on_white(pixels: Pixels) -> Pixels:
    return (pixels[..., :3] + 255 - pixels[..., 3:]).astype(np.int16)


def spans(flags: Mask) -> list[tuple[int, int]]:
    """The start and the end of each stretch that is true."""
    changes = np.flatnonzero(np.diff(flags, prepend=False, append=False)).tolist()
    return list(zip(changes[::2], changes[1::2], strict=True))


def without_margin(image: QImage) -> QImage:
    """Only a solid card is cut out: pips on nothing keep their place on the page."""
    solid = pixels_of(image)[..., 3] > 200
    if not solid.any():
        return image
    lines, columns = (np.flatnonzero(solid.any(axis)).tolist() for axis in (1, 0))
    box = QRect(columns[0], lines[0], columns[-1] - columns[0] + 1, lines[-1] - lines[0] + 1)
    is_card = solid.sum() > _SOLID_SHARE * box.width() * box.height() and 0.55 < box.width() / box.height() < 0.85
    has_margin = min(box.width() / image.width(), box.height() / image.height()) < 1 - _LEAST_MARGIN
    return image.copy(box) if is_card and has_margin else image
