"""Reads every bitmap for the game, whether it is rotated, huge, transparent, CMYK, wide-gamut or misnamed."""

import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QIODevice, QSize, Qt
from PySide6.QtGui import QColor, QColorSpace, QImage, QImageIOHandler, QImageReader

from thirteen_qt.packs.limits import MAX_IMAGE_MEGABYTES
from thirteen_qt.packs.photo_error import PhotoError as PhotoError
from thirteen_qt.render.canvas import PIXELS, SMOOTH, blank, painting

MAX_SIDE = 2048
_STARTS = {
    b"jpeg": rb"\xff\xd8",
    b"png": rb"\x89PNG",
    b"webp": rb"RIFF....WEBP",
    b"gif": rb"GIF8",
    b"bmp": rb"BM",
    b"tiff": rb"II[*+]\0|MM\0[*+]",
}
_MAX_PIXELS, _MAX_JPEG_PIXELS = 60_000_000, 260_000_000
_DEEPEST_PIXEL = 8
"""A pixel of a 16-bit PNG takes this many bytes."""
_Turn = QImageIOHandler.Transformation
_may_read_heif = False


def contents(path: Path) -> bytes:
    """Reads an image file's bytes. It raises PhotoError if the file is missing or too large."""
    try:
        if not path.is_file():
            raise PhotoError("missing")
        if path.stat().st_size > MAX_IMAGE_MEGABYTES << 20:
            raise PhotoError("too_large")
        return path.read_bytes()
    except OSError as error:
        raise PhotoError("missing") from error


def read_bitmap(data: bytes, longest: int = MAX_SIDE) -> QImage:
    """Decodes a bitmap upright, in sRGB, at most `longest` on a side and without metadata. It may raise PhotoError."""
    if _needs_libheif(data):
        return bare_pixels(_from_libheif(data), longest)
    data, clear = _without_clear_colour(data)
    with _reader(data) as reader:
        size, is_jpeg = reader.size(), reader.format() == b"jpeg"
        # Only a JPEG can be read straight to a smaller size.
        depth = max(_DEEPEST_PIXEL, QImage.toPixelFormat(reader.imageFormat()).bitsPerPixel() // 8)
        if size.width() * size.height() > (_MAX_JPEG_PIXELS if is_jpeg else _MAX_PIXELS * _DEEPEST_PIXEL // depth):
            raise PhotoError("too_large")
        if is_jpeg and size != _within(size, longest):
            reader.setScaledSize(_within(size, longest))
        if is_jpeg and _is_cut_short(data):
            raise PhotoError("damaged")
        if (image := reader.read()).isNull():
            raise PhotoError("damaged")
    if clear is not None:
        image = image.convertToFormat(QImage.Format.Format_ARGB32)
        shown = image.createMaskFromColor(clear.rgb(), Qt.MaskMode.MaskOutColor)
        shown.setColorTable([0xFF000000, 0xFFFFFFFF])
        image.setAlphaChannel(shown)
    return bare_pixels(image, longest)


def bitmap_size(data: bytes) -> QSize:
    """Reads a bitmap's upright size from its header alone. It may raise PhotoError."""
    if _needs_libheif(data):
        from thirteen_qt.render import heif

        return heif.size_of(data)
    with _reader(data) as reader:
        if (size := reader.size()).isEmpty():
            raise PhotoError("damaged")
        return size.transposed() if reader.transformation() & _Turn.TransformationRotate90 else size


def is_plain(data: bytes) -> bool:
    """Says whether a reader that ignores rotation and colour profiles would show it rightly.

    It may raise PhotoError.
    """
    if is_heif(data):
        return False
    with _reader(data) as reader:
        return (
            reader.format() not in (b"bmp", b"tiff")
            and reader.transformation() == _Turn.TransformationNone
            and not any(mark in data[: 1 << 18] for mark in (b"ICC_PROFILE", b"iCCP", b"ICCP"))
        )


def is_heif(data: bytes) -> bool:
    """Says whether this is a HEIC or AVIF file."""
    return bool(re.match(rb"....ftyp(hei|hev|mif|msf|avi)", data, re.DOTALL))


def allow_system_decoders() -> None:
    """Lets this process read HEIC and AVIF with the system's decoders.

    Only the drawing process calls it, as a bad file may crash a decoder that the game neither ships nor updates.
    """
    global _may_read_heif
    _may_read_heif = True


def bare_pixels(image: QImage, longest: int = MAX_SIDE) -> QImage:
    """Copies the pixels to a new image in sRGB. Qt would otherwise save a photo's comments and location with it."""
    if image.colorSpace().isValid() and image.colorSpace().colorModel() != QColorSpace.ColorModel.Rgb:
        # Scaling turns CMYK and grey into RGB, which their profile no longer describes.
        image = _in_srgb(image)
    if (size := _within(image.size(), longest)) != image.size():
        image = image.scaled(size, mode=SMOOTH)
    bare = blank(size.width(), size.height())
    with painting(bare) as painter:
        painter.drawImage(bare.rect(), _in_srgb(image))
    return bare


def encode(image: QImage, kind: str = "PNG") -> bytes:
    data = QByteArray()
    buffer = QBuffer(data)
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, kind, 93 if kind == "JPEG" else -1)  # type: ignore[call-overload]
    return bytes(data.data())


@contextmanager
def _reader(data: bytes) -> Iterator[QImageReader]:
    kind = _kind_of(data)
    buffer = QBuffer()
    buffer.setData(data)
    buffer.open(QIODevice.OpenModeFlag.ReadOnly)
    QImageReader.setAllocationLimit(_MAX_PIXELS * _DEEPEST_PIXEL // 1_000_000)
    reader = QImageReader(buffer, kind)
    reader.setAutoTransform(True)
    try:
        yield reader
    finally:
        # Qt's TIFF reader touches its device as it closes, and Python may free the buffer first.
        reader.setFileName("")


def _kind_of(data: bytes) -> bytes:
    """Tells the format from the first bytes. Qt is not asked, as it would parse an SVG to find out."""
    for kind, start in _STARTS.items():
        if re.match(start, data, re.DOTALL):
            return kind
    if not is_heif(data):
        raise PhotoError("not_a_photo")
    if not _may_read_heif or data[8:11] == b"avi":
        raise PhotoError("heic")
    return b"heic"


def _needs_libheif(data: bytes) -> bool:
    """Says whether libheif must decode it. On macOS it need not, as Qt has a plugin that asks the system."""
    return _may_read_heif and is_heif(data) and QByteArray(b"heic") not in QImageReader.supportedImageFormats()


def _from_libheif(data: bytes) -> QImage:
    from thirteen_qt.render import heif

    if (size := heif.size_of(data)).width() * size.height() > _MAX_PIXELS:
        raise PhotoError("too_large")
    return heif.decode(data)


def _without_clear_colour(data: bytes) -> tuple[bytes, QColor | None]:
    """Takes the transparent colour out of a 16-bit PNG, which Qt would garble, and returns the data and that colour."""
    is_deep_and_opaque = data.startswith(b"\x89PNG") and data[24:26] in (b"\x10\x00", b"\x10\x02")
    place = 8
    while is_deep_and_opaque and (kind := data[place + 4 : place + 8]) not in (b"IDAT", b""):
        length = int.from_bytes(data[place : place + 4])
        end = place + 12 + length
        if kind == b"tRNS" and length in (2, 6) and end <= len(data):
            red, green, blue = struct.unpack(">3H", (data[place + 8 : end - 4] * 3)[:6])
            return data[:place] + data[end:], QColor.fromRgba64(red, green, blue)
        place = end
    return data, None


def _in_srgb(image: QImage) -> QImage:
    if not image.colorSpace().isValid():
        return image
    converted = image.convertedToColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb), PIXELS)
    return image if converted.isNull() else converted


def _within(size: QSize, longest: int) -> QSize:
    if max(size.width(), size.height()) <= longest:
        return size
    return size.scaled(longest, longest, Qt.AspectRatioMode.KeepAspectRatio).expandedTo(QSize(1, 1))


def _is_cut_short(jpeg: bytes) -> bool:
    """Says whether a JPEG lacks its end, which Qt would silently fill with grey.

    The headers are skipped, as a thumbnail in them has an end marker of its own.
    """
    place = 2
    while jpeg[place : place + 1] == b"\xff" and jpeg[place + 1 : place + 2] not in (b"\xda", b"\xff"):
        place += 2 + int.from_bytes(jpeg[place + 2 : place + 4])
    return jpeg.find(b"\xff\xd9", place) < 0
