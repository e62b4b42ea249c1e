"""Says whether the coach's figures can be trusted under some rules, and how finely.

A table's errors grow with the rules' spread, and shrink with its size. docs/opponents.md has the measurements.
"""

from math import ceil

from thirteen_qt.ai.bank import BANK_SEATS
from thirteen_qt.ai.master import has_shipped_table, spread, tuned_hands
from thirteen_qt.core.rules import Rules

DEALS = 4000
"""The first tuned table holds this many deals. The last holds as many for each `_USUAL_SPREAD` of the rules' spread."""
_USUAL_SPREAD = 4
_MOST_SIZES = 4


def is_rough(rules: Rules) -> bool:
    """Says whether tuning has still to finish. Until it has, no hand is judged by these rules."""
    return bool(tables_to_solve(rules))


def tables_to_solve(rules: Rules) -> list[int]:
    """Lists the deals of each table that is still to come. Where much is at stake, a larger one follows the first."""
    if has_shipped_table(rules):
        return []
    sizes = {1, min(_MOST_SIZES, ceil(loss_scale(rules)))}
    return [size * DEALS for size in sorted(sizes) if size * DEALS * BANK_SEATS > tuned_hands(rules)]


def loss_scale(rules: Rules) -> float:
    """Returns what a loss is divided by before it is given a word, such as "mistake". Under the presets it is 1.

    The error of a loss grows with the stakes, so the bounds between the words must grow as well.
    """
    return 1.0 if has_shipped_table(rules) else max(1.0, spread(rules) / _USUAL_SPREAD)
