"""Puts the coach's review of a setting into one sentence."""

from typing import TYPE_CHECKING

from thirteen_qt.ai.master import is_borrowed, is_rough
from thirteen_qt.core.rules import Rules
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import category_name, percent, row_name

if TYPE_CHECKING:
    from thirteen_qt.ai.coach import Review

NO_LOSS = 0.005
"""Any less would be shown as 0.00."""


def verdict_of(review: "Review") -> str:
    return tr("coach.cost", loss=f"{review.loss:.2f}") if review.loss >= NO_LOSS else tr("coach.no_cost")


def rough_note(rules: Rules) -> str:
    """Why the coach's figures are only rough under these rules; empty where they are not."""
    if not is_rough(rules):
        return ""
    return tr("lesson.rough_borrowed" if is_borrowed(rules) else "lesson.rough_stakes")


def lesson_of(review: "Review") -> str:
    kind, row, category, chance, instead_of = review.lesson
    return tr(
        f"lesson.{kind}",
        row="" if row is None else row_name(row).lower(),
        category="" if category is None else category_name(category).lower(),
        chance=percent(chance),
        instead=percent(instead_of),
    )
