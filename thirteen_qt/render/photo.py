"""Reads a photo, or a drawing that is given as one."""

from pathlib import Path

from PySide6.QtGui import QImage

from thirteen_qt.packs.limits import MAX_IMAGE_MEGABYTES as MAX_MEGABYTES
from thirteen_qt.packs.svg import looks_like_svg
from thirteen_qt.render.bitmaps import MAX_SIDE, PhotoError, bare_pixels, contents, encode, read_bitmap
from thirteen_qt.render.canvas import is_blank
from thirteen_qt.render.reading import read_image
from thirteen_qt.system.steps import Steps, run_through

__all__ = ["MAX_MEGABYTES", "PhotoError", "bare_pixels", "encode", "load_photo", "photo_in_steps", "read_photo"]
_DRAWING_SIDE = 1600


def load_photo(path: Path) -> QImage:
    return read_photo(contents(path))


def read_photo(data: bytes) -> QImage:
    """Upright, in sRGB, at most MAX_SIDE on a side, and with nothing but its pixels. It waits for an SVG."""
    return run_through(photo_in_steps(data)) if looks_like_svg(data) else read_bitmap(data)


def photo_in_steps(data: bytes) -> Steps[QImage]:
    """`read_photo` for a window, which must not wait."""
    is_drawing = looks_like_svg(data)
    image = yield from read_image(data, _DRAWING_SIDE if is_drawing else MAX_SIDE)
    if is_drawing and is_blank(image):
        raise PhotoError("empty")
    return image
