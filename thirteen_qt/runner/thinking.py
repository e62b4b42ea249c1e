"""Runs bots and hints on other threads, so that whoever drives a match never waits for them."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import TYPE_CHECKING, Any, TypeVar

from thirteen_qt.ai.advice import Suggestion, judged, should_declare, suggestions_for
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Declaration, Play, Setting
from thirteen_qt.plugin_host.bots import Turn, take_turn
from thirteen_qt.plugin_host.plugins import FindBot

# A launch does not import this, since no bot runs until the cards are on the table.
if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

T = TypeVar("T")


class Thinking:
    """Starts a bot's turn or a hint when it is first asked for, and keeps the answer until `forget`."""

    def __init__(self, bots: FindBot, done: Callable[[], object]) -> None:
        """`done` is called on another thread, after each answer."""
        self._bots, self._done = bots, done
        self._turns: dict[tuple[str, SeatView], Future[Turn]] = {}
        self._suggestions: dict[SeatView, Future[list[Suggestion]]] = {}

    @property
    def faults(self) -> list[Turn]:
        """The turns so far in which a bot had to be replaced."""
        return [turn.result() for turn in self._turns.values() if turn.done() and turn.result().fault]

    def forget(self) -> None:
        self._turns.clear()
        self._suggestions.clear()

    def turn(self, bot: str, view: SeatView) -> "Future[Turn]":
        if (bot, view) not in self._turns:
            self._turns[bot, view] = self._start("bots", self._take_turn, bot, view)
        return self._turns[bot, view]

    def suggestions(self, view: SeatView) -> "Future[list[Suggestion]]":
        if view not in self._suggestions:
            self._suggestions[view] = self._start("advice", suggestions_for, view)
        return self._suggestions[view]

    def judge_early(self, play: Play | None, view: SeatView) -> None:
        """Has the coach review a play now. It remembers its reviews, so the end of the round finds this one done."""
        if play:
            _pool("reviews", threads=1).submit(judged, play, view.rules, view.players, view.is_banker)

    def _start(self, pool: str, work: Callable[..., T], *arguments: Any) -> "Future[T]":
        future = _pool(pool).submit(work, *arguments)
        future.add_done_callback(lambda _: self._done())
        return future

    def _take_turn(self, bot: str, view: SeatView) -> Turn:
        # The seed is the bot's own cards, so a numbered deal replays alike and the seed tells a bot nothing new.
        turn = take_turn(self._bots(bot), view, Random(str(view.hand)))
        # The coach remembers its reviews, so the end of the round finds this one done.
        judged(turn.play, view.rules, view.players, view.is_banker)
        return turn


class Hints:
    """Holds what the coach offers for one hand."""

    def __init__(self, thinking: Thinking, view: SeatView) -> None:
        self._thinking, self._view = thinking, view

    def prepare(self) -> None:
        """Starts to work out the suggestions, without waiting for them."""
        self._thinking.suggestions(self._view)

    @property
    def are_ready(self) -> bool:
        return self._thinking.suggestions(self._view).done()

    @property
    def suggestions(self) -> list[Suggestion]:
        """Good settings, best first and each of another shape. It waits for them."""
        return self._thinking.suggestions(self._view).result()

    @property
    def best(self) -> Play:
        return Declaration(self._view.hand) if should_declare(self._view) else self.suggestions[0].setting

    def after(self, setting: Setting | None) -> Setting:
        """Returns the suggestion that follows that setting, or the first one if it is no suggestion."""
        settings = [option.setting for option in self.suggestions]
        laid = next((place for place, suggested in enumerate(settings) if suggested.has_rows_of(setting)), -1)
        return settings[(laid + 1) % len(settings)]


@cache
def _pool(name: str, threads: int = 8) -> "ThreadPoolExecutor":
    """Returns the threads for one kind of work, so that a suggestion never queues behind a slow bot."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(threads, name)
