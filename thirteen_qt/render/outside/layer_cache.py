"""Caches what the drawing process made, on disk and under a size cap. Any of it may be lost at any time."""

import hashlib
import os
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from thirteen_qt import __version__
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.system.paths import cache_folder

CAP = 256 << 20
_LARGEST_SHARE = 4
_SPARE_SHARE = 16
"""Trimming leaves this part of the cap free, so that it is not needed after every image."""
_NOTE_BYTES, _NOTE_GRACE = 4096, 30 * 86_400
"""A small entry without pixels saves a drawing and takes no room, so it is kept this many seconds longer."""
_room: dict[Path, int] = {}
"""Maps each folder to the bytes that may be written before its size is checked again."""


class LayerCache:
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
        # This is not flushed to the disk, because an answer carries its own checksum.
        draft = file.with_suffix(f".{os.getpid()}-{threading.get_ident()}")
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                with draft.open("wb") as stream:
                    answer.write(stream)
                draft.replace(file)
            finally:
                draft.unlink(missing_ok=True)
            _room[self._folder] = _room.get(self._folder, 0) - answer.image.sizeInBytes() - _NOTE_BYTES
            if _room[self._folder] < 0:
                _room[self._folder] = min(CAP - self._trim(), CAP // _SPARE_SHARE)

    def findings(self, file: Path) -> dict[str, Any]:
        """Returns what `reading.examine` found in the file, unless the file has changed since."""
        noted = self.read("findings", str(file))
        return noted.facts if noted and noted.facts.get("version") == version_of(file) else {}

    def _file(self, key: object) -> Path:
        return self._folder / hashlib.sha256(repr((__version__, key)).encode()).hexdigest()[:32]

    def _trim(self) -> int:
        """Drops what was used longest ago. Returns the bytes that are left."""
        with os.scandir(self._folder) as entries:
            found = [(entry.stat(), entry.path) for entry in entries]
        found.sort(key=lambda one: one[0].st_mtime + (_NOTE_GRACE if one[0].st_size < _NOTE_BYTES else 0))
        size = sum(status.st_size for status, _ in found)
        for status, file in found:
            if size > CAP - CAP // _SPARE_SHARE:
                with suppress(OSError):
                    Path(file).unlink()
                    size -= status.st_size
        return size


def version_of(file: Path) -> list[int]:
    """Returns a value that changes when the file does. It is empty if the file is not there."""
    try:
        status = file.stat()
    except OSError:
        return []
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]
