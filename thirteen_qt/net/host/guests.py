"""The guests who are connected to one table, by their tokens."""

from collections.abc import Callable

from thirteen_qt.net.host.channel import Channel, dismiss
from thirteen_qt.net.protocol.messages import Code, Json, encode


class Guests:
    def __init__(self) -> None:
        self._channels: dict[str, Channel] = {}
        self.older_copies: set[str] = set()
        """The tokens that last joined from a release that knows no big tables or jokers."""

    def __bool__(self) -> bool:
        return bool(self._channels)

    def channel_of(self, token: str) -> Channel | None:
        return self._channels.get(token)

    def add(self, token: str, channel: Channel, *, is_older_copy: bool) -> None:
        """Lets that connection speak for the token's holder."""
        self._channels[token] = channel
        self.older_copies.discard(token)
        if is_older_copy:
            self.older_copies.add(token)
        channel.admit()

    def remove(self, token: str) -> Channel:
        return self._channels.pop(token)

    def send_to_all(self, message: Json) -> None:
        text = encode(message)
        for channel in list(self._channels.values()):
            channel.send(text)

    def send_away(self, code: Code, must_go: Callable[[str], bool] = lambda token: True) -> None:
        """Closes the connections whose tokens must go, and tells each why."""
        for token in list(filter(must_go, self._channels)):
            dismiss(self._channels.pop(token), code)
