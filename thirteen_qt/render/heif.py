"""Decodes HEIC and AVIF with the libheif of a Linux system. The game bundles none, as HEVC is patented."""

import ctypes
import struct
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ctypes import POINTER, byref, c_char_p, c_int, c_size_t, c_uint8, c_uint32, c_void_p
from functools import cache
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QColorSpace, QImage, QTransform

from thirteen_qt.packs.photo_error import PhotoError

_LIBRARY = "libheif.so.1"
"""The name is kept apart from the call that loads it, or PyInstaller would pack the library."""
_RGB, _RGBA, _INTERLEAVED = 1, 11, 10
_UNSUPPORTED_FEATURE, _NO_PLUGIN, _MEMORY = 4, 11, 6
_Primaries, _Transfer = QColorSpace.Primaries, QColorSpace.TransferFunction
# The keys are the numbers in ITU-T H.273. Viewers show any other as sRGB.
_PRIMARIES = {9: _Primaries.Bt2020, 12: _Primaries.DciP3D65}
_TRANSFERS = {8: _Transfer.Linear, 16: _Transfer.St2084, 18: _Transfer.Hlg}
_EXIF_ORIENTATION = 0x0112
_TURNS = {
    2: (-1, 0, 0, 1),
    3: (-1, 0, 0, -1),
    4: (1, 0, 0, -1),
    5: (0, 1, 1, 0),
    6: (0, 1, -1, 0),
    7: (0, -1, -1, 0),
    8: (0, -1, 1, 0),
}
"""Maps each Exif orientation to the matrix that sets it upright."""


class _Error(ctypes.Structure):
    _fields_ = (("code", c_int), ("subcode", c_int), ("message", c_char_p))


class _Nclx(ctypes.Structure):
    """Holds the first fields of libheif's colour profile, which are all that is read."""

    _fields_ = (("version", c_uint8), ("primaries", c_int), ("transfer", c_int))


_FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "context_alloc": (c_void_p,),
    "context_free": (None, c_void_p),
    "context_read_from_memory_without_copy": (_Error, c_void_p, c_char_p, c_size_t, c_void_p),
    "context_get_primary_image_handle": (_Error, c_void_p, c_void_p),
    "image_handle_release": (None, c_void_p),
    "image_handle_get_width": (c_int, c_void_p),
    "image_handle_get_height": (c_int, c_void_p),
    "image_handle_is_premultiplied_alpha": (c_int, c_void_p),
    "image_handle_get_raw_color_profile_size": (c_size_t, c_void_p),
    "image_handle_get_raw_color_profile": (_Error, c_void_p, c_void_p),
    "image_handle_get_nclx_color_profile": (_Error, c_void_p, c_void_p),
    "image_handle_get_list_of_metadata_block_IDs": (c_int, c_void_p, c_char_p, c_void_p, c_int),
    "image_handle_get_metadata_size": (c_size_t, c_void_p, c_uint32),
    "image_handle_get_metadata": (_Error, c_void_p, c_uint32, c_void_p),
    "nclx_color_profile_free": (None, c_void_p),
    "decode_image": (_Error, c_void_p, c_void_p, c_int, c_int, c_void_p),
    "image_release": (None, c_void_p),
    "image_get_width": (c_int, c_void_p, c_int),
    "image_get_height": (c_int, c_void_p, c_int),
    "image_get_plane_readonly": (c_void_p, c_void_p, c_int, c_void_p),
}
"""Gives each function's result type, and then the types of its arguments."""


def size_of(data: bytes) -> QSize:
    """Reads an image's upright size from its header alone. It may raise PhotoError."""
    with _primary_image(data) as (heif, handle):
        size = QSize(heif.heif_image_handle_get_width(handle), heif.heif_image_handle_get_height(handle))
        return size.transposed() if _turn_left_to_do(heif, handle, data).m12() else size


def decode(data: bytes) -> QImage:
    """Decodes an image, rotated, mirrored and cropped as its file says, with its colour space.

    It may raise PhotoError.
    """
    with _primary_image(data) as (heif, handle), ExitStack() as held:
        decoded, stride = c_void_p(), c_int()
        _check(heif.heif_decode_image(handle, byref(decoded), _RGB, _RGBA, None))
        held.callback(heif.heif_image_release, decoded)
        width, height = (
            read(decoded, _INTERLEAVED) for read in (heif.heif_image_get_width, heif.heif_image_get_height)
        )
        start = heif.heif_image_get_plane_readonly(decoded, _INTERLEAVED, byref(stride))
        if not start or min(width, height) <= 0:
            raise PhotoError("damaged")
        pixels = memoryview((c_uint8 * (stride.value * height)).from_address(start))
        is_premultiplied = heif.heif_image_handle_is_premultiplied_alpha(handle)
        form = QImage.Format.Format_RGBA8888_Premultiplied if is_premultiplied else QImage.Format.Format_RGBA8888
        image = QImage(pixels, width, height, stride.value, form).copy()
        image.setColorSpace(_colour_space(heif, handle))
        return image.transformed(_turn_left_to_do(heif, handle, data))


@cache
def library() -> ctypes.CDLL | None:
    """Loads libheif. It returns None if the system has none, or one older than 1.12."""
    if sys.platform not in ("win32", "darwin"):
        with suppress(OSError, AttributeError):
            heif = ctypes.CDLL(_LIBRARY)
            for name, (result, *arguments) in _FUNCTIONS.items():
                function = getattr(heif, f"heif_{name}")
                function.restype, function.argtypes = result, arguments
            # Newer versions load their decoders as plugins in this call.
            if hasattr(heif, "heif_init"):
                heif.heif_init.restype = _Error
                heif.heif_init(None)
            return heif
    return None


@contextmanager
def _primary_image(data: bytes) -> Iterator[tuple[ctypes.CDLL, c_void_p]]:
    if not (heif := library()):
        raise PhotoError("heic")
    with ExitStack() as held:
        context, handle = heif.heif_context_alloc(), c_void_p()
        held.callback(heif.heif_context_free, context)
        _check(heif.heif_context_read_from_memory_without_copy(context, data, len(data), None))
        _check(heif.heif_context_get_primary_image_handle(context, byref(handle)))
        held.callback(heif.heif_image_handle_release, handle)
        yield heif, handle


def _turn_left_to_do(heif: ctypes.CDLL, handle: c_void_p, data: bytes) -> QTransform:
    """Returns the rotation that libheif has not already applied.

    A phone writes it both in the header and in Exif, and libheif follows the header. A file that was converted from a
    JPEG may have it only in Exif.
    """
    block, header = c_uint32(), _header(data)
    if b"irot" in header or b"imir" in header:
        return QTransform()
    if not heif.heif_image_handle_get_list_of_metadata_block_IDs(handle, b"Exif", byref(block), 1):
        return QTransform()
    exif = ctypes.create_string_buffer(heif.heif_image_handle_get_metadata_size(handle, block))
    heif.heif_image_handle_get_metadata(handle, block, exif)
    return QTransform(*_TURNS.get(_orientation(exif.raw), (1, 0, 0, 1)), 0, 0)


def _header(data: bytes) -> bytes:
    start = data.find(b"meta\0\0\0\0") - 4
    return data[start : start + int.from_bytes(data[start : start + 4])]


def _orientation(exif: bytes) -> int:
    tiff = exif[4 + int.from_bytes(exif[:4]) :]
    order = "<" if tiff.startswith(b"II") else ">"
    with suppress(struct.error):
        (start,) = struct.unpack_from(f"{order}I", tiff, 4)
        for entry in range(struct.unpack_from(f"{order}H", tiff, start)[0]):
            tag, value = struct.unpack_from(f"{order}H6xH", tiff, start + 2 + 12 * entry)
            if tag == _EXIF_ORIENTATION:
                return int(value)
    return 1


def _colour_space(heif: ctypes.CDLL, handle: c_void_p) -> QColorSpace:
    if size := heif.heif_image_handle_get_raw_color_profile_size(handle):
        profile = ctypes.create_string_buffer(size)
        _check(heif.heif_image_handle_get_raw_color_profile(handle, profile))
        return QColorSpace.fromIccProfile(profile.raw)
    nclx = POINTER(_Nclx)()
    if heif.heif_image_handle_get_nclx_color_profile(handle, byref(nclx)).code or not nclx:
        return QColorSpace()
    primaries, transfer = nclx.contents.primaries, nclx.contents.transfer
    heif.heif_nclx_color_profile_free(nclx)
    return QColorSpace(_PRIMARIES.get(primaries, _Primaries.SRgb), _TRANSFERS.get(transfer, _Transfer.SRgb))


def _check(error: _Error) -> None:
    if error.code:
        raise PhotoError(
            {_UNSUPPORTED_FEATURE: "heic", _NO_PLUGIN: "heic", _MEMORY: "too_large"}.get(error.code, "damaged")
        )
