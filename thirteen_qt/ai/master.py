"""Finds the bank that the master plays some rules by."""

import threading
from dataclasses import replace
from functools import lru_cache

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.bank import Bank
from thirteen_qt.ai.valuation import Valuer
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.presets import preset, preset_ids

_LOADING = threading.Lock()
"""The seats ask at once, from a thread each; one of them reads the table for all."""


def valuer_for(rules: Rules) -> Valuer:
    """Custom rules borrow the table of the nearest preset, until one has been tuned for them."""
    with _LOADING:
        return _valuer(rules, None if has_shipped_table(rules) else bank_files.version(bank_files.tuned(rules)))


def has_shipped_table(rules: Rules) -> bool:
    return _is_played_alike(_nearest(rules), rules)


def is_rough(rules: Rules) -> bool:
    """Whether the coach's figures come from a table that was solved for other rules."""
    return not has_shipped_table(rules) and bank_files.version(bank_files.tuned(rules)) is None


def _is_played_alike(one: Rules, other: Rules) -> bool:
    return replace(one, foul=other.foul).substance == other.substance


@lru_cache(maxsize=3)
def _valuer(rules: Rules, tuned_version: object) -> Valuer:
    tuned = bank_files.read(bank_files.tuned(rules)) if tuned_version else None
    return Valuer(rules, tuned or Bank.from_bytes(bank_files.shipped(_nearest(rules).id).read_bytes()))


@lru_cache(maxsize=32)
def _nearest(rules: Rules) -> Rules:
    def distance(other: Rules) -> tuple[bool, bool, float]:
        # Four of a kind and better are too rare to change how the other hands are played.
        apart = sum(
            abs(rules.bonus(row, kind) - other.bonus(row, kind)) * (1 if kind < Category.FOUR_OF_A_KIND else 0.1)
            for row in Row
            for kind in Category
        )
        apart += sum(abs(_sweep_pay(rules, *duel) - _sweep_pay(other, *duel)) for duel in ((3, 0), (2, 1), (2, 0)))
        return not _is_played_alike(other, rules), other.ranking.flush != rules.ranking.flush, apart

    return min(map(preset, preset_ids()), key=distance)


def _sweep_pay(rules: Rules, won: int, lost: int) -> float:
    return rules.sweep.extra(won - lost) if rules.sweep and rules.sweep.is_made(won, lost) else 0
