"""How many coins a round's points are worth, so that no rules are a shortcut to the unlocks."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Held, score_hands
from thirteen_qt.core.strength import Category, weakest
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset

MOST_PER_OPPONENT = 4
"""Under rules that pay unlike the default, a round earns at most this many coins for each opponent."""

# How often in 1,000 hands a good player's front, middle and back row is of each category, from high card up.
_SHARES = ((430, 565, 0, 5), (30, 420, 300, 100, 100, 35, 13, 1, 1), (1, 20, 140, 30, 260, 260, 250, 27, 12))
_NATURAL_ODDS = {Natural.THREE_FLUSHES: 111, Natural.SIX_PAIRS: 222, Natural.THREE_STRAIGHTS: 313}
_TABLES = 200


def coins_under(rules: Rules, points: int, players: int) -> int:
    return coins_for(points, rules, preset(DEFAULT_RULES), players)


def coins_for(total: int, rules: Rules, standard: Rules, players: int) -> int:
    """Converts a round's points into coins. Under rules that pay as `standard` does, a point is a coin."""
    if pays_like(rules, standard):
        return max(0, total)
    # With a banker the number of players matters: half the duels among four are unpaid, but not the one of two.
    return _at_rate(total, coin_rate(rules, standard, players if rules.banker else USUAL_PLAYERS), players)


def duel_rate(rules: Rules) -> float:
    """Returns what a point under these rules is worth under the default rules, leaving any banker aside."""
    return coin_rate(replace(rules, banker=False, banker_wins_ties=False), preset(DEFAULT_RULES))


@lru_cache(maxsize=16)
def coin_rate(rules: Rules, standard: Rules, players: int = USUAL_PLAYERS) -> float:
    """Returns the most coins a point at which a sample of rounds earns no more than it does under `standard`.

    The rate exceeds 1 only where a banker or a cap holds points back.
    """
    if pays_like(rules, standard):
        return 1
    totals = _sample_totals(rules, players)
    budget = sum(max(0, total) for total in _sample_totals(standard, players))
    outcomes = [(1.0, total) for total in totals]
    for natural, _ in rules.naturals:
        if natural in _NATURAL_ODDS:
            winnings = _natural_totals(natural, rules, players)
            outcomes += [(len(totals) / _NATURAL_ODDS[natural] / len(winnings), total) for total in winnings]

    def earned(rate: float) -> float:
        return sum(times * _at_rate(total, rate, players) for times, total in outcomes if total > 0)

    low, high = 0.0, float(MOST_PER_OPPONENT if rules.banker or rules.cap else 1)
    if earned(high) <= budget:
        return high
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if earned(middle) <= budget else (low, middle)
    return low


def pays_like(rules: Rules, standard: Rules) -> bool:
    """Returns whether the rules pay as `standard` does, apart from how hands rank.

    A foul that only loses its rows pays what any hopeless hand does, so it makes no difference. A flat price does.
    """
    foul = standard.foul if rules.foul == "rows" else rules.foul
    return replace(rules, ranking=standard.ranking, foul=foul).substance == standard.substance


def _at_rate(total: int, rate: float, players: int) -> int:
    """Converts points into coins at that rate, up to the limit. A round that is won earns at least one coin."""
    return min(max(1, round(total * rate)), MOST_PER_OPPONENT * (players - 1)) if total > 0 else 0


def _natural_totals(natural: Natural, rules: Rules, players: int) -> list[int]:
    """Returns the points of a player who declares that natural, for each seat of the banker and of the horse card."""
    hands: list[Held] = [natural, *[(0, 0, 0)] * (players - 1)]
    bankers, horses = range(players if rules.banker else 1), range(USUAL_PLAYERS if rules.horse else 1)
    return [
        sum(paid.for_seat(0) for paid in score_hands(hands, rules, banker, [horse]))
        for banker, horse in product(bankers, horses)
    ]


@lru_cache(maxsize=8)
def _sample_totals(rules: Rules, players: int) -> list[int]:
    rng, totals = Random(0), list[int]()

    def row(shares: tuple[int, ...]) -> int:
        return weakest(rng.choices(list(Category)[: len(shares)], shares)[0]) + int(1000 * rng.random())

    for table in range(_TABLES):
        hands = [(row(_SHARES[0]), row(_SHARES[1]), row(_SHARES[2])) for _ in range(players)]
        payments = score_hands(hands, rules, horses=[table % USUAL_PLAYERS])
        totals += [sum(paid.for_seat(seat) for paid in payments) for seat in range(players)]
    return totals
