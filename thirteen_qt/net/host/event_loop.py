"""Makes the event loop of a server, whose port stays open when a guest breaks off while connecting."""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import TypeVar

T = TypeVar("T")

_BEFORE_TRYING_AGAIN = 0.01


async def accept_next(accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket) -> T:
    """Waits for the next connection that arrives whole. It raises only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_BEFORE_TRYING_AGAIN)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        """Keeps the listener open after a failed accept. Python's own class closes it: python/cpython#93821."""

        def accept(self, listener: socket.socket) -> "asyncio.Future[object]":
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def _report(loop: asyncio.AbstractEventLoop, context: dict[str, object]) -> None:
        """Logs a loop's error, unless it is a failed accept, which Python's own task raises a second time."""
        if "accept_coro" not in repr(context.get("future")):
            loop.default_exception_handler(context)

    def new_event_loop() -> asyncio.AbstractEventLoop:
        # The selector loop has no such fault, but on Windows it fails at 512 connections.
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(_report)
        return loop

else:
    new_event_loop = asyncio.new_event_loop
