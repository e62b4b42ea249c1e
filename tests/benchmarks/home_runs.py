"""Sets the home runs that happen in a shipped table's own deals beside those that the master expects.

python tests/benchmarks/home_runs.py [PRESET...]
"""

import sys

import numpy as np

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.bank import BANK_SEATS
from thirteen_qt.ai.odds import Odds, _sweeps
from thirteen_qt.ai.opponents import Field
from thirteen_qt.ai.solver import bank_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.presets import preset


def sweeps_at_the_table(bank, sweep):
    """By seat, by the other seat and by deal."""
    rows = np.array([bank.strengths(row) for row in Row]).reshape(len(Row), BANK_SEATS, -1)
    sets_rows = np.frombuffer(bank.declared, np.uint8).reshape(BANK_SEATS, -1) == 0
    won, lost = (test(rows[:, :, None], rows[:, None, :]).sum(axis=0) for test in (np.greater, np.less))
    return np.vectorize(sweep.is_made)(won, lost) & sets_rows[:, None] & sets_rows[None, :]


def home_run_chances(odds, field, sweep, strengths):
    """Returns the master's chance of making a home run, and of a given opponent making one."""
    mine, theirs = _sweeps(sweep, [odds._duels(row, strengths[row]) for row in Row])
    making = (odds._heads(mine) / odds._all) ** 3 if field.seat_rules.makes_home_runs else 0
    return making, odds._heads(theirs & field.runners) / odds._all


def compare(rules):
    bank = bank_files.read(bank_files.shipped(rules.id))
    home_runs = int((sweeps_at_the_table(bank, rules.sweep).sum(axis=1) == BANK_SEATS - 1).sum())
    field, hands = Field(bank, rules), bank_hands(rules.deck(BANK_SEATS), len(bank) // BANK_SEATS, 0)
    played = zip(hands, zip(*map(bank.strengths, Row), strict=True), bank.declared, strict=True)
    chances = [
        home_run_chances(Odds(field, hand, BANK_SEATS), field, rules.sweep, rows)
        for hand, rows, declared in played
        if not declared
    ]
    made, suffered = np.sum(chances, axis=0)
    print(f"{rules.id}: {home_runs} home runs; their makers expected {made:.0f}, and their victims {suffered:.0f}")


if __name__ == "__main__":
    for rules_id in sys.argv[1:] or ("taiwan", "shisanshui"):
        compare(preset(rules_id))
