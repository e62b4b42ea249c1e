"""An evening, and its ledger: one total for each person over all its matches, however their rounds were played."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from decimal import Decimal

from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import MatchRecord, Score, Standings
from thirteen_qt.match.rounds import RoundRecord


@dataclass(frozen=True)
class Evening:
    """Any number of matches that people played at one sitting. Its times are in UTC, in ISO 8601."""

    id: int
    name: str | None
    """The name that was typed. While it is None, the evening is named for its date."""
    started: str
    ended: str | None
    stake: Decimal | None
    """What a point is worth. With None, the evening is settled in points."""


@dataclass(frozen=True)
class Ledger(Standings):
    """Holds everybody's points and rounds over several matches."""

    standings: tuple[Score, ...]
    """Everybody who has been in any of the matches, in the order that they came."""
    played: int
    """This is how many rounds have been finished."""

    @staticmethod
    def of(matches: Iterable[MatchRecord]) -> "Ledger":
        """Adds up matches, oldest first. A guest who was later counted as somebody else brings their points along."""
        lines: dict[int, Score] = {}
        played = 0
        for record in matches:
            played += record.played
            for score in record.standings:
                as_guest = [key for key in score.former_ids if key in lines and _is(lines[key], Kind.GUEST)]
                earlier = [lines.pop(key) for key in as_guest]
                if score.player in lines:
                    earlier.append(lines[score.player])
                lines[score.player] = score
                for line in earlier:
                    lines[score.player] = lines[score.player].plus(line)
        return Ledger(tuple(lines.values()), played)

    def of_those_who_played(self, and_these: Collection[int]) -> "Ledger":
        """Leaves out whoever has played no round, except those players."""
        return replace(self, standings=tuple(one for one in self.standings if one.rounds or one.player in and_these))

    @property
    def has_bots(self) -> bool:
        return any(score.rounds and _is(score, Kind.BOT) for score in self.standings)


def between_people(record: MatchRecord, rounds: Iterable[RoundRecord]) -> MatchRecord:
    """Leaves a match only the points that people won from each other, since a bot can neither pay nor be paid.

    `rounds` are the match's own. They are read only if a bot has played in it.
    """
    bots = {score.player for score in record.standings if score.rounds and _is(score, Kind.BOT)}
    if not bots:
        return record
    for played in rounds:
        if bots.isdisjoint(played.players):
            continue
        totals = [0] * len(played.players)
        for paid in played.payments:
            if bots.isdisjoint((played.players[paid.winner], played.players[paid.loser])):
                totals[paid.winner] += paid.points
                totals[paid.loser] -= paid.points
        record = record.counting(played, -1).counting(replace(played, totals=tuple(totals)))
    return record


def _is(score: Score, kind: Kind) -> bool:
    return score.participant.kind is kind
