"""Draws the image files of theme packs: the game's own SVGs with Qt, and all others in a separate process."""

from functools import lru_cache
from pathlib import Path

from PySide6.QtGui import QImage
from PySide6.QtSvg import QSvgRenderer

from thirteen_qt.render import first_frame
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.fitting import Fit, place
from thirteen_qt.system.paths import RESOURCES

COVER, CONTAIN, STRETCH = Fit.COVER, Fit.CONTAIN, Fit.STRETCH
_layers = ImageCache(24 * MEGABYTE)


def rasterise(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage:
    """Draws the file centred in an image of that size, with `ink` as an SVG's `currentColor`.

    A file that cannot be drawn gives a transparent image. One still being drawn gives a placeholder: see `pending.py`.
    """
    image = _draw(path, max(1, width), max(1, height), ink, fit)
    return blank(width, height) if image.isNull() else image


def layer(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage:
    """Does what `rasterise` does, but caches the image for each size, and for each ink if the file uses one."""
    return layer_if_any(path, width, height, ink, fit) or blank(width, height)


def layer_if_any(path: Path, width: int, height: int, ink: str = "#000000", fit: Fit = COVER) -> QImage | None:
    """Does what `layer` does, but returns None if there is nothing to show, so that the caller can fall back."""
    key = (path, max(1, width), max(1, height), ink if fit is Fit.SUIT or _takes_ink(path) else "", fit)

    def make() -> QImage:
        return first_frame.recalled(path, key, lambda: _draw(*key)) if _is_own(path) else _draw(*key)

    image = _layers.get(key, make)
    return None if image.isNull() else image


def forget_files() -> None:
    """Clears the cached images. Call it after a pack's files have changed."""
    _layers.clear()
    _takes_ink.cache_clear()


def _is_own(path: Path) -> bool:
    return path.is_relative_to(RESOURCES) and path.suffix == ".svg"


def _draw(path: Path, width: int, height: int, ink: str, fit: Fit) -> QImage:
    if not _is_own(path):
        from thirteen_qt.render.outside.layers import outside_layer

        return outside_layer(path, width, height, ink, fit) or QImage()
    image, drawing = blank(width, height), QSvgRenderer(path.read_bytes().replace(b"currentColor", ink.encode()))
    with painting(image) as painter:
        drawing.render(painter, place(drawing.viewBoxF().size(), width, height, fit))
    return image


@lru_cache(maxsize=1024)
def _takes_ink(path: Path) -> bool:
    if _is_own(path):
        return b"currentColor" in path.read_bytes()
    from thirteen_qt.render.outside.layers import takes_ink

    return takes_ink(path)
