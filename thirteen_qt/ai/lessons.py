"""Finds the one thing that best explains why a setting is worth less than another."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.ai.odds import Odds
from thirteen_qt.core.cards import Cards
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Play, Row, Setting, find_foul
from thirteen_qt.core.strength import Category, category_of, with_jokers_played

CLOSE_LOSS = 0.02
_LOSS_WORDS = {"close": CLOSE_LOSS, "slip": 0.15, "mistake": 0.6, "costly": float("inf")}
"""Each word names the losses below its bound."""
_MOSTLY, _VISIBLE = 0.75, 0.01
_OF_ALL_FIVE = (Category.STRAIGHT, Category.FLUSH, Category.STRAIGHT_FLUSH)


class LessonKind(StrEnum):
    BEST = auto()
    """Nothing was lost."""
    CLOSE = auto()
    """Next to nothing was lost."""
    SPLIT = auto()
    """Breaking up the player's `category` strengthens `row`."""
    MAKE = auto()
    """`row` could have held `category`."""
    HIGHER = auto()
    """`row` could have held the same `category` with higher cards."""
    BONUS = auto()
    """`category` in `row` earns a bonus that the player passed up."""
    SWEEP = auto()
    """The gain is mostly from sweeping more, or being swept less; `row` is the one that gains most."""
    DECLARE = auto()
    DECLINE = auto()
    FOUL = auto()
    """`row` is stronger than a row behind it."""


_BY_CHANCES = (LessonKind.SPLIT, LessonKind.MAKE, LessonKind.HIGHER, LessonKind.SWEEP)


class Lesson(NamedTuple):
    kind: LessonKind
    row: Row | None = None
    category: Category | None = None
    chance: float = 0.0
    """The chance of winning `row` with the best setting."""
    instead_of: float = 0.0
    """The chance of winning `row` with the setting that was played."""

    @property
    def is_slight(self) -> bool:
        """Says whether the gain in `row` would not show in whole percentages, so that they cannot be given as the
        reason.
        """
        return self.kind in _BY_CHANCES and self.chance - self.instead_of < _VISIBLE


class Trade(NamedTuple):
    """The row that pays for a lesson's gain."""

    row: Row
    chance: float
    instead_of: float


def trade_of(lesson: Lesson, played: Sequence[float], best: Sequence[float]) -> Trade | None:
    """Finds the row whose chance falls most from one setting to the other. None if no row falls enough to show."""
    row = max((row for row in Row if row is not lesson.row), key=lambda row: played[row] - best[row])
    is_shown = lesson.kind in (*_BY_CHANCES, LessonKind.BONUS) and played[row] - best[row] >= _VISIBLE
    return Trade(row, best[row], played[row]) if is_shown else None


def word_for_loss(loss: float, scale: float = 1) -> str:
    """Names a loss as "best", "close", "slip", "mistake" or "costly". `scale` is the rules' `loss_scale`."""
    return next(word for word, bound in _LOSS_WORDS.items() if loss / scale < bound) if loss > 0 else "best"


def lesson_of(played: Play, best: Play, loss: float, odds: Odds, rules: Rules, scale: float) -> Lesson:
    """Finds the lesson of a play that gave up `loss`. `scale` is the rules' `loss_scale`."""
    if isinstance(played, Setting) and (foul := find_foul(played.rows, rules.ranking)):
        return Lesson(LessonKind.FOUL, foul.stronger)
    if loss / scale < CLOSE_LOSS:
        return Lesson(LessonKind.CLOSE if loss else LessonKind.BEST)
    if isinstance(best, Declaration):
        return Lesson(LessonKind.DECLARE)
    if isinstance(played, Declaration):
        return Lesson(LessonKind.DECLINE)

    was, better = played.strengths(rules.ranking), best.strengths(rules.ranking)
    had, made = list(map(category_of, was)), list(map(category_of, better))
    row = max(Row, key=lambda row: (odds.in_row(row, better[row]) - odds.in_row(row, was[row]), better[row] > was[row]))

    def lesson(kind: LessonKind, category: Category | None) -> Lesson:
        return Lesson(kind, row, category, odds.chances(better)[row], odds.chances(was)[row])

    if rules.bonus(row, made[row]) > rules.bonus(row, had[row]):
        return lesson(LessonKind.BONUS, made[row])
    if odds.from_sweeps(better) - odds.from_sweeps(was) > _MOSTLY * loss:
        return lesson(LessonKind.SWEEP, None)
    # A joker belongs to the group that it plays in.
    played, best = (
        Setting(*(with_jokers_played(cards, rules.ranking) for cards in one.rows)) for one in (played, best)
    )
    for other in reversed(Row):
        is_given_up = other is not row and had[other] > made[row] and made.count(had[other]) < had.count(had[other])
        if is_given_up and _is_split(_core(played.rows[other], had[other]), best, _core(best.rows[row], made[row])):
            return lesson(LessonKind.SPLIT, had[other])
    return lesson(LessonKind.HIGHER if made[row] is had[row] else LessonKind.MAKE, made[row])


def _core(cards: Cards, category: Category) -> Counter[int]:
    """Counts the ranks that make the category, without the kickers."""
    ranks = Counter(card.rank for card in cards)
    if category is Category.HIGH_CARD:
        return Counter([max(ranks)])
    return ranks if category in _OF_ALL_FIVE else Counter({rank: size for rank, size in ranks.items() if size > 1})


def _is_split(core: Counter[int], best: Setting, gaining: Counter[int]) -> bool:
    """Says whether the best setting breaks up `core`, and uses a piece of it in the row that gains."""
    return bool(core & gaining) and not any(core <= Counter(card.rank for card in row) for row in best.rows)
