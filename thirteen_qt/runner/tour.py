"""Puts a stop of the tour on the table. Any method may raise StoreError."""

from dataclasses import replace

from thirteen_qt.career.stars import TRAVELLER, GoalProgress, progress_towards
from thirteen_qt.career.tour import Progress, Stop, stop_of
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.state import Match
from thirteen_qt.runner.begun import any_has_begun, has_begun
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.stars import progress_of
from thirteen_qt.store.store import Store


class ClosedError(ValueError):
    """A stop cannot be played, because the one before it has not been passed."""


class Tour:
    """Starts and resumes the stops of the tour for one person."""

    def __init__(self, store: Store, matches: OpenMatches, person: int) -> None:
        self._store, self._matches, self.person = store, matches, person

    @property
    def progress(self) -> Progress:
        return progress_of(self._store, self.person)

    @property
    def under_way(self) -> MatchRecord | None:
        """The open match of the stop that the person is at. They are at one stop at a time."""
        return next((one for one in self._store.open_matches() if stop_of(one) and self._is_own(one)), None)

    @property
    def stop_at_stake(self) -> Stop | None:
        """The stop whose match has begun, and would be given up by starting any stop anew."""
        left = self.under_way
        return stop_of(left) if left and any_has_begun(self._store, [left.id]) else None

    def host_of(self, stop: Stop) -> Player:
        return self._matches.setup.roster.opponent(stop.bots[0], (), self._matches.setup.last_choices.opponents)

    def standings(self, record: MatchRecord) -> list[GoalProgress]:
        """Returns how far the match has come towards each goal of its stop."""
        stop, rounds = stop_of(record), list(self._store.rounds(record.id))
        return [progress_towards(goal, rounds) for goal in stop.goals] if stop else []

    def play(self, stop: Stop) -> LocalClient:
        """Resumes that stop if it is under way, and otherwise starts it."""
        left = self.under_way
        return self._matches.resume(left.id) if left and stop_of(left) is stop else self.start(stop)

    def start(self, stop: Stop) -> LocalClient:
        """Starts that stop, and ends the one that is under way. Any other match stays open if it has begun."""
        progress, left = self.progress, self.under_way
        if not progress.is_open(stop):
            raise ClosedError(stop.id)
        plan = replace(self._matches.setup.plan_for(stop.rules, [self.person], stop.bots, stop.rounds), stop=stop.id)
        lesson = None if progress.stars_at(stop) else stop.lesson
        ending = [left.id] if left else []
        if self._matches.current and _is_untouched(self._matches.current.runner.match):
            ending += self._matches.would_end(real_cards=False)
        return self._matches.start(plan, lesson, ending=ending)

    def _is_own(self, record: MatchRecord) -> bool:
        return record.seated[TRAVELLER].player == self.person


def _is_untouched(match: Match) -> bool:
    """Says whether the match has only been dealt, and not from a number that the player chose."""
    return match.round is not None and not match.round.deal.chosen and not has_begun(match)
