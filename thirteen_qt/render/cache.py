"""A cache of images that is capped by bytes."""

import ctypes
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage

MEGABYTE = 1 << 20


class ImageCache:
    """Drops the image that was used longest ago."""

    def __init__(self, cap: int) -> None:
        self.cap = cap
        self.size = 0
        self._images: OrderedDict[Hashable, QImage] = OrderedDict()

    def __contains__(self, key: Hashable) -> bool:
        return key in self._images

    def clear(self) -> None:
        self._images.clear()
        self.size = 0

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage:
        image = self._images.get(key)
        if image is not None:
            self._images.move_to_end(key)
            return image
        # An image that was painted on keeps its paint engine, which can outweigh its pixels. A copy has none.
        image = self._images[key] = make().copy()
        self.size += image.sizeInBytes()
        while self.size > self.cap:
            self.size -= self._images.popitem(last=False)[1].sizeInBytes()
        return image


def return_freed_memory() -> None:
    """glibc otherwise keeps the gaps that dropped images leave between the others."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
