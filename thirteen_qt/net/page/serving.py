"""Answers a phone's browser: the page, its words and the host's art."""

import gzip
import hashlib
import re
from collections.abc import Callable, Mapping
from functools import cache
from http import HTTPStatus

from thirteen_qt.net.page.art import ArtJob, PhoneArt
from thirteen_qt.net.page.files import page_files
from thirteen_qt.net.page.web import HttpReply

_TYPES = {
    "html": "text/html; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "json": "application/json",
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'{sockets}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


class PhonePage:
    """Serves the page and the host's art.

    The art may hold family photos, so it needs a secret that `is_table` accepts.
    """

    def __init__(self, is_table: Callable[[str], bool], choice: Mapping[str, str] | None = None) -> None:
        self._is_table, self._choice = is_table, choice
        self._drawing: ArtJob | None = None
        self._described: PhoneArt | None = None
        """The art that a phone was last told of, and whose sheets it may be about to ask for."""

    def set_art(self, choice: Mapping[str, str]) -> None:
        """Starts to draw the host's parts, given as ids by kind. Any thread may call it. Phones get them next round."""
        before = self._drawing
        if before is None or before.choice != choice:
            self._drawing = ArtJob(choice)
            if before:
                before.stop()

    def close(self) -> None:
        if self._drawing:
            self._drawing.stop()

    def __call__(self, path: str, headers: Mapping[str, str]) -> HttpReply | None:
        address = path.partition("?")[0].removeprefix("/") or "index.html"
        if address == "art.json":
            return self._describe_art(headers.get("x-table", ""))
        if self._described and address in self._described.sheets:
            forever = {"Cache-Control": "private, max-age=31536000, immutable"}
            return HttpReply(self._described.sheets[address], "image/webp", headers=forever)
        return _file(address, headers) if address in page_files() else None

    def _describe_art(self, secret: str) -> HttpReply:
        if not self._is_table(secret):
            return _art_reply(HTTPStatus.FORBIDDEN)
        drawing = self._drawing = self._drawing or ArtJob(self._choice)
        if not drawing.art.done():
            # Waiting here would hold up every other phone's files, so the page asks again.
            return _art_reply(HTTPStatus.ACCEPTED)
        if art := drawing.art.result():
            self._described = art
            return _art_reply(HTTPStatus.OK, art.description)
        # The page then keeps to its own plain cards.
        return _art_reply(HTTPStatus.NO_CONTENT)


def _art_reply(status: HTTPStatus, body: bytes = b"") -> HttpReply:
    return HttpReply(body, _TYPES["json"], status, {"Cache-Control": "no-store"})


def _file(address: str, headers: Mapping[str, str]) -> HttpReply:
    (tag, packed), kind = _packed(address), _TYPES[address.rpartition(".")[2]]
    details = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
    details["Content-Security-Policy"] = _policy(headers.get("host", ""))
    if tag in headers.get("if-none-match", ""):
        return HttpReply(b"", kind, HTTPStatus.NOT_MODIFIED, details)
    if "gzip" in headers.get("accept-encoding", ""):
        return HttpReply(packed, kind, headers=details | {"Content-Encoding": "gzip"})
    return HttpReply(page_files()[address], kind, headers=details)


def _policy(host: str) -> str:
    """Returns the Content-Security-Policy. It names the socket, which Safari before 15.4 does not count as `self`."""
    is_plain = re.fullmatch(r"[A-Za-z0-9.-]+(:[0-9]+)?", host)
    return _POLICY.format(sockets=f" ws://{host} wss://{host}" if is_plain else "")


@cache
def _packed(address: str) -> tuple[str, bytes]:
    data = page_files()[address]
    return f'W/"{hashlib.sha256(data).hexdigest()[:16]}"', gzip.compress(data, 6, mtime=0)
