"""Players, matches and rounds, to and from the rows that hold them. A reader raises MangledError."""

import json
import sqlite3
from collections.abc import Iterable, Mapping
from dataclasses import astuple
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from thirteen_qt.core.deal import MAX_DEAL, MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Reason, score_round
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Category
from thirteen_qt.match.lineup import MAX_PEOPLE, Lineup
from thirteen_qt.match.players import Kind, Participant, Player, person_key
from thirteen_qt.match.records import MatchPlan, MatchRecord, Mode, RoundRecord, Seating
from thirteen_qt.store.errors import MangledError, parsing

PLAYERS = "SELECT id, name, avatar, bot, photo, removed, kind, twin FROM players"
MATCHES = (
    "SELECT matches.id, rules, seats, rounds, played, totals, real_cards, started, stop"
    " FROM matches JOIN rule_sets ON rule_sets.id = rule_set"
)
ROUNDS = (
    "SELECT rounds.id, rule_set, match, number, deal, chosen, rules, plays, rounds.totals, finished, rounds.seats,"
    " seatings, real_cards, payments, banker, entry"
    " FROM rounds JOIN matches ON matches.id = match JOIN rule_sets ON rule_sets.id = rule_set"
)
RULE_SET, SEATINGS = 1, 11
"""Where those columns are in a row of ROUNDS."""
Stored = tuple[Any, ...]
_SECRET_DEAL = -256
"""Stored in place of a number, for a deal from a secret of that many bits."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def read_player(row: Stored) -> Player:
    with parsing():
        key, name, avatar, bot, photo, removed, kind, twin = row
        _check(isinstance(name, str | None) and isinstance(photo, bytes | None), "a name or a photo")
        return Player(key, name, str(avatar), bot and str(bot), photo, bool(removed), Kind(kind), int(twin))


def player_row(player: Player) -> Stored:
    return (player.id, player.name, player.avatar, player.bot, player.photo, player.removed, player.kind, player.twin)


def read_seats(db: sqlite3.Connection) -> dict[int, Participant]:
    """The seat that each player takes, by id."""
    rows = db.execute("SELECT id, kind, bot FROM players").fetchall()
    with parsing():
        return {key: Participant(Kind(kind), key, bot) for key, kind, bot in rows}


def read_match(row: Stored, seats: Mapping[int, Participant]) -> MatchRecord:
    """A player who is not known is taken for a person with no name."""
    with parsing():
        match_id, rules, players, rounds, played, totals, real_cards, started, stop = row
        seated, points = (
            tuple(seats.get(key, Participant(Kind.PERSON, key)) for key in _numbers(players)),
            _numbers(totals),
        )
        most = MAX_PEOPLE if real_cards else MAX_PLAYERS
        _check(MIN_PLAYERS <= len(set(seated)) == len(seated) == len(points) <= most, "a match's seats")
        _check(not sum(points), "a match's totals")
        _check(played >= 0 and (rounds is None or rounds > 0), "a match's rounds")
        mode = Mode.REAL_CARDS if real_cards else Mode.DEALT
        plan = MatchPlan(read_rules(rules), seated, rounds, mode, stop and str(stop))
        return MatchRecord(match_id, plan, int(played), points, str(started))


def read_round(row: Stored) -> RoundRecord:
    with parsing():
        (
            key,
            _,
            match,
            number,
            deal,
            chosen,
            rules_as_text,
            cards,
            totals,
            finished,
            seats,
            seated,
            real,
            paid,
            *more,
        ) = row
        (banker, entry), rules, players, points = more, read_rules(rules_as_text), _numbers(seats), _numbers(totals)
        plays = tuple(map(parse_play, cards.splitlines()))
        # Until upgrade.py has been through it, a round of format 1 has no seatings, and one of format 2 no payments.
        seatings = tuple(Seating(*one) for one in json.loads(seated)) or tuple(map(Seating, map(person_key, players)))
        payments = score_round(plays, rules).payments if paid is None else tuple(map(_payment, paid.split()))
        count = len(players)
        _check(MIN_PLAYERS <= count == len(points) == len(seatings) <= MAX_PLAYERS, "a round's seats")
        _check(not sum(points), "a round's totals")
        _check(len(plays) == count or (real and not plays), "a round's cards")
        _check((0 <= deal <= MAX_DEAL or deal == _SECRET_DEAL) and banker in (None, *range(count)), "a round's deal")
        _check(all(max(one.winner, one.loser) < count for one in payments), "a round's payments")
        _check(all(isinstance(one.who, str) and isinstance(one.loss, int | float | None) for one in seatings), "a loss")
        datetime.fromisoformat(finished)
        is_secret = deal == _SECRET_DEAL and not real
        dealt = None if real or is_secret else int(deal)
        cards_and_after = (plays, payments, banker, dealt, bool(chosen), str(entry), key, is_secret)
        return RoundRecord(match, int(number), rules, players, seatings, points, finished, *cards_and_after)


def round_row(played: RoundRecord) -> dict[str, Any]:
    return {
        "match": played.match,
        "number": played.number,
        "deal": _SECRET_DEAL if played.secret_deal else played.deal or 0,
        "chosen": played.chosen,
        "plays": "\n".join(map(str, played.plays)),
        "totals": json.dumps(played.totals),
        "finished": played.finished,
        "seatings": json.dumps(played.seatings),
        "seats": json.dumps(played.players),
        "payments": payments_text(played.payments),
        "banker": played.banker,
        "entry": played.entry,
    }


@lru_cache(maxsize=32)
def read_rules(text: str) -> Rules:
    with parsing():
        return Rules.from_table(json.loads(text))


def rules_text(rules: Rules) -> str:
    return json.dumps(rules.to_table(), sort_keys=True)


def payments_text(payments: Iterable[Payment]) -> str:
    """Each is winner, loser, points, reason, row and what the winner held: `0,2,1,row,1,6`."""
    return " ".join(map(_payment_text, payments))


def read_lineup(text: str | None, players: int) -> Lineup:
    """One that makes no sense gives way to everyone in their seats' order."""
    try:
        queue, size, rotates, bank_order = json.loads(text or "")
        lineup = Lineup(tuple(map(int, queue)), int(size), bool(rotates), tuple(map(int, bank_order)))
        is_seated = len(set(lineup.queue) & set(range(players))) == len(queue) and set(bank_order) == set(
            range(MAX_PEOPLE)
        )
        if is_seated and MIN_PLAYERS <= len(lineup.playing) <= lineup.size <= MAX_PLAYERS:
            return lineup
    except (ValueError, TypeError, LookupError, OverflowError):
        pass
    return Lineup(tuple(range(players)))


def lineup_text(lineup: Lineup | None) -> str | None:
    return json.dumps(astuple(lineup)) if lineup else None


def _payment_text(paid: Payment) -> str:
    parts = (paid.winner, paid.loser, paid.points, paid.reason, paid.row, paid.made)
    return ",".join("" if part is None else str(getattr(part, "value", part)) for part in parts)


@lru_cache(maxsize=2048)
def _payment(text: str) -> Payment:
    winner, loser, points, reason, row, made = text.split(",")
    _check(winner.isdigit() and loser.isdigit(), "a payment's seats")
    held = Category(int(made)) if made.isdigit() else Natural(made) if made else None
    return Payment(int(winner), int(loser), int(points), Reason(reason), Row(int(row)) if row else None, held)


def _numbers(text: str) -> tuple[int, ...]:
    numbers = tuple(json.loads(text))
    _check(all(type(number) is int for number in numbers), "a list of numbers")
    return numbers


def _check(holds: object, what: str) -> None:
    if not holds:
        raise MangledError(what)
