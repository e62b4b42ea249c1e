"""Reads what a guest sends. Whatever the text, it either returns a Request or raises Refused."""

import json
import re
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any

from msgspec import Meta

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.setting import Play, Row, parse_play
from thirteen_qt.formats.fields import Word, between, converted, one_of
from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.match.players import MAX_NAME
from thirteen_qt.net.protocol.limits import MESSAGE_BYTES

PROTOCOL = 1
EMOTES = ("thumbs_up", "laugh", "wow", "cry", "think", "luck")
NONSENSE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""The errors that reading malformed JSON, or picking values out of it, can raise."""
Json = dict[str, Any]

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_SHORTEST_TOKEN = 22


class Code(StrEnum):
    """The error codes that a host sends. docs/protocol.md explains each."""

    WRONG_PROTOCOL = auto()
    NO_TABLE = auto()
    BAD_TOKEN = auto()
    TABLE_FULL = auto()
    REPLACED = auto()
    REMOVED = auto()
    CLOSED = auto()
    TOO_FAST = auto()
    BAD_NAME = auto()
    BAD_MESSAGE = auto()
    UNKNOWN_TYPE = auto()
    NOT_JOINED = auto()
    ALREADY_JOINED = auto()
    WRONG_ROUND = auto()
    WRONG_PHASE = auto()
    ALREADY_PLAYED = auto()
    BAD_PLAY = auto()
    WRONG_CARDS = auto()
    FOUL = auto()
    NO_NATURAL = auto()
    NO_HINTS = auto()
    NOT_ALLOWED = auto()
    NOT_SAVED = auto()


FINAL = frozenset(
    {Code.WRONG_PROTOCOL, Code.NO_TABLE, Code.BAD_TOKEN, Code.TABLE_FULL, Code.REPLACED, Code.REMOVED, Code.CLOSED}
)
"""After one of these errors, a client must not reconnect by itself."""


class Refused(Exception):
    """Raised to answer a guest's message with an error."""

    def __init__(self, code: Code, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details

    def as_message(self, about: str | None = None) -> Json:
        message: Json = {"type": "error", "code": self.code, "about": about, "final": self.code in FINAL}
        if self.code is Code.WRONG_PROTOCOL:
            said = f"This table speaks version {PROTOCOL} of the protocol. Update whichever game is the older."
            message |= {"protocol": PROTOCOL, "message": said}
        return message | self.details


@dataclass(frozen=True)
class Request:
    """A message from a guest. Only the keys of its type are filled in."""

    type: str
    table: str = field(default="", repr=False)
    token: str = field(default="", repr=False)
    new_token: str = field(default="", repr=False)
    device: str = field(default="", repr=False)
    watch: bool = False
    name: str = ""
    avatar: str = ""
    round: int = 0
    seat: int = 0
    player: int | None = None
    play: Play | None = field(default=None, repr=False)
    rows: tuple[Cards, ...] = field(default=(), repr=False)
    id: int | str | None = None
    emote: str = ""
    yes: bool = False
    any: bool = False
    is_from_older_copy: bool = False
    """The server has seen that this `join` is from a release that knows no big tables or jokers."""


def encode(message: Json) -> str:
    return _ENCODER.encode(message)


def joined(*encoded: str) -> str:
    """Merges encoded JSON objects into one, so that the part that every guest gets is encoded only once."""
    return "{" + ",".join(part[1:-1] for part in encoded if part != "{}") + "}"


def read_request(data: str | bytes) -> Request:
    """Reads one message from a guest. Raises Refused."""
    try:
        message = json.loads(data) if isinstance(data, str) and len(data) <= MESSAGE_BYTES else None
    except NONSENSE:
        message = None
    if not isinstance(message, dict) or not isinstance(kind := message.get("type"), str):
        raise Refused(Code.BAD_MESSAGE)
    if kind not in _KEYS:
        raise Refused(Code.UNKNOWN_TYPE)
    if kind == "join" and not (type(message.get("protocol")) is int and message["protocol"] == PROTOCOL):
        raise Refused(Code.WRONG_PROTOCOL, about=kind)
    values: Json = {}
    for key in _KEYS[kind]:
        wanted, code = _FIELDS[key]
        try:
            values[key] = converted(message.get(key), wanted)
        except ValueError:
            # A seat that is held by its token keeps its name.
            if key != "name" or not values.get("token"):
                raise Refused(code, about=kind) from None
    return Request(kind, **values)


def checked_name(typed: str) -> str:
    """Returns a name as `clean_name` leaves it. Raises ValueError if it is blank or too long."""
    name = clean_name(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise ValueError(f"a name has 1 to {MAX_NAME} letters")
    return name


def clean_avatar(value: Any) -> str:
    """Returns an avatar's id. One that is no id is left out, since a face is not worth a refusal."""
    is_id = isinstance(value, str) and re.fullmatch(r"[\w./-]{1,64}", value) and ".." not in value
    return value if is_id else ""


def _rows(written: tuple[list[str], ...]) -> tuple[Cards, ...]:
    rows = tuple(tuple(map(Card.parse, row)) for row in written)
    if any(len(cards) > row.size for row, cards in zip(Row, rows, strict=True)):
        raise ValueError("the rows do not fit")
    return rows


def _device(value: Any) -> str:
    """Returns a device's key. A program may have sent another value under that name while it was an unknown key."""
    return value if isinstance(value, str) and re.fullmatch(r"[A-Za-z0-9_-]{22,64}", value) else ""


def _is_true(value: Any) -> bool:
    return value is True


def _or_empty(token: str | None) -> str:
    return token or ""


Secret = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]
"""A table's secret or a seat's token."""
_NewToken = Annotated[Secret, Meta(min_length=_SHORTEST_TOKEN)]

_FIELDS: dict[str, tuple[Any, Code]] = {
    "table": (Secret, Code.NO_TABLE),
    "token": (Annotated[Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{0,64}\Z")] | None, _or_empty], Code.BAD_TOKEN),
    "new_token": (Annotated[_NewToken | None, _or_empty], Code.BAD_MESSAGE),
    "device": (Annotated[Any, _device], Code.BAD_MESSAGE),
    "watch": (Annotated[Any, _is_true], Code.BAD_MESSAGE),
    "any": (Annotated[Any, _is_true], Code.BAD_MESSAGE),
    "yes": (bool, Code.BAD_MESSAGE),
    "name": (Annotated[str, checked_name], Code.BAD_NAME),
    "avatar": (Annotated[Any, clean_avatar], Code.BAD_MESSAGE),
    "round": (Annotated[int, between(0, 10**9)], Code.BAD_MESSAGE),
    "seat": (Annotated[int, between(0, MAX_PLAYERS - 1)], Code.BAD_MESSAGE),
    "player": (Annotated[int, between(0, 2**53)] | None, Code.BAD_MESSAGE),
    "play": (Annotated[str, parse_play], Code.BAD_PLAY),
    "rows": (Annotated[tuple[list[str], ...], _rows], Code.BAD_MESSAGE),
    "id": (Annotated[int, between(0, 2**53)] | Annotated[str, Meta(max_length=64)] | None, Code.BAD_MESSAGE),
    "emote": (Annotated[Word, one_of(*EMOTES)], Code.BAD_MESSAGE),
}
"""For each key of a message, this gives its type and the error for a value that is not of that type."""
_KEYS = {
    "join": ("table", "token", "new_token", "device", "watch", "name", "avatar"),
    "play": ("round", "play"),
    "enter": ("round", "play", "player"),
    "take_back": ("round", "player"),
    "add_person": ("name",),
    "remove_person": ("player",),
    "next": ("round",),
    "again": (),
    "look": ("round", "rows", "id"),
    "explain": (),
    "hint": ("round",),
    "review": ("round",),
    "recall": ("round", "any"),
    "emote": ("emote",),
    "nudge": ("seat",),
    "stand_in": ("round", "seat"),
    "free": ("seat",),
    "same": ("id", "yes"),
    "leave": (),
    "ping": (),
}
