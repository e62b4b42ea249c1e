"""Reads what a guest sends. Whatever the text, the answer is a Request or a Refused."""

import json
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Any

from thirteen_qt.core import validate as check
from thirteen_qt.core.cards import Card, Cards, first_repeat
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.setting import Play, Row, parse_play
from thirteen_qt.match.players import MAX_NAME
from thirteen_qt.net.limits import MESSAGE_BYTES

PROTOCOL = 1
EMOTES = ("thumbs_up", "laugh", "wow", "cry", "think", "luck")
NONSENSE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
"""What taking apart a stranger's JSON can raise."""
Json = dict[str, Any]

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)
_SHORTEST_TOKEN = 22
_TURNS_TEXT_AROUND = re.compile("[\u202a-\u202e\u2066-\u2069]")


class Code(StrEnum):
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
"""After these a client must not come back by itself."""


class Refused(Exception):
    def __init__(self, code: Code, **details: object) -> None:
        super().__init__(code)
        self.code, self.details = code, details

    def as_message(self, about: str | None = None) -> Json:
        return {"type": "error", "code": self.code, "about": about, "final": self.code in FINAL, **self.details}


@dataclass(frozen=True)
class Request:
    """Only the keys of its type are filled in."""

    type: str
    table: str = field(default="", repr=False)
    token: str = field(default="", repr=False)
    new_token: str = field(default="", repr=False)
    name: str = ""
    avatar: str = ""
    round: int = 0
    seat: int = 0
    play: Play | None = field(default=None, repr=False)
    rows: tuple[Cards, ...] = field(default=(), repr=False)
    id: int | str | None = None
    emote: str = ""


def encode(message: Json) -> str:
    return _ENCODER.encode(message)


def joined(*encoded: str) -> str:
    """One object with the keys of all, so that what every guest is sent is encoded only once."""
    return "{" + ",".join(part[1:-1] for part in encoded if part != "{}") + "}"


def read_request(data: str | bytes) -> Request:
    """Raises Refused."""
    try:
        message = json.loads(data) if isinstance(data, str) and len(data) <= MESSAGE_BYTES else None
    except NONSENSE:
        message = None
    if not isinstance(message, dict) or not isinstance(kind := message.get("type"), str):
        raise Refused(Code.BAD_MESSAGE)
    if kind not in _KEYS:
        raise Refused(Code.UNKNOWN_TYPE)
    if kind == "join" and not (type(message.get("protocol")) is int and message["protocol"] == PROTOCOL):
        said = f"This table speaks version {PROTOCOL} of the protocol. Update whichever game is the older."
        raise Refused(Code.WRONG_PROTOCOL, about=kind, protocol=PROTOCOL, message=said)
    values: Json = {}
    for key in _KEYS[kind]:
        read, code = _READERS[key]
        try:
            values[key] = read(message.get(key))
        except NONSENSE:
            # A seat that is held by its token keeps its name.
            if key != "name" or not values["token"]:
                raise Refused(code, about=kind) from None
    return Request(kind, **values)


def clean_name(typed: Any) -> str:
    """On one line, with nothing that steers a terminal or turns its neighbours around. Raises ValueError."""
    letters = _TURNS_TEXT_AROUND.sub("", check.text(typed))
    plain = "".join(" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in letters)
    name = " ".join(plain.split())
    if len(name) > MAX_NAME or all(unicodedata.category(letter) in ("Cf", "Mn", "Zs") for letter in name):
        raise ValueError(f"a name has 1 to {MAX_NAME} letters")
    return name


def clean_avatar(value: Any) -> str:
    """One that is no id is left out, since a face is not worth a refusal."""
    is_id = isinstance(value, str) and re.fullmatch(r"[\w./-]{1,64}", value) and ".." not in value
    return value if is_id else ""


def read_secret(value: Any) -> str:
    if not isinstance(value, str) or not re.fullmatch(r"[\w-]{1,64}", value, re.ASCII):
        raise ValueError("is no secret")
    return value


def _new_token(value: Any) -> str:
    if value is not None and len(read_secret(value)) < _SHORTEST_TOKEN:
        raise ValueError("is too easy to guess")
    return value or ""


def _rows(value: Any) -> tuple[Cards, ...]:
    rows = tuple(tuple(map(Card.parse, row)) for row in value)
    fits = all(len(cards) <= row.size for row, cards in zip(Row, rows, strict=True))
    if not fits or first_repeat(card for cards in rows for card in cards):
        raise ValueError("the rows do not fit")
    return rows


def _id(value: Any) -> int | str | None:
    if value is None or (isinstance(value, str) and len(value) <= 64):
        return value
    return check.whole(0, 2**53)(value)


_READERS: dict[str, tuple[Callable[[Any], object], Code]] = {
    "table": (read_secret, Code.NO_TABLE),
    "token": (lambda value: "" if value in (None, "") else read_secret(value), Code.BAD_TOKEN),
    "new_token": (_new_token, Code.BAD_MESSAGE),
    "name": (clean_name, Code.BAD_NAME),
    "avatar": (clean_avatar, Code.BAD_MESSAGE),
    "round": (check.whole(0, 10**9), Code.BAD_MESSAGE),
    "seat": (check.whole(0, MAX_PLAYERS - 1), Code.BAD_MESSAGE),
    "play": (parse_play, Code.BAD_PLAY),
    "rows": (_rows, Code.BAD_MESSAGE),
    "id": (_id, Code.BAD_MESSAGE),
    "emote": (check.one_of(*EMOTES), Code.BAD_MESSAGE),
}
_KEYS = {
    "join": ("table", "token", "new_token", "name", "avatar"),
    "play": ("round", "play"),
    "next": ("round",),
    "again": (),
    "look": ("round", "rows", "id"),
    "hint": ("round",),
    "review": ("round",),
    "recall": ("round",),
    "emote": ("emote",),
    "nudge": ("seat",),
    "stand_in": ("round", "seat"),
    "free": ("seat",),
    "leave": (),
    "ping": (),
}
