"""Keeps a connection to a host, and reconnects by itself. It has its own thread, and knows nothing of the game."""

import asyncio
import json
import ssl
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from thirteen_qt import __version__
from thirteen_qt.net.protocol import limits
from thirteen_qt.net.protocol.links import Link
from thirteen_qt.net.protocol.messages import NONSENSE, Json, encode
from thirteen_qt.net.protocol.transport import Post, quiet_logger

UNREACHABLE, NOT_A_TABLE = "unreachable", "not_a_table"
_PAUSES = (0.2, 0.5, 1, 2, 3)
"""The seconds to wait before each further try. The last value is used for all later tries."""
_FIRST_TRIES, _TO_ANSWER = 2, 6
# The app's own OpenSSL looks for the system's certificates only where the computer that built it kept them.
_CERTIFICATES = ("/etc/ssl/cert.pem", "/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt")


class _Connect(connect):
    def process_redirect(self, exc: Exception) -> Exception | str:
        """Refuses every redirect, so that a link leads only to the address that it shows."""
        return exc


class ReconnectingSocket:
    """A socket that calls `heard` with each message, and `lost` when the connection goes, both through `post`.

    `lost` is given the reason if the socket has given up, and None while it still tries.
    """

    def __init__(
        self, link: Link, join: Json, post: Post, heard: Callable[[Json], object], lost: Callable[[str | None], object]
    ) -> None:
        self._link, self._post, self._heard, self._lost = link, post, heard, lost
        self.join = join
        """The first message of each connection. With a token in it, the client never gives up."""
        self._loop = asyncio.new_event_loop()
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._task = self._loop.create_task(self._keep_trying())
        self._thread = threading.Thread(target=self._work, name="client", daemon=True)
        self._is_open = False
        self._thread.start()

    def send(self, message: Json, after: float = 0) -> None:
        """Sends a message after that many seconds. It is dropped if there is no connection then."""
        text = encode(message)
        self._call(partial(self._loop.call_later, after, self._queue, text) if after else partial(self._queue, text))

    def stop(self, *, wait: bool) -> None:
        """Closes the connection after what was already sent. With `wait`, it waits up to half a second for that."""
        self._call(lambda: self._outbox.put_nowait(None) if self._is_open else self._task.cancel())
        self._thread.join(0.5 if wait else 0)

    def _queue(self, text: str) -> None:
        if self._is_open:
            self._outbox.put_nowait(text)

    def _call(self, work: Callable[[], object]) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(work)

    def _work(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner, suppress(asyncio.CancelledError):
            runner.get_loop().run_until_complete(self._task)

    async def _keep_trying(self) -> None:
        failures = 0
        secure = _trusting_the_system() if self._link.address.startswith("https") else None
        for tries in count(1):
            ending, began = UNREACHABLE, self._loop.time()
            try:
                await self._converse(secure)
            except InvalidStatus as error:
                # A proxy answers with 5xx while the host behind it is away.
                ending = UNREACHABLE if error.response.status_code >= 500 else NOT_A_TABLE
            except (OSError, WebSocketException, ValueError):
                pass
            if "token" not in self.join and (tries >= _FIRST_TRIES or ending == NOT_A_TABLE):
                self._post(partial(self._lost, ending))
                return
            self._post(partial(self._lost, None))
            failures = 0 if self._loop.time() - began > limits.HEARTBEAT else failures
            await asyncio.sleep(_PAUSES[min(failures, len(_PAUSES) - 1)])
            failures += 1

    async def _converse(self, secure: ssl.SSLContext | None) -> None:
        async with _Connect(
            self._link.socket_url,
            ssl=secure,
            proxy=None,
            # A host takes the library's own for a release that knows no big tables.
            user_agent_header=f"PokerThirteen/{__version__}",
            compression=None,
            max_size=limits.HOST_MESSAGE_BYTES,
            open_timeout=_TO_ANSWER,
            ping_interval=limits.HEARTBEAT / 2,
            ping_timeout=limits.HEARTBEAT,
            close_timeout=1,
            logger=quiet_logger(),
        ) as socket:
            await socket.send(encode(self.join))
            self._is_open, writing = True, self._loop.create_task(self._write(socket))
            try:
                await self._hand_over(await asyncio.wait_for(socket.recv(), _TO_ANSWER))
                async for data in socket:
                    await self._hand_over(data)
            finally:
                self._is_open = False
                writing.cancel()
                while not self._outbox.empty():
                    if self._outbox.get_nowait() is None:
                        self._task.cancel()

    async def _write(self, socket: ClientConnection) -> None:
        while (text := await self._outbox.get()) is not None:
            with suppress(WebSocketException):
                await socket.send(text)
        self._task.cancel()

    async def _hand_over(self, data: str | bytes) -> None:
        """Passes a message to `heard` and waits until it is handled, so that a flood cannot bury
        the window's events.
        """
        taken = asyncio.Event()

        def take(message: Json) -> None:
            try:
                self._heard(message)
            finally:
                self._call(taken.set)

        try:
            message = json.loads(data)
        except NONSENSE:
            return
        if isinstance(message, dict):
            self._post(partial(take, message))
            await taken.wait()


def _trusting_the_system() -> ssl.SSLContext:
    context = ssl.create_default_context()
    if not context.cert_store_stats()["x509_ca"]:
        for file in filter(Path.is_file, map(Path, _CERTIFICATES)):
            with suppress(OSError):
                context.load_verify_locations(file)
    return context
