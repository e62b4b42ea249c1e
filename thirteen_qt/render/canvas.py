"""Makes transparent images, and paints on them."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage, QPainter

PIXELS = QImage.Format.Format_ARGB32_Premultiplied
SMOOTH = Qt.TransformationMode.SmoothTransformation


def blank(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), PIXELS)
    image.fill(Qt.GlobalColor.transparent)
    return image


def is_blank(image: QImage) -> bool:
    return image == blank(image.width(), image.height())


def bytes_of(image: QImage, layout: QImage.Format) -> bytes:
    # `constBits` does not keep its image alive, so the image needs a name until the copy is made.
    converted = image.convertToFormat(layout)
    return bytes(converted.constBits())


@contextmanager
def painting(image: QImage) -> Iterator[QPainter]:
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    try:
        yield painter
    finally:
        painter.end()


def tinted(image: QImage, ink: str) -> QImage:
    """The shape of `image` in one colour."""
    result = image.copy()
    with painting(result) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(result.rect(), QColor(ink))
    return result
