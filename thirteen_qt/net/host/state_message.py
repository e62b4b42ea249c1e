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
from thirteen_qt.match.records import MatchRecord, Score, Standings
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.view import view_of
from thirteen_qt.net.host.advice import foul_in, rows_made
from thirteen_qt.net.host.explanations import showdown_note
from thirteen_qt.net.host.roll_call import RollCall
from thirteen_qt.net.host.seating_plan import Member
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.host.votes import Vote
from thirteen_qt.net.protocol.messages import PROTOCOL, Json, encode, joined
from thirteen_qt.net.protocol.seats import SeatState

_TEXTS = {card: str(card) for card in (*FACES, JOKER)}
_SHOWN_OF_A_SEAT = ("id", "kind", "name", "avatar", "presence", "ready", "slow", "stood_in", "free", "votes")
_SHOWN_OF_A_PERSON = ("id", "kind", "name", "avatar", "presence", "seat", "wait", "stays")


def for_everyone(roll: RollCall, seconds_left: int | None) -> str:
    """Encodes the keys that are the same for every guest."""
    view, plan, options = roll.view, roll.plan, roll.store.saved.options
    record = view.record if view else None
    totals = record.points_of(plan.seated) if record else (0,) * len(plan.seated)
    state = {
        "type": "state",
        "protocol": PROTOCOL,
        "phase": roll.phase,
        "match": record.id if record else 0,
        "round": max(1, view.number) if view else 1,
        "rounds": (record or options).rounds,
        "finished": record.played if record else 0,
        "totals": totals,
        "places": [record.place_of(total) if record else 1 for total in totals],
        "standings": _standings(record, roll) if record else [],
        "deck": _deck((record or options).rules.deck(len(plan.seated))),
        "banker": view.banker if view else None,
        "seats": [_shown(seat, _SHOWN_OF_A_SEAT) for seat in roll.seats],
        "people": [_shown(person, _SHOWN_OF_A_PERSON) for person in roll.people],
        "next_seats": len(roll.coming_rounds[0]),
        "real_cards": (record or options).real_cards,
        "hints": options.hints,
        "can_free": options.starts_when_full,
        "clock": options.clock,
        "seconds_left": seconds_left,
    }
    if record and (last := roll.shown_round):
        state["played_by"] = played_by(last, record)
    return joined(encode(state), _rules((record or options).rules))


def for_one_guest(roll: RollCall, guest: Member) -> str:
    """Encodes the keys that only this guest may know. An onlooker's hold no card."""
    seat, last, player = roll.plan.seat_of(guest.player), roll.shown_round, guest.player
    view = view_of(roll.match, seat) if roll.match and seat is not None else None
    hand: Cards = ()
    play, is_hinted, natural = None, False, None
    if view and view.cards:
        natural = natural_in(view.cards.hand, view.cards.rules)
        hand, play, is_hinted = view.cards.hand, view.hand.play, view.hand.hinted
    elif last and last.plays and seat is not None:
        play, is_hinted = last.plays[seat], last.seatings[seat].hinted
        hand = tuple(sorted(play.cards, reverse=True))
    claimed = {claimant: roll.store.identity_of(other).name for claimant, other in roll.claims.items()}
    cast = {one: roll.waiting.votes.has_voted(one, player) for one, voters in roll.motions.items() if player in voters}
    own = {
        "token": guest.token,
        "id": player,
        "me": roll.match.record.index_of(player) if roll.match else None,
        "seat": seat,
        "hand": list(map(_TEXTS.__getitem__, hand)),
        "played": play and str(play),
        # A client that does not know of `stood_in` must not rate the hand either.
        "hinted": is_hinted or (seat is not None and roll.seats[seat].stood_in),
        "natural": natural,
        "claim": claimed.get(player),
        "ballots": [{"type": one.vote, "seat": one.about, "cast": cast[one]} for one in cast if one.vote != Vote.SAME],
        "claims": [
            {"id": one.about, "name": claimed[one.about], "cast": cast[one]} for one in cast if one.vote == Vote.SAME
        ],
    }
    return encode(own)


def of_the_result(played: RoundRecord | None, table: TableStore) -> str:
    """Encodes the keys that show a finished round. There are none without a round, or without its cards."""
    if played is None or not played.plays:
        return encode({})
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


def score_line(score: Score, among: Standings, table: TableStore) -> Json:
    """Returns one line of a match's standings, or of an evening's."""
    who = _shown(table.identity_of(score.player), ("id", "name", "avatar"))
    return who | {"points": score.points, "rounds": score.rounds, "place": among.place_of(score.points)}


def _standings(record: MatchRecord, roll: RollCall) -> list[Json]:
    return [score_line(one, record, roll.store) | {"seat": roll.plan.seat_of(one.player)} for one in record.standings]


def _shown_down(result: Result, seat: int, places: Sequence[Mapping[int, int | None]]) -> Json:
    play, ranking = result.plays[seat], result.rules.ranking
    if isinstance(play, Setting):
        rows = [
            {**made, "points": result.in_row(seat, row), "place": places[row][seat]}
            for row, made in zip(Row, rows_made(play.rows, result.rules), strict=True)
        ]
        return {"rows": rows, "natural": None, "foul": foul_in(play.rows, ranking), "other": result.in_row(seat, None)}
    return {"rows": [], "natural": natural_in(play.cards, result.rules), "foul": None, "other": result.totals[seat]}


@lru_cache(maxsize=4096)
def natural_in(hand: Cards, rules: Rules) -> Json | None:
    """Describes the natural that pays those 13 cards most, if they make one."""
    best = rules.best_natural(hand)
    return best and {"kind": best[0], "points": best[1], "cards": list(map(str, as_shown(hand, best[0])))}


def _deck(deck: Deck) -> Json:
    return {"cards": len(deck), "added_suits": deck.added_suits, "jokers": deck.jokers}


def _shown(who: SeatState, keys: Sequence[str]) -> Json:
    shown = {key: getattr(who, key) for key in keys}
    return shown | {"names": dict(who.names)} if who.names else shown


@lru_cache(maxsize=8)
def _rules(rules: Rules) -> str:
    return encode({"rules": rules.to_table(), "rules_names": dict(rules.names)})
