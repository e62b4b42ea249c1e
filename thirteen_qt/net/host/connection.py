"""Holds each connection to the server to the limits as its bytes come in, before they are parsed."""

import asyncio
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.protocol import Event, State

from thirteen_qt.net.host.rate_limit import RateLimit
from thirteen_qt.net.protocol import limits
from thirteen_qt.net.protocol.messages import Code, Refused, encode

_SLICE = 1024
"""The number of bytes that are parsed at once. One read can hold 40,000 tiny frames, which would hold up every table.
"""
_SYSTEM_BUFFER = 1 << 16


class UnseatedConnections:
    """Limits the connections that hold no seat. The oldest is dropped, so that idlers cannot keep a returning guest
    out.
    """

    def __init__(self, room: int) -> None:
        self._room = room
        self._waiting: dict[Connection, None] = {}

    def enter(self, connection: "Connection") -> None:
        self._waiting[connection] = None
        if len(self._waiting) > self._room:
            self.leave(oldest := next(iter(self._waiting)))
            oldest.transport.abort()

    def leave(self, connection: "Connection") -> None:
        self._waiting.pop(connection, None)

    def clear(self) -> None:
        while self._waiting:
            self._waiting.popitem()[0].transport.abort()


class Connection(ServerConnection):
    """A WebSocket connection that is cut off if it sends too much, reads too little or never joins."""

    def __init__(self, unseated: UnseatedConnections, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._unseated = unseated
        self._rate_limit = RateLimit(limits.BURST, limits.MESSAGES_A_SECOND)
        self._request_bytes = 0
        self._deadline = self.loop.call_later(limits.TO_JOIN, lambda: self.transport.abort())
        self._closing: asyncio.Task[None] | None = None
        self.is_cut_off = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        with suppress(OSError):
            own = transport.get_extra_info("socket")
            own.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            # Without this limit, the system would buffer megabytes for a guest who never reads.
            own.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SYSTEM_BUFFER)
        self._unseated.enter(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._deadline.cancel()
        self._unseated.leave(self)

    def data_received(self, data: bytes) -> None:
        for start in range(0, len(data), _SLICE):
            if self.is_cut_off:
                break
            piece = data[start : start + _SLICE]
            if self.protocol.state is State.CONNECTING:
                self._request_bytes += len(piece)
                if self._request_bytes > limits.REQUEST_BYTES:
                    self.transport.abort()
                    return
            super().data_received(piece)
            if self.protocol.parser_exc:
                self._stop_reading()
        if self.is_cut_off:
            self.transport.pause_reading()

    def process_event(self, event: Event) -> None:
        """Counts every frame toward the rate limit, also a ping or a part of a message."""
        if self.is_cut_off:
            return
        if self._rate_limit.take(self.loop.time()):
            super().process_event(event)
        else:
            self.write(encode(Refused(Code.TOO_FAST).as_message()))
            self._stop_reading()

    def write(self, text: str) -> None:
        """Sends a message without waiting. A guest who has left too much unread is cut off instead."""
        if self.transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            self.transport.abort()
        elif not self.transport.is_closing():
            broadcast([self], text)

    def hang_up(self) -> None:
        if self._closing is None and not self.transport.is_closing():
            self._unseated.enter(self)
            self._closing = self.loop.create_task(self.close())

    def admit(self) -> None:
        self._deadline.cancel()
        self._unseated.leave(self)

    def exempt_last_message(self) -> None:
        self._rate_limit.give_back()

    def _stop_reading(self) -> None:
        self.is_cut_off = True
        self.hang_up()


class SocketChannel:
    """The `Channel` of a real connection. It may be called from another thread than the connection's."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._thread = connection, threading.get_ident()
        self.is_closed = False

    def send(self, text: str) -> None:
        self._call(self._connection.write, text)

    def close(self) -> None:
        self.is_closed = True
        self._call(self._connection.hang_up)

    def admit(self) -> None:
        self._call(self._connection.admit)

    def exempt_last_message(self) -> None:
        self._call(self._connection.exempt_last_message)

    def _call(self, work: Callable[..., None], *arguments: object) -> None:
        if threading.get_ident() == self._thread:
            work(*arguments)
        else:
            # The server may have stopped.
            with suppress(RuntimeError):
                self._connection.loop.call_soon_threadsafe(work, *arguments)
