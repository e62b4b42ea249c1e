"""Serves the phone's page and the tables' WebSocket on one port."""

import asyncio
import socket
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from http import HTTPStatus
from ipaddress import ip_address
from typing import Any, cast

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.net.host.connection import Connection, SocketChannel, UnseatedConnections
from thirteen_qt.net.host.event_loop import new_event_loop
from thirteen_qt.net.host.older_copies import is_older_copy
from thirteen_qt.net.host.requests import RequestHandler, refuse
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.page import web
from thirteen_qt.net.page.web import HttpReply, Pages
from thirteen_qt.net.protocol import limits
from thirteen_qt.net.protocol.messages import Refused, encode, read_request
from thirteen_qt.net.protocol.transport import quiet_logger
from thirteen_qt.system import log

USUAL_PORT = 8013
_TO_CLOSE = 1
_BACKLOG = 1024
_PONG = encode({"type": "pong"})


class Server:
    """Connects guests to the tables. Call it from the tables' thread.

    `start` gives the sockets a thread of their own, and `run` shares the caller's.
    """

    def __init__(self, tables: Sequence[Table], pages: Pages | None = None, public_url: str | None = None) -> None:
        self._tables, self._pages, self.public_url = tables, pages, public_url
        self._requests, self._post = RequestHandler(tables), tables[0].post
        self._unseated = UnseatedConnections(limits.WITHOUT_A_SEAT + MAX_PEOPLE * len(tables))
        self._page_worker = ThreadPoolExecutor(1, "pages")
        self._socket: socket.socket | None = None
        self._thread: threading.Thread | None = None
        self._ask_to_stop: Callable[[], object] = lambda: None
        self.ip, self.port = "", 0
        self.has_been_reached = False
        """This says whether a request has come from another device, or through the public address."""

    def bind(self, address: str, port: int | None = None) -> None:
        """Opens the port, by default the last one so that the links stay. Raises OSError or StoreError."""
        found = socket.getaddrinfo(address, 0, type=socket.SOCK_STREAM)
        family, *_, place = min(found, key=lambda one: one[0] != socket.AF_INET)
        both = place[0] == "::" and socket.has_dualstack_ipv6()
        choices = (
            [port] if port else [*filter(None, [self._tables[0].saved.port, USUAL_PORT if port is None else 0]), 0]
        )
        for choice in choices:
            try:
                where = (place[0], choice, *place[2:])
                self._socket = socket.create_server(where, family=family, backlog=_BACKLOG, dualstack_ipv6=both)
            except OSError:
                if choice in (port, 0):
                    raise
            else:
                self.ip, self.port = self._socket.getsockname()[:2]
                break
        try:
            for table in self._tables:
                if table.saved.port != self.port:
                    table.store.save(replace(table.saved, port=self.port))
        except BaseException:
            self.stop()
            raise

    def start(self, bind: str = "0.0.0.0", port: int | None = None) -> None:
        self.bind(bind, port)
        loop, stopping = new_event_loop(), asyncio.Event()
        self._ask_to_stop = partial(loop.call_soon_threadsafe, stopping.set)

        def work() -> None:
            with asyncio.Runner(loop_factory=lambda: loop) as runner:
                runner.run(self.run(stopping))

        self._thread = threading.Thread(target=work, name="server", daemon=True)
        self._thread.start()

    def stop(self, *, wait: bool = True) -> None:
        """Closes the port, and leaves the tables saved. With `wait`, guests get a moment to hear the last message."""
        if thread := self._thread:
            self._thread = None
            self._ask_to_stop()
            thread.join(2 * _TO_CLOSE if wait else 0)
        elif self._socket:
            self._socket.close()

    async def run(self, stopping: asyncio.Event) -> None:
        """Serves until `stopping` is set. Call `bind` first."""
        async with serve(
            self._converse,
            sock=self._socket,
            backlog=_BACKLOG,
            create_connection=cast(Any, partial(Connection, self._unseated)),
            process_request=self._answer,
            # Compression costs each connection memory, and has broken sockets in Safari.
            compression=None,
            server_header=None,
            max_size=limits.MESSAGE_BYTES,
            # This limit is never reached, so a ping does not wait behind what a guest has not read.
            write_limit=2 * limits.UNREAD_BYTES,
            open_timeout=limits.TO_JOIN,
            ping_interval=limits.HEARTBEAT,
            ping_timeout=limits.HEARTBEAT,
            close_timeout=_TO_CLOSE,
            logger=quiet_logger(),
        ) as server:
            try:
                while not stopping.is_set():
                    self._post(self._requests.tick)
                    with suppress(TimeoutError):
                        await asyncio.wait_for(stopping.wait(), 1)
            finally:
                server.close()
                self._unseated.clear()
                self._page_worker.shutdown(wait=False, cancel_futures=True)

    async def _converse(self, opened: ServerConnection) -> None:
        connection = cast(Connection, opened)
        channel = SocketChannel(connection)
        user_agent = "".join(connection.request.headers.get_all("User-Agent")) if connection.request else ""
        try:
            async for data in connection:
                if not channel.is_closed and not connection.is_cut_off:
                    self._admit(channel, data, user_agent)
        except ConnectionClosed:
            pass
        finally:
            self._post(partial(self._requests.disconnect, channel))

    def _admit(self, channel: SocketChannel, data: str | bytes, user_agent: str) -> None:
        try:
            request = read_request(data)
        except Refused as refused:
            # The refusal goes through the tables' thread, so that answers keep their order.
            self._post(partial(refuse, channel, refused))
            return
        if request.type == "join" and is_older_copy(data, user_agent):
            request = replace(request, is_from_older_copy=True)
        if request.type == "ping":
            channel.send(_PONG)
        else:
            self._post(partial(self._requests.receive, channel, request))

    async def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if len(hosts) != 1 or not web.is_own_host(hosts[0], self.public_url):
            return _response(web.plain(403, "This table does not go by that name. Set it as the public address."))
        self.has_been_reached |= _is_from_elsewhere(connection, request)
        if request.path.partition("?")[0] == "/ws":
            is_ours = all(web.is_own_origin(origin, hosts[0], self.public_url) for origin in origins)
            return None if is_ours else _response(web.plain(403, "That page is not this table's."))
        headers = {name.lower(): value for name, value in request.headers.raw_items()}
        reply = await asyncio.wrap_future(self._page_worker.submit(self._page, request.path, headers))
        # The library hangs up once its buffer is below this mark. With 0, a slow phone still gets the whole reply.
        connection.transport.set_write_buffer_limits(0)
        return _response(reply)

    def _page(self, path: str, headers: dict[str, str]) -> HttpReply:
        try:
            return (self._pages and self._pages(path, headers)) or web.plain(404, "There is no such page.")
        except Exception as error:
            log.record(log.describe(error))
            return web.plain(500, "The host could not make that page.")


def _is_from_elsewhere(connection: ServerConnection, request: Request) -> bool:
    """Says whether a request came from another device. It is only a hint to the host, and earns no trust."""
    with suppress(TypeError, ValueError):
        theirs, ours = connection.remote_address[0], connection.local_address[0]
        return "X-Forwarded-For" in request.headers or not (theirs == ours or ip_address(theirs).is_loopback)
    return False


def _response(reply: HttpReply) -> Response:
    headers = {
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        **reply.headers,
        "Content-Type": reply.content_type,
        "Content-Length": str(len(reply.body)),
        "Connection": "close",
    }
    return Response(reply.status, HTTPStatus(reply.status).phrase, Headers(headers), reply.body)


def names_a_table(tables: Iterable[Table], secret: str) -> bool:
    """Says whether that is the secret of a table that is open. Any thread may ask."""
    return any(table.saved.accepts(secret) and not table.is_closed for table in tables)
