"""Runs practice, in which one hand follows another, and each is reviewed and none is scored."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from random import Random

from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.coach import tricky_hand
from thirteen_qt.career import practice
from thirteen_qt.career.practice import MISTAKE, MOST_MISTAKES, Drill
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Play
from thirteen_qt.match import events, start
from thirteen_qt.match.events import Event
from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Match
from thirteen_qt.plugin_host.plugins import FindBot
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store


def mistakes_of(store: Store, person: Player) -> list[RoundRecord]:
    """Returns the rounds that this person set badly and has not yet put right in practice."""
    return Statistics(store).mistakes(person.who, MISTAKE, MOST_MISTAKES)


class Practice:
    """Deals the hands of one drill. Each hand's runner calls `save`, which saves what a try has earned."""

    def __init__(self, store: Store, bots: FindBot, person: Player, drill: Drill, rules: Rules) -> None:
        self._store, self._bots, self._rules, self._day = store, bots, rules, date.today()
        self.person, self.drill = person, drill
        self._mistakes = mistakes_of(store, person) if drill is Drill.MISTAKES else []
        self._mistake: RoundRecord | None = None
        self.last_try: Play | None = None

    @property
    def has_more(self) -> bool:
        return self.drill is Drill.TRICKY or bool(self._mistakes)

    def is_at_stake(self) -> bool:
        """Says whether the next try is the one that counts for the hand of the day."""
        results = practice.daily_results(self._store.preferences(), self.person.id)
        return self.drill is Drill.DAILY and self._day.isoformat() not in results

    def next_hand(self) -> LocalClient:
        if self.drill is Drill.MISTAKES:
            self._mistake = self._mistakes.pop(0)
            hand = practice.hand_as_played(self._mistake, self.person.id)
        elif self.drill is Drill.DAILY:
            hand = practice.hand_of_the_day(self._day)
        else:
            hand = SeatView(tricky_hand(self._rules, Random()), self._rules)
        # The person's own bot is left out, or it would propose the answer.
        return LocalClient.of(start.practice(replace(self.person.participant, bot=None), hand), self._bots, self)

    def save(self, before: Match, after: Match, happened: Sequence[Event]) -> None:
        for tried in (event for event in happened if isinstance(event, events.HandTried)):
            hand, person = after.seat_view(0), self.person
            review = judged(tried.play, hand.rules, hand.players, hand.is_banker)
            if review and self._mistake and practice.puts_right(review.loss / review.scale, hinted=tried.hinted):
                Statistics(self._store).put_right(person.who, self._mistake)
            if review and self.drill is Drill.DAILY:
                self._save_daily_result(review.loss, hinted=tried.hinted)
            self.last_try = tried.play
        # A hint is saved at once, or leaving and coming back would turn the master's setting into a first try.
        if self.drill is Drill.DAILY and after.round and after.round.hands[0].hinted:
            self._save_daily_result(0, hinted=True)

    def _save_daily_result(self, loss: float, *, hinted: bool) -> None:
        results = practice.daily_results(self._store.preferences(), self.person.id)
        results = practice.after_daily_try(results, self._day, loss, hinted=hinted)
        self._store.set_preferences(**{practice.daily_key(self.person.id): results})

    def who_played(self, deal: int) -> frozenset[int]:
        return frozenset()
