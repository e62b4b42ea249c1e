"""Puts the tour's stops and goals into words."""

from thirteen_qt.career.stars import Aim, Goal, GoalProgress
from thirteen_qt.career.tour import Stop
from thirteen_qt.formats.names import Names, name_in
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.phrasing import signed


def localised(words: Names) -> str:
    return name_in(words, current_language())


def stop_title(stop: Stop) -> str:
    return tr("tour.stop", n=stop.number, name=localised(stop.name))


def goal_description(goal: Goal, host: str) -> str:
    """Says what a goal asks for. `host` is the name of the stop's own opponent."""
    return tr(f"goal.{goal.aim}", n=int(goal.target), loss=f"{goal.target:.2f}", host=host)


def goal_progress(standing: GoalProgress) -> str:
    """Says how far the player got toward a goal, which is why its star is won or is not."""
    aim, reached = standing.goal.aim, standing.reached
    if reached is None:
        return tr("reached.hinted" if standing.is_forfeit else "reached.nothing")
    if aim is Aim.SKILL:
        return tr("reached.loss", loss=f"{reached:.2f}")
    if aim in (Aim.HOST, Aim.WIN):
        return tr("reached.ahead" if reached > 0 else "reached.behind" if reached else "reached.level", n=abs(reached))
    if aim is Aim.POINTS:
        return tr("reached.points", points=signed(int(reached)))
    return tr("reached.finished" if aim is Aim.FINISH else "reached.count", n=reached, needed=int(standing.goal.target))
