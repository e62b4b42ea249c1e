"""The skill rating, which comes from the points that a player's arrangements lose against the best ones."""

from collections.abc import Sequence
from math import log2

from thirteen_qt.career.coins import duel_rate
from thirteen_qt.core.rules import Rules

TOP_RATING, LOWEST_RATING = 2800, 100
RATED_HANDS = 100
"""A person's rating is that of this many latest hands without hints."""
SETTLED_HANDS = 30
"""A rating from fewer hands is provisional."""
_RATING_A_DOUBLING, _SMALL_LOSS = 400, 0.04
_WORST_RATED = 4.0


def rating(mean_loss: float) -> int:
    """Returns the rating for a mean loss a hand. Except for the smallest losses, halving it adds about 400."""
    doublings = log2(1 + max(0, mean_loss) / _SMALL_LOSS)
    return round(max(LOWEST_RATING, TOP_RATING - _RATING_A_DOUBLING * doublings))


def latest_rating(losses: Sequence[float]) -> int | None:
    latest = losses[-RATED_HANDS:]
    return rating(sum(latest) / len(latest)) if latest else None


def as_rated(loss: float | None, rules: Rules) -> float | None:
    """Scales a hand's loss so that ratings compare across rules, and caps it so that one hand cannot ruin a rating."""
    return loss and min(loss * duel_rate(rules), _WORST_RATED)
