"""A guest's connection as a table sees it, with no sockets or threads in it."""

from typing import Protocol

from thirteen_qt.net.protocol.messages import Code, Refused, encode


class Channel(Protocol):
    """A guest's connection. No method waits."""

    def send(self, text: str) -> None: ...

    def close(self) -> None:
        """After what has been sent."""

    def admit(self) -> None:
        """It holds a seat."""

    def forgive(self) -> None:
        """Its last message moved the match on, and so does not count toward the rate limit."""


def dismiss(channel: Channel, code: Code) -> None:
    channel.send(encode(Refused(code).as_message()))
    channel.close()
