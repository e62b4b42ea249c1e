"""Reads and writes what the save holds of playing together: hosted tables, a seat at another's, and guests' names.

Any function may raise StoreError.
"""

from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from thirteen_qt.match.players import Kind, Player
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.match.state import Match
from thirteen_qt.store.matches import end_match, start_match
from thirteen_qt.store.store import Store

OWN_TABLE = "window"
"""The key of the one table that the window hosts."""
JOINED_SEAT = "visit"
"""The preference that holds this copy's seat at another's table."""


def has_a_table(store: Store) -> bool:
    """Says whether there is a table to go back to, hosted or joined. Asking imports nothing of the network."""
    return is_hosting(store) or joined_link(store) is not None


def is_hosting(store: Store) -> bool:
    return saved_table(store, OWN_TABLE) is not None


def joined_link(store: Store) -> str | None:
    """Returns the link of the table where this copy still has a seat."""
    joined = store.preferences().get(JOINED_SEAT)
    link = joined.get("link") if isinstance(joined, dict) and not joined.get("has_left") else None
    return link if isinstance(link, str) else None


def saved_table(store: Store, key: str) -> str | None:
    with store.transaction() as db:
        row = db.execute("SELECT layout FROM hosted_tables WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else None


def save_table(store: Store, key: str, text: str | None) -> None:
    """Saves a hosted table under that key, or with None forgets it."""
    with store.transaction() as db:
        if text is None:
            db.execute("DELETE FROM hosted_tables WHERE key = ?", (key,))
        else:
            db.execute("INSERT OR REPLACE INTO hosted_tables VALUES (?, ?)", (key, text))


def saved_rules_texts(store: Store) -> list[str]:
    """Returns the rules of the saved tables, each exactly as it was written."""
    query = "SELECT DISTINCT json_extract(layout, '$.options.rules') FROM hosted_tables WHERE json_valid(layout)"
    with store.transaction() as db:
        return [text for (text,) in db.execute(query).fetchall() if isinstance(text, str)]


def rename_tables(store: Store, old_prefix: str, new_prefix: str) -> None:
    """Changes how the keys of saved tables begin. A table whose new key is taken keeps its old one."""
    with store.transaction() as db:
        for table, key in (("hosted_tables", "key"), ("evenings", "place")):
            db.execute(
                f"UPDATE OR IGNORE {table} SET {key} = :new || substr({key}, length(:old) + 1)"
                f" WHERE instr({key}, :old) = 1",
                {"old": old_prefix, "new": new_prefix},
            )


def start_together(store: Store, plan: MatchPlan) -> Match:
    """Starts a match that is played across the network, and so is never offered as one to go on with alone."""
    with store.transaction() as db:
        match = start_match(store, plan)
        db.execute("INSERT OR REPLACE INTO together VALUES (?)", (match.record.id,))
    return match


def close_tables(copy: Path) -> None:
    """Readies a restored or rescued save for use: it forgets its tables and seats, and ends their matches.

    It also brings the file up to the current format.
    """
    from thirteen_qt.store.secrets import forget_tables

    with closing(Store(copy)) as store, store.transaction() as db:
        for (match_id,) in db.execute("SELECT id FROM matches WHERE ended IS NULL AND id IN together").fetchall():
            end_match(store, match_id)
        db.commit()
        forget_tables(db)


def is_together(store: Store, match_id: int) -> bool:
    """Says whether that match is played across the network."""
    with store.transaction() as db:
        return bool(db.execute("SELECT 1 FROM together WHERE match = ?", (match_id,)).fetchone())


def guest_player(store: Store, name: str | None, avatar: str, beside: Collection[int]) -> int:
    """Returns the id under which the history names a guest. It is that of an earlier namesake who is not `beside`."""
    with store.transaction() as db:
        known = db.execute("SELECT id FROM players WHERE kind = ? AND name IS ?", (Kind.GUEST, name)).fetchall()
        if (key := next((key for (key,) in known if key not in beside), None)) is None:
            return new_guest(store, name, avatar).id
        store.save_players(Player(key, name, avatar, kind=Kind.GUEST))
    return int(key)


def new_guest(store: Store, name: str | None, avatar: str) -> Player:
    """Saves a guest whom the history has not named before."""
    with store.transaction() as db:
        (key,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM players").fetchone()
        store.save_players(guest := Player(key, name, avatar, kind=Kind.GUEST))
    return guest


def owner_of_device(store: Store, key_hash: str) -> int | None:
    """Returns the id of the person or the guest whom that phone is known as."""
    with store.transaction() as db:
        query = "SELECT id FROM devices JOIN players ON id = player WHERE key_hash = ? AND NOT removed"
        row = db.execute(query, (key_hash,)).fetchone()
    return int(row[0]) if row else None


def remember_device(store: Store, key_hash: str, player: int | None) -> None:
    """Saves whose phone that is, or with None forgets it."""
    with store.transaction() as db:
        db.execute("DELETE FROM devices WHERE key_hash = ?", (key_hash,))
        if player is not None:
            db.execute("INSERT INTO devices VALUES (?, ?)", (player, key_hash))


def latest_round(store: Store) -> int:
    """Returns the id of the save's newest round. Any that is played from now on has a higher one."""
    with store.transaction() as db:
        return int(db.execute("SELECT coalesce(max(id), 0) FROM rounds").fetchone()[0])
