"""A guest's connection as a table sees it, with no sockets or threads in it."""

from typing import Protocol

from thirteen_qt.net.protocol.messages import Code, Refused, encode


class Channel(Protocol):
    """Lists what a table can do with a guest's connection. No method waits."""

    def send(self, text: str) -> None: ...

    def close(self) -> None:
        """Closes the connection once everything that was sent has gone out."""

    def admit(self) -> None:
        """Marks the connection as holding a seat, so that it is no longer closed for not having joined."""

    def exempt_last_message(self) -> None:
        """Leaves the last message out of the rate limit. A table calls it when that message moved the match on."""


def dismiss(channel: Channel, code: Code) -> None:
    """Tells the guest why they must go, and closes the connection."""
    channel.send(encode(Refused(code).as_message()))
    channel.close()
