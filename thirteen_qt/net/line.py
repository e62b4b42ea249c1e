"""All that a table knows of sockets and threads."""

from collections.abc import Callable
from typing import Protocol

from thirteen_qt.net.messages import Code, Refused, encode

Post = Callable[[Callable[[], object]], object]
"""From any thread, has some work done soon on the table's own."""


class Line(Protocol):
    """A guest's connection. No method waits."""

    def send(self, text: str) -> None: ...

    def close(self) -> None:
        """After what has been sent."""

    def admit(self) -> None:
        """It holds a seat."""

    def forgive(self) -> None:
        """Its last message moved the match on, and so does not count toward the rate limit."""


def dismiss(line: Line, code: Code) -> None:
    line.send(encode(Refused(code).as_message()))
    line.close()
