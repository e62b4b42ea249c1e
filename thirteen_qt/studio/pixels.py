"""The studio's images, cached for each thread, so that a save never holds up the window."""

import math
import threading
from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage

from thirteen_qt.render.cache import MEGABYTE, ImageCache


class _Caches(threading.local):
    def __init__(self) -> None:
        self.images = ImageCache((64 if threading.current_thread() is threading.main_thread() else 24) * MEGABYTE)


_caches = _Caches()


def cached(key: Hashable, make: Callable[[], QImage]) -> QImage:
    return _caches.images.get(key, make)


def stepped(size: float) -> float:
    """Rounds a size up to a power of 1.25, so that what is being resized is not redrawn for each frame."""
    return float(1.25 ** math.ceil(math.log(max(size, 1e-6), 1.25)))


def forget_pixels() -> None:
    _caches.images.clear()
