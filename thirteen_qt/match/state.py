"""All that there is to know of a match at one moment. docs/architecture.md shows its phases."""

from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from thirteen_qt.core.cards import Cards
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Play
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord


class Phase(StrEnum):
    DEALING = auto()
    """The match waits for the runner to deal."""
    SETTING = auto()
    SCORING = auto()
    """Every seat has played, and the match waits for the runner to send the time and the coach's figures."""
    ENTERING = auto()
    """The match waits for somebody to enter a round of real cards."""
    RESULT = auto()
    OVER = auto()


@dataclass(frozen=True)
class Deal:
    """The cards of each seat, with the number or the secret that they were shuffled from."""

    hands: tuple[Cards, ...]
    number: int | None = None
    chosen: bool = False
    """The player asked for this deal by its number, and so may know the other hands."""
    secret: str | None = field(default=None, repr=False)
    """A hosted table shuffles from a secret: there are so few numbers that one hand would give the others away."""

    @staticmethod
    def from_secret(secret: str, players: int, deck: Deck) -> "Deal":
        return Deal(deck.deal(secret, players), secret=secret)

    @staticmethod
    def numbered(number: int, players: int, deck: Deck, *, chosen: bool = False) -> "Deal":
        return Deal(deal_hands(number, players, deck), number, chosen)


@dataclass(frozen=True)
class Hand:
    """Holds what one seat has done with its cards so far."""

    draft: Draft | None = None
    """The arrangement so far. It is None until a card is moved."""
    play: Play | None = None
    """The play that was confirmed, or None before that."""
    hinted: bool = False
    stood_in: bool = False
    """Somebody other than the seat's player confirmed the play."""


@dataclass(frozen=True)
class OpenRound:
    """A round that has been dealt and is not yet scored."""

    deal: Deal
    hands: tuple[Hand, ...]
    players: int
    """This is how many players the table has. A practice hand is set as if others were there."""
    banker: int | None = None

    def with_hand(self, seat: int, hand: Hand) -> "OpenRound":
        return replace(self, hands=(*self.hands[:seat], hand, *self.hands[seat + 1 :]))


@dataclass(frozen=True)
class Match:
    record: MatchRecord
    phase: Phase
    round: OpenRound | None = None
    """The round that is being played, in SETTING and SCORING."""
    last: RoundRecord | None = None
    """The round that is on show, in RESULT."""
    seen: frozenset[int] = frozenset()
    """The seats that have seen the result and are ready to go on, in RESULT."""
    entry: HalfEntry = field(default_factory=HalfEntry)
    """This is what has been entered so far of the next round of real cards."""

    def seat_view(self, seat: int) -> SeatView:
        """Returns what that seat knows of the open round, which is all that a bot is shown."""
        if self.round is None:
            raise LookupError("no cards are dealt")
        hand, rules = self.round.deal.hands[seat], self.record.rules
        return SeatView(hand, rules, self.round.players, is_banker=seat == self.round.banker)
