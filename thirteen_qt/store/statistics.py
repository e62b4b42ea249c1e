"""Reads the history and the statistics, from one person's results or one period's rounds at a time."""

import json
from collections import Counter, defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from thirteen_qt.career.credits import credits_for
from thirteen_qt.career.tally import LOSS_UNIT, Tally
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store.errors import parsing
from thirteen_qt.store.rows import ROUNDS, now, read_round, read_rules
from thirteen_qt.store.store import Store
from thirteen_qt.system.steps import Steps, run_through

ROUNDS_A_STEP = 40
_RULES = "(:rules IS NULL OR rule_set = :rules) AND (:real IS NULL OR real_cards = :real)"
_ROUND_RULES = "(:rules IS NULL OR rule_set = :rules) AND (:real IS NULL OR (source = 'entered') = :real)"
_MATCH_RULES = """(:rules IS NULL OR rule_set = :rules) AND CASE :real
    WHEN 1 THEN id IN (SELECT match FROM rounds WHERE source = 'entered')
    WHEN 0 THEN EXISTS (SELECT 1 FROM rounds WHERE match = matches.id AND source != 'entered')
    ELSE 1 END"""
_IN_PERIOD = "(SELECT value FROM json_each(:period))"
# The clock may have been wrong for any round, so ids and times need not rise together. A round's number is sure: once
# a match has a round in the period, its later rounds are in it too, unless they bear a time between its end and now.
_ROUNDS_OF_PERIOD = """
    SELECT json_group_array(id) FROM (
        SELECT match, min(number) AS first FROM rounds
        WHERE finished >= :since AND finished < coalesce(:until, '9999') GROUP BY +match
    ) CROSS JOIN rounds USING (match)
    WHERE number >= first AND NOT (finished >= coalesce(:until, '9999') AND finished <= :now)
"""
_ROUNDS_OF_EVENING = (
    "SELECT json_group_array(rounds.id) FROM matches JOIN rounds ON match = matches.id WHERE evening = :evening"
)


class RoundFilter(NamedTuple):
    """Chooses the rounds that statistics cover. A field that is None limits nothing."""

    rule_set: int | None = None
    real_cards: bool | None = None
    since: str | None = None
    until: str | None = None
    """The period's ends are in UTC, in ISO 8601. `until` counts only with `since`."""
    evening: int | None = None
    """An evening takes the place of a period."""

    @property
    def is_limited(self) -> bool:
        """Says whether it covers less than all time."""
        return bool(self.since or self.evening)


EVERYTHING = RoundFilter()


class Career(NamedTuple):
    """One person's results round by round, with the times of the first and the last."""

    points: list[int]
    """The points of each round, oldest first."""
    losses: list[float]
    """The loss of each round that counts toward the rating."""
    since: str
    until: str


class Statistics:
    """Answers questions about the rounds in a scope. Any method may raise StoreError.

    The rounds of a period are looked up once, so make a new one after rounds have been added.
    """

    def __init__(self, store: Store, scope: RoundFilter = EVERYTHING) -> None:
        self._store, self.scope = store, scope
        self._tallies: dict[str, Tally] | None = None

    def round_count(self) -> int:
        """Counts the rounds of the whole save, whatever the scope."""
        return int(self._ask("SELECT count(*) FROM rounds")[0][0])

    def match_count(self) -> int:
        return int(self._ask(f"SELECT count(*) FROM matches WHERE {self._matches_meant}")[0][0])

    def matches(self, skipped: int, most: int) -> list[MatchRecord]:
        """Returns one page of the matches, newest first."""
        query = f"SELECT id FROM matches WHERE {self._matches_meant} ORDER BY id DESC LIMIT :skipped, :most"
        keys = [key for (key,) in self._ask(query, skipped=skipped, most=most)]
        return self._store.matches(f"WHERE matches.id IN ({','.join('?' * len(keys))}) ORDER BY matches.id DESC", *keys)

    def rounds(self, match: MatchRecord, skipped: int, most: int) -> list[RoundRecord]:
        """Returns one page of a match's rounds, newest first."""
        which = "match = :match AND number <= :last ORDER BY number DESC LIMIT :most"
        return self._rounds(which, match=match.id, last=match.played - skipped, most=most)

    def rule_sets(self) -> dict[int, Rules]:
        """Returns the rules that any round was played by, by their ids in the save."""
        with self._store.transaction() as db:
            rows = db.execute("SELECT id, rules FROM rule_sets WHERE id IN (SELECT rule_set FROM tallies) ORDER BY id")
            return {key: read_rules(text) for key, text in rows.fetchall()}

    def evenings(self) -> list[int]:
        """Returns the ids of the evenings that have a round in the scope, latest first."""
        meant = f"SELECT evening FROM matches WHERE evening IS NOT NULL AND {self._matches_meant}"
        return [
            key for (key,) in self._ask(f"SELECT id FROM evenings WHERE id IN ({meant}) ORDER BY started DESC, id DESC")
        ]

    def tallies(self) -> dict[str, Tally]:
        """Returns everybody's counts, by the key of their statistics."""
        return run_through(self.count_up())

    @property
    def rounds_to_count(self) -> int:
        """The number of rounds that `tallies` would have to read."""
        return len(self._rounds_to_read[0]) if self._tallies is None else 0

    def count_up(self) -> Steps[dict[str, Tally]]:
        """Works out `tallies` in steps, and keeps them."""
        if self._tallies is None:
            counts, (keys, are_outside) = defaultdict[str, Counter[str]](Counter), self._rounds_to_read
            sums = f"SELECT who, key, sum(count) FROM tallies WHERE {_RULES} GROUP BY 1, 2"
            for who, key, count in self._ask(sums) if are_outside else ():
                counts[who][key] = int(count)
            which = f"rounds.id IN (SELECT value FROM json_each(:keys)) AND {_ROUND_RULES}"
            for start in range(0, len(keys), ROUNDS_A_STEP):
                for played in self._rounds(which, keys=json.dumps(keys[start : start + ROUNDS_A_STEP])):
                    for credit in credits_for(played):
                        (Counter.subtract if are_outside else Counter.update)(counts[credit.who], credit.counts)
                yield start / len(keys)
            kept = {who: {key: count for key, count in own.items() if count} for who, own in counts.items()}
            self._tallies = {who: Tally(own) for who, own in kept.items() if own}
        return self._tallies

    def totals_by_table(self) -> list[tuple[int | None, str, str | None, str]]:
        """Returns the points of a limited scope's rounds, grouped by their evening and their players.

        A row has the evening, then as JSON the seats, the seatings, and the totals of each round with commas between.
        The seatings are None unless a seat bears a mark, such as a stand-in's.
        """
        marked = "CASE WHEN seatings LIKE '%true%' THEN seatings END"
        return self._ask(
            f"SELECT evening, seats, {marked}, group_concat(totals) FROM json_each(:period)"
            " CROSS JOIN rounds ON rounds.id = value JOIN matches ON matches.id = match"
            f" WHERE {_ROUND_RULES} GROUP BY 1, 2, 3"
        )

    def career(self, who: str) -> Career:
        with self._store.transaction():
            # One long text is read many times as fast as a row for each round.
            columns = "group_concat(points), group_concat(loss), min(round), max(round)"
            query = f"SELECT {columns} FROM results WHERE {self._own}"
            ((points, losses, first, last),) = self._ask(query, who=who)
            days = dict(self._ask("SELECT id, finished FROM rounds WHERE id IN (:a, :b)", a=first, b=last))
            with parsing():
                rated = [loss / LOSS_UNIT for loss in json.loads(f"[{losses or ''}]")]
                return Career(json.loads(f"[{points or ''}]"), rated, days.get(first, ""), days.get(last, ""))

    def best_rounds(self, who: str, most: int) -> list[RoundRecord]:
        query = f"SELECT round FROM results WHERE {self._own} AND points > 0 ORDER BY points DESC LIMIT :most"
        return self._rounds_by_id(query, who=who, most=most)

    def mistakes(self, who: str, least: float, most: int) -> list[RoundRecord]:
        """Returns the latest rounds whose loss is at least `least`, and that have not been put right in practice."""
        query = (
            "SELECT round FROM results WHERE who = :who AND gave_up >= :least"
            " AND round NOT IN (SELECT round FROM practised WHERE who = :who) ORDER BY round DESC LIMIT :most"
        )
        return self._rounds_by_id(query, who=who, least=round(least * LOSS_UNIT), most=most)

    def album(self, who: str) -> dict[str, int]:
        """Returns how often that person has made each feat."""
        return dict(self._ask(f"SELECT feat, count(*) FROM {self._album} GROUP BY feat", who=who))

    def rounds_with(self, who: str, feat: str, skipped: int, most: int) -> list[RoundRecord]:
        """Returns one page of the rounds in which that person made that feat, newest first."""
        query = f"SELECT round FROM {self._album} AND feat = :feat ORDER BY round DESC LIMIT :skipped, :most"
        return self._rounds_by_id(query, who=who, feat=feat, skipped=skipped, most=most)

    def put_right(self, who: str, played: RoundRecord) -> None:
        """Takes a round off that person's list of mistakes to practise."""
        self._ask("INSERT OR IGNORE INTO practised VALUES (:who, :round)", who=who, round=played.id)

    def losses(self, match: MatchRecord) -> list[float] | None:
        """Returns what each seat gave up over the match, or None if a round was not judged or a seat changed hands."""
        if any(score.rounds != match.played for score in match.standings):
            return None
        with self._store.transaction():
            ((texts,),) = self._ask("SELECT group_concat(seatings) FROM rounds WHERE match = :match", match=match.id)
            with parsing():
                rounds = [[seating[1] for seating in seatings] for seatings in json.loads(f"[{texts or ''}]")]
                if not rounds or any(not losses or None in losses for losses in rounds):
                    return None
                return list(map(sum, zip(*rounds, strict=True)))

    @cached_property
    def _period(self) -> str:
        """The ids of the rounds in the scope's period, as JSON."""
        query = _ROUNDS_OF_EVENING if self.scope.evening else _ROUNDS_OF_PERIOD
        return str(self._ask(query, **self.scope._asdict(), now=now())[0][0])

    @cached_property
    def _rounds_to_read(self) -> tuple[list[int], bool]:
        """The ids of the rounds in the period, or else of those outside it if they are fewer, and whether they are.

        The save has the sums over all time ready, so those outside need only be taken off.
        """
        if not self.scope.is_limited:
            return [], True
        inside = json.loads(self._period)
        if 2 * len(inside) <= self.round_count():
            return inside, False
        return [key for (key,) in self._ask(f"SELECT id FROM rounds WHERE id NOT IN {_IN_PERIOD}")], True

    @property
    def _own(self) -> str:
        lately = f" AND round IN {_IN_PERIOD}" if self.scope.is_limited else ""
        return f"who = :who AND {_RULES}{lately}"

    @property
    def _album(self) -> str:
        return f"album CROSS JOIN results USING (who, round) WHERE {self._own}"

    @property
    def _matches_meant(self) -> str:
        lately = f" AND id IN (SELECT match FROM rounds WHERE id IN {_IN_PERIOD})" if self.scope.is_limited else ""
        return f"played > 0 AND {_MATCH_RULES}{lately}"

    def _rounds(self, which: str, **values: object) -> list[RoundRecord]:
        with self._store.transaction():
            return list(map(read_round, self._ask(f"{ROUNDS} WHERE {which}", **values)))

    def _rounds_by_id(self, query: str, **values: object) -> list[RoundRecord]:
        return [one for (key,) in self._ask(query, **values) for one in self._rounds("rounds.id = :key", key=key)]

    def _ask(self, query: str, **values: object) -> list[Any]:
        """Runs a query, which may use the scope's `:rules`, `:real` and `:period` beside `values`."""
        values |= {"rules": self.scope.rule_set, "real": self.scope.real_cards}
        if ":period" in query:
            values["period"] = self._period
        with self._store.transaction() as db:
            return db.execute(query, values).fetchall()
