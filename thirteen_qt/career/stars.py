"""What a stop of the tour asks for each of its stars, and how far some rounds have got."""

from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.scoring import Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match.rounds import RoundRecord

TRAVELLER, HOST = 0, 1
"""Their seats."""


class Aim(StrEnum):
    FINISH = auto()
    HOST = auto()
    """To end with more points than the host."""
    WIN = auto()
    """To end in first place, shared or not."""
    POINTS = auto()
    ROUNDS = auto()
    """Rounds that end with a gain."""
    FRONTS = auto()
    """Fronts won, against each opponent."""
    FLUSHES = auto()
    """Rounds in which a flush wins a row."""
    BONUSES = auto()
    """Rounds in which a bonus is collected."""
    SWEEPS = auto()
    SKILL = auto()
    """The most that the hands may give up on average, by the coach's count. A hint forfeits it."""


class Goal(NamedTuple):
    aim: Aim
    target: float = 1


class GoalProgress(NamedTuple):
    goal: Goal
    reached: float | None
    """For a place, the lead in points. None for skill, after a hint or before any hand that counts."""
    is_met: bool
    is_forfeit: bool = False


def standing(goal: Goal, rounds: Sequence[RoundRecord]) -> GoalProgress:
    """As if the stop ended after those rounds."""
    if goal.aim is Aim.SKILL:
        return _skill(goal, rounds)
    reached = _count(goal.aim, rounds)
    return GoalProgress(goal, reached, bool(rounds) and reached >= (0 if goal.aim is Aim.WIN else goal.target))


def _skill(goal: Goal, rounds: Sequence[RoundRecord]) -> GoalProgress:
    """The host helps with the lesson, which is the only chosen deal. Rounded as it is shown."""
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
