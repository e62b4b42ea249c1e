"""The events that a command can cause. They may hold any seat's cards, so only views go to other devices."""

from msgspec import Struct

from thirteen_qt.core.setting import Play
from thirteen_qt.match.rounds import RoundRecord


class CardsDealt(Struct, frozen=True):
    """A new round has been dealt."""


class HandConfirmed(Struct, frozen=True):
    seat: int


class HandsChanged(Struct, frozen=True):
    """One player's real cards were entered, or taken back."""


class HandTried(Struct, frozen=True):
    """A hand was confirmed in practice, where it may be set again and again."""

    play: Play
    hinted: bool


class RoundScored(Struct, frozen=True):
    played: RoundRecord


class RoundCorrected(Struct, frozen=True):
    before: RoundRecord
    after: RoundRecord


class RoundDeleted(Struct, frozen=True):
    """A round is gone, and the later ones are numbered anew."""

    played: RoundRecord


class RoundRestored(Struct, frozen=True):
    """A round that had been taken away is back in its place."""

    played: RoundRecord


class SeatsChanged(Struct, frozen=True):
    """Somebody else has a seat, or the lineup of the next round has changed."""


class MatchEnded(Struct, frozen=True):
    """The match has had its last round, or was ended early."""


class MatchReopened(Struct, frozen=True):
    """An evening with real cards that had ended goes on."""


RoundChange = RoundCorrected | RoundDeleted | RoundRestored
Event = (
    CardsDealt
    | HandConfirmed
    | HandsChanged
    | HandTried
    | RoundScored
    | RoundCorrected
    | RoundDeleted
    | RoundRestored
    | SeatsChanged
    | MatchEnded
    | MatchReopened
)
