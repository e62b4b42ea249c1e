"""The options and the seats of a table, as its host and its guests both see them."""

import secrets
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.rules import Rules
from thirteen_qt.formats.names import Names
from thirteen_qt.match.records import DEFAULT_ROUNDS

LOBBY = "lobby"
"""The phase of a table that has no match."""


class Role(StrEnum):
    """Says who holds a seat."""

    OPEN = auto()
    GUEST = auto()
    HOST = auto()
    """A person at the host's own screen."""
    BOT = auto()


class Presence(StrEnum):
    HERE = auto()
    RECONNECTING = auto()
    LEFT = auto()


@dataclass(frozen=True)
class Options:
    rules: Rules
    rounds: int | None = DEFAULT_ROUNDS
    hints: bool = True
    clock: int | None = None
    """The seconds allowed for a hand, and for looking at a result. None means no limit."""
    starts_when_full: bool = False
    """This says whether the table starts a match by itself, as it must when nobody is at the host's screen."""


class SeatState(NamedTuple):
    """Holds what everyone is shown of a seat. Only the host knows `person` and `bot`."""

    kind: Role
    name: str = ""
    avatar: str = ""
    presence: Presence = Presence.HERE
    ready: bool = False
    slow: bool = False
    stood_in: bool = False
    free: bool = False
    votes: tuple[int, ...] = ()
    names: Names | None = None
    person: int | None = None
    bot: str | None = None


def new_secret() -> str:
    """Returns a random secret of at least 128 bits. It never ends in a hyphen, which chat apps leave out of a link."""
    while not (secret := secrets.token_urlsafe(17))[-1].isalnum():
        pass
    return secret
