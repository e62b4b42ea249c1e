"""The commands that can be sent to a match, and the reasons for which it may refuse one."""

from enum import StrEnum, auto

from msgspec import Struct

from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Play
from thirteen_qt.match.entries import AnyEntry
from thirteen_qt.match.events import RoundChange
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Participant
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Deal, Match


class Refusal(StrEnum):
    WRONG_PHASE = auto()
    NO_SUCH_SEAT = auto()
    NO_SUCH_ROUND = auto()
    WRONG_CARDS = auto()
    ILLEGAL = auto()
    ALREADY_PLAYED = auto()
    INCOMPLETE = auto()
    TOO_FEW = auto()
    TOO_MANY = auto()
    SAT_TOGETHER = auto()


class RefusedError(Exception):
    """Raised when a match refuses a command. The match is then unchanged."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.replace("_", " "))
        self.refusal = refusal


def require(holds: object, refusal: Refusal) -> None:
    """Raises RefusedError with that reason unless the condition holds."""
    if not holds:
        raise RefusedError(refusal)


class DealCards(Struct, frozen=True):
    """Opens the next round with those cards. The runner sends it, since the machine knows no chance."""

    deal: Deal


class MoveCards(Struct, frozen=True):
    """Stores how a seat has arranged its cards so far."""

    seat: int
    draft: Draft


class TakeHint(Struct, frozen=True):
    """Notes that a seat has had a hint, so that its hand is not rated."""

    seat: int


class Confirm(Struct, frozen=True):
    """Hands in a seat's play. Sending it twice does no harm."""

    seat: int
    play: Play
    stood_in: bool = False
    """A stand-in set the hand, because the seat's own player was too slow, or was a bot that failed."""


class ScoreRound(Struct, frozen=True):
    """Finishes the open round. The runner sends it, since the machine knows neither the time nor the coach."""

    finished: str
    losses: tuple[float | None, ...]
    """The expected points that each seat's play gave up against the best play, or None where nobody judged it."""
    played_before: frozenset[int] = frozenset()
    """The ids of the players who have had this deal."""


class GoOn(Struct, frozen=True):
    """Says that a seat has seen the result. The match goes on when every person and guest has."""

    seat: int


class ChangeSeat(Struct, frozen=True):
    """Gives a seat and its cards to somebody else, who sets any open hand anew. Points stay with whoever won them."""

    seat: int
    to: Participant


class End(Struct, frozen=True):
    """Ends the match now. A round that is not finished does not count."""


class KeepEntry(Struct, frozen=True):
    """Saves what has been entered of the next round of real cards so far."""

    entry: HalfEntry


class EnterRound(Struct, frozen=True):
    """Scores and records a round that was played with real cards."""

    entry: AnyEntry
    finished: str


class HandIn(Struct, frozen=True):
    """Enters one player's real cards, in place of any that they had. Sending it twice does no harm."""

    player: int
    play: Play
    by: int | None = None
    """The id of whoever entered them on their own device, or None at the host's screen."""


class TakeBack(Struct, frozen=True):
    """Withdraws the real cards that were entered for that player, so that the round waits for them again."""

    player: int


class CorrectRound(Struct, frozen=True):
    """Scores a saved round of real cards again, from a new entry."""

    played: RoundRecord
    entry: AnyEntry
    banker: int | None = None
    """The seat that had the bank in that round. None keeps the saved one."""
    players: tuple[int, ...] | None = None
    """The id of whoever really sat in each seat. They must be in the match. None keeps the saved ones."""


class DeleteRound(Struct, frozen=True):
    played: RoundRecord


class Reopen(Struct, frozen=True):
    """Lets a match with real cards go on after it has ended."""


class RestoreMatch(Struct, frozen=True):
    """Undoes or redoes a change, by returning a match with real cards to a state that it has had."""

    state: Match
    changes: tuple[RoundChange, ...]
    """This is what must be done to the saved rounds to get there."""


class Arrive(Struct, frozen=True):
    """Adds a person to a match with real cards."""

    person: Participant


class ChangeLineup(Struct, frozen=True):
    """Says who plays next and who sits out. Whoever is not in the lineup has left, and keeps their points.

    While a dealt round or its result is on the table, a seat can change hands, but the number of seats stays.
    """

    lineup: Lineup
    arriving: tuple[Participant, ...] = ()
    """Those in the lineup who may be new to the match."""


RealCardsCommand = KeepEntry | EnterRound | CorrectRound | DeleteRound | Arrive | Reopen | RestoreMatch
HandCommand = MoveCards | TakeHint | Confirm
Command = (
    DealCards | HandCommand | ScoreRound | GoOn | ChangeSeat | ChangeLineup | End | RealCardsCommand | HandIn | TakeBack
)
