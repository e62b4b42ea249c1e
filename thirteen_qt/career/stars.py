"""Defines the goals that earn stars at a stop of the tour, and measures progress towards them."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match.rounds import RoundRecord

TRAVELLER, HOST = 0, 1
"""The player sits in the first seat, and the stop's host in the second."""


class Aim(StrEnum):
    FINISH = auto()
    HOST = auto()
    """The player must end with more points than the host."""
    WIN = auto()
    """The player must end in first place, shared or not."""
    POINTS = auto()
    ROUNDS = auto()
    """This counts the rounds that end with a gain."""
    FRONTS = auto()
    """This counts the fronts won, against each opponent."""
    FLUSHES = auto()
    """This counts the rounds in which a flush wins a row."""
    BONUSES = auto()
    """This counts the rounds in which a bonus is collected."""
    SWEEPS = auto()
    SKILL = auto()
    """The hands may give up at most the target on average, by the coach's count. Taking a hint forfeits the star."""


class Goal(NamedTuple):
    aim: Aim
    target: float = 1


class GoalProgress(NamedTuple):
    goal: Goal
    reached: float | None
    """For HOST and WIN this is the lead in points. For SKILL it is None after a hint, or before any hand counts."""
    is_met: bool
    is_forfeit: bool = False


def progress_towards(goal: Goal, rounds: Sequence[RoundRecord]) -> GoalProgress:
    """Measures the progress towards a goal as if the stop ended after those rounds."""
    if goal.aim is Aim.SKILL:
        return _skill(goal, rounds)
    reached = _count(goal.aim, rounds)
    return GoalProgress(goal, reached, bool(rounds) and reached >= (0 if goal.aim is Aim.WIN else goal.target))


def _skill(goal: Goal, rounds: Sequence[RoundRecord]) -> GoalProgress:
    """Averages the points given up, rounded as they are shown.

    The lesson's chosen deal is left out, as the host helps.
    """
    losses = [played.seatings[TRAVELLER].rated_loss for played in rounds if not played.chosen]
    if not losses or None in losses:
        return GoalProgress(goal, None, False, is_forfeit=bool(losses))
    loss = round(sum(filter(None, losses)) / len(losses), 2)
    return GoalProgress(goal, loss, loss <= goal.target)


def _count(aim: Aim, rounds: Sequence[RoundRecord]) -> int:
    own, *others = [sum(points) for points in zip(*(played.totals for played in rounds), strict=True)] or [0, 0]
    takings = [[paid for paid in played.payments if paid.winner == TRAVELLER] for played in rounds]
    rows = [[paid for paid in taken if paid.reason is Reason.ROW] for taken in takings]
    return {
        Aim.FINISH: len(rounds),
        Aim.HOST: own - others[HOST - 1],
        Aim.WIN: own - max(others),
        Aim.POINTS: own,
        Aim.ROUNDS: sum(played.totals[TRAVELLER] > 0 for played in rounds),
        Aim.FRONTS: sum(paid.row is Row.FRONT for won in rows for paid in won),
        Aim.FLUSHES: sum(any(paid.made is Category.FLUSH for paid in won) for won in rows),
        Aim.BONUSES: sum(any(paid.reason is Reason.BONUS for paid in taken) for taken in takings),
        Aim.SWEEPS: sum(paid.reason is Reason.SWEEP for taken in takings for paid in taken),
    }[aim]
