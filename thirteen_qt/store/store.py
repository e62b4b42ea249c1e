"""Reads and writes the save's players, preferences, rules and purses, and reads its matches and rounds."""

import json
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from thirteen_qt.career.purse import Purse, Ware
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store import database
from thirteen_qt.store.errors import explained, parsing
from thirteen_qt.store.rows import (
    MATCHES,
    PLAYERS,
    ROUNDS,
    now,
    player_row,
    read_match,
    read_participants,
    read_player,
    read_round,
    read_rules,
    rules_text,
)

_PAGE = 500


class Store:
    """An open save. Any method may raise StoreError, and has then changed nothing."""

    def __init__(self, path: Path | None = None, *, read_only: bool = False, is_claimed: bool = False) -> None:
        """Opens the save at `path`, or with no path an empty one in memory.

        A reader works beside a running game, and never changes the file. A writer keeps other games away from the file,
        unless `is_claimed` says that the caller does so.
        """
        self.path = path
        self._is_in_transaction = False
        self._lock = database.claim(path) if path and not (read_only or is_claimed) else None
        try:
            self._db = database.open_to_read(path) if path and read_only else database.open_to_write(path)
        except BaseException:
            self.release()
            raise
        try:
            if not read_only:
                self._finish_upgrade()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()
        self.release()

    def stop_saving(self) -> None:
        """Goes on with a copy in memory. The file stays as it is, and other games still keep away from it."""
        with explained(self.path):
            copy = database.in_memory(self._db)
        self._db.close()
        self._db, self.path = copy, None
        self._finish_upgrade()

    def go_on_in(self, file: "Store") -> None:
        """Drops the copy in memory, and takes over the open file of another store, which must not be used again."""
        self._db.close()
        self._db, self.path = file._db, file.path

    def claim(self, path: Path) -> None:
        """Keeps other games away from `path` while this store is in memory. It does not wait for one to let go."""
        self._lock = self._lock or database.claim(path, patience=0)

    def write_ahead(self) -> None:
        """Switches to SQLite's write-ahead log, for hundreds of writes a second. Each then waits for the disk only
        once.
        """
        with explained(self.path):
            self._db.execute("PRAGMA journal_mode = WAL")

    def copy_to(self, path: Path) -> None:
        with explained(self.path):
            database.copy_to(self._db, path)

    def replace_with(self, other: "Store") -> None:
        """Overwrites this save with the other in one transaction, so that a kill leaves one or the other whole."""
        with explained(self.path):
            database.copy(other._db, self._db)

    @contextmanager
    def file_closed(self) -> Iterator[None]:
        """Closes the file so that another can take its place, and then opens the one that is there.

        Other games still keep away. It raises StoreError if another program is using the file.
        """
        with explained(self.path):
            self._db.executescript("BEGIN EXCLUSIVE; ROLLBACK")
        self._db.close()
        try:
            yield
        finally:
            self._db = database.open_to_write(self.path)

    def preferences(self) -> dict[str, Any]:
        """Returns the preferences by name. One that cannot be read is left out, so its default is used."""
        values = {}
        with self.transaction() as db:
            for key, value in db.execute("SELECT key, value FROM preferences"):
                with suppress(ValueError, TypeError):
                    values[key] = json.loads(value)
        return values

    def set_preferences(self, **values: Any) -> None:
        with self.transaction() as db:
            rows = [(key, json.dumps(value)) for key, value in values.items()]
            db.executemany("INSERT OR REPLACE INTO preferences VALUES (?, ?)", rows)

    def players(self) -> dict[int, Player]:
        with self.transaction() as db:
            return {row[0]: read_player(row) for row in db.execute(PLAYERS).fetchall()}

    def save_players(self, *players: Player) -> None:
        with self.transaction() as db:
            db.executemany("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?, ?, ?)", map(player_row, players))

    def own_rules(self) -> dict[str, Rules]:
        """Returns the players' house rules by id, oldest first."""
        with self.transaction() as db:
            return {key: read_rules(text) for key, text in db.execute("SELECT * FROM own_rules ORDER BY rowid")}

    def save_rules(self, rules: Rules) -> None:
        """Adds or replaces house rules. A match that was played by an earlier form of them keeps that form."""
        with self.transaction() as db:
            db.execute(
                "INSERT INTO own_rules VALUES (?, ?) ON CONFLICT DO UPDATE SET rules = excluded.rules",
                (rules.id, rules_text(rules)),
            )

    def delete_rules(self, rules_id: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM own_rules WHERE id = ?", (rules_id,))

    def open_matches(self) -> list[MatchRecord]:
        """Returns the matches that have not ended, newest first, without those that are played across the network."""
        return self.matches("WHERE ended IS NULL AND matches.id NOT IN together ORDER BY matches.id DESC")

    def match(self, match_id: int) -> MatchRecord:
        return self.matches("WHERE matches.id = ?", match_id)[0]

    def matches(self, which: str, *values: object) -> list[MatchRecord]:
        """Returns the matches that the SQL clause `which` selects.

        A user's text must go in `values`, never in `which`.
        """
        with self.transaction() as db:
            seats = read_participants(db)
            return [read_match(row, seats) for row in db.execute(f"{MATCHES} {which}", values).fetchall()]

    def rounds(self, match_id: int | None = None, *, after: int = 0) -> Iterator[RoundRecord]:
        """Yields the rounds of one match from number `after` + 1, or of all matches, oldest first.

        They are read a page at a time, so that a slow reader never keeps the game from saving.
        """
        order, only = ("rounds.id", "") if match_id is None else ("number", "AND match = :match")
        while True:
            with self.transaction() as db:
                rows = db.execute(
                    f"{ROUNDS} WHERE {order} > :after {only} ORDER BY {order} LIMIT {_PAGE}",
                    {"after": after, "match": match_id},
                ).fetchall()
                page = list(map(read_round, rows))
            yield from page
            if len(rows) < _PAGE:
                return
            after = rows[-1][0] if match_id is None else page[-1].number

    def round(self, match_id: int, number: int) -> RoundRecord | None:
        with self.transaction() as db:
            row = db.execute(f"{ROUNDS} WHERE match = ? AND number = ?", (match_id, number)).fetchone()
            return read_round(row) if row else None

    def purse(self, player: int) -> Purse:
        with self.transaction() as db:
            (earned,) = db.execute("SELECT earned FROM purses WHERE player = ?", (player,)).fetchone() or (0,)
            bought = db.execute("SELECT kind, part, price FROM unlocks WHERE player = ?", (player,)).fetchall()
            with parsing():
                return Purse(earned - sum(row[2] for row in bought), frozenset(Ware(*row[:2]) for row in bought))

    def add_coins(self, coins: Mapping[int, int]) -> None:
        """Adds coins to purses. `coins` maps a player's id to the amount."""
        with self.transaction() as db:
            db.executemany(
                "INSERT INTO purses VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET earned = earned + excluded.earned",
                coins.items(),
            )

    def buy(self, player: int, ware: Ware, price: int) -> Purse:
        """Unlocks a part and returns the new purse. One row both pays and unlocks, since prices are taken off on
        reading.
        """
        purse = self.purse(player).after_buying(ware, price)
        with self.transaction() as db:
            db.execute("INSERT INTO unlocks VALUES (?, ?, ?, ?, ?)", (player, *ware, price, now()))
        return purse

    def favourites(self, player: int) -> dict[str, dict[str, str]]:
        """Returns a person's favourite outfits by name, oldest first. Each maps a kind of part to a part's id."""
        with self.transaction() as db:
            rows = db.execute("SELECT name, outfit FROM favourites WHERE player = ? ORDER BY rowid", (player,))
            with parsing():
                return {name: dict(json.loads(outfit)) for name, outfit in rows}

    def save_favourite(self, player: int, name: str, outfit: Mapping[str, str] | None) -> None:
        """Saves a favourite outfit under that name, or with None deletes it."""
        with self.transaction() as db:
            db.execute("DELETE FROM favourites WHERE player = ? AND name = ?", (player, name))
            if outfit is not None:
                db.execute("INSERT INTO favourites VALUES (?, ?, ?)", (player, name, json.dumps(dict(outfit))))

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Runs the block as one transaction, and turns SQLite's errors into StoreError.

        A nested one joins the outer.
        """
        if self._is_in_transaction:
            yield self._db
            return
        self._is_in_transaction = True
        try:
            with explained(self.path), self._db:
                yield self._db
        finally:
            self._is_in_transaction = False

    def _finish_upgrade(self) -> None:
        with explained(self.path):
            if self._db.execute("SELECT 1 FROM rounds WHERE payments IS NULL").fetchone():
                from thirteen_qt.store.upgrade import finish_old_rounds

                finish_old_rounds(self._db)

    def release(self) -> None:
        """Lets other games have the file."""
        if self._lock:
            self._lock.close()
        self._lock = None
