"""Reads the history and the statistics, from one person's results or one night's rounds at a time."""

import json
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import Any, NamedTuple

from thirteen_qt.career.credits import credits_for
from thirteen_qt.career.tally import LOSS_UNIT, Tally
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store.errors import parsing
from thirteen_qt.store.rows import ROUNDS, read_round, read_rules
from thirteen_qt.store.store import Store

_NIGHT_ENDS = timedelta(hours=6)
_RULES = "(:rules IS NULL OR rule_set = :rules) AND (:real IS NULL OR real_cards = :real)"
_ROUND_RULES = "(:rules IS NULL OR rule_set = :rules) AND (:real IS NULL OR (source = 'entered') = :real)"
_MATCH_RULES = """(:rules IS NULL OR rule_set = :rules) AND CASE :real
    WHEN 1 THEN id IN (SELECT match FROM rounds WHERE source = 'entered')
    WHEN 0 THEN EXISTS (SELECT 1 FROM rounds WHERE match = matches.id AND source != 'entered')
    ELSE 1 END"""
_IN_PERIOD = "(SELECT value FROM json_each(:period))"
# The clock may have been wrong for any round, so ids and times need not rise together. A round's number is sure: once
# a match has a round in the period, its later rounds are in it too, whatever time they bear.
_ROUNDS_OF_PERIOD = """
    SELECT json_group_array(id) FROM (
        SELECT match, min(number) AS first FROM rounds
        WHERE finished >= :since AND finished < coalesce(:until, '9999') GROUP BY +match
    ) CROSS JOIN rounds USING (match) WHERE number >= first
"""


class RoundFilter(NamedTuple):
    """Chooses the rounds that statistics cover. A field that is None limits nothing."""

    rule_set: int | None = None
    real_cards: bool | None = None
    since: str | None = None
    until: str | None = None
    """The period's ends are in UTC, in ISO 8601. `until` counts only with `since`."""


EVERYTHING = RoundFilter()


class Career(NamedTuple):
    """One person's results round by round, with the times of the first and the last."""

    points: list[int]
    """The points of each round, oldest first."""
    losses: list[float]
    """The loss of each round that counts toward the rating."""
    since: str
    until: str


def start_of_tonight(now: datetime) -> str:
    """Returns the last six in the morning, in UTC, so that an evening past midnight stays whole. `now` is local."""
    morning = (now - _NIGHT_ENDS).replace(hour=0, minute=0, second=0, microsecond=0) + _NIGHT_ENDS
    return morning.astimezone(UTC).isoformat(timespec="seconds")


def end_of_tonight(now: datetime) -> str:
    """Returns the start of the next night, so that a round which a fast clock dated is not part of every night."""
    return start_of_tonight(now + timedelta(days=1))


class Statistics:
    """Answers questions about the rounds in a scope. Any method may raise StoreError.

    The rounds of a period are looked up once, so make a new one after rounds have been added.
    """

    def __init__(self, store: Store, scope: RoundFilter = EVERYTHING) -> None:
        self._store, self.scope = store, scope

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
        """Returns one page of the rounds in which that person made that feat, newest first."""
        which = "match = :match AND number <= :last ORDER BY number DESC LIMIT :most"
        return self._rounds(which, match=match.id, last=match.played - skipped, most=most)

    def rule_sets(self) -> dict[int, Rules]:
        """Returns the rules that any round was played by, by their ids in the save."""
        with self._store.transaction() as db:
            rows = db.execute("SELECT id, rules FROM rule_sets WHERE id IN (SELECT rule_set FROM tallies) ORDER BY id")
            return {key: read_rules(text) for key, text in rows.fetchall()}

    def tallies(self) -> dict[str, Tally]:
        """Returns everybody's counts, by the key of their statistics."""
        counts = defaultdict[str, Counter[str]](Counter)
        if self.scope.since:
            for played in self._rounds(f"rounds.id IN {_IN_PERIOD} AND {_ROUND_RULES}"):
                for credit in credits_for(played):
                    counts[credit.who].update(credit.counts)
        else:
            for who, key, count in self._ask(f"SELECT who, key, sum(count) FROM tallies WHERE {_RULES} GROUP BY 1, 2"):
                counts[who][key] = int(count)
        return {who: Tally({key: count for key, count in own.items() if count}) for who, own in counts.items()}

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
        """Returns one page of a match's rounds, newest first."""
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
        return str(self._ask(_ROUNDS_OF_PERIOD, since=self.scope.since, until=self.scope.until)[0][0])

    @property
    def _own(self) -> str:
        lately = f" AND round IN {_IN_PERIOD}" if self.scope.since else ""
        return f"who = :who AND {_RULES}{lately}"

    @property
    def _album(self) -> str:
        return f"album CROSS JOIN results USING (who, round) WHERE {self._own}"

    @property
    def _matches_meant(self) -> str:
        lately = f" AND id IN (SELECT match FROM rounds WHERE id IN {_IN_PERIOD})" if self.scope.since else ""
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
