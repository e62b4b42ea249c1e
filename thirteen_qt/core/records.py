"""Players, matches and rounds, as they are saved."""

from dataclasses import dataclass
from functools import cached_property

from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result, score_round
from thirteen_qt.core.setting import Play

DEFAULT_ROUNDS, MAX_ROUNDS = 10, 999
MAX_NAME = 32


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


@dataclass(frozen=True)
class MatchPlan:
    rules: Rules
    players: int = 4
    rounds: int | None = DEFAULT_ROUNDS
    """None for a match with no end."""


@dataclass(frozen=True)
class MatchRecord:
    id: int
    plan: MatchPlan
    seats: tuple[int, ...]
    """Player ids, the first human's first."""
    played: int
    totals: tuple[int, ...]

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
    """Where the player's cards lie, as `str(Draft)`; empty until one is moved."""


@dataclass(frozen=True)
class RoundRecord:
    """Keeps its own cards, rules and totals, so that nothing that changes later can rewrite it."""

    match: int
    number: int
    deal: int
    chosen: bool
    rules: Rules
    plays: tuple[Play, ...]
    totals: tuple[int, ...]
    finished: str
    """UTC, in ISO 8601."""

    @cached_property
    def result(self) -> Result:
        return score_round(self.plays, self.rules)
