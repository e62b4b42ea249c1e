"""Public: the rules, tables of play and prices that ship with the game."""

from thirteen_qt.ai.master import has_shipped_table, valuer_for
from thirteen_qt.career.coins import coins_under
from thirteen_qt.career.purse import prices
from thirteen_qt.rulebook.presets import DEFAULT_RULES, classic, preset, preset_ids

__all__ = [
    "DEFAULT_RULES",
    "classic",
    "coins_under",
    "has_shipped_table",
    "preset",
    "preset_ids",
    "prices",
    "valuer_for",
]
