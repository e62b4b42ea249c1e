"""Keeps the art that the last launch drew for its first frame, so that the next need only read it."""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtGui import QImage

from thirteen_qt import __version__
from thirteen_qt.render.pending import watching
from thirteen_qt.system.files import write_whole
from thirteen_qt.system.paths import cache_folder

_FORMATS = (QImage.Format.Format_RGB32.value, QImage.Format.Format_ARGB32_Premultiplied.value)
_kept: dict[str, QImage] = {}
_used: dict[str, QImage] | None = None


def begin() -> None:
    global _used
    _used = {}
    with suppress(OSError, ValueError, TypeError):
        data = _file().read_bytes()
        check, entries = json.loads(data[: data.index(b"\n")])
        pixels, at = memoryview(data)[data.index(b"\n") + 1 :], 0
        for key, width, height, kind in entries if check == zlib.crc32(pixels) else ():
            own, at = pixels[at : at + 4 * width * height], at + 4 * width * height
            if min(width, height) > 0 and len(own) == 4 * width * height and kind in _FORMATS:
                _kept[key] = QImage(own, width, height, QImage.Format(kind)).copy()


def recalled(source: Path | None, details: object, draw: Callable[[], QImage]) -> QImage:
    """`details` is all that the image depends on besides its file."""
    if _used is None:
        return draw()
    try:
        status = source.stat() if source else None
    except OSError:
        return draw()
    key = repr((__version__, source, status and (status.st_size, status.st_mtime_ns), details))
    with watching() as gaps:
        image = _kept[key] if key in _kept else draw()
    if not gaps:
        _used[key] = image
    return QImage(image)


def end() -> Callable[[], None]:
    """Returns the writing of the file, to be done when it holds nothing up."""
    global _used
    used, _used = _used or {}, None
    if used.keys() <= _kept.keys():
        used.clear()
    _kept.clear()

    def write() -> None:
        if used:
            pixels = b"".join(image.constBits() for image in used.values())
            entries = [[key, image.width(), image.height(), image.format().value] for key, image in used.items()]
            used.clear()
            with suppress(OSError):
                cache_folder().mkdir(parents=True, exist_ok=True)
                write_whole(_file(), json.dumps([zlib.crc32(pixels), entries]).encode() + b"\n" + pixels)

    return write


def _file() -> Path:
    return cache_folder() / "first-frame"
