"""Rasterises the files of a pack."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.paths import RESOURCES
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.themes.svg import SvgError, clean_svg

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
            drawing = QSvgRenderer(_read_svg(path).replace(b"currentColor", ink.encode()))
            if drawing.isValid():
                drawing.render(painter, place(drawing.viewBoxF().size()))
        else:
            reader = QImageReader(str(path))
            reader.setDecideFormatFromContent(True)
            reader.setAutoTransform(True)
            # An SVG under another name would slip past the cleaning.
            if not bytes(reader.format().data()).startswith(b"svg") and not (source := reader.read()).isNull():
                target = place(QSizeF(source.size())).toRect()
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(target.topLeft(), source.scaled(target.size(), mode=smooth))
    return image


def layer(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage:
    """`rasterise`, once for each size, and for each ink if it takes one."""
    ink = ink if _takes_ink(path) else ""
    key = (path, width, height, ink, fit)
    return _layers.get(key, lambda: rasterise(path, width, height, ink, fit))


def tinted(image: QImage, ink: str) -> QImage:
    """The shape of `image` in one colour."""
    result = image.copy()
    with painting(result) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(result.rect(), QColor(ink))
    return result


@lru_cache(maxsize=1024)
def _takes_ink(path: Path) -> bool:
    return path.suffix.lower() == ".svg" and b"currentColor" in _read_svg(path)


def _read_svg(path: Path) -> bytes:
    try:
        data = path.read_bytes()
        # The game's own files are checked by the tests, which saves parsing each twice.
        return data if path.is_relative_to(RESOURCES) else clean_svg(data)
    except (OSError, SvgError):
        return b""
