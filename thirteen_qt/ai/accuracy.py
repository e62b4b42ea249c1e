"""Says whether the coach's figures can be trusted under some rules, and how finely.

A table's errors grow with the rules' spread, and shrink with its size. docs/opponents.md has the measurements.
"""

from math import ceil

from thirteen_qt.ai.master import has_shipped_table, spread, tuned_hands
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules

HANDS = 16000
"""The first tuned table holds this many hands. The last holds as many for each step of the rules' `loss_scale`."""
_USUAL_SPREAD = 4
_MOST_SIZES = 4


def is_rough(rules: Rules, players: int) -> bool:
    """Says whether tuning has still to finish for that table's deck. Until it has, no hand is judged there."""
    return bool(tables_to_solve(rules, rules.deck(players)))


def tables_to_solve(rules: Rules, deck: Deck) -> list[int]:
    """Lists the hands of each table that is still to come. Where much is at stake, a larger one follows the first."""
    if has_shipped_table(rules):
        return []
    # With each added suit, more of a table's hands can sit beside any one.
    sizes = {1, min(_MOST_SIZES, ceil(_scale(rules, deck) / (1 + deck.added_suits / 2)))}
    return [size * HANDS for size in sorted(sizes) if size * HANDS > tuned_hands(rules, deck)]


def loss_scale(rules: Rules, players: int) -> float:
    """Returns what a loss is divided by before it is given a word, such as "mistake".

    The error of a loss grows with the stakes, so the bounds between the words must grow as well. Under a preset with
    the 52 cards alone it is 1.
    """
    deck = rules.deck(players)
    return 1.0 if deck.is_standard and has_shipped_table(rules) else _scale(rules, deck)


def _scale(rules: Rules, deck: Deck) -> float:
    return max(1.0, spread(rules, deck) / _USUAL_SPREAD)
