"""What a command brought about. Events may hold any seat's cards, so only views go to other devices."""

from dataclasses import dataclass

from thirteen_qt.core.setting import Play
from thirteen_qt.match.rounds import RoundRecord


@dataclass(frozen=True)
class CardsDealt:
    number: int
    """The round's."""


@dataclass(frozen=True)
class HandConfirmed:
    seat: int


@dataclass(frozen=True)
class HandTried:
    """In practice, where a hand may be set again and again."""

    play: Play
    hinted: bool


@dataclass(frozen=True)
class RoundScored:
    played: RoundRecord


@dataclass(frozen=True)
class RoundCorrected:
    before: RoundRecord
    after: RoundRecord


@dataclass(frozen=True)
class RoundDeleted:
    """A round is gone, and the later ones are numbered anew."""

    played: RoundRecord


@dataclass(frozen=True)
class RoundRestored:
    """A round that had been taken away is back in its place."""

    played: RoundRecord


@dataclass(frozen=True)
class SeatsChanged:
    """Who has a seat, or who plays next."""


@dataclass(frozen=True)
class MatchEnded:
    pass


@dataclass(frozen=True)
class MatchReopened:
    """An evening with real cards that had ended goes on."""


RoundChange = RoundCorrected | RoundDeleted | RoundRestored
Event = (
    CardsDealt
    | HandConfirmed
    | HandTried
    | RoundScored
    | RoundCorrected
    | RoundDeleted
    | RoundRestored
    | SeatsChanged
    | MatchEnded
    | MatchReopened
)
