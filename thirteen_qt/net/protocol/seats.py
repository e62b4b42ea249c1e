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
    real_cards: bool = False
    """This says whether the next match is played with real cards, which are entered and not dealt."""


class SeatState(NamedTuple):
    """Holds what everyone is shown of a seat, or of somebody who has none. Only the host knows `person` and `bot`."""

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
    id: int = 0
    """The player's id at the host."""
    seat: int | None = None
    wait: int | None = 0
    """This is 0 with a seat, 1 for somebody who plays the next round, and so on. It is None while they are passed over.
    """
    stays: bool = True
    """This says whether somebody with a seat also plays the next round."""


def new_secret() -> str:
    """Returns a random secret of at least 128 bits. It never ends in a hyphen, which chat apps leave out of a link."""
    while not (secret := secrets.token_urlsafe(17))[-1].isalnum():
        pass
    return secret
