"""Reads a photo as it comes from a phone: turned, huge, transparent, CMYK or misnamed."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.packs.svg import SvgError, clean_svg, looks_like_svg
from thirteen_qt.render.art import BITMAP_FORMATS, blank, painting

MAX_MEGABYTES = 64
MAX_SIDE, _DRAWING_SIDE = 2048, 1600
_MAX_PIXELS, _MAX_JPEG_PIXELS = 60_000_000, 260_000_000


class PhotoError(Exception):
    """`cause` is `missing`, `too_large`, `heic`, `not_a_photo`, `damaged`, `empty`, or that of an SvgError."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def load_photo(path: Path) -> QImage:
    """Upright, in sRGB, at most MAX_SIDE on a side, and with nothing but its pixels. An SVG is rasterised."""
    return read_photo(_contents(path))


def check_image(path: Path) -> None:
    """Raises PhotoError if a pack could not draw it."""
    if looks_like_svg(data := _contents(path)):
        _drawing(data, refuse_links=True)
    else:
        _read_bitmap(data)


def _contents(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise PhotoError("missing")
        if path.stat().st_size > MAX_MEGABYTES << 20:
            raise PhotoError("too_large")
        return path.read_bytes()
    except OSError as error:
        raise PhotoError("missing") from error


def read_photo(data: bytes) -> QImage:
    return _read_drawing(data) if looks_like_svg(data) else bare_pixels(_read_bitmap(data))


def _read_bitmap(data: bytes) -> QImage:
    if data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"hev", b"mif", b"msf", b"avi"):
        raise PhotoError("heic")

    buffer = QBuffer()
    buffer.setData(data)
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    # By content, never by name.
    kind = bytes(QImageReader.imageFormat(buffer).data())
    if kind not in BITMAP_FORMATS:
        raise PhotoError("not_a_photo")
    reader = QImageReader(buffer, kind)
    try:
        return _read_within_limit(reader, kind, data)
    finally:
        # Qt's TIFF reader touches its device as it closes, and Python may free the buffer first.
        reader.setFileName("")


def _read_within_limit(reader: QImageReader, kind: bytes, data: bytes) -> QImage:
    reader.setAutoTransform(True)
    size = reader.size()
    # Only a JPEG can be read straight to a smaller size.
    if size.width() * size.height() > (_MAX_JPEG_PIXELS if kind == b"jpeg" else _MAX_PIXELS):
        raise PhotoError("too_large")
    if size != _within_limit(size):
        reader.setScaledSize(_within_limit(size))
    if (kind == b"jpeg" and _is_cut_short(data)) or (image := reader.read()).isNull():
        raise PhotoError("damaged")
    return image


def bare_pixels(image: QImage) -> QImage:
    """A copy on a new canvas: Qt would otherwise carry a photo's comments, place and all, into what it saves."""
    if image.colorSpace().isValid():
        srgb = QColorSpace(QColorSpace.NamedColorSpace.SRgb)
        converted = image.convertedToColorSpace(srgb, QImage.Format.Format_ARGB32_Premultiplied)
        image = image if converted.isNull() else converted
    size = _within_limit(image.size())
    if size != image.size():
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    bare = blank(size.width(), size.height())
    with painting(bare) as painter:
        painter.drawImage(bare.rect(), image)
    return bare


def _within_limit(size: QSize) -> QSize:
    if max(size.width(), size.height()) <= MAX_SIDE:
        return size
    return size.scaled(MAX_SIDE, MAX_SIDE, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _drawing(data: bytes, *, refuse_links: bool = False) -> QSvgRenderer:
    try:
        drawing = QSvgRenderer(clean_svg(data, refuse_links=refuse_links))
    except SvgError as error:
        raise PhotoError(error.cause) from error
    if not drawing.isValid() or drawing.viewBoxF().isEmpty():
        raise PhotoError("damaged")
    return drawing


def _read_drawing(data: bytes) -> QImage:
    drawing = _drawing(data)
    size = drawing.viewBoxF().size().scaled(_DRAWING_SIDE, _DRAWING_SIDE, Qt.AspectRatioMode.KeepAspectRatio).toSize()
    image = blank(size.width(), size.height())
    with painting(image) as painter:
        drawing.render(painter)
    if image == blank(size.width(), size.height()):
        raise PhotoError("empty")
    return image


def encode(image: QImage, kind: str = "PNG") -> bytes:
    data = QByteArray()
    buffer = QBuffer(data)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, 93 if kind == "JPEG" else -1)  # type: ignore[call-overload]
    return bytes(data.data())


def _is_cut_short(jpeg: bytes) -> bool:
    """Qt fills a missing end with grey and calls that success. Skips the headers, which hold a thumbnail."""
    place = 2
    while jpeg[place : place + 1] == b"\xff" and jpeg[place + 1 : place + 2] not in (b"\xda", b"\xff"):
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return jpeg.find(b"\xff\xd9", place) < 0
