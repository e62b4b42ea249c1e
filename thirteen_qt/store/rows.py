"""Converts players, matches and rounds to and from the save's rows. A reader raises MangledError for a bad row."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

from thirteen_qt.core.deal import MAX_DEAL, MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Reason, score_round
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.core.strength import Category
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.mixing import Mixing
from thirteen_qt.match.players import Kind, Participant, Player, person_key
from thirteen_qt.match.records import MatchRecord, Score
from thirteen_qt.match.rounds import CardSource, RoundRecord, Seating
from thirteen_qt.store.errors import MangledError, parsing

PLAYERS = "SELECT id, name, avatar, bot, photo, removed, kind, twin FROM players"
MATCHES = (
    "SELECT matches.id, rules, standings, lineup, rounds, played, real_cards, started, stop, evening"
    " FROM matches JOIN rule_sets ON rule_sets.id = rule_set"
)
ROUNDS = (
    "SELECT rounds.id, rule_set, match, number, deal, chosen, rules, plays, totals, finished, seats,"
    " seatings, source, payments, banker, entry"
    " FROM rounds JOIN matches ON matches.id = match JOIN rule_sets ON rule_sets.id = rule_set"
)
RULE_SET, SEATINGS = 1, 11
"""This is where those columns are in a row of ROUNDS."""
Stored = tuple[Any, ...]


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def read_player(row: Stored) -> Player:
    with parsing():
        key, name, avatar, bot, photo, removed, kind, twin = row
        _check(isinstance(name, str | None) and isinstance(photo, bytes | None), "a name or a photo")
        return Player(key, name, str(avatar), bot and str(bot), photo, bool(removed), Kind(kind), int(twin))


def player_row(player: Player) -> Stored:
    return (player.id, player.name, player.avatar, player.bot, player.photo, player.removed, player.kind, player.twin)


def read_participants(db: sqlite3.Connection) -> dict[int, Participant]:
    """Returns every player as a match knows them, by id."""
    rows = db.execute("SELECT id, kind, bot FROM players").fetchall()
    with parsing():
        return {key: Participant(Kind(kind), key, bot) for key, kind, bot in rows}


def read_match(row: Stored, participants: Mapping[int, Participant]) -> MatchRecord:
    """Reads a row of MATCHES. A player who is not in `participants` is taken for a person."""
    with parsing():
        match_id, rules, scores, lineup, rounds, played, real_cards, started, stop, evening = row
        standings = tuple(_score(stored, participants) for stored in json.loads(scores))
        players = [score.player for score in standings]
        _check(MIN_PLAYERS <= len(set(players)) == len(players), "a match's players")
        _check(not sum(score.points for score in standings), "a match's totals")
        _check(played >= 0 and (rounds is None or rounds > 0), "a match's rounds")
        return MatchRecord(
            id=match_id,
            rules=read_rules(rules),
            rounds=rounds,
            standings=standings,
            lineup=_read_lineup(lineup, players) or _first_lineup(standings, played, real_cards),
            played=int(played),
            real_cards=bool(real_cards),
            stop=stop and str(stop),
            evening=evening if isinstance(evening, int) else None,
            started=str(started),
        )


def match_row(record: MatchRecord) -> dict[str, Any]:
    """Returns the columns of a match that change while it is played."""
    scores = [[score.player, score.points, score.rounds, *score.former_ids] for score in record.standings]
    lineup = record.lineup
    lined_up: list[object] = [
        lineup.queue,
        lineup.seat_order,
        lineup.size,
        lineup.rotates,
        lineup.bank_order,
        lineup.seats,
    ]
    if (mixing := lineup.mixing) != Mixing():
        lined_up.append([sorted(mixing.had_turn), sorted(mixing.met), mixing.banked])
    return {
        "played": record.played,
        "standings": json.dumps(scores),
        "lineup": json.dumps(lined_up),
    }


def read_round(row: Stored) -> RoundRecord:
    """Reads a row of ROUNDS."""
    with parsing():
        key, _, match, number, deal, chosen, rules_as_text, cards, totals, finished, seats, *rest = row
        seated, source_as_text, paid, banker, entry = rest
        rules, source = read_rules(rules_as_text), CardSource(source_as_text)
        players, points, plays = _numbers(seats), _numbers(totals), tuple(map(parse_play, cards.splitlines()))
        # Until upgrade.py has been through it, a round of format 1 has no seatings, and one of format 2 no payments.
        seatings = tuple(Seating(*one) for one in json.loads(seated)) or tuple(map(Seating, map(person_key, players)))
        payments = score_round(plays, rules).payments if paid is None else tuple(map(_payment, paid.split()))
        count = len(players)
        _check(MIN_PLAYERS <= count == len(points) == len(seatings) <= MAX_PLAYERS, "a round's seats")
        _check(not sum(points), "a round's totals")
        _check(len(plays) == count or (source is CardSource.ENTERED and not plays), "a round's cards")
        _check(all(rules.deck(count).holds(play.cards) for play in plays), "a round's cards")
        _check(0 <= deal <= MAX_DEAL and banker in (None, *range(count)), "a round's deal")
        _check(all(max(one.winner, one.loser) < count for one in payments), "a round's payments")
        _check(all(isinstance(one.who, str) and isinstance(one.loss, int | float | None) for one in seatings), "a loss")
        datetime.fromisoformat(finished)
        return RoundRecord(
            match=match,
            number=int(number),
            rules=rules,
            source=source,
            players=players,
            seatings=seatings,
            totals=points,
            finished=finished,
            plays=plays,
            payments=payments,
            banker=banker,
            deal=int(deal) if source is CardSource.NUMBERED else None,
            chosen=bool(chosen),
            entry=str(entry),
            id=key,
        )


def round_row(played: RoundRecord) -> dict[str, Any]:
    return {
        "match": played.match,
        "number": played.number,
        "source": played.source,
        "deal": played.deal or 0,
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
    """Prints each payment as winner, loser, points, reason, row and what the winner held: `0,2,1,row,1,6`."""
    return " ".join(map(_payment_text, payments))


def _score(stored: list[int], participants: Mapping[int, Participant]) -> Score:
    _check(all(type(number) is int for number in stored), "a match's standings")
    player, points, rounds, *former_ids = stored
    return Score(participants.get(player) or Participant(Kind.PERSON, player), points, rounds, tuple(former_ids))


def _read_lineup(text: str | None, players: list[int]) -> Lineup | None:
    """Returns None for a lineup that makes no sense, which is no reason to lose its match."""
    try:
        # A lineup that names no number of seats is from when every table had four.
        queue, seat_order, size, rotates, bank_order, *later = json.loads(text or "")
        seats = int(later[0]) if later else USUAL_PLAYERS
        had_turn, met, banked = later[1] if later[1:] else ((), (), ())
        pairs = frozenset((int(one), int(other)) for one, other in met)
        mixing = Mixing(frozenset(map(int, had_turn)), pairs, tuple(map(int, banked)))
        lineup = Lineup(tuple(queue), tuple(seat_order), int(size), bool(rotates), tuple(bank_order), seats, mixing)
        has_no_repeats = all(len(set(order)) == len(order) for order in (queue, seat_order, bank_order))
        is_known = set(queue) <= set(seat_order) & set(players)
    except (ValueError, TypeError, OverflowError):
        return None
    fits = MIN_PLAYERS <= len(lineup.playing) <= lineup.size <= MAX_PLAYERS and MIN_PLAYERS <= seats <= MAX_PLAYERS
    fits = fits and (lineup.size <= seats or not lineup.rotates)
    return lineup if has_no_repeats and is_known and fits else None


def _first_lineup(standings: Sequence[Score], played: int, real_cards: bool) -> Lineup:
    """Stands in for a lineup that cannot be read. A dealt match seats as many as played each of its rounds."""
    players = [score.player for score in standings]
    if real_cards:
        return Lineup.of(players, USUAL_PLAYERS)
    seats = sum(score.rounds for score in standings) // played if played else len(players)
    return Lineup.of(players[: min(max(seats, MIN_PLAYERS), MAX_PLAYERS)])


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
