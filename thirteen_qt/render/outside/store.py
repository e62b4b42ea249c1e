"""Keeps what the drawing process made, on disk and under a cap. Any of it may be lost at any time."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path

from thirteen_qt import __version__
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.system.paths import cache_folder

CAP = 256 << 20
_LARGEST_SHARE = 4
_SPARE_SHARE = 16
"""Trimming leaves this part of the cap free, so that it is not needed after every image."""


class Store:
    def __init__(self) -> None:
        self._folder = cache_folder() / "art"

    def read(self, *key: object) -> Answer | None:
        with suppress(OSError, ValueError), (file := self._file(key)).open("rb") as stream:
            answer = Answer.read(stream)
            with suppress(OSError):
                os.utime(file)
            return answer
        return None

    def write(self, answer: Answer, *key: object) -> None:
        if answer.image.sizeInBytes() > CAP // _LARGEST_SHARE:
            return
        file = self._file(key)
        # Not flushed to the disk: an answer carries its own checksum.
        draft = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with draft.open("wb") as stream:
                    answer.write(stream)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
            self._trim()

    def _file(self, key: object) -> Path:
        return self._folder / hashlib.sha256(repr((__version__, key)).encode()).hexdigest()[:32]

    def _trim(self) -> None:
        """Drops what was used longest ago."""
        with os.scandir(self._folder) as entries:
            files = sorted((entry.stat().st_mtime_ns, entry.stat().st_size, entry.path) for entry in entries)
        if (size := sum(size for _, size, _ in files)) <= CAP:
            return
        for _, own, file in files:
            if size > CAP - CAP // _SPARE_SHARE:
                with suppress(OSError):
                    Path(file).unlink()
                    size -= own


def version_of(file: Path) -> list[int]:
    """Changes when the file does. Empty if it is not there."""
    try:
        status = file.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
