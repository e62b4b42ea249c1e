"""Reads a photo as it comes from a phone: turned, huge, transparent, CMYK or misnamed."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColorSpace, QImage, QImageReader

MAX_MEGABYTES = 64
MAX_SIDE = 2048
_FORMATS = (b"jpeg", b"png", b"webp", b"gif", b"bmp", b"tiff")
_MAX_PIXELS, _MAX_JPEG_PIXELS = 60_000_000, 260_000_000


class PhotoError(Exception):
    """`cause` is `missing`, `too_large`, `heic`, `not_a_photo` or `damaged`."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


def load_photo(path: Path) -> QImage:
    """Upright, in sRGB, and at most MAX_SIDE on a side."""
    try:
        if not path.is_file():
            raise PhotoError("missing")
        if path.stat().st_size > MAX_MEGABYTES << 20:
            raise PhotoError("too_large")
        data = path.read_bytes()
    except OSError as error:
        raise PhotoError("missing") from error
    if data[4:8] == b"ftyp" and data[8:11] in (b"hei", b"hev", b"mif", b"msf", b"avi"):
        raise PhotoError("heic")

    buffer = QBuffer()
    buffer.setData(data)
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    # By content, never by name; and never SVG, whose <image> would read other files.
    kind = bytes(QImageReader.imageFormat(buffer).data())
    if kind not in _FORMATS:
        raise PhotoError("not_a_photo")
    reader = QImageReader(buffer, kind)
    reader.setAutoTransform(True)
    size = reader.size()
    # Only a JPEG can be read straight to a smaller size.
    if size.width() * size.height() > (_MAX_JPEG_PIXELS if kind == b"jpeg" else _MAX_PIXELS):
        raise PhotoError("too_large")
    if max(size.width(), size.height()) > MAX_SIDE:
        size.scale(MAX_SIDE, MAX_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(size.expandedTo(QSize(1, 1)))
    if (kind == b"jpeg" and _is_cut_short(data)) or (image := reader.read()).isNull():
        raise PhotoError("damaged")
    pixel_format = QImage.Format.Format_ARGB32_Premultiplied
    if image.colorSpace().isValid():
        converted = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb), pixel_format)
        image = image if converted.isNull() else converted
    return image.convertToFormat(pixel_format)


def png_bytes(image: QImage) -> bytes:
    data = QByteArray()
    buffer = QBuffer(data)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(data.data())


def _is_cut_short(jpeg: bytes) -> bool:
    """Qt fills a missing end with grey and calls that success. Skips the headers, which hold a thumbnail."""
    place = 2
    while jpeg[place : place + 1] == b"\xff" and jpeg[place + 1 : place + 2] not in (b"\xda", b"\xff"):
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return jpeg.find(b"\xff\xd9", place) < 0
