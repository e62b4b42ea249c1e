"""The coach's suggestions and reviews, as players get them. While its figures are rough, it passes no verdict."""

from functools import lru_cache
from typing import NamedTuple

from thirteen_qt.ai import coach
from thirteen_qt.ai.accuracy import is_rough, loss_scale
from thirteen_qt.ai.lessons import word_for_loss
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Play, Setting

MAX_SUGGESTIONS = 5
_LOSS_DIGITS = 4


class Suggestion(NamedTuple):
    setting: Setting
    expected: float
    chances: tuple[float, ...]
    standing: str | None
    """This word, such as "slip", says how it compares with the first.

    It is None if the figures are too rough to show.
    """


def suggestions_for(view: SeatView) -> list[Suggestion]:
    """Lists good settings, best first and each of another shape."""
    # This is asked first, since tuning may finish while the advice is worked out.
    rough, scale = is_rough(view.rules, view.players), loss_scale(view.rules, view.players)
    advised = coach.advise(view, MAX_SUGGESTIONS)
    return [
        Suggestion(play, worth, chances or (), None if rough else word_for_loss(advised[0].expected - worth, scale))
        for play, worth, chances in advised
        if isinstance(play, Setting)
    ]


def should_declare(view: SeatView) -> bool:
    return view.rules.best_natural(view.hand) is not None and isinstance(coach.best_play(view).play, Declaration)


def judged(play: Play, rules: Rules, players: int, is_banker: bool = False) -> coach.Review | None:
    """Reviews a play, or returns None until the coach has been tuned to these rules."""
    return None if is_rough(rules, players) else _remembered_review(play, rules, players, is_banker)


def loss_to_record(play: Play, rules: Rules, players: int, is_banker: bool) -> float | None:
    """Returns what a play gave up, as a round keeps it; None if it cannot be judged yet."""
    review = judged(play, rules, players, is_banker)
    return None if review is None else round(review.loss, _LOSS_DIGITS)


@lru_cache(maxsize=32)
def _remembered_review(play: Play, rules: Rules, players: int, is_banker: bool) -> coach.Review:
    return coach.review(play, rules, players, is_banker)
