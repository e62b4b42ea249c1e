"""Finds out whether a save is whole, and copies what can be read of one that is not. Both work in steps."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from thirteen_qt.career.credits import credits_for
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.store import database, tallies
from thirteen_qt.store.errors import MangledError, StoreError, Trouble, explained, parsing
from thirteen_qt.store.evenings import evenings_in
from thirteen_qt.store.hosted_tables import OWN_TABLE, close_tables
from thirteen_qt.store.matches import load_match, write_record
from thirteen_qt.store.rows import (
    MATCHES,
    PLAYERS,
    ROUNDS,
    RULE_SET,
    SEATINGS,
    Stored,
    payments_text,
    read_match,
    read_player,
    read_round,
    read_rules,
)
from thirteen_qt.store.store import Store
from thirteen_qt.store.upgrade import with_seatings
from thirteen_qt.system.steps import Steps

_A_STEP = 200
_LONGEST_GAP = 20_000
"""After this many rows in a row that cannot be read, the rest of a table is given up."""
_HIGHEST_ID = 1 << 62
_DERIVED = ("results", "tallies", "album")


class Holdings(NamedTuple):
    """Says how many people and rounds a save holds."""

    people: int
    rounds: int


class Rescued(NamedTuple):
    """Says how many rounds could be read from a damaged save, and how many could not."""

    rounds: int
    lost: int
    """Rounds that the save's matches count, and that could not be read."""


def read_through(save: Path) -> Steps[Holdings]:
    """Reads the whole save and counts what it holds. Raises StoreError if any page or row is damaged."""
    with closing(Store(save, read_only=True)) as store, closing(Store()) as empty:
        with store.transaction() as db, empty.transaction() as ours:
            shape = "SELECT type, name FROM sqlite_master ORDER BY name"
            is_ours = db.execute(shape).fetchall() == ours.execute(shape).fetchall()
            if not is_ours or db.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise MangledError("its tables")
            if db.execute(
                "SELECT 1 FROM matches WHERE evening NOT IN (SELECT id FROM evenings) AND evening"
            ).fetchone():
                raise MangledError("a match's evening")
            (stored,) = db.execute("SELECT count(*) FROM rounds").fetchone()
        yield None
        players, counted = store.players(), sum(match.played for match in store.matches(""))
        store.own_rules(), evenings_in(store)
        for key in players:
            store.purse(key), store.favourites(key)
        for match in store.open_matches():
            load_match(store, match.id)
        rounds = 0
        for rounds, _ in enumerate(store.rounds(), start=1):
            if rounds % _A_STEP == 0:
                yield None
        if not rounds == stored == counted:
            raise StoreError(Trouble.DAMAGED, save)
        return Holdings(sum(one.is_person and not one.removed for one in players.values()), rounds)


def can_rescue(save: Path) -> bool:
    """Says whether the save still has a player or a round that can be read."""
    with suppress(StoreError), explained(save), closing(database.open_as_it_is(save)) as db:
        database.format_of(db, save)
        for table in ("players", "rounds"):
            with suppress(sqlite3.DatabaseError):
                if db.execute(f"SELECT * FROM {table}").fetchone():
                    return True
    return False


def rescue(save: Path, target: Path) -> Steps[Rescued]:
    """Writes what can be read of `save` as a new, whole save with no open table.

    Raises StoreError if not even the list of its SQL tables can be read.
    """
    with explained(save), closing(database.open_as_it_is(save)) as old, closing(sqlite3.connect(":memory:")) as db:
        version = database.format_of(old, save)
        database.migrate(db, 0, version)
        for table, sql in db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'").fetchall():
            if table not in _DERIVED:
                yield from _copy_table(old, db, table, has_ids="WITHOUT ROWID" not in sql)
        (counted,) = db.execute("SELECT total(played) FROM matches").fetchone()
        db.commit()
        database.migrate(db, version)
        _drop_what_is_mangled(db)
        rounds = yield from _count_anew(db)
        db.commit()
        database.copy_to(db, target)
    close_tables(target)
    return Rescued(rounds, max(0, int(counted) - rounds))


def _copy_table(old: sqlite3.Connection, db: sqlite3.Connection, table: str, *, has_ids: bool) -> Steps[None]:
    for count, row in enumerate(_rows_by_id(old, table) if has_ids else _rows_until_damage(old, f"* FROM {table}")):
        with suppress(sqlite3.DatabaseError):
            if row:
                db.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)
        if count % _A_STEP == 0:
            yield None


def _rows_until_damage(db: sqlite3.Connection, query: str) -> Iterator[Stored]:
    with suppress(sqlite3.DatabaseError):
        yield from db.execute(f"SELECT {query}")


def _rows_by_id(db: sqlite3.Connection, table: str) -> Iterator[Stored]:
    """Yields a table's rows, stepping over the pages that cannot be read. It yields an empty row for each miss."""
    start, misses = 0, 0
    query = f"SELECT rowid, * FROM {table} WHERE rowid >= ? ORDER BY rowid LIMIT 1"
    while misses < _LONGEST_GAP and start < _HIGHEST_ID:
        try:
            row = db.execute(query, (start,)).fetchone()
        except sqlite3.DatabaseError:
            start, misses = start + 1, misses + 1
            yield ()
            continue
        if row is None or row[0] < start:
            return
        start, misses = row[0] + 1, 0
        yield row[1:]


def _drop_what_is_mangled(db: sqlite3.Connection) -> None:
    readers = {
        "players": (PLAYERS, read_player),
        "own_rules": ("SELECT rowid, rules FROM own_rules", lambda row: read_rules(row[1])),
        "matches": (MATCHES, _before_its_rounds),
    }
    for table, (query, read) in readers.items():
        for row in db.execute(query).fetchall():
            try:
                read(row)
            except MangledError:
                db.execute(f"DELETE FROM {table} WHERE rowid = ?", row[:1])
    db.execute("INSERT OR IGNORE INTO players (id, avatar) VALUES (?, 'builtin/bear')", (FIRST_PERSON,))
    db.execute("DELETE FROM matches WHERE rule_set NOT IN (SELECT id FROM rule_sets)")
    db.execute("UPDATE matches SET evening = NULL WHERE typeof(evening) != 'integer'")
    # An evening whose own row is lost keeps its matches together.
    db.execute(
        "INSERT OR IGNORE INTO evenings (id, place, started, opened, ended)"
        " SELECT evening, ?, min(started), max(started), CASE WHEN count(ended) = count(*) THEN max(ended) END"
        " FROM matches WHERE evening IS NOT NULL GROUP BY evening",
        (OWN_TABLE,),
    )
    db.execute("DELETE FROM purses WHERE typeof(earned) != 'integer'")
    db.execute("DELETE FROM unlocks WHERE typeof(price) != 'integer'")
    db.execute("DELETE FROM favourites WHERE NOT json_valid(outfit) OR outfit NOT LIKE '{%'")
    for table in ("rounds", "open_rounds", "together"):
        db.execute(f"DELETE FROM {table} WHERE match NOT IN (SELECT id FROM matches)")


def _before_its_rounds(row: Stored) -> MatchRecord:
    """Reads a row of MATCHES as if no round had been played, since its own sums may be damaged."""
    with parsing():
        match_id, rules, standings, lineup, rounds, _played, *rest = row
        blank = [[player, 0, 0, *former_ids] for player, _points, _rounds, *former_ids in json.loads(standings)]
        return read_match((match_id, rules, json.dumps(blank), lineup, rounds, 0, *rest), {})


def _count_anew(db: sqlite3.Connection) -> Steps[int]:
    """Numbers the rounds that are left, and adds them up for their matches and the statistics."""
    count = 0
    for row in db.execute(MATCHES).fetchall():
        record = _before_its_rounds(row)
        for stored in db.execute(f"{ROUNDS} WHERE match = ? ORDER BY number", (record.id,)).fetchall():
            try:
                played = read_round(stored)
                with parsing():
                    counted = record.counting(played)
            except MangledError:
                db.execute("DELETE FROM rounds WHERE id = ?", stored[:1])
                continue
            played = with_seatings(db, played) if stored[SEATINGS] == "[]" else played
            record, count = counted, count + 1
            changes = (-record.played, payments_text(played.payments), played.id)
            db.execute("UPDATE rounds SET number = ?, payments = ? WHERE id = ?", changes)
            tallies.add(db, played.id, stored[RULE_SET], played.real_cards, credits_for(played))
            if count % _A_STEP == 0:
                yield None
        db.execute("UPDATE rounds SET number = -number WHERE match = ?", (record.id,))
        write_record(db, record)
    return count
