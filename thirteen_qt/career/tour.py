"""The tour of Taiwan: its stops, from resources/tour/stops.toml, and how far a person has come."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct

from thirteen_qt.career.stars import Aim, Goal, progress_towards
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play, parse_play
from thirteen_qt.formats.names import Names
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.system.paths import RESOURCES, shipped_table

TOUR = RESOURCES / "tour"
_LENT = ("pictures", "suits", "backgrounds")


class Stop(Struct, frozen=True, eq=False):
    id: str
    number: int
    name: Names
    twist: Names
    """The text that says what is different at this stop."""
    tip: Names
    """This is what the host says over the lesson."""
    place: tuple[int, int]
    """This is where the stop is on the map."""
    sky: str
    rules_id: str
    bots: tuple[str, ...]
    """The opponents' bots, with the host first."""
    rounds: int
    lesson: int
    """The deal that shows the stop's idea. It is the first round, until the stop is passed."""
    answer: Play
    """The best play of the lesson's hand."""
    outfit: Mapping[str, str]
    """The parts that it lends, by kind."""
    goals: tuple[Goal, ...]
    coins: int
    """The coins that each star pays."""

    @property
    def rules(self) -> Rules:
        return preset(self.rules_id)

    @property
    def players(self) -> int:
        return len(self.bots) + 1

    @property
    def is_guided(self) -> bool:
        """Says whether its lesson leads the player card by card."""
        return self.number == 1

    @property
    def following(self) -> "Stop | None":
        return next(iter(stops()[self.number :]), None)


@cache
def stops() -> tuple[Stop, ...]:
    listed = shipped_table(TOUR / "stops.toml")
    return tuple(_read(key, number, table) for number, (key, table) in enumerate(listed.items(), start=1))


def stop_of(record: MatchRecord) -> Stop | None:
    """Returns the stop that a match is played at. It is None for any other match, or a stop that this version lacks."""
    return next((stop for stop in stops() if stop.id == record.stop), None) if record.stop else None


def stars_won(stop: Stop, rounds: Sequence[RoundRecord]) -> list[Aim]:
    """Returns the aims that these rounds have met. There are none until the stop's last round is played."""
    is_complete = len(rounds) >= stop.rounds
    return [goal.aim for goal in stop.goals if is_complete and progress_towards(goal, rounds).is_met]


class Progress(Struct, frozen=True):
    won_in: Mapping[tuple[str, str], int]
    """The match in which each star was first won, by its stop and its aim."""

    @property
    def stars(self) -> int:
        return sum(map(self.stars_at, stops()))

    @property
    def most_stars(self) -> int:
        return sum(len(stop.goals) for stop in stops())

    @property
    def next_stop(self) -> Stop | None:
        """The first stop that is not passed, or None at the end of the tour."""
        return next((stop for stop in stops() if not self.stars_at(stop)), None)

    def has(self, stop: Stop, goal: Goal) -> bool:
        return (stop.id, goal.aim) in self.won_in

    def stars_at(self, stop: Stop) -> int:
        return sum(self.has(stop, goal) for goal in stop.goals)

    def is_open(self, stop: Stop) -> bool:
        """Says whether the stop may be played.

        One star passes a stop, so that bad cards never bar a good player's way.
        """
        return stop is self.next_stop or self.stars_at(stop) > 0


def _read(key: str, number: int, table: dict[str, Any]) -> Stop:
    return Stop(
        id=key,
        number=number,
        name=table["name"],
        twist=table["twist"],
        tip=table["tip"],
        place=tuple(table["place"]),
        sky=table["sky"],
        rules_id=table["rules"],
        bots=(table["host"], *table.get("guests", ())),
        rounds=table["rounds"],
        lesson=table["lesson"],
        answer=parse_play(table["answer"]),
        outfit={kind: f"builtin/{table[kind]}" for kind in _LENT},
        goals=tuple(Goal(Aim(aim), float(target)) for aim, target in table["stars"].items()),
        coins=table["coins"],
    )
