"""The messages between the game and a child process. Each is a line of JSON, followed by any binary data."""

import json
import mmap
from collections.abc import Callable
from typing import IO, Any, NamedTuple

PROGRESS, REPLY, ERROR = "progress", "reply", "error"
"""The subjects of a child's messages. The subject of a request is the name of a function."""
_LONGEST_LINE = 16 << 20


class Message(NamedTuple):
    subject: str
    value: Any = None
    data: bytes | memoryview = b""


class Request(NamedTuple):
    """Holds what a function in the child is called with."""

    value: Any
    data: bytes
    report_progress: Callable[[Any], None]
    """Sends the game any JSON value, and starts the deadline again."""


class Reply(NamedTuple):
    """Holds what a function in the child returns: any JSON value, and any binary data."""

    value: Any = None
    data: bytes | memoryview = b""


def write_message(stream: IO[bytes], message: Message) -> None:
    stream.write(json.dumps([message.subject, message.value, len(message.data)]).encode() + b"\n")
    stream.write(message.data)
    stream.flush()


def read_message(stream: IO[bytes]) -> Message:
    """Raises ValueError if the stream ends or holds something else."""
    match json.loads(stream.readline(_LONGEST_LINE)):
        case [str(subject), value, int(length)] if length >= 0:
            # Mapped memory goes back to the system once it is dropped. glibc would keep that of large bytes.
            data = memoryview(mmap.mmap(-1, length, access=mmap.ACCESS_COPY) if length else bytearray())
            if stream.readinto(data) == length:  # type: ignore[attr-defined]
                return Message(subject, value, data)
    raise ValueError("the message is damaged or cut short")
