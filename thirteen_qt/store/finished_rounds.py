"""Adds, corrects and removes a match's finished rounds in the save, with their statistics, coins and stars."""

import sqlite3
from dataclasses import replace

from thirteen_qt.career.credits import coins_won, credits_for
from thirteen_qt.match import events
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store import tallies
from thirteen_qt.store.fingerprints import cancel_removal, note_removal
from thirteen_qt.store.rows import ROUNDS, RULE_SET, read_round, round_row
from thirteen_qt.store.stars import award_stars
from thirteen_qt.store.store import Store


def save_round(
    store: Store, db: sqlite3.Connection, record: MatchRecord, event: events.RoundScored | events.RoundChange
) -> None:
    """Writes what has happened to one round. `record` is its match as it was before."""
    match event:
        case events.RoundScored(played):
            _insert_round(store, db, played)
            store.add_coins(coins_won(played))
            award_stars(store, record)
        case events.RoundCorrected(before, after):
            _insert_round(store, db, replace(after, id=_remove_round(store, db, before)))
        case events.RoundDeleted(played):
            _remove_round(store, db, played)
            _renumber(db, record.id, played.number, -1)
        case events.RoundRestored(played):
            _renumber(db, record.id, played.number, 1)
            _insert_round(store, db, played)


def _insert_round(store: Store, db: sqlite3.Connection, played: RoundRecord) -> None:
    """Adds a round. One that was saved before goes back to its place in the history, if that is still free."""
    is_free = played.id and not db.execute("SELECT 1 FROM rounds WHERE id = ?", (played.id,)).fetchone()
    row = {"id": played.id if is_free else None, **round_row(played)}
    added = db.execute(f"INSERT INTO rounds ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", [*row.values()])
    (rule_set,) = db.execute("SELECT rule_set FROM matches WHERE id = ?", (played.match,)).fetchone()
    tallies.add(db, added.lastrowid or 0, rule_set, played.real_cards, credits_for(played))
    if played.real_cards:
        cancel_removal(store, added.lastrowid or 0)


def _remove_round(store: Store, db: sqlite3.Connection, played: RoundRecord) -> int:
    """Takes a round out at a player's wish, and returns its id."""
    row = db.execute(f"{ROUNDS} WHERE match = ? AND number = ?", (played.match, played.number)).fetchone()
    saved = read_round(row) if row else None
    if saved is None or (saved.players, saved.totals) != (played.players, played.totals):
        raise LookupError(f"round {played.number} has changed since it was read")
    tallies.take_off(db, saved.id, row[RULE_SET], saved.real_cards, credits_for(saved))
    note_removal(store, saved.id)
    db.execute("DELETE FROM rounds WHERE id = ?", (saved.id,))
    return saved.id


def _renumber(db: sqlite3.Connection, match_id: int, first: int, by: int) -> None:
    # The rounds get negative numbers first, since no two may share a number for even a moment.
    db.execute("UPDATE rounds SET number = -(number + ?) WHERE match = ? AND number >= ?", (by, match_id, first))
    db.execute("UPDATE rounds SET number = -number WHERE match = ? AND number < 0", (match_id,))
