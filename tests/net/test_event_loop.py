"""Windows' kind of event loop, on any system, with a first guest who resets the connection while it is accepted."""

import asyncio
import socket
from asyncio.proactor_events import BaseProactorEventLoop
from functools import partial
from unittest.mock import Mock

import pytest

from thirteen_qt.net.host.event_loop import accept_next


async def serve_two_guests(wrap):
    """Returns who got in, and whether the port is still open."""
    arrivals, let_in, done = [ConnectionResetError(), "second guest"], [], asyncio.Event()

    async def accept(listener):
        if not arrivals:
            done.set()
            await asyncio.Future()
        if isinstance(guest := arrivals.pop(0), OSError):
            raise guest
        return guest, None

    loop = Mock(_debug=False, _accept_futures={}, call_soon=asyncio.get_running_loop().call_soon)
    loop.is_closed.return_value = False
    loop._proactor.accept = lambda listener: asyncio.ensure_future(wrap(accept)(listener))
    loop._make_socket_transport = lambda guest, *_, **__: let_in.append(guest)
    loop.call_exception_handler = lambda context: done.set()
    with socket.socket() as listener:
        BaseProactorEventLoop._start_serving(loop, object, listener)
        await done.wait()
        return let_in, listener.fileno() != -1


def test_guests_still_get_in_after_one_resets_while_connecting():
    assert asyncio.run(serve_two_guests(lambda accept: partial(accept_next, accept))) == (["second guest"], True)


def test_a_closed_listener_is_given_up():
    async def accept(listener):
        raise OSError

    listener = socket.socket()
    listener.close()
    with pytest.raises(OSError):
        asyncio.run(accept_next(accept, listener))
