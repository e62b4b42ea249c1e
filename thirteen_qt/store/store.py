"""Reads and writes players, preferences, matches, rounds and purses. Each write is one transaction."""

import json
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from thirteen_qt.career.coins import coins_under
from thirteen_qt.career.purse import Purse, Ware, earnings
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Result
from thirteen_qt.match.records import MatchPlan, MatchRecord, OpenHand, Player, RoundRecord, Seating
from thirteen_qt.store import tallies
from thirteen_qt.store.database import claim, connect, explained
from thirteen_qt.store.rows import (
    MATCHES,
    ROUNDS,
    plays_text,
    read_match,
    read_plays,
    read_round,
    read_rules,
    rules_text,
)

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

    def copy_to(self, path: Path) -> None:
        with explained(path), closing(sqlite3.connect(path)) as copy:
            self._db.backup(copy)

    def replace_with(self, other: "Store") -> None:
        """In one transaction, so that a kill leaves one save or the other."""
        with explained(self.path):
            other._db.backup(self._db)

    def preferences(self) -> dict[str, Any]:
        with self.transaction() as db:
            return {key: json.loads(value) for key, value in db.execute("SELECT key, value FROM preferences")}

    def set_preferences(self, **values: Any) -> None:
        with self.transaction() as db:
            rows = [(key, json.dumps(value)) for key, value in values.items()]
            db.executemany("INSERT OR REPLACE INTO preferences VALUES (?, ?)", rows)

    def players(self) -> dict[int, Player]:
        with self.transaction() as db:
            rows = db.execute("SELECT id, name, avatar, bot, photo, removed FROM players").fetchall()
            return {row[0]: replace(Player(*row), removed=bool(row[-1])) for row in rows}

    def save_players(self, *players: Player) -> None:
        with self.transaction() as db:
            db.executemany("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?, ?)", map(astuple, players))

    def own_rules(self) -> dict[str, Rules]:
        """By id, oldest first."""
        with self.transaction() as db:
            return {key: read_rules(text) for key, text in db.execute("SELECT * FROM own_rules ORDER BY rowid")}

    def save_rules(self, rules: Rules) -> None:
        """A match that was played by an earlier form of them keeps that form."""
        with self.transaction() as db:
            db.execute(
                "INSERT INTO own_rules VALUES (?, ?) ON CONFLICT DO UPDATE SET rules = excluded.rules",
                (rules.id, rules_text(rules)),
            )

    def delete_rules(self, rules_id: str) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM own_rules WHERE id = ?", (rules_id,))

    def start_match(
        self, plan: MatchPlan, seats: Sequence[int], hand: OpenHand, *, replacing: int | None = None
    ) -> MatchRecord:
        rules, totals, now = rules_text(plan.rules), (0,) * len(seats), _now()
        with self.transaction() as db:
            if replacing is not None:
                self._end_match(replacing)
            db.execute("INSERT OR IGNORE INTO rule_sets (rules) VALUES (?)", (rules,))
            (match_id,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM matches").fetchone()
            db.execute(
                "INSERT INTO matches SELECT ?, id, ?, ?, 0, ?, ?, NULL, ? FROM rule_sets WHERE rules = ?",
                (match_id, json.dumps(list(seats)), plan.rounds, json.dumps(totals), now, plan.real_cards, rules),
            )
            self._put_hand(match_id, hand)
        return MatchRecord(match_id, plan, tuple(seats), 0, totals, now)

    def end_match(self, match_id: int) -> None:
        with self.transaction():
            self._end_match(match_id)

    def open_matches(self) -> list[MatchRecord]:
        """Newest first."""
        with self.transaction() as db:
            return list(map(read_match, db.execute(f"{MATCHES} WHERE ended IS NULL ORDER BY matches.id DESC")))

    def match(self, match_id: int) -> MatchRecord:
        with self.transaction() as db:
            return read_match(db.execute(f"{MATCHES} WHERE matches.id = ?", (match_id,)).fetchone())

    def open_hand(self, match_id: int) -> OpenHand | None:
        with self.transaction() as db:
            for _, deal, chosen, draft, plays, hinted in db.execute(
                "SELECT * FROM open_hands WHERE match = ?", (match_id,)
            ).fetchall():
                return OpenHand(int(deal), bool(chosen), str(draft), read_plays(plays), frozenset(json.loads(hinted)))
            return None

    def save_open_hand(self, match_id: int, hand: OpenHand) -> None:
        with self.transaction():
            self._put_hand(match_id, hand)

    def finish_round(
        self, match: MatchRecord, hand: OpenHand, result: Result, seatings: Sequence[Seating] = ()
    ) -> MatchRecord:
        """Records the round, adds it to the match, the records and the purses, and closes the hand, all or nothing.

        With no `seatings`, the round is tallied later, as one of format 1 is.
        """
        number = match.played + 1
        totals = tuple(before + won for before, won in zip(match.totals, result.totals, strict=True))
        is_known = hand.chosen or match.plan.real_cards
        coins = [
            (person, earnings(coins_under(result.rules, total, len(totals)), chosen=is_known))
            for person, total in zip(match.plan.people, result.totals, strict=False)
        ]
        cards = (plays_text(result.plays), json.dumps(result.totals))
        with self.transaction() as db:
            round_id = db.execute(
                "INSERT INTO rounds VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                (match.id, number, hand.deal, hand.chosen, *cards, _now(), json.dumps(list(seatings))),
            ).lastrowid
            db.execute("UPDATE matches SET played = ?, totals = ? WHERE id = ?", (number, json.dumps(totals), match.id))
            (rule_set,) = db.execute("SELECT rule_set FROM matches WHERE id = ?", (match.id,)).fetchone()
            tallies.enter(db, round_id or 0, rule_set, result, seatings)
            db.executemany(
                "INSERT INTO purses VALUES (?, ?) ON CONFLICT (player) DO UPDATE SET earned = earned + excluded.earned",
                coins,
            )
            db.execute("DELETE FROM open_hands WHERE match = ?", (match.id,))
        return replace(match, played=number, totals=totals)

    def who_played(self, deal: int) -> set[str]:
        """The people, as `Player.who`."""
        with self.transaction() as db:
            found = db.execute("SELECT who FROM results WHERE round IN (SELECT id FROM rounds WHERE deal = ?)", (deal,))
            return {who for (who,) in found}

    def correct_round(self, match_id: int, number: int, result: Result) -> MatchRecord:
        """Puts other cards in the place of a round of real cards, in the match's totals and in the records."""
        match = self.match(match_id)
        if not match.plan.real_cards:
            raise ValueError("only a round of real cards can be corrected")
        with self.transaction() as db:
            row = db.execute(f"{ROUNDS} WHERE match = ? AND number = ?", (match_id, number)).fetchone()
            old = read_round(row)
            totals = tuple(a - b + c for a, b, c in zip(match.totals, old.totals, result.totals, strict=True))
            cards = (plays_text(result.plays), json.dumps(result.totals))
            db.execute("UPDATE rounds SET plays = ?, totals = ? WHERE id = ?", (*cards, row[0]))
            db.execute("UPDATE matches SET totals = ? WHERE id = ?", (json.dumps(totals), match_id))
            tallies.enter(db, row[0], row[1], old.result, old.seatings, -1)
            tallies.enter(db, row[0], row[1], result, old.seatings)
        return replace(match, totals=totals)

    def rounds(self, match_id: int | None = None, *, after: int = 0) -> Iterator[RoundRecord]:
        """Oldest first, of one match from its round `after` + 1, or of all.

        Read a page at a time, so that a slow reader never keeps the game from saving.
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

    def purse(self, player: int) -> Purse:
        with self.transaction() as db:
            (earned,) = db.execute("SELECT earned FROM purses WHERE player = ?", (player,)).fetchone() or (0,)
            bought = db.execute("SELECT kind, part, price FROM unlocks WHERE player = ?", (player,)).fetchall()
            return Purse(earned - sum(row[2] for row in bought), frozenset(Ware(*row[:2]) for row in bought))

    def buy(self, player: int, ware: Ware, price: int) -> Purse:
        """The balance is what was earned less these rows, so one row both pays and unlocks."""
        purse = self.purse(player).after_buying(ware, price)
        with self.transaction() as db:
            db.execute("INSERT INTO unlocks VALUES (?, ?, ?, ?, ?)", (player, *ware, price, _now()))
        return purse

    def favourites(self, player: int) -> dict[str, dict[str, str]]:
        """Part ids by kind, by name, oldest first."""
        with self.transaction() as db:
            rows = db.execute("SELECT name, outfit FROM favourites WHERE player = ? ORDER BY rowid", (player,))
            return {name: dict(json.loads(outfit)) for name, outfit in rows}

    def save_favourite(self, player: int, name: str, outfit: Mapping[str, str] | None) -> None:
        """None forgets it."""
        with self.transaction() as db:
            db.execute("DELETE FROM favourites WHERE player = ? AND name = ?", (player, name))
            if outfit is not None:
                db.execute("INSERT INTO favourites VALUES (?, ?, ?)", (player, name, json.dumps(dict(outfit))))

    def _put_hand(self, match_id: int, hand: OpenHand) -> None:
        row = (match_id, hand.deal, hand.chosen, hand.draft, plays_text(hand.confirmed), json.dumps(list(hand.hinted)))
        self._db.execute("INSERT OR REPLACE INTO open_hands VALUES (?, ?, ?, ?, ?, ?)", row)

    def _end_match(self, match_id: int) -> None:
        self._db.execute("UPDATE matches SET ended = ? WHERE id = ? AND ended IS NULL", (_now(), match_id))
        self._db.execute("DELETE FROM open_hands WHERE match = ?", (match_id,))

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        with explained(self.path), self._db:
            yield self._db

    def _release(self) -> None:
        if self._lock:
            self._lock.close()
        self._lock = None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
