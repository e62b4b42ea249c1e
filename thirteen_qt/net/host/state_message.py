"""The parts of a guest's `state`, encoded. Each is built from a view, so it cannot hold what a seat may not know."""

from collections.abc import Sequence
from functools import lru_cache

from thirteen_qt.core.cards import DECK, Cards
from thirteen_qt.core.naturals import as_shown
from thirteen_qt.core.result_json import result_as_json
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match.records import RoundRecord
from thirteen_qt.match.view import View
from thirteen_qt.net.host.advice import foul_in, row_made
from thirteen_qt.net.host.votes import Motion, Votes
from thirteen_qt.net.protocol.messages import PROTOCOL, Json, encode, joined
from thirteen_qt.net.protocol.seats import Options, SeatState

_TEXTS = {card: str(card) for card in DECK}
_SHOWN_OF_A_SEAT = ("kind", "name", "avatar", "presence", "ready", "slow", "stood_in", "free", "votes")


def for_everyone(view: View | None, options: Options, seats: Sequence[SeatState], seconds_left: int | None) -> str:
    """`view` is an onlooker's, and None in the lobby."""
    plan = view.record.plan if view else options
    totals = view.record.totals if view else (0,) * len(seats)
    state = {
        "type": "state",
        "protocol": PROTOCOL,
        "phase": view.phase if view else "lobby",
        "match": view.record.id if view else 0,
        "round": max(1, view.number) if view else 1,
        "rounds": plan.rounds,
        "totals": totals,
        "places": [1 + sum(other > total for other in totals) for total in totals],
        "banker": view.banker if view else None,
        "seats": list(map(_seat, seats)),
        "hints": options.hints,
        "can_free": options.starts_when_full,
        "clock": options.clock,
        "seconds_left": seconds_left,
    }
    return joined(encode(state), _rules(plan.rules))


def for_one_seat(seat: int, token: str, view: View | None, last: RoundRecord | None, *, stood_in: bool) -> str:
    """`last` is the round that everyone has been shown, if the table is still at it."""
    hand: Cards = ()
    play, is_hinted, natural = None, False, None
    if view and view.cards:
        natural = _natural(view.cards.hand, view.cards.rules)
        hand, play, is_hinted = view.cards.hand, view.play, view.is_hinted
    elif last:
        play, is_hinted = last.plays[seat], last.seatings[seat].hinted
        hand = tuple(sorted(play.cards, reverse=True))
    own = {
        "token": token,
        "seat": seat,
        "hand": list(map(_TEXTS.__getitem__, hand)),
        "played": play and str(play),
        # A client that does not know of `stood_in` must not rate the hand either.
        "hinted": is_hinted or stood_in,
        "natural": natural,
    }
    return encode(own)


def ballots(seat: int, motions: dict[Motion, set[int]], votes: Votes) -> str:
    """The votes that this seat may cast now, or has cast."""
    own = [motion for motion, voters in motions.items() if seat in voters]
    return encode(
        {"ballots": [{"type": one.vote, "seat": one.seat, "cast": votes.has_voted(one, seat)} for one in own]}
    )


def of_the_result(played: RoundRecord, names: Sequence[str]) -> str:
    showdown = [_shown_down(played.result, seat) for seat in range(len(played.plays))]
    return encode({"result": result_as_json(played.result, names), "showdown": showdown})


def _shown_down(result: Result, seat: int) -> Json:
    play, ranking = result.plays[seat], result.rules.ranking
    if isinstance(play, Setting):
        rows = [{**row_made(play.rows[row], row, result.rules), "points": result.in_row(seat, row)} for row in Row]
        return {"rows": rows, "natural": None, "foul": foul_in(play.rows, ranking), "other": result.in_row(seat, None)}
    return {"rows": [], "natural": _natural(play.cards, result.rules), "foul": None, "other": result.totals[seat]}


@lru_cache(maxsize=4096)
def _natural(hand: Cards, rules: Rules) -> Json | None:
    best = rules.best_natural(hand)
    return best and {"kind": best[0], "points": best[1], "cards": list(map(str, as_shown(hand, best[0])))}


def _seat(seat: SeatState) -> Json:
    shown = {key: getattr(seat, key) for key in _SHOWN_OF_A_SEAT}
    return shown | {"names": dict(seat.names)} if seat.names else shown


@lru_cache(maxsize=8)
def _rules(rules: Rules) -> str:
    return encode({"rules": rules.to_table(), "rules_names": dict(rules.names)})
