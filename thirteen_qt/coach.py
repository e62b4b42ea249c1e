"""Public: hints, what a play cost and why, a rating, and hands to practise on.

Values are in points per opponent, which under rules with a bank means per duel that is paid. Any thread may call.
"""

from thirteen_qt.ai.coach import Review, advise, assess, best_play, review, tricky_hand
from thirteen_qt.ai.lessons import Lesson, LessonKind
from thirteen_qt.ai.master import is_rough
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
    "is_rough",
    "rating",
    "review",
    "tricky_hand",
]
