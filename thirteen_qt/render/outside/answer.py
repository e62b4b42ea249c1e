"""What the drawing process gives back, as it travels through a pipe and lies in the cache."""

import json
import zlib
from dataclasses import dataclass, field
from typing import IO, Any

from PySide6.QtGui import QImage

from thirteen_qt.render.canvas import PIXELS

_LONGEST_HEAD = 16 << 20


@dataclass(frozen=True)
class Answer:
    image: QImage = field(default_factory=QImage)
    facts: dict[str, Any] = field(default_factory=dict)

    def write(self, stream: IO[bytes]) -> None:
        """A line of JSON, then the bare pixels: no format reads faster."""
        image = self.image.convertToFormat(PIXELS)
        pixels = b"" if image.isNull() else image.constBits()
        stream.write(json.dumps([image.width(), image.height(), zlib.crc32(pixels), self.facts]).encode() + b"\n")
        stream.write(pixels)
        stream.flush()

    @staticmethod
    def read(stream: IO[bytes]) -> "Answer":
        """Raises ValueError if it is cut short or damaged."""
        try:
            width, height, check, facts = json.loads(stream.readline(_LONGEST_HEAD))
            image = QImage(width, height, PIXELS)
            pixels = memoryview(bytearray()) if image.isNull() else image.bits()
            if stream.readinto(pixels) != 4 * width * height or zlib.crc32(pixels) != check:  # type: ignore[attr-defined]
                raise ValueError("the pixels are damaged")
            return Answer(image, dict(facts))
        except (TypeError, OverflowError) as error:
            raise ValueError("the head is damaged") from error
