"""What one seat may know of a match. It is built up from what is allowed, never cut down from the whole."""

from dataclasses import dataclass

from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Play
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord, RoundRecord
from thirteen_qt.match.state import Match, Phase


@dataclass(frozen=True)
class View:
    seat: int | None
    """None for an onlooker, who sees no hand before the showdown."""
    record: MatchRecord
    phase: Phase
    number: int
    """Of the round that is being played or shown."""
    ready: frozenset[int]
    """The seats that have confirmed their hand, or have seen the result."""
    banker: int | None
    is_chosen: bool
    """The deal was asked for by its number."""
    cards: SeatView | None
    draft: Draft | None
    play: Play | None
    """This seat's own, once it is confirmed."""
    is_hinted: bool
    result: RoundRecord | None
    lineup: Lineup | None
    entry: HalfEntry


def view_of(match: Match, seat: int | None) -> View:
    dealt = match.round
    own = dealt.hands[seat] if dealt and seat is not None else None
    return View(
        seat=seat,
        record=match.record,
        phase=match.phase,
        number=match.record.played + (match.phase not in (Phase.RESULT, Phase.OVER)),
        ready=frozenset(place for place, hand in enumerate(dealt.hands) if hand.play) if dealt else match.seen,
        banker=dealt.banker if dealt else match.last.banker if match.last else None,
        is_chosen=dealt is not None and dealt.deal.chosen,
        cards=match.seat_view(seat) if dealt and seat is not None else None,
        draft=own.draft if own else None,
        play=own.play if own else None,
        is_hinted=own is not None and own.hinted,
        result=match.last,
        lineup=match.lineup,
        entry=match.entry,
    )


def seat_at_the_screen(match: Match) -> int | None:
    """People who share this computer take turns at it. None once they have all played, or when no cards are dealt."""
    dealt, people = match.round, match.record.plan.seats_of(Kind.PERSON)
    return next((seat for seat in people if dealt.hands[seat].play is None), None) if dealt else None
