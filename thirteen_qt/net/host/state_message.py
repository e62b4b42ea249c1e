"""Encodes the parts of a guest's `state`. Each is built from a view, so it holds only what that seat may know."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from thirteen_qt.core.cards import FACES, JOKER, Cards
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.naturals import as_shown
from thirteen_qt.core.result_json import result_as_json
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match.ladder import ladder
from thirteen_qt.match.records import MatchRecord, Score
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.view import View
from thirteen_qt.net.host.advice import foul_in, rows_made
from thirteen_qt.net.host.explanations import showdown_note
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.host.votes import Motion, Votes
from thirteen_qt.net.protocol.messages import PROTOCOL, Json, encode, joined
from thirteen_qt.net.protocol.seats import SeatState

NO_RESULT = encode({})
_TEXTS = {card: str(card) for card in (*FACES, JOKER)}
_SHOWN_OF_A_SEAT = ("kind", "name", "avatar", "presence", "ready", "slow", "stood_in", "free", "votes")


def for_everyone(
    view: View | None, last: RoundRecord | None, table: TableStore, seats: Sequence[SeatState], seconds_left: int | None
) -> str:
    """Encodes the keys that are the same for every guest. `view` is an onlooker's, and None in the lobby."""
    options, record = table.saved.options, view.record if view else None
    seated = [occupant.player_id for occupant in table.saved.occupants]
    totals = record.points_of(seated) if record else (0,) * len(seats)
    state = {
        "type": "state",
        "protocol": PROTOCOL,
        "phase": view.phase if view else "lobby",
        "match": view.record.id if view else 0,
        "round": max(1, view.number) if view else 1,
        "rounds": (record or options).rounds,
        "totals": totals,
        "places": [record.place_of(total) if record else 1 for total in totals],
        "standings": [_score(score, record, seated, seats, table) for score in record.standings] if record else [],
        "deck": _deck((record or options).rules.deck(len(seats))),
        "banker": view.banker if view else None,
        "seats": list(map(_seat, seats)),
        "hints": options.hints,
        "can_free": options.starts_when_full,
        "clock": options.clock,
        "seconds_left": seconds_left,
    }
    if record and last:
        state["played_by"] = played_by(last, record)
    return joined(encode(state), _rules((record or options).rules))


def for_one_seat(seat: int, token: str, view: View | None, last: RoundRecord | None, *, stood_in: bool) -> str:
    """Encodes the keys that only this seat may know. `last` is the round whose result is on show."""
    hand: Cards = ()
    play, is_hinted, natural = None, False, None
    if view and view.cards:
        natural = _natural(view.cards.hand, view.cards.rules)
        hand, play, is_hinted = view.cards.hand, view.hand.play, view.hand.hinted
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
    """Encodes the votes that this seat may cast now, or has cast."""
    own = [motion for motion, voters in motions.items() if seat in voters]
    return encode(
        {"ballots": [{"type": one.vote, "seat": one.seat, "cast": votes.has_voted(one, seat)} for one in own]}
    )


def of_the_result(played: RoundRecord, table: TableStore) -> str:
    """Encodes the keys that show a finished round."""
    result = played.result
    places = [{rung.seat: rung.place for rung in ladder(result, row)} for row in Row]
    showdown = [
        {**_shown_down(result, seat, places), "note": showdown_note(result, seat, who.name, who.names or {})}
        for seat, who in enumerate(map(table.identity_of, played.players))
    ]
    return encode({"result": result_of(played, table), "showdown": showdown})


def result_of(played: RoundRecord, table: TableStore) -> Json:
    """Returns a round as `score --json` prints it, with the names of those who played it."""
    return result_as_json(played.result, [table.identity_of(player).name for player in played.players])


def played_by(played: RoundRecord, record: MatchRecord) -> list[int | None]:
    """Returns, for each seat of a round, the index in the standings of whoever played it."""
    return list(map(record.index_of, played.players))


def _score(score: Score, record: MatchRecord, seated: list[int], seats: Sequence[SeatState], table: TableStore) -> Json:
    seat = seated.index(score.player) if score.player in seated else None
    who = table.identity_of(score.player) if seat is None or not seats[seat].name else seats[seat]
    shown = {"name": who.name, "avatar": who.avatar, "seat": seat, "points": score.points, "rounds": score.rounds}
    return shown | {"place": record.place_of(score.points)} | ({"names": dict(who.names)} if who.names else {})


def _shown_down(result: Result, seat: int, places: Sequence[Mapping[int, int | None]]) -> Json:
    play, ranking = result.plays[seat], result.rules.ranking
    if isinstance(play, Setting):
        rows = [
            {**made, "points": result.in_row(seat, row), "place": places[row][seat]}
            for row, made in zip(Row, rows_made(play.rows, result.rules), strict=True)
        ]
        return {"rows": rows, "natural": None, "foul": foul_in(play.rows, ranking), "other": result.in_row(seat, None)}
    return {"rows": [], "natural": _natural(play.cards, result.rules), "foul": None, "other": result.totals[seat]}


@lru_cache(maxsize=4096)
def _natural(hand: Cards, rules: Rules) -> Json | None:
    best = rules.best_natural(hand)
    return best and {"kind": best[0], "points": best[1], "cards": list(map(str, as_shown(hand, best[0])))}


def _deck(deck: Deck) -> Json:
    return {"cards": len(deck), "added_suits": deck.added_suits, "jokers": deck.jokers}


def _seat(seat: SeatState) -> Json:
    shown = {key: getattr(seat, key) for key in _SHOWN_OF_A_SEAT}
    return shown | {"names": dict(seat.names)} if seat.names else shown


@lru_cache(maxsize=8)
def _rules(rules: Rules) -> str:
    return encode({"rules": rules.to_table(), "rules_names": dict(rules.names)})
