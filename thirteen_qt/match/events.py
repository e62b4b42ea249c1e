"""The events that a command can cause. They may hold any seat's cards, so only views go to other devices."""

from dataclasses import dataclass

from thirteen_qt.core.setting import Play
from thirteen_qt.match.rounds import RoundRecord


@dataclass(frozen=True)
class CardsDealt:
    """A new round has been dealt."""


@dataclass(frozen=True)
class HandConfirmed:
    seat: int


@dataclass(frozen=True)
class HandTried:
    """A hand was confirmed in practice, where it may be set again and again."""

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
    """Somebody else has a seat, or the lineup of the next round has changed."""


@dataclass(frozen=True)
class MatchEnded:
    """The match has had its last round, or was ended early."""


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
