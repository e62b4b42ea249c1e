"""The coach's answers, in the forms that a match and the window keep. Its tables load when it is first asked."""

from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Play, Setting

if TYPE_CHECKING:
    from thirteen_qt.coach import Review

MAX_SUGGESTIONS = 5


class Suggestion(NamedTuple):
    setting: Setting
    expected: float
    chances: tuple[float, ...]


def suggestions_for(view: SeatView) -> list[Suggestion]:
    """Best first, each of another shape."""
    from thirteen_qt import coach

    advised = coach.advise(view, MAX_SUGGESTIONS)
    return [Suggestion(play, worth, chances or ()) for play, worth, chances in advised if isinstance(play, Setting)]


def should_declare(view: SeatView) -> bool:
    from thirteen_qt import coach

    return view.rules.best_natural(view.hand) is not None and isinstance(coach.best_play(view).play, Declaration)


@lru_cache(maxsize=32)
def judged(play: Play, rules: Rules, players: int) -> "Review":
    from thirteen_qt import coach

    return coach.review(play, rules, players)
