"""Rasterises the files of a pack."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.render.cache import MEGABYTE, ImageCache

Fit = Qt.AspectRatioMode
COVER, CONTAIN, STRETCH = Fit.KeepAspectRatioByExpanding, Fit.KeepAspectRatio, Fit.IgnoreAspectRatio

_layers = ImageCache(24 * MEGABYTE)


def blank(width: int, height: int) -> QImage:
    image = QImage(max(1, width), max(1, height), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


@contextmanager
def painting(image: QImage) -> Iterator[QPainter]:
    painter = QPainter(image)
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
    painter.setPen(Qt.PenStyle.NoPen)
    try:
        yield painter
    finally:
        painter.end()


def rasterise(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage:
    """The file, centred. An SVG's `currentColor` becomes `ink`.

    A file that cannot be read gives a clear image, so that a card keeps its paper and index.
    """
    image = blank(width, height)

    def place(natural: QSizeF) -> QRectF:
        size = natural.scaled(width, height, fit)
        return QRectF((width - size.width()) / 2, (height - size.height()) / 2, size.width(), size.height())

    with painting(image) as painter:
        if path.suffix.lower() == ".svg":
            drawing = QSvgRenderer(_read(path).replace(b"currentColor", ink.encode()))
            if drawing.isValid():
                drawing.render(painter, place(drawing.viewBoxF().size()))
        else:
            reader = QImageReader(str(path))
            reader.setAutoTransform(True)
            if not (source := reader.read()).isNull():
                target = place(QSizeF(source.size())).toRect()
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(target.topLeft(), source.scaled(target.size(), mode=smooth))
    return image


def layer(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage:
    """`rasterise`, once for each size and ink."""
    key = (path, width, height, ink, fit)
    return _layers.get(key, lambda: rasterise(path, width, height, ink, fit))


def tinted(image: QImage, ink: str) -> QImage:
    """The shape of `image` in one colour."""
    result = image.copy()
    with painting(result) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(result.rect(), QColor(ink))
    return result


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
