"""How many coins a round's points are worth, so that no rules and no size of table are a shortcut to the unlocks."""

from dataclasses import replace
from functools import lru_cache
from math import pow

from thirteen_qt.career.sample_rounds import NATURAL_ODDS, natural_totals, sample_totals
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset

MOST_PER_OPPONENT = 4
"""Unless a point is a coin, a round earns at most this many coins for each opponent, up to three of them."""
_JOKERS_WEIGHT = 2 / 3
"""Jokers raise the bots' losses by about this power of what they raise the stakes by: good cards forgive more."""


def coins_under(rules: Rules, points: int, players: int) -> int:
    """Converts a round's points into coins."""
    if is_coin_a_point(rules, players):
        return max(0, points)
    return _at_rate(points, coin_rate(rules, players), players)


def is_coin_a_point(rules: Rules, players: int) -> bool:
    """Says whether that table has the 52 cards alone, and pays as the default rules do apart from how hands rank."""
    return rules.deck(players).is_standard and _pays_like_default(rules)


def most_coins(players: int) -> int:
    """Returns the most coins that one round earns where a point is not a coin."""
    return MOST_PER_OPPONENT * (min(players, USUAL_PLAYERS) - 1)


def coin_rate(rules: Rules, players: int) -> float:
    """Returns what a point is worth in coins at that table."""
    deck = rules.deck(players)
    # With a banker the number of players matters: half the duels among four are unpaid, but not the one of two.
    return _rate(rules, deck, players if rules.banker or not deck.is_standard else USUAL_PLAYERS)


def duel_rate(rules: Rules) -> float:
    """Returns what a point under these rules is worth under the default rules, leaving any banker aside.

    Added suits and more seats do not change what a careless setting loses, so they are left out.
    """
    plain = replace(rules, banker=False, banker_wins_ties=False, extra_suits=0)
    rate = _rate(replace(plain, jokers=0), STANDARD_DECK, USUAL_PLAYERS)
    if not rules.jokers or not rate:
        return rate
    return rate * pow(_rate(plain, plain.deck(USUAL_PLAYERS), USUAL_PLAYERS) / rate, _JOKERS_WEIGHT)


@lru_cache(maxsize=16)
def _rate(rules: Rules, deck: Deck, players: int) -> float:
    """Returns the most coins a point at which a sample of rounds earns a player no more than the default rules do.

    A big table is held to one of four. The rate exceeds 1 only where a banker or a cap holds points back.
    """
    if deck.is_standard and _pays_like_default(rules):
        return 1
    totals = sample_totals(rules, deck, players)
    usual = sample_totals(preset(DEFAULT_RULES), STANDARD_DECK, min(players, USUAL_PLAYERS))
    budget = sum(max(0, total) for total in usual) * len(totals) / len(usual)
    outcomes = [(1.0, total) for total in totals]
    for natural, _ in rules.naturals:
        if natural in NATURAL_ODDS:
            winnings = natural_totals(natural, rules, deck, players)
            outcomes += [(len(totals) / NATURAL_ODDS[natural] / len(winnings), total) for total in winnings]

    def earned(rate: float) -> float:
        return sum(times * _at_rate(total, rate, players) for times, total in outcomes if total > 0)

    low, high = 0.0, float(MOST_PER_OPPONENT if rules.banker or rules.cap else 1)
    if earned(high) <= budget:
        return high
    for _ in range(16):
        middle = (low + high) / 2
        low, high = (middle, high) if earned(middle) <= budget else (low, middle)
    return low


def _pays_like_default(rules: Rules) -> bool:
    """Says whether the rules pay as the default ones do, apart from how hands rank.

    A foul that only loses its rows pays what any hopeless hand does, so it makes no difference. A flat price does.
    """
    default = preset(DEFAULT_RULES)
    foul = default.foul if rules.foul == "rows" else rules.foul
    return replace(rules, ranking=default.ranking, foul=foul).substance == default.substance


def _at_rate(total: int, rate: float, players: int) -> int:
    """Converts points into coins at that rate, up to the limit. A round that is won earns at least one coin."""
    return min(max(1, round(total * rate)), most_coins(players)) if total > 0 else 0
