"""A match as it is planned and saved: its rules, the people in it with their points, and who sits where next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cached_property
from typing import NamedTuple

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Kind, Participant
from thirteen_qt.match.rounds import RoundRecord

DEFAULT_ROUNDS, MAX_ROUNDS = 10, 999


class Mode(StrEnum):
    PLAY = auto()
    """Its rounds are scored and saved."""
    PRACTICE = auto()
    """It is one hand, which is reviewed and not scored."""
    REPLAY = auto()
    """It shows one finished round again."""


@dataclass(frozen=True)
class MatchPlan:
    """Holds what is chosen before a match starts. `MatchRecord` explains the fields."""

    rules: Rules
    participants: tuple[Participant, ...]
    rounds: int | None = DEFAULT_ROUNDS
    real_cards: bool = False
    stop: str | None = None
    seats: int = USUAL_PLAYERS
    """With real cards, this many play at once, and any others take turns. A dealt match seats everybody."""
    evening: int | None = None


class Score(NamedTuple):
    """One participant's line in the standings of a match."""

    participant: Participant
    points: int = 0
    rounds: int = 0
    """The number of rounds that they have played."""
    former_ids: tuple[int, ...] = ()
    """The ids that they played earlier rounds under. A guest gets a new id when tied to one of this computer's people.
    """

    @property
    def player(self) -> int:
        return self.participant.player

    def plus(self, other: "Score") -> "Score":
        """Adds what the same human won under other ids."""
        former_ids = tuple({*self.former_ids, *other.former_ids, other.player} - {self.player})
        return Score(self.participant, self.points + other.points, self.rounds + other.rounds, former_ids)


class Standings:
    """Ranks the scores of a match, or of an evening."""

    standings: tuple[Score, ...]
    played: int

    @property
    def player_ids(self) -> tuple[int, ...]:
        """Everybody's id, in the order of the standings."""
        return tuple(score.player for score in self.standings)

    @property
    def totals(self) -> tuple[int, ...]:
        """Everybody's points, in the order of the standings."""
        return tuple(score.points for score in self.standings)

    @property
    def ranking(self) -> list[Score]:
        """Ranks those who have played, with the most points first. Before the first round it lists everybody."""
        competing = [score for score in self.standings if score.rounds] or self.standings
        return sorted(competing, key=lambda score: -score.points)

    @property
    def leaders(self) -> tuple[int, ...]:
        """The ids of those with the most points. Equal leaders share the win."""
        ranking = self.ranking
        return tuple(score.player for score in ranking if score.points == ranking[0].points)

    def place_of(self, points: int) -> int:
        """Returns the place, from 1, of somebody who has that many points."""
        return 1 + sum(score.points > points for score in self.ranking)

    def points_of(self, players: Iterable[int]) -> tuple[int, ...]:
        """Returns the points of each of those players. Somebody who has not been in the match has none."""
        lines = map(self.index_of, players)
        return tuple(0 if line is None else self.standings[line].points for line in lines)

    def seats_in(self, played: RoundRecord) -> tuple[int | None, ...]:
        """Returns everybody's seat in that round, in the order of the standings, with None if they sat it out."""
        seats = {self.index_of(player): seat for seat, player in enumerate(played.players)}
        return tuple(map(seats.get, range(len(self.standings))))

    def points_in(self, played: RoundRecord) -> tuple[int | None, ...]:
        """Returns what everybody won in that round, in the order of the standings, with None if they sat it out."""
        return tuple(None if seat is None else played.totals[seat] for seat in self.seats_in(played))

    def index_of(self, player: int) -> int | None:
        """Returns the index in the standings of whoever has that id, or played under it before."""
        ids = self.player_ids
        if player in ids:
            return ids.index(player)
        return next((line for line, score in enumerate(self.standings) if player in score.former_ids), None)


@dataclass(frozen=True, kw_only=True)
class MatchRecord(Standings):
    """The rules, standings and lineup of a match. Points belong to people, and a seat is only where one sits for a
    round.
    """

    id: int = 0
    """The match's id in the save, or 0 if it is not saved."""
    rules: Rules
    rounds: int | None
    """This is how many rounds it lasts. None is a match with no end."""
    standings: tuple[Score, ...]
    """Everybody who has been in the match, in the order that they came."""
    lineup: Lineup
    played: int = 0
    """This is how many rounds have been finished."""
    real_cards: bool = False
    """This says whether the next round is entered and not dealt. Each finished round has its own `source`."""
    stop: str | None = None
    """The id of the tour stop, if this match is one. A stop's opponents cannot be changed."""
    evening: int | None = None
    """The id of the evening that it counts towards. A match that is dealt at this computer alone has none."""
    mode: Mode = Mode.PLAY
    started: str = field(default="", compare=False)

    @property
    def is_complete(self) -> bool:
        return self.rounds is not None and self.played >= self.rounds

    @cached_property
    def seated(self) -> tuple[Participant, ...]:
        """Lists the players of the open round or the next one, by seat."""
        by_id = {score.player: score.participant for score in self.standings}
        return tuple(by_id[player] for player in self.lineup.playing)

    @property
    def banker_seat(self) -> int | None:
        """The seat that has the bank in the open round or the next one, under rules with a banker."""
        return self.lineup.playing.index(self.lineup.banker) if self.rules.banker else None

    def seats_of(self, *kinds: Kind) -> tuple[int, ...]:
        return tuple(seat for seat, participant in enumerate(self.seated) if participant.kind in kinds)

    def counting(self, played: RoundRecord, times: int = 1) -> "MatchRecord":
        """Adds a round to the standings, or with `times` of -1 takes it off again."""
        standings = list(self.standings)
        for player, points in zip(played.players, played.totals, strict=True):
            if (line := self.index_of(player)) is None:
                line = len(standings)
                standings.append(Score(Participant(Kind.PERSON, player)))
            old = standings[line]
            standings[line] = old._replace(points=old.points + times * points, rounds=old.rounds + times)
        return replace(self, played=self.played + times, standings=tuple(standings))

    def after_round(self, played: RoundRecord) -> "MatchRecord":
        """Counts a round that has just been played, and lines up the next."""
        return replace(self.counting(played), lineup=self.lineup.after_a_round())

    def with_rounds_of(self, other: "MatchRecord") -> "MatchRecord":
        """Takes the points of another state of this match, and keeps everybody who is here now.

        If that state is at another round, it is also that round's players' turn again.
        """
        lineup = self.lineup if other.played == self.played else other.lineup
        for player in self.lineup.queue:
            lineup = lineup.joined_by(player)
        for score in self.standings:
            other = other.including(score.participant)
        return replace(other, lineup=replace(lineup, seats=max(self.lineup.seats, lineup.size)))

    def including(self, participant: Participant) -> "MatchRecord":
        """Adds somebody to the standings. If they have been in the match before, they keep their points."""
        standings = [
            score._replace(participant=participant) if score.player == participant.player else score
            for score in self.standings
        ]
        if participant.player not in self.player_ids:
            standings.append(Score(participant))
        return replace(self, standings=tuple(standings))

    def without_passers_by(self, keeping: Kind | None = None) -> "MatchRecord":
        """Takes out of the standings those who have left without playing a round, unless they are of that kind."""
        queue = self.lineup.queue
        kept = (one for one in self.standings if one.rounds or one.player in queue or one.participant.kind is keeping)
        return replace(self, standings=tuple(kept))

    def replacing(self, old: int, new: Participant, *, is_same_human: bool = False) -> "MatchRecord":
        """Gives the old player's seat to the new one. Each keeps their own points, unless they are the same human."""
        scores = {score.player: score for score in self.including(new).standings}
        if old == new.player:
            return replace(self, standings=tuple(scores.values()))
        was, now = scores[old], scores[new.player]
        if is_same_human:
            now = now.plus(was)
        if is_same_human or not was.rounds:
            # The old player has no points of their own to show, so the new one takes their place in the standings.
            del scores[new.player]
            scores[old] = now
        return replace(self, standings=tuple(scores.values()), lineup=self.lineup.replacing(old, new.player))
