"""An image and the facts about it, as the drawing process gives them back and the cache keeps them."""

import json
import zlib
from dataclasses import dataclass, field
from typing import IO, Any

from PySide6.QtGui import QImage

from thirteen_qt.render.canvas import PIXELS
from thirteen_qt.system.child_messages import Reply

_LONGEST_HEAD = 16 << 20
_BYTES_AT_ONCE = 1 << 20


@dataclass(frozen=True)
class Answer:
    image: QImage = field(default_factory=QImage)
    facts: dict[str, Any] = field(default_factory=dict)

    def to_reply(self) -> Reply:
        image = self.image.convertToFormat(PIXELS)
        return Reply([image.width(), image.height(), self.facts], b"" if image.isNull() else bytes(image.constBits()))

    @staticmethod
    def from_reply(reply: Reply) -> "Answer":
        width, height, facts = reply.value
        image, pixels = QImage(width, height, PIXELS), memoryview(reply.data)
        # The pixels are copied in pieces, so that the window's thread can run between them.
        for start in range(0, len(pixels), _BYTES_AT_ONCE):
            piece = slice(start, start + _BYTES_AT_ONCE)
            memoryview(image.bits())[piece] = pixels[piece]
        return Answer(image, facts)

    def write(self, stream: IO[bytes]) -> None:
        """Writes a line of JSON with a checksum, and then the bare pixels: no format reads faster."""
        image = self.image.convertToFormat(PIXELS)
        pixels = b"" if image.isNull() else image.constBits()
        stream.write(json.dumps([image.width(), image.height(), zlib.crc32(pixels), self.facts]).encode() + b"\n")
        stream.write(pixels)

    @staticmethod
    def read(stream: IO[bytes]) -> "Answer":
        """Reads what `write` wrote. Raises ValueError if it is cut short or damaged."""
        try:
            width, height, check, facts = json.loads(stream.readline(_LONGEST_HEAD))
            image = QImage(width, height, PIXELS)
            pixels = memoryview(bytearray()) if image.isNull() else image.bits()
            if stream.readinto(pixels) != 4 * width * height or zlib.crc32(pixels) != check:  # type: ignore[attr-defined]
                raise ValueError("the pixels are damaged")
            return Answer(image, dict(facts))
        except (TypeError, OverflowError) as error:
            raise ValueError("the head is damaged") from error
