"""Saves a match as it goes, and loads one as it was left. Any function may raise StoreError."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from thirteen_qt.core.rules import Rules
from thirteen_qt.match import events
from thirteen_qt.match.events import Event
from thirteen_qt.match.records import MatchPlan, MatchRecord
from thirteen_qt.match.rounds import CardSource
from thirteen_qt.match.start import between_rounds, new_match
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.store.errors import MangledError, parsing
from thirteen_qt.store.open_round import open_round_text, reopened, seen_in
from thirteen_qt.store.rows import (
    match_row,
    now,
    read_rules,
    rules_text,
)
from thirteen_qt.store.store import Store


def start_match(store: Store, plan: MatchPlan) -> Match:
    with store.transaction() as db:
        rule_set = _rule_set_id(db, plan.rules)
        (match_id,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM matches").fetchone()
        match = new_match(plan, match_id, now())
        record = match.record
        row = {
            "id": match_id,
            "rule_set": rule_set,
            "rounds": plan.rounds,
            "started": record.started,
            "real_cards": plan.real_cards,
            "stop": plan.stop,
            "evening": plan.evening,
            **match_row(record),
        }
        db.execute(f"INSERT INTO matches ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])
    return match


def _rule_set_id(db: sqlite3.Connection, rules: Rules) -> int:
    """Returns the id under which the statistics count these rules, and adds a row for rules that are new."""
    # The rules are compared as values, because an earlier release wrote the same rules as another text.
    for key, text in db.execute("SELECT id, rules FROM rule_sets ORDER BY id").fetchall():
        with suppress(MangledError):
            if read_rules(text) == rules:
                return int(key)
    return db.execute("INSERT INTO rule_sets (rules) VALUES (?)", (rules_text(rules),)).lastrowid or 0


def end_match(store: Store, match_id: int) -> None:
    """Ends a match and pays its winner. A second call pays nothing."""
    with store.transaction() as db:
        if db.execute("UPDATE matches SET ended = ? WHERE id = ? AND ended IS NULL", (now(), match_id)).rowcount:
            store.add_coins(prizes_in(store, store.match(match_id)))
        # An evening with real cards keeps what was half entered, since it can be reopened.
        db.execute(
            "DELETE FROM open_rounds WHERE match IN (SELECT id FROM matches WHERE id = ? AND NOT real_cards)",
            (match_id,),
        )


def reopen_evening(store: Store, evening: int) -> None:
    """Makes an evening the one that is going at its table, so that the next match joins it. Its matches stay ended."""
    with store.transaction() as db:
        db.execute("UPDATE evenings SET ended = NULL, opened = ? WHERE id = ?", (now(), evening))


def prizes_in(store: Store, record: MatchRecord) -> dict[int, int]:
    """Returns the coins that a match pays to its winners, by player id."""
    from thirteen_qt.career.credits import prizes

    with store.transaction() as db:
        chosen = db.execute("SELECT 1 FROM rounds WHERE match = ? AND chosen", (record.id,)).fetchone()
    return prizes(record, any_deal_chosen=bool(chosen))


def load_match(store: Store, match_id: int) -> Match:
    """Returns a match as it was left. A result that nobody went on from is shown again, in case it was never seen."""
    with store.transaction() as db:
        record = store.match(match_id)
        ended, highest, text = db.execute(
            "SELECT ended, (SELECT max(number) FROM rounds WHERE match = :id),"
            " (SELECT round FROM open_rounds WHERE match = :id) FROM matches WHERE id = :id",
            {"id": match_id},
        ).fetchone()
        if record.played != (highest or 0):
            raise MangledError("a match's count of rounds")
        if ended:
            over = Match(record, Phase.OVER)
            return reopened(over, text) if record.real_cards and text else over
        between = between_rounds(record)
        if (seen := seen_in(text)) is None:
            return reopened(between, text)
        last = next(store.rounds(match_id, after=record.played - 1), None)
        return replace(between, phase=Phase.RESULT, last=last, seen=seen) if last and last.plays else between


class SavedMatches:
    """Saves a runner's changes. A round, its coins, its statistics and the standings go in together or not at all."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def who_played(self, deal: int) -> frozenset[int]:
        with self._store.transaction() as db:
            rows = db.execute(
                "SELECT seats FROM rounds WHERE deal = ? AND source = ?", (deal, CardSource.NUMBERED)
            ).fetchall()
            with parsing():
                return frozenset(player for (seats,) in rows for player in json.loads(seats))

    def save(self, before: Match, after: Match, happened: Sequence[Event]) -> None:
        match_id, open_round = after.record.id, open_round_text(after)
        with self._store.transaction() as db:
            for event in happened:
                self._enter(db, before.record, event)
            if before.record != after.record:
                write_record(db, after.record)
            if open_round is None:
                db.execute("DELETE FROM open_rounds WHERE match = ?", (match_id,))
            elif after.phase is Phase.ENTERING or open_round != open_round_text(before):
                # With no row, an evening whose last round has cards would open on its showdown.
                db.execute("INSERT OR REPLACE INTO open_rounds VALUES (?, ?)", (match_id, open_round))
            if after.phase is Phase.OVER:
                end_match(self._store, match_id)
                if before.phase is not Phase.OVER:
                    _end_evening_of_real_cards(db, match_id)

    def _enter(self, db: sqlite3.Connection, record: MatchRecord, event: Event) -> None:
        if isinstance(event, events.RoundScored | events.RoundChange):
            # A launch finishes no round, and need not wait for the statistics' code.
            from thirteen_qt.store.finished_rounds import save_round

            save_round(self._store, db, record, event)
        elif isinstance(event, events.MatchReopened):
            db.execute("UPDATE matches SET ended = NULL WHERE id = ?", (record.id,))
            if record.evening:
                reopen_evening(self._store, record.evening)


def _end_evening_of_real_cards(db: sqlite3.Connection, match_id: int) -> None:
    """Ends an evening along with the match that this computer was scoring, unless another of its matches is open."""
    db.execute(
        "UPDATE evenings SET ended = ? WHERE ended IS NULL"
        " AND id = (SELECT evening FROM matches WHERE id = ? AND real_cards AND id NOT IN together)"
        " AND NOT EXISTS (SELECT 1 FROM matches WHERE evening = evenings.id AND matches.ended IS NULL)",
        (now(), match_id),
    )


def write_record(db: sqlite3.Connection, record: MatchRecord) -> None:
    """Saves a match's count of rounds, its standings and its lineup."""
    query = "UPDATE matches SET played = :played, standings = :standings, lineup = :lineup WHERE id = :id"
    db.execute(query, {"id": record.id, **match_row(record)})
