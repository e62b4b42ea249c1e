"""Puts the coach's figures into words: verdicts, lessons, chances and outlooks."""

from collections.abc import Mapping
from math import inf, sqrt
from typing import TYPE_CHECKING

from thirteen_qt.ai.lessons import CLOSE_LOSS, LessonKind, word_for_loss
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import category_name, percent, row_name, signed_fraction

if TYPE_CHECKING:
    from thirteen_qt.ai.coach import Review

NO_LOSS = CLOSE_LOSS
"""A smaller loss than this is too small to mention."""

# A value gets the first word whose bound it is below.
_OUTLOOKS = {"poor": -1.0, "behind": -0.3, "even": 0.3, "ahead": 1.0, "strong": inf}
_CHANCES = {"rarely": 0.1, "seldom": 0.4, "even": 0.6, "usually": 0.9, "surely": inf}
_LUCK = {"poor": -1.0, "fair": 1.0, "good": inf}
_PLAY = {"weaker": -0.05, "even": 0.05, "better": inf}


def verdict_title(review: "Review") -> str:
    """Grades a setting in a few words, such as "A small slip"."""
    return tr(f"loss.{review.word}") if review.loss else tr("coach.no_cost")


def loss_in_words(loss: float) -> str:
    """Grades a loss above zero, on the scale of the default rules."""
    return tr(f"loss.{word_for_loss(loss)}")


def shares_in_words(cards: float, play: float, duels: int) -> str:
    """Says how good a player's cards and play were, from the points that each brought over that many duels."""
    duels = max(1, duels)
    # Luck grows with the square root of the duels, and skill with their number.
    luck, skill = _word_for(cards / sqrt(duels), _LUCK), _word_for(play / duels, _PLAY)
    return tr("share.both", cards=tr(f"share.{luck}_cards"), play=tr(f"share.{skill}_play"))


def cost_sentence(review: "Review") -> str:
    """Says how many points a setting gives up. Empty if that is too little to mention."""
    return tr("coach.cost", loss=f"{review.loss:.2f}") if review.loss / review.scale >= NO_LOSS else ""


def suggestion_title(standing: str | None) -> str:
    """Returns the heading of a suggested setting, such as "Just as good", or "Suggestion" if it is not ranked."""
    return tr(f"standing.{standing or 'unranked'}")


def outlook_in_words(expected: float, scale: float) -> str:
    """Describes a hand's expected points, such as "A little ahead". `scale` is the rules' `loss_scale`."""
    return tr(f"outlook.{_word_for(expected / scale, _OUTLOOKS)}")


def expected_points(expected: float, digits: int = 1) -> str:
    """Gives a hand's expected points, such as "about +1.2 against each player"."""
    return tr("coach.expect", points=signed_fraction(expected, digits))


def chance_in_words(chance: float) -> str:
    return tr(f"chance.{_word_for(chance, _CHANCES)}")


def chance_in_figures(chance: float) -> str:
    """Gives a chance as a percentage, which is 100% or 0% only if the outcome is certain."""
    if 0.995 <= chance < 1:
        return ">99%"
    return "<1%" if 0 < chance <= 0.005 else percent(chance)


def lesson_sentence(review: "Review") -> str:
    """Says what the best setting gains over the one that was played, and what it gives up for that."""
    kind, row, category, chance, instead_of = review.lesson
    slight = "lesson.slight_sweep" if kind is LessonKind.SWEEP else "lesson.slight"
    gain = tr(
        slight if review.lesson.is_slight else f"lesson.{kind}",
        row="" if row is None else row_name(row).lower(),
        category="" if category is None else category_name(category).lower(),
        chance=chance_in_figures(chance),
        instead=chance_in_figures(instead_of),
    )
    if not (trade := review.trade):
        return gain
    chances = {"chance": chance_in_figures(trade.chance), "instead": chance_in_figures(trade.instead_of)}
    return tr("lesson.trade", gain=gain, row=row_name(trade.row).lower(), **chances)


def _word_for(value: float, bounds: Mapping[str, float]) -> str:
    return next(word for word, bound in bounds.items() if value < bound)
