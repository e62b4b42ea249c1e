"""Describes who can take a seat: a person at this computer, a computer opponent, or a guest on another device."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from thirteen_qt.formats.names import Names

MAX_NAME = 32
FIRST_PERSON = 1
FIRST_OPPONENTS = (2, 3, 4)
"""The ids of the opponents that a new save starts with. An id does not tell a player's kind: `Player.kind` does."""
TWIN_FACES = tuple(
    f"builtin/{face}" for face in ("fox", "panda", "cat", "rooster", "capybara", "monkey", "tiger", "dragon")
)
"""The faces of the extra opponents that one bot plays. There are enough to pass over any that others wear."""
GUEST_FACES = (*(f"builtin/{face}" for face in ("owl", "frog", "penguin", "pig", "rabbit", "bear")), *TWIN_FACES)
"""The faces for guests who come without one. There are more than a table has people."""


class Kind(StrEnum):
    PERSON = auto()
    BOT = auto()
    GUEST = auto()


@dataclass(frozen=True)
class Participant:
    """A player as a match knows them, without their name and face."""

    kind: Kind
    player: int
    """The player's id."""
    bot: str | None = None
    """The id of the bot that plays the seat. For a person, it only proposes a setting."""

    @property
    def who(self) -> str:
        """The key that this player's statistics are saved under. All opponents that one bot plays share a key."""
        return f"{self.kind}:{self.bot if self.kind is Kind.BOT else self.player}"


@dataclass(frozen=True)
class Player:
    id: int
    name: str | None
    """The name that was typed. While it is None, the window shows a default name in its own language."""
    avatar: str
    bot: str | None = None
    """The bot that plays for an opponent, which never changes, or that proposes settings to a person."""
    photo: bytes | None = None
    """A square PNG, shown in place of the avatar."""
    removed: bool = False
    """This says whether the person is no longer offered a seat. The history still names them."""
    kind: Kind = Kind.PERSON
    twin: int = 0
    """This is 0 for a bot's first opponent, and counts from 1 for further ones, who need names of their own."""
    bot_names: Names | None = field(default=None, hash=False)
    """The name of an opponent's character, or else of its bot, if that is installed. It is not saved."""

    @property
    def is_person(self) -> bool:
        return self.kind is Kind.PERSON

    @property
    def participant(self) -> Participant:
        return Participant(self.kind, self.id, self.bot)

    @property
    def who(self) -> str:
        return self.participant.who


def person_key(player: int) -> str:
    """Returns the key that this person's statistics are saved under."""
    return Participant(Kind.PERSON, player).who
