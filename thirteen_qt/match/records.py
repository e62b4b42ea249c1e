"""Matches and rounds, as they are saved."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Result
from thirteen_qt.core.setting import Play
from thirteen_qt.match.players import Kind, Participant

DEFAULT_ROUNDS, MAX_ROUNDS = 10, 999


class Mode(StrEnum):
    DEALT = auto()
    REAL_CARDS = auto()
    """The game deals nothing, and only keeps the score."""
    PRACTICE = auto()
    """One hand, which is reviewed and not scored."""
    REPLAY = auto()
    """One finished round, shown again."""


@dataclass(frozen=True)
class MatchPlan:
    rules: Rules
    seats: tuple[Participant, ...]
    """With real cards, everyone who has been at the evening."""
    rounds: int | None = DEFAULT_ROUNDS
    """None for a match with no end."""
    mode: Mode = Mode.DEALT
    stop: str | None = None
    """The id of the tour's stop that it is. Its opponents cannot be changed."""

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def player_ids(self) -> tuple[int, ...]:
        return tuple(seat.player for seat in self.seats)

    @property
    def real_cards(self) -> bool:
        return self.mode is Mode.REAL_CARDS

    def seats_of(self, *kinds: Kind) -> tuple[int, ...]:
        return tuple(place for place, seat in enumerate(self.seats) if seat.kind in kinds)


class Seating(NamedTuple):
    """What a round records of one seat besides its cards."""

    who: str
    loss: float | None = None
    """Expected points given up per opponent; None where nobody judged it."""
    hinted: bool = False
    repeated: bool = False
    """That person had played the deal before, and so could have seen the answer."""
    stood_in: bool = False
    """A stand-in set the hand. Its points count in the match, and nobody is rated or ranked by it."""

    @property
    def had_help(self) -> bool:
        """The player took a hint, or a stand-in set the hand."""
        return self.hinted or self.stood_in

    @property
    def rated_loss(self) -> float | None:
        """The loss, if the hand was the player's own unaided work."""
        return None if self.had_help or self.repeated else self.loss


@dataclass(frozen=True)
class RoundRecord:
    """Keeps its own players, rules, cards and payments, so that nothing that changes later can rewrite it."""

    match: int
    number: int
    rules: Rules
    players: tuple[int, ...]
    """Their ids, by seat."""
    seatings: tuple[Seating, ...]
    totals: tuple[int, ...]
    finished: str
    """UTC, in ISO 8601."""
    plays: tuple[Play, ...] = ()
    """Empty for a round of real cards that was entered without them."""
    payments: tuple[Payment, ...] = ()
    """Empty if only the totals were entered."""
    banker: int | None = None
    deal: int | None = None
    """None for real cards, and for a secret deal."""
    chosen: bool = False
    """The player named the deal, and so may have known the other hands."""
    entry: str = ""
    """How a round with no cards was entered, as `entries.entry_text` prints it."""
    id: int = field(default=0, compare=False)
    """Its place among all saved rounds; 0 until it is read from the save."""
    secret_deal: bool = False
    """It was dealt at a hosted table, and has no number."""

    @property
    def real_cards(self) -> bool:
        return self.deal is None and not self.secret_deal

    @cached_property
    def result(self) -> Result:
        """Of a round that has its cards."""
        return Result(self.rules, self.plays, self.payments, self.banker)


@dataclass(frozen=True)
class MatchRecord:
    id: int
    """0 for one that is not saved."""
    plan: MatchPlan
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

    def points_in(self, played: RoundRecord) -> tuple[int | None, ...]:
        """By this match's seats; None for one that sat the round out."""
        if not self.plan.real_cards:
            return played.totals
        return tuple(map(dict(zip(played.players, played.totals, strict=True)).get, self.plan.player_ids))

    def counting(self, played: RoundRecord, times: int = 1) -> "MatchRecord":
        """With -1, takes the round off again."""
        totals = (total + times * (won or 0) for total, won in zip(self.totals, self.points_in(played), strict=True))
        return replace(self, played=self.played + times, totals=tuple(totals))
