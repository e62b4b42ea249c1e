"""Finds the bank that the master plays some rules by."""

import threading
from dataclasses import replace
from functools import lru_cache
from math import sqrt
from pathlib import Path

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.bank import BANK_SEATS, Bank
from thirteen_qt.ai.valuation import Valuer
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import score_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.rulebook.presets import preset, preset_ids

_SPREAD_TABLES = 300
_LOADING = threading.Lock()
"""The bots ask for a table at once, from a thread each. This lock lets one of them read it for all."""


def valuer_for(rules: Rules) -> Valuer:
    """Returns the master for these rules. Custom rules borrow the nearest preset's table until they have been tuned."""
    with _LOADING:
        return _valuer(rules, None if has_shipped_table(rules) else bank_files.version(bank_files.tuned(rules)))


@lru_cache(maxsize=32)
def has_shipped_table(rules: Rules) -> bool:
    """Says whether the rules are played exactly as some preset is, whatever they are called."""
    # Most rules are the preset of their own name, and then no other preset need be read.
    if rules.id in preset_ids() and _is_played_alike(preset(rules.id), rules):
        return True
    return _is_played_alike(_nearest(rules), rules)


def tuned_hands(rules: Rules) -> int:
    """Counts the hands in the table that was tuned for these rules: 0 if there is none, or it is damaged."""
    version = bank_files.version(bank_files.tuned(rules))
    return _size_of(*version) if version else 0


@lru_cache(maxsize=8)
def spread(rules: Rules) -> float:
    """Measures the standard deviation of a duel's points. A table's errors grow with it."""
    bank = _shipped(rules)
    hands = list(zip(*(bank.strengths(row, _SPREAD_TABLES * BANK_SEATS) for row in Row), strict=True))
    duels = []
    for table in range(_SPREAD_TABLES):
        payments = score_hands(hands[table::_SPREAD_TABLES], rules, horses=[table % BANK_SEATS])
        for other in range(1, BANK_SEATS):
            duels.append(sum(paid.for_seat(0) for paid in payments if other in (paid.winner, paid.loser)))
    return sqrt(sum(points**2 for points in duels) / len(duels))


@lru_cache(maxsize=8)
def _size_of(file: Path, *stamp: int) -> int:
    return len(bank_files.read(file) or ())


def _shipped(rules: Rules) -> Bank:
    return Bank.from_bytes(bank_files.shipped(_nearest(rules).id).read_bytes())


def _is_played_alike(one: Rules, other: Rules) -> bool:
    return replace(one, foul=other.foul).substance == other.substance


@lru_cache(maxsize=3)
def _valuer(rules: Rules, tuned_version: object) -> Valuer:
    tuned = bank_files.read(bank_files.tuned(rules)) if tuned_version else None
    return Valuer(rules, tuned or _shipped(rules))


@lru_cache(maxsize=32)
def _nearest(rules: Rules) -> Rules:
    def distance(other: Rules) -> tuple[bool, bool, float]:
        # Four of a kind and better are too rare to change how the other hands are played.
        apart = sum(
            abs(rules.bonus(row, kind) - other.bonus(row, kind)) * (1 if kind < Category.FOUR_OF_A_KIND else 0.1)
            for row in Row
            for kind in Category
        )
        apart += sum(abs(_duel_pay(rules, *duel) - _duel_pay(other, *duel)) for duel in ((3, 0), (2, 1), (2, 0)))
        return not _is_played_alike(other, rules), other.ranking.flush != rules.ranking.flush, apart

    return min(map(preset, preset_ids()), key=distance)


def _duel_pay(rules: Rules, won: int, lost: int) -> float:
    """Returns what a duel with those rows won and lost pays, without bonuses."""
    net = won - lost
    paid = net + (rules.sweep.extra(net) if rules.sweep and rules.sweep.is_made(won, lost) else 0)
    return min(paid, rules.cap or paid)
