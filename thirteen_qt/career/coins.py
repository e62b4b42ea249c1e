"""How many coins a round's points are worth, so that no rules are a shortcut to the unlocks."""

from functools import lru_cache
from random import Random

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import score_rows
from thirteen_qt.core.strength import Category, weakest
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset

MOST_PER_OPPONENT = 4
"""A sample cannot weigh a jackpot, so none pays more than this."""

# In a thousand rows that good players lay, from high card up.
_SHARES = ((430, 565, 0, 5), (30, 420, 300, 100, 100, 35, 13, 1, 1), (1, 20, 140, 30, 260, 260, 250, 27, 12))
_NATURAL_ODDS = {Natural.THREE_FLUSHES: 111, Natural.SIX_PAIRS: 222, Natural.THREE_STRAIGHTS: 313}
_TABLES = 200


def coins_under(rules: Rules, points: int, players: int) -> int:
    return coins_for(points, rules, preset(DEFAULT_RULES), players)


def coins_for(total: int, rules: Rules, standard: Rules, players: int) -> int:
    """Under rules that pay as `standard` does, a point is a coin."""
    if pays_like(rules, standard):
        return max(0, total)
    return _at_rate(total, coin_rate(rules, standard), players)


@lru_cache(maxsize=16)
def coin_rate(rules: Rules, standard: Rules) -> float:
    """The highest at which a sample of rounds earns no more than it does under `standard`."""
    if pays_like(rules, standard):
        return 1
    totals, usual = _sample_totals(rules), _sample_totals(standard)
    budget = sum(max(0, total) for total in usual)
    naturals = [(len(totals) / _NATURAL_ODDS[kind], paid) for kind, paid in rules.naturals if kind in _NATURAL_ODDS]
    outcomes = [*((1.0, total) for total in totals), *((times, paid * (USUAL_PLAYERS - 1)) for times, paid in naturals)]

    def earned(rate: float) -> float:
        return sum(times * _at_rate(total, rate, USUAL_PLAYERS) for times, total in outcomes if total > 0)

    low, high = 0.0, 1.0
    if earned(high) <= budget:
        return high
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if earned(middle) <= budget else (low, middle)
    return low


def pays_like(rules: Rules, standard: Rules) -> bool:
    return (rules.bonuses, rules.sweep, rules.naturals) == (standard.bonuses, standard.sweep, standard.naturals)


def _at_rate(total: int, rate: float, players: int) -> int:
    """A round that is won is always worth a coin."""
    return min(max(1, round(total * rate)), MOST_PER_OPPONENT * (players - 1)) if total > 0 else 0


@lru_cache(maxsize=4)
def _sample_totals(rules: Rules) -> list[int]:
    rng, totals = Random(0), list[int]()

    def row(shares: tuple[int, ...]) -> int:
        return weakest(rng.choices(list(Category)[: len(shares)], shares)[0]) + int(1000 * rng.random())

    for _ in range(_TABLES):
        payments = score_rows({seat: list(map(row, _SHARES)) for seat in range(USUAL_PLAYERS)}, rules)
        totals += [sum(paid.for_seat(seat) for paid in payments) for seat in range(USUAL_PLAYERS)]
    return totals
