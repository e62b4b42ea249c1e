"""Players, matches and rounds, as they are saved."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result, score_round
from thirteen_qt.core.setting import Play

DEFAULT_ROUNDS, MAX_ROUNDS = 10, 999
MAX_NAME = 32
FIRST_PERSON, COMPUTER_SEATS = 1, (2, 3, 4)
"""Player ids. Every other id is a person's too."""


@dataclass(frozen=True)
class Player:
    id: int
    name: str | None
    """None until the player is renamed: the window then gives a name in its own language."""
    avatar: str
    bot: str | None = None
    """The id of the bot that sets this player's hands; None for a human who sets them."""
    photo: bytes | None = None
    """A square PNG, shown in place of the avatar."""
    removed: bool = False
    """A person who is no longer offered a seat, and is still named in the history."""

    @property
    def is_person(self) -> bool:
        return self.id not in COMPUTER_SEATS

    @property
    def who(self) -> str:
        """Whose record a round goes to: a person's, or the bot's, whichever seat it plays."""
        return person_key(self.id) if self.is_person else f"bot:{self.bot}"


def person_key(player: int) -> str:
    return f"person:{player}"


@dataclass(frozen=True)
class MatchPlan:
    rules: Rules
    players: int = 4
    rounds: int | None = DEFAULT_ROUNDS
    """None for a match with no end."""
    people: tuple[int, ...] = (FIRST_PERSON,)
    """They take the first seats, and computer players the rest."""
    real_cards: bool = False
    """The game deals nothing, and only keeps the score."""

    @property
    def seats(self) -> tuple[int, ...]:
        return (*self.people, *COMPUTER_SEATS)[: self.players]


@dataclass(frozen=True)
class MatchRecord:
    id: int
    plan: MatchPlan
    seats: tuple[int, ...]
    """Player ids, the first human's first."""
    played: int
    totals: tuple[int, ...]
    started: str = field(default="", compare=False)

    @property
    def is_complete(self) -> bool:
        return self.plan.rounds is not None and self.played >= self.plan.rounds

    @property
    def leaders(self) -> tuple[int, ...]:
        """The seats with the most points; equal leaders share the win."""
        return tuple(seat for seat, total in enumerate(self.totals) if total == max(self.totals))


@dataclass(frozen=True)
class OpenHand:
    deal: int
    chosen: bool = False
    """The player named the deal, and so may know the other hands."""
    draft: str = ""
    """Where the cards of the person whose turn it is lie, as `str(Draft)`; empty until one is moved."""
    confirmed: tuple[Play, ...] = ()
    """The plays of the people who have had their turn."""
    hinted: frozenset[int] = frozenset()
    """The seats that have had help."""


class Seating(NamedTuple):
    """What a round records of one seat besides its cards."""

    who: str
    loss: float | None = None
    """Expected points given up per opponent; None where nobody judged it."""
    hinted: bool = False
    repeated: bool = False
    """That person had played the deal before, and so could have seen the answer."""

    @property
    def rated_loss(self) -> float | None:
        return None if self.hinted or self.repeated else self.loss


@dataclass(frozen=True)
class RoundRecord:
    """Keeps its own cards, rules and totals, so that nothing that changes later can rewrite it."""

    match: int
    number: int
    deal: int | None
    """None for real cards."""
    chosen: bool
    rules: Rules
    plays: tuple[Play, ...]
    totals: tuple[int, ...]
    finished: str
    """UTC, in ISO 8601."""
    seats: tuple[int, ...] = ()
    seatings: tuple[Seating, ...] = ()
    """Empty for a round of format 1 that is still to be tallied."""

    @cached_property
    def result(self) -> Result:
        return score_round(self.plays, self.rules)

    def seating(self, seat: int) -> Seating:
        """A blank one while the round is still to be tallied."""
        return self.seatings[seat] if self.seatings else Seating("")
