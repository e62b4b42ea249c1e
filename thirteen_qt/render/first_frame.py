"""Keeps the art that the last launch drew for its first frame, so that the next need only read it."""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from PySide6.QtGui import QImage

from thirteen_qt import __version__
from thirteen_qt.render.pending import watching
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder

_FORMATS = (QImage.Format.Format_RGB32.value, QImage.Format.Format_ARGB32_Premultiplied.value)
_MOST_PIXELS = 1 << 26
_kept: dict[str, Any] = {}
"""The cache file's first line: where each image starts after that line, and its width, height, format and checksum."""
_used: dict[str, QImage] | None = None
_is_stale = False


def begin() -> None:
    global _used, _is_stale
    _used, _is_stale = {}, False
    with suppress(OSError, ValueError, TypeError), _file().open("rb") as file:
        _kept.update(json.loads(file.readline()))


def recalled(source: Path | None, details: object, draw: Callable[[], QImage]) -> QImage:
    """Returns the image that the last launch kept, or else draws it. Only between `begin` and `end` is any kept.

    `details` is everything that the image depends on besides its `source` file.
    """
    global _is_stale
    if _used is None:
        return draw()
    try:
        status = source.stat() if source else None
    except OSError:
        return draw()
    key = repr((__version__, source, status and (status.st_size, status.st_mtime_ns), details))
    if (image := _used.get(key) or _read(key)) is None:
        with watching() as gaps:
            image = draw()
        if gaps:
            return image
        _is_stale = True
    _used[key] = image
    return QImage(image)


def end() -> Callable[[], None]:
    """Stops collecting images, and returns a function that writes them to the cache file, to be called later."""
    global _used
    used, _used = _used if _used and _is_stale else {}, None
    _kept.clear()

    def write() -> None:
        entries, at = {}, 0
        for key, image in used.items():
            entries[key] = [at, image.width(), image.height(), image.format().value, zlib.crc32(image.constBits())]
            at += image.sizeInBytes()
        if used:
            with suppress(OSError):
                cache_folder().mkdir(parents=True, exist_ok=True)
                pixels = (image.constBits() for image in used.values())
                write_whole(_file(), b"".join([json.dumps(entries).encode(), b"\n", *pixels]))
        used.clear()

    return write


def _read(key: str) -> QImage | None:
    """Reads a kept image, or returns None. It reads straight into the QImage, since a copy would double the time."""
    with suppress(KeyError, OSError, ValueError, TypeError, OverflowError):
        at, width, height, kind, check = _kept[key]
        if min(width, height) > 0 and width * height <= _MOST_PIXELS and kind in _FORMATS:
            image = QImage(width, height, QImage.Format(kind))
            with _file().open("rb") as file:
                file.seek(len(file.readline()) + at)
                is_whole = file.readinto(memoryview(image.bits())) == image.sizeInBytes()
            return image if is_whole and zlib.crc32(image.constBits()) == check else None
    return None


def _file() -> Path:
    return cache_folder() / "first-frame"
