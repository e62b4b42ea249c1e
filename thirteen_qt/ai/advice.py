"""The coach's answers, in the forms that a match and the window keep."""

from functools import lru_cache
from typing import NamedTuple

from thirteen_qt.ai import coach
from thirteen_qt.ai.master import has_shipped_table, tuned_hands
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Play, Setting

MAX_SUGGESTIONS = 5


class Suggestion(NamedTuple):
    setting: Setting
    expected: float
    chances: tuple[float, ...]


def suggestions_for(view: SeatView) -> list[Suggestion]:
    """Best first, each of another shape."""
    advised = coach.advise(view, MAX_SUGGESTIONS)
    return [Suggestion(play, worth, chances or ()) for play, worth, chances in advised if isinstance(play, Setting)]


def should_declare(view: SeatView) -> bool:
    return view.rules.best_natural(view.hand) is not None and isinstance(coach.best_play(view).play, Declaration)


def judged(play: Play, rules: Rules, players: int, is_banker: bool = False) -> coach.Review:
    """Remembered until a table is tuned, so that a rough review never outlives the note that says so."""
    return _judged(play, rules, players, is_banker, 0 if has_shipped_table(rules) else tuned_hands(rules))


@lru_cache(maxsize=32)
def _judged(play: Play, rules: Rules, players: int, is_banker: bool, table_size: int) -> coach.Review:
    return coach.review(play, rules, players, is_banker)
