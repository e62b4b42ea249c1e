"""Rasterises the files of a pack."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QPainter
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.render import first_frame
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.system.paths import RESOURCES

Fit = Qt.AspectRatioMode
COVER, CONTAIN, STRETCH = Fit.KeepAspectRatioByExpanding, Fit.KeepAspectRatio, Fit.IgnoreAspectRatio

BITMAP_FORMATS = (b"jpeg", b"png", b"webp", b"gif", b"bmp", b"tiff")
_STRIP = 16
"""An image so long and thin that it overhangs by more than this is not scaled whole."""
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
        if svg := _read_svg(path):
            drawing = QSvgRenderer(svg.replace(b"currentColor", ink.encode()))
            if drawing.isValid() and not drawing.viewBoxF().isEmpty():
                drawing.render(painter, place(drawing.viewBoxF().size()))
        elif not (source := _read_bitmap(path, 2 * max(width, height))).isNull():
            target = place(QSizeF(source.size())).toRect()
            if target.width() * target.height() > _STRIP * image.width() * image.height():
                painter.drawImage(target, source)
            else:
                smooth = Qt.TransformationMode.SmoothTransformation
                painter.drawImage(target.topLeft(), source.scaled(target.size(), mode=smooth))
    return image


def layer(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage:
    """`rasterise`, once for each size, and for each ink if it takes one."""
    ink = ink if _takes_ink(path) else ""
    key = (path, width, height, ink, fit)
    return _layers.get(key, lambda: first_frame.recalled(path, key, lambda: rasterise(path, width, height, ink, fit)))


def tinted(image: QImage, ink: str) -> QImage:
    """The shape of `image` in one colour."""
    result = image.copy()
    with painting(result) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(result.rect(), QColor(ink))
    return result


@lru_cache(maxsize=256)
def natural_aspect(path: Path) -> float:
    svg = _read_svg(path)
    size = QSvgRenderer(svg).viewBoxF().size() if svg else _bitmap_reader(path).size().toSizeF()
    return size.width() / size.height() if size.height() > 0 else 1


def forget_files() -> None:
    """After a pack's files have changed."""
    _layers.clear()
    _takes_ink.cache_clear()
    _cleaned.cache_clear()
    natural_aspect.cache_clear()


@lru_cache(maxsize=1024)
def _takes_ink(path: Path) -> bool:
    return b"currentColor" in _read_svg(path)


def _read_svg(path: Path) -> bytes:
    """Empty for anything else, whatever its name."""
    try:
        # The game's own files are checked by the tests, which saves parsing each twice.
        return path.read_bytes() if path.is_relative_to(RESOURCES) and path.suffix == ".svg" else _cleaned(path)
    except OSError:
        return b""


@lru_cache(maxsize=4)
def _cleaned(path: Path) -> bytes:
    from thirteen_qt.packs.svg import MAX_BYTES, SvgError, clean_svg, looks_like_svg

    with path.open("rb") as file, suppress(SvgError):
        start = file.read(8192)
        return clean_svg(start + file.read(MAX_BYTES)) if looks_like_svg(start) else b""
    return b""


def _bitmap_reader(path: Path) -> QImageReader:
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    # Never Qt's own reading of an SVG, which would skip the cleaning.
    return reader if bytes(reader.format().data()) in BITMAP_FORMATS else QImageReader()


def _read_bitmap(path: Path, enough: int) -> QImage:
    reader = _bitmap_reader(path)
    shorter = min(reader.size().width(), reader.size().height())
    if shorter > enough and bytes(reader.format().data()) == b"jpeg":
        reader.setScaledSize(reader.size() * (enough / shorter))
    return reader.read()
