"""Matches and rounds, from the rows that hold them."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, parse_play
from thirteen_qt.match.records import COMPUTER_SEATS, MatchPlan, MatchRecord, RoundRecord, Seating

MATCHES = (
    "SELECT matches.id, rules, seats, rounds, played, totals, real_cards, started"
    " FROM matches JOIN rule_sets ON rule_sets.id = rule_set"
)
ROUNDS = (
    "SELECT rounds.id, rule_set, match, number, deal, chosen, rules, plays, rounds.totals, finished, seats, seatings,"
    " real_cards FROM rounds JOIN matches ON matches.id = match JOIN rule_sets ON rule_sets.id = rule_set"
)


def read_match(row: tuple[Any, ...]) -> MatchRecord:
    match_id, rules, seats, rounds, played, totals, real_cards, started = row
    seated, points = zip(*zip(_numbers(seats), _numbers(totals), strict=True), strict=True)
    people = tuple(player for player in seated if player not in COMPUTER_SEATS)
    plan = MatchPlan(read_rules(rules), len(seated), rounds, people, bool(real_cards))
    return MatchRecord(match_id, plan, seated, int(played), points, str(started))


def read_round(row: tuple[Any, ...]) -> RoundRecord:
    _, _, match, number, deal, chosen, rules, plays, totals, finished, seats, seatings, real_cards = row
    return RoundRecord(
        match,
        number,
        None if real_cards else deal,
        bool(chosen),
        read_rules(rules),
        read_plays(plays),
        _numbers(totals),
        finished,
        _numbers(seats),
        tuple(Seating(*seating) for seating in json.loads(seatings)),
    )


@lru_cache(maxsize=32)
def read_rules(text: str) -> Rules:
    return Rules.from_table(json.loads(text))


def rules_text(rules: Rules) -> str:
    return json.dumps(rules.to_table(), sort_keys=True)


def read_plays(text: str) -> tuple[Play, ...]:
    return tuple(map(parse_play, str(text).splitlines()))


def plays_text(plays: Iterable[Play]) -> str:
    return "\n".join(map(str, plays))


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, json.loads(text)))
