"""Decides which hands practice offers, and what counts as getting one right."""

from collections.abc import Mapping
from datetime import date, timedelta
from enum import StrEnum, auto
from itertools import count
from typing import Any

from thirteen_qt.career.daily import daily_hand
from thirteen_qt.core.deal import SeatView
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.rulebook.presets import classic

MISTAKE, PUT_RIGHT = 0.15, 0.03
"""A hand that gave up MISTAKE points is offered for practice, until a try gives up less than PUT_RIGHT."""
MOST_MISTAKES = 50

DailyResults = dict[str, float | None]
"""Maps each day to the points that its first try gave up, or to None if that try had help."""


class Drill(StrEnum):
    TRICKY = auto()
    MISTAKES = auto()
    DAILY = auto()


def hand_of_the_day(day: date) -> SeatView:
    return SeatView(daily_hand(day), classic(flush=True))


def hand_as_played(played: RoundRecord, person: int) -> SeatView:
    seat = played.players.index(person)
    return SeatView(played.plays[seat].cards, played.rules, len(played.plays), is_banker=seat == played.banker)


def puts_right(loss: float, *, hinted: bool) -> bool:
    return not hinted and loss < PUT_RIGHT


def daily_key(person: int) -> str:
    return f"daily:{person}"


def daily_results(preferences: Mapping[str, Any], person: int) -> DailyResults:
    """Reads a person's results for the hand of the day, and leaves out any value that makes no sense."""
    stored = preferences.get(daily_key(person))
    days = stored.items() if isinstance(stored, dict) else ()
    return {day: loss for day, loss in days if loss is None or isinstance(loss, int | float)}


def after_daily_try(results: DailyResults, day: date, loss: float, *, hinted: bool) -> DailyResults:
    """Adds a try to the results, unless that day already has one."""
    return {day.isoformat(): None if hinted else loss} | results


def streak(results: DailyResults, today: date) -> int:
    """Counts the days in a row on which the hand was set. Today does not break the run while it can still be played."""
    last = today if today.isoformat() in results else today - timedelta(1)
    return next(days for days in count() if (last - timedelta(days)).isoformat() not in results)
