"""Begins, names and ends evenings in the save, and reads their ledgers. Any function may raise StoreError."""

from contextlib import suppress
from datetime import datetime
from decimal import Decimal

from thirteen_qt.match.ledger import Evening, Ledger, between_people
from thirteen_qt.match.nights import is_a_night_apart
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.settlement import Transfer, parse_stake, settle
from thirteen_qt.store.errors import parsing
from thirteen_qt.store.hosted_tables import OWN_TABLE, has_a_table
from thirteen_qt.store.matches import end_match
from thirteen_qt.store.rows import Stored, now
from thirteen_qt.store.store import Store

EVENINGS = "SELECT id, name, started, ended, stake FROM evenings"
_LAST_ACTIVE = """max(opened, coalesce((
    SELECT max(finished) FROM matches JOIN rounds ON match = matches.id AND number = played WHERE evening = evenings.id
), ''))"""


def read_evening(row: Stored) -> Evening:
    """Reads a row of EVENINGS. A name or a stake that makes no sense is no reason to lose the evening."""
    key, name, started, ended, typed = row
    stake = None
    with suppress(ValueError):
        stake = parse_stake(str(typed))
    return Evening(key, name if isinstance(name, str) else None, str(started), ended and str(ended), stake)


def load_evening(store: Store, evening: int) -> Evening:
    with store.transaction() as db, parsing():
        return read_evening(db.execute(f"{EVENINGS} WHERE id = ?", (evening,)).fetchone())


def evenings_in(store: Store) -> dict[int, Evening]:
    with store.transaction() as db:
        return {row[0]: read_evening(row) for row in db.execute(EVENINGS).fetchall()}


def evenings_by_match(store: Store) -> dict[int, Evening]:
    """Returns the evening of each match that has one, by the match's id."""
    with store.transaction() as db:
        evenings = evenings_in(store)
        return {match: evenings[key] for match, key in db.execute("SELECT id, evening FROM matches") if key in evenings}


def going_evening(store: Store, table: str = OWN_TABLE) -> Evening | None:
    """Returns the evening that a new match at that table would join: one that has not ended or lain idle for a night.

    The real cards that this computer scores belong to its own table.
    """
    with store.transaction() as db:
        query = f"SELECT id, {_LAST_ACTIVE} FROM evenings WHERE place = ? AND ended IS NULL ORDER BY 2 DESC, 1 DESC"
        for key, active in db.execute(query, (table,)).fetchall():
            with suppress(ValueError, TypeError, OverflowError, OSError):
                if not is_a_night_apart(datetime.fromisoformat(active), datetime.fromisoformat(now())):
                    return load_evening(store, key)
    return None


def join_evening(store: Store, table: str = OWN_TABLE) -> int:
    """Returns the id of the evening for a match that starts now at that table. It begins one if none is going."""
    with store.transaction() as db:
        if going := going_evening(store, table):
            db.execute("UPDATE evenings SET opened = ? WHERE id = ?", (now(), going.id))
            return going.id
        # An idle evening with an open match stays open, since somebody may go on with that match.
        db.execute(
            f"UPDATE evenings SET ended = {_LAST_ACTIVE} WHERE place = ? AND ended IS NULL"
            " AND NOT EXISTS (SELECT 1 FROM matches WHERE evening = evenings.id AND matches.ended IS NULL)",
            (table,),
        )
        begun = db.execute(
            "INSERT INTO evenings (place, started, opened, stake) VALUES (:table, :now, :now,"
            " coalesce((SELECT stake FROM evenings WHERE place = :table ORDER BY id DESC LIMIT 1), ''))",
            {"table": table, "now": now()},
        )
        return begun.lastrowid or 0


def matches_of(store: Store, evening: int) -> list[MatchRecord]:
    """Returns an evening's matches, oldest first."""
    return store.matches("WHERE evening = ? ORDER BY matches.id", evening)


def is_played_together(store: Store, evening: int) -> bool:
    """Says whether one of an evening's matches is still being played across the network."""
    return bool(store.matches("WHERE evening = ? AND ended IS NULL AND matches.id IN together", evening))


def is_at_the_table(store: Store, player: int, evening: int | None) -> bool:
    """Says whether the player is in the open match of a hosted or joined table, in that evening or in any."""
    latest = store.matches("WHERE matches.id = (SELECT max(match) FROM together) AND ended IS NULL")
    return has_a_table(store) and any(evening in (None, one.evening) and player in one.player_ids for one in latest)


def ledger_of(store: Store, evening: int) -> Ledger:
    return Ledger.of(matches_of(store, evening))


def settlement_of(store: Store, evening: int) -> list[Transfer]:
    """Returns who pays whom, by their ids. Only what people won from each other is settled, so no bot is in it."""
    with store.transaction():
        owed = Ledger.of(between_people(record, store.rounds(record.id)) for record in matches_of(store, evening))
    ids = owed.player_ids
    return [Transfer(ids[payer], ids[payee], points) for payer, payee, points in settle(owed.totals)]


def name_evening(store: Store, evening: int, name: str | None) -> None:
    """Names an evening. With no name, it is named for its date again."""
    with store.transaction() as db:
        db.execute("UPDATE evenings SET name = ? WHERE id = ?", (name or None, evening))


def set_stake(store: Store, evening: int, stake: Decimal | None) -> None:
    """Saves what a point is worth. The table's next evening starts with the same."""
    with store.transaction() as db:
        db.execute("UPDATE evenings SET stake = ? WHERE id = ?", (f"{stake:f}" if stake else "", evening))


def end_evening(store: Store, evening: int) -> None:
    """Ends an evening and its matches. A runner that still holds one of them must not be used again."""
    with store.transaction() as db:
        for (match,) in db.execute("SELECT id FROM matches WHERE evening = ? AND ended IS NULL", (evening,)).fetchall():
            end_match(store, match)
        db.execute("UPDATE evenings SET ended = ? WHERE id = ? AND ended IS NULL", (now(), evening))
