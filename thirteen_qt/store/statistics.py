"""Reads the history and the statistics. No question reads more than one person's results."""

import json
from collections.abc import Generator
from typing import NamedTuple

from thirteen_qt.career.tally import LOSS_UNIT, Tally
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.records import MatchRecord, Player, RoundRecord, Seating
from thirteen_qt.store import tallies
from thirteen_qt.store.rows import MATCHES, ROUNDS, read_match, read_round, read_rules
from thirteen_qt.store.store import Store

BATCH = 100
_OWN = "who = :who AND (:rules IS NULL OR rule_set = :rules)"


class Career(NamedTuple):
    points: list[int]
    """Of each round, oldest first."""
    losses: list[float]
    """Of each round that counts toward the rating."""
    since: str
    until: str


class Statistics:
    """A `rule_set` of None stands for all rules together. Any method may raise StoreError."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def untallied(self) -> int:
        return self._count("rounds WHERE seatings = '[]'")

    def catch_up(self) -> Generator[None, None, None]:
        """Tallies the rounds of format 1, a batch at each step. They are credited to each seat's bot of today."""
        players = self._store.players()
        while True:
            with self._store.transaction() as db:
                rows = db.execute(f"{ROUNDS} WHERE seatings = '[]' ORDER BY rounds.id LIMIT {BATCH}").fetchall()
                for row in rows:
                    played = read_round(row)
                    seatings = [
                        Seating(players.get(seat, Player(seat, None, "", "expert")).who) for seat in played.seats
                    ]
                    db.execute("UPDATE rounds SET seatings = ? WHERE id = ?", (json.dumps(seatings), row[0]))
                    tallies.enter(db, row[0], row[1], played.result, seatings)
            if not rows:
                return
            yield

    def round_count(self) -> int:
        return self._count("rounds")

    def match_count(self) -> int:
        return self._count("matches WHERE played > 0")

    def matches(self, skipped: int, most: int) -> list[MatchRecord]:
        """Newest first."""
        with self._store.transaction() as db:
            rows = db.execute(f"{MATCHES} WHERE played > 0 ORDER BY matches.id DESC LIMIT ?, ?", (skipped, most))
            return list(map(read_match, rows))

    def rounds(self, match: MatchRecord, skipped: int, most: int) -> list[RoundRecord]:
        """Newest first."""
        with self._store.transaction() as db:
            asked = (match.id, match.played - skipped, most)
            rows = db.execute(f"{ROUNDS} WHERE match = ? AND number <= ? ORDER BY number DESC LIMIT ?", asked)
            return list(map(read_round, rows))

    def rule_sets(self) -> dict[int, Rules]:
        """Those that a round was played by."""
        with self._store.transaction() as db:
            rows = db.execute("SELECT id, rules FROM rule_sets WHERE id IN (SELECT rule_set FROM tallies) ORDER BY id")
            return {key: read_rules(text) for key, text in rows}

    def tallies(self, rule_set: int | None = None) -> dict[str, Tally]:
        counts: dict[str, dict[str, int]] = {}
        with self._store.transaction() as db:
            for who, key, count in db.execute(
                "SELECT who, key, sum(count) FROM tallies WHERE :rules IS NULL OR rule_set = :rules GROUP BY who, key",
                {"rules": rule_set},
            ):
                counts.setdefault(who, {})[key] = int(count)
        return {who: Tally(own) for who, own in counts.items()}

    def career(self, who: str, rule_set: int | None = None) -> Career:
        with self._store.transaction() as db:
            # One long text is read many times as fast as a row for each round.
            points, losses, first, last = db.execute(
                f"SELECT group_concat(points), group_concat(loss), min(round), max(round) FROM results WHERE {_OWN}",
                {"who": who, "rules": rule_set},
            ).fetchone()
            days = dict(db.execute("SELECT id, finished FROM rounds WHERE id IN (?, ?)", (first, last)).fetchall())
            rated = [loss / LOSS_UNIT for loss in json.loads(f"[{losses or ''}]")]
            return Career(json.loads(f"[{points or ''}]"), rated, days.get(first, ""), days.get(last, ""))

    def best_rounds(self, who: str, rule_set: int | None, most: int) -> list[RoundRecord]:
        with self._store.transaction() as db:
            best = db.execute(
                f"SELECT round FROM results WHERE {_OWN} AND points > 0 ORDER BY points DESC LIMIT {most}",
                {"who": who, "rules": rule_set},
            ).fetchall()
            return [read_round(db.execute(f"{ROUNDS} WHERE rounds.id = ?", found).fetchone()) for found in best]

    def mistakes(self, who: str, least: float, most: int) -> list[RoundRecord]:
        """The latest rounds that gave up that much, and have not been put right in practice."""
        with self._store.transaction() as db:
            found = db.execute(
                "SELECT round FROM results WHERE who = :who AND loss >= :least"
                f" AND round NOT IN (SELECT round FROM practised WHERE who = :who) ORDER BY round DESC LIMIT {most}",
                {"who": who, "least": least * LOSS_UNIT},
            ).fetchall()
            return [read_round(db.execute(f"{ROUNDS} WHERE rounds.id = ?", key).fetchone()) for key in found]

    def put_right(self, who: str, played: RoundRecord) -> None:
        with self._store.transaction() as db:
            db.execute(
                "INSERT OR IGNORE INTO practised SELECT ?, id FROM rounds WHERE match = ? AND number = ?",
                (who, played.match, played.number),
            )

    def losses(self, match: MatchRecord) -> list[float] | None:
        """What each seat gave up over the match; None if any of its rounds was not judged."""
        with self._store.transaction() as db:
            (texts,) = db.execute("SELECT group_concat(seatings) FROM rounds WHERE match = ?", (match.id,)).fetchone()
            rounds = [[seating[1] for seating in seatings] for seatings in json.loads(f"[{texts or ''}]")]
            if not rounds or any(not losses or None in losses for losses in rounds):
                return None
            return list(map(sum, zip(*rounds, strict=True)))

    def _count(self, rows: str) -> int:
        with self._store.transaction() as db:
            return int(db.execute(f"SELECT count(*) FROM {rows}").fetchone()[0])
