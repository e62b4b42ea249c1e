"""A cache of images that is capped by bytes."""

import ctypes
import sys
from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtGui import QImage

from thirteen_qt.render.pending import Gaps, watching

MEGABYTE = 1 << 20


class ImageCache:
    """Drops the least recently used image when full. An image with a placeholder is remade once its art is ready."""

    def __init__(self, cap: int) -> None:
        self.cap = cap
        self.size = 0
        self._images: OrderedDict[Hashable, QImage] = OrderedDict()
        self._gaps: dict[Hashable, Gaps] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._images

    def peek(self, key: Hashable) -> QImage | None:
        """Returns the cached image, if any, without remaking it even if it holds a placeholder."""
        return self._images.get(key)

    def clear(self) -> None:
        self._images.clear()
        self._gaps.clear()
        self.size = 0

    def get(self, key: Hashable, make: Callable[[], QImage]) -> QImage:
        if self._gaps and (gaps := self._gaps.get(key)):
            if gaps.can_be_filled:
                self._drop(key)
            else:
                gaps.report()
        image = self._images.get(key)
        if image is not None:
            self._images.move_to_end(key)
            return image
        with watching() as gaps:
            # An image that was painted on keeps its paint engine, which can outweigh its pixels. A copy has none.
            image = self._images[key] = make().copy()
        if gaps:
            self._gaps[key] = gaps
        self.size += image.sizeInBytes()
        while self.size > self.cap:
            self._drop(next(iter(self._images)))
        return image

    def _drop(self, key: Hashable) -> None:
        self.size -= self._images.pop(key).sizeInBytes()
        self._gaps.pop(key, None)


def return_freed_memory() -> None:
    """Gives freed memory back to the system. glibc otherwise keeps the holes that dropped images leave."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
