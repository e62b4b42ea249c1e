"""Reads and writes players, preferences, matches, rounds and purses. Each write is one transaction."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from thirteen_qt.core.progress import Purse, Ware, earnings
from thirteen_qt.core.records import MatchPlan, MatchRecord, OpenHand, Player, RoundRecord
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import parse_play
from thirteen_qt.store.database import claim, connect, explained

_PAGE = 500


class Store:
    """Any method may raise StoreError, and then has changed nothing."""

    def __init__(self, path: Path | None = None, *, exclusive: bool = True) -> None:
        """With no path, nothing is kept. A reader passes `exclusive=False`, and works beside a running game."""
        self.path = path
        self._lock = claim(path) if path and exclusive else None
        try:
            self._db = connect(path)
        except BaseException:
            self._release()
            raise

    def close(self) -> None:
        self._db.close()
        self._release()

    def stop_saving(self) -> None:
        """Goes on with a copy in memory, and leaves the file as it is."""
        copy = connect(None)
        with explained(self.path):
            self._db.backup(copy)
        self.close()
        self._db, self.path = copy, None

    def preferences(self) -> dict[str, Any]:
        with self._transaction() as db:
            return {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM preferences")}

    def set_preferences(self, **values: Any) -> None:
        with self._transaction() as db:
            rows = [(key, json.dumps(value)) for key, value in values.items()]
            db.executemany("INSERT OR REPLACE INTO preferences VALUES (?, ?)", rows)

    def players(self) -> dict[int, Player]:
        with self._transaction() as db:
            return {row[0]: Player(*row) for row in db.execute("SELECT id, name, avatar, bot, photo FROM players")}

    def save_players(self, *players: Player) -> None:
        with self._transaction() as db:
            rows = [(player.id, player.name, player.avatar, player.bot, player.photo) for player in players]
            db.executemany("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?)", rows)

    def start_match(
        self, plan: MatchPlan, seats: Sequence[int], hand: OpenHand, *, replacing: int | None = None
    ) -> MatchRecord:
        rules = json.dumps(plan.rules.to_table(), sort_keys=True)
        totals = (0,) * len(seats)
        with self._transaction() as db:
            if replacing is not None:
                self._end_match(replacing)
            db.execute("INSERT OR IGNORE INTO rule_sets (rules) VALUES (?)", (rules,))
            (match_id,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM matches").fetchone()
            db.execute(
                "INSERT INTO matches SELECT ?, id, ?, ?, 0, ?, ?, NULL FROM rule_sets WHERE rules = ?",
                (match_id, json.dumps(list(seats)), plan.rounds, json.dumps(totals), _now(), rules),
            )
            self._put_hand(match_id, hand)
        return MatchRecord(match_id, plan, tuple(seats), 0, totals)

    def end_match(self, match_id: int) -> None:
        with self._transaction():
            self._end_match(match_id)

    def open_matches(self) -> list[MatchRecord]:
        """Newest first."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT matches.id, rules, seats, rounds, played, totals FROM matches"
                " JOIN rule_sets ON rule_sets.id = rule_set WHERE ended IS NULL ORDER BY matches.id DESC"
            ).fetchall()
            return [_match(*row) for row in rows]

    def open_hand(self, match_id: int) -> OpenHand | None:
        with self._transaction() as db:
            row = db.execute("SELECT deal, chosen, draft FROM open_hands WHERE match = ?", (match_id,)).fetchone()
            return OpenHand(int(row[0]), bool(row[1]), str(row[2])) if row else None

    def save_open_hand(self, match_id: int, hand: OpenHand) -> None:
        with self._transaction():
            self._put_hand(match_id, hand)

    def finish_round(self, match: MatchRecord, hand: OpenHand, result: Result) -> MatchRecord:
        """Records the round, adds it to the match and the first seat's purse, and closes the hand, all or nothing."""
        number = match.played + 1
        totals = tuple(before + won for before, won in zip(match.totals, result.totals, strict=True))
        plays = "\n".join(map(str, result.plays))
        with self._transaction() as db:
            db.execute(
                "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
                (match.id, number, hand.deal, hand.chosen, plays, json.dumps(result.totals), _now()),
            )
            db.execute("UPDATE matches SET played = ?, totals = ? WHERE id = ?", (number, json.dumps(totals), match.id))
            db.execute(
                "INSERT INTO purses VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET earned = earned + excluded.earned",
                (match.seats[0], earnings(result.totals[0], chosen=hand.chosen)),
            )
            db.execute("DELETE FROM open_hands WHERE match = ?", (match.id,))
        return MatchRecord(match.id, match.plan, match.seats, number, totals)

    def rounds(self, match_id: int | None = None, *, after: int = 0) -> Iterator[RoundRecord]:
        """Oldest first, of one match from its round `after` + 1, or of all.

        Read a page at a time, so that a slow reader never keeps the game from saving.
        """
        order, only = ("rounds.id", "") if match_id is None else ("number", "AND match = :match")
        while True:
            with self._transaction() as db:
                rows = db.execute(
                    f"SELECT {order}, match, number, deal, chosen, rules, plays, rounds.totals, finished"
                    " FROM rounds JOIN matches ON matches.id = match JOIN rule_sets ON rule_sets.id = rule_set"
                    f" WHERE {order} > :after {only} ORDER BY {order} LIMIT {_PAGE}",
                    {"after": after, "match": match_id},
                ).fetchall()
                page = [_round(*row[1:]) for row in rows]
            yield from page
            if len(rows) < _PAGE:
                return
            after = rows[-1][0]

    def purse(self, player: int) -> Purse:
        with self._transaction() as db:
            (earned,) = db.execute("SELECT earned FROM purses WHERE player = ?", (player,)).fetchone() or (0,)
            bought = db.execute("SELECT kind, part, price FROM unlocks WHERE player = ?", (player,)).fetchall()
            return Purse(earned - sum(row[2] for row in bought), frozenset(Ware(*row[:2]) for row in bought))

    def buy(self, player: int, ware: Ware, price: int) -> Purse:
        """The balance is what was earned less these rows, so one row both pays and unlocks."""
        purse = self.purse(player).after_buying(ware, price)
        with self._transaction() as db:
            db.execute("INSERT INTO unlocks VALUES (?, ?, ?, ?, ?)", (player, *ware, price, _now()))
        return purse

    def favourites(self, player: int) -> dict[str, dict[str, str]]:
        """Part ids by kind, by name, oldest first."""
        with self._transaction() as db:
            rows = db.execute("SELECT name, outfit FROM favourites WHERE player = ? ORDER BY rowid", (player,))
            return {name: dict(json.loads(outfit)) for name, outfit in rows}

    def save_favourite(self, player: int, name: str, outfit: Mapping[str, str] | None) -> None:
        """None forgets it."""
        with self._transaction() as db:
            db.execute("DELETE FROM favourites WHERE player = ? AND name = ?", (player, name))
            if outfit is not None:
                db.execute("INSERT INTO favourites VALUES (?, ?, ?)", (player, name, json.dumps(dict(outfit))))

    def _put_hand(self, match_id: int, hand: OpenHand) -> None:
        row = (match_id, hand.deal, hand.chosen, hand.draft)
        self._db.execute("INSERT OR REPLACE INTO open_hands VALUES (?, ?, ?, ?)", row)

    def _end_match(self, match_id: int) -> None:
        self._db.execute("UPDATE matches SET ended = ? WHERE id = ? AND ended IS NULL", (_now(), match_id))
        self._db.execute("DELETE FROM open_hands WHERE match = ?", (match_id,))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path), self._db:
            yield self._db

    def _release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, json.loads(text)))


@lru_cache(maxsize=32)
def _rules(text: str) -> Rules:
    return Rules.from_table(json.loads(text))


def _match(match_id: int, rules: str, seats: str, rounds: int | None, played: int, totals: str) -> MatchRecord:
    seated, points = zip(*zip(_numbers(seats), _numbers(totals), strict=True), strict=True)
    return MatchRecord(match_id, MatchPlan(_rules(rules), len(seated), rounds), seated, int(played), points)


def _round(
    match: int, number: int, deal: int, chosen: int, rules: str, plays: str, totals: str, finished: str
) -> RoundRecord:
    settings = tuple(map(parse_play, str(plays).split("\n")))
    return RoundRecord(match, number, deal, bool(chosen), _rules(rules), settings, _numbers(totals), finished)
