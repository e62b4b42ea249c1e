"""Makes the link to a table, and finds one in pasted text."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

# With this query, LINE opens the phone's own browser, which keeps the token. LINE's built-in browser may not.
_QUERY = "?openExternalBrowser=1"
_IN_TEXT = re.compile(r"(https?://)?[A-Za-z0-9\[][!-\"$-~]{0,300}#([A-Za-z0-9_-]{16,64})", re.IGNORECASE | re.ASCII)
_LONGEST_PASTE = 4000


class Link(NamedTuple):
    address: str
    """The host's address, in the form that `public_address` returns."""
    secret: str

    @property
    def socket_url(self) -> str:
        return f"ws{self.address.removeprefix('http')}/ws"

    def __str__(self) -> str:
        return link_to(self.address, self.secret)


def link_to(address: str, secret: str) -> str:
    """Returns a table's link. The secret follows the #, so a browser sends it to no server and no proxy logs it."""
    return f"{address.rstrip('/')}/{_QUERY}#{secret}"


def http_address(ip: str, port: int) -> str:
    return f"http://[{ip}]:{port}" if ":" in ip else f"http://{ip}:{port}"


def public_address(typed: str, scheme: str = "https") -> str:
    """Tidies a typed address into scheme, host, and any port and folder, with no final slash. Raises ValueError."""
    text = unicodedata.normalize("NFKC", typed).strip().replace("。", ".")
    try:
        parts = urlsplit(text if "://" in text else f"{scheme}://{text}")
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        is_plain = re.fullmatch(r"[a-z0-9._:-]+", host) and re.fullmatch(r"[\w./~%-]*", parts.path, re.ASCII)
        if parts.scheme not in ("http", "https") or not is_plain or "@" in parts.netloc or port == 0:
            raise ValueError
    except ValueError:
        raise ValueError(f"{typed[:80]!r} is no web address, such as https://cards.example.org") from None
    usual = 443 if parts.scheme == "https" else 80
    place = (f"[{host}]" if ":" in host else host) + (f":{port}" if port not in (None, usual) else "")
    return f"{parts.scheme}://{place}{parts.path.rstrip('/')}"


def parse_link(pasted: str) -> Link:
    """Finds a table's link in pasted text. Raises ValueError if there is none."""
    text = unicodedata.normalize("NFKC", pasted[:_LONGEST_PASTE])
    start = re.search("https?://", text, re.IGNORECASE)
    if not (found := _IN_TEXT.search(text, start.start() if start else 0)):
        raise ValueError("that is no link to a table; a link ends in # and the table's secret")
    address = found[0].partition("#")[0]
    # With no scheme, an address with a port is taken for a computer at home, and one without for a tunnel.
    return Link(public_address(address, "http" if re.search(r":\d", address) else "https"), found[2])
