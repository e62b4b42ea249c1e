"""Public: hints, what a play cost and why, a rating, and hands to practise on.

Values are in points per opponent. Any thread may call.
"""

from thirteen_qt.ai.coach import Review, advise, assess, best_play, review, tricky_hand
from thirteen_qt.ai.lessons import Lesson, LessonKind
from thirteen_qt.ai.valuation import Assessment
from thirteen_qt.career.daily import daily_hand
from thirteen_qt.career.rating import LOWEST_RATING, TOP_RATING, rating

__all__ = [
    "LOWEST_RATING",
    "TOP_RATING",
    "Assessment",
    "Lesson",
    "LessonKind",
    "Review",
    "advise",
    "assess",
    "best_play",
    "daily_hand",
    "rating",
    "review",
    "tricky_hand",
]
