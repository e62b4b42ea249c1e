"""Defines what one seat may know of a match. It is built up from what is allowed, never cut down from the whole."""

from dataclasses import dataclass, field

from thirteen_qt.core.deal import SeatView
from thirteen_qt.match import handing_in
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Hand, Match, Phase


@dataclass(frozen=True)
class View:
    seat: int | None
    """The seat whose hand this view holds. It is None for an onlooker, who sees no hand before the showdown."""
    record: MatchRecord
    phase: Phase
    number: int
    """The number of the round that is being played or shown."""
    ready: frozenset[int] = frozenset()
    """The seats that have confirmed or entered their hand, or have seen the result."""
    banker: int | None = None
    is_chosen: bool = False
    """The deal was asked for by its number."""
    cards: SeatView | None = None
    """The cards that this seat was dealt, while the round is open."""
    hand: Hand = field(default_factory=Hand)
    """This is what this seat has done with its cards."""
    result: RoundRecord | None = None
    entry: HalfEntry = field(default_factory=HalfEntry)
    clashing: frozenset[int] = frozenset()
    """The seats whose real cards are entered, and hold a card that too many claim."""

    @property
    def players(self) -> tuple[int, ...]:
        """The id of the player in each seat of the round that is being played or shown."""
        return self.result.players if self.result else self.record.lineup.playing


_NO_HAND = Hand()


def view_of(match: Match, seat: int | None) -> View:
    """Returns what that seat may know of the match, or with None what an onlooker may."""
    dealt, ready = match.round, match.seen
    if dealt:
        ready = frozenset(place for place, hand in enumerate(dealt.hands) if hand.play)
    elif match.phase is Phase.ENTERING:
        ready = handing_in.ready_seats(match)
    return View(
        seat=seat,
        record=match.record,
        phase=match.phase,
        number=match.record.played if match.phase in (Phase.RESULT, Phase.OVER) else match.record.played + 1,
        ready=ready,
        clashing=handing_in.clashing_seats(match),
        banker=dealt.banker if dealt else match.last.banker if match.last else None,
        is_chosen=dealt is not None and dealt.deal.chosen,
        cards=match.seat_view(seat) if dealt and seat is not None else None,
        hand=dealt.hands[seat] if dealt and seat is not None else _NO_HAND,
        result=match.last,
        entry=match.entry.with_hands(()) if match.entry.handed_in else match.entry,
    )
