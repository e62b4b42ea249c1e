"""Reads a photo, or a drawing that is given as one."""

from pathlib import Path

from PySide6.QtGui import QImage

from thirteen_qt.packs.svg import looks_like_svg
from thirteen_qt.render.bitmaps import MAX_SIDE, PhotoError, bitmap_size, contents, is_heif, read_bitmap
from thirteen_qt.render.canvas import is_blank
from thirteen_qt.render.reading import read_image
from thirteen_qt.system.steps import Steps, run_through

_DRAWING_SIDE, _QUICK_PIXELS = 1600, 2_500_000


def read_photo(source: Path | bytes) -> QImage:
    """Reads a photo upright, in sRGB, at most MAX_SIDE on a side, and without metadata. Raises PhotoError."""
    return run_through(photo_in_steps(source))


def photo_in_steps(source: Path | bytes) -> Steps[QImage]:
    """Does what `read_photo` does in short steps, so that the window stays responsive."""
    data = contents(source) if isinstance(source, Path) else source
    if is_quick(data):
        return read_bitmap(data)
    is_drawing = looks_like_svg(data)
    image = yield from read_image(source, _DRAWING_SIDE if is_drawing else MAX_SIDE)
    if is_drawing and is_blank(image):
        raise PhotoError("empty")
    return image


def is_quick(source: Path | bytes) -> bool:
    """Returns whether the photo can be read, or refused, within the time between two frames."""
    try:
        data = contents(source) if isinstance(source, Path) else source
        if looks_like_svg(data) or is_heif(data):
            return False
        return (size := bitmap_size(data)).width() * size.height() <= _QUICK_PIXELS
    except PhotoError:
        return True
