"""Defines an HTTP reply, and checks the `Host` and `Origin` of a request."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from thirteen_qt.net.protocol.links import public_address


class HttpReply(NamedTuple):
    body: bytes
    content_type: str
    status: int = 200
    headers: Mapping[str, str] = {}


Pages = Callable[[str, Mapping[str, str]], HttpReply | None]
"""Answers a path with its query, given the headers by their names in lower case. It returns None for "not found"."""


def plain(status: int, text: str) -> HttpReply:
    return HttpReply(f"{text}\n".encode(), "text/plain; charset=utf-8", status)


def is_own_host(host: str, public_url: str | None) -> bool:
    """Says whether `Host` is an IP address, localhost or the public address.

    Any other name may be a stranger's site that has been pointed at this computer.
    """
    with suppress(ValueError):
        parts = urlsplit(public_address(f"http://{host}"))
        name = parts.hostname or ""
        is_public = public_url is not None and name == urlsplit(public_url).hostname
        return not parts.path and (name == "localhost" or is_public or ip_address(name) is not None)
    return False


def is_own_origin(origin: str, host: str, public_url: str | None) -> bool:
    """Says whether the page that opens the socket came from this server."""
    with suppress(ValueError):
        parts = urlsplit(public_url or "")
        own = {public_address(f"{urlsplit(origin).scheme}://{host}"), f"{parts.scheme}://{parts.netloc}"}
        return public_address(origin) in own
    return False
