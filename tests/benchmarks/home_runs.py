"""Sets the home runs that happen in whole deals beside those that the master expects there.

    python -m tests.benchmarks.home_runs [PRESET...] [--players N...]

The deals are those of the preset's own shipped table.
"""

import argparse

import numpy as np

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.odds import Odds, _sweeps
from thirteen_qt.ai.opponents import Field
from thirteen_qt.ai.solver import bank_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.rulebook.presets import preset


def sweeps_at_the_table(bank, sweep):
    """By seat, by the other seat and by deal."""
    rows = np.array([bank.strengths(row) for row in Row]).reshape(len(Row), bank.seats, -1)
    sets_rows = np.frombuffer(bank.declared, np.uint8).reshape(bank.seats, -1) == 0
    won, lost = (test(rows[:, :, None], rows[:, None, :]).sum(axis=0) for test in (np.greater, np.less))
    return np.vectorize(sweep.is_made)(won, lost) & sets_rows[:, None] & sets_rows[None, :]


def home_run_chances(odds, sweep, strengths, players):
    """Returns the master's chance of a home run, that if duels were independent, and that of a given opponent's."""
    mine, theirs = _sweeps(sweep, [odds._duels(row, strengths[row]) for row in Row])
    one = odds._heads(mine) / odds._all
    suffered = odds._run_factor * odds._heads(theirs & odds._runners) / odds._all
    return one * odds._sweeping_the_rest(mine), one ** (players - 1), suffered


def compare(rules, players):
    deck = rules.deck(players)
    bank = bank_files.read(bank_files.shipped(rules.id, deck.added_suits), deck)
    home_runs = int((sweeps_at_the_table(bank, rules.sweep).sum(axis=1) == players - 1).sum())
    field, hands = Field(bank, rules), bank_hands(deck, len(bank) // players, 0)
    played = zip(hands, zip(*map(bank.strengths, Row), strict=True), bank.declared, strict=True)
    chances = [
        home_run_chances(Odds(field, hand, players), rules.sweep, rows, players)
        for hand, rows, declared in played
        if not declared
    ]
    made, independent, suffered = np.sum(chances, axis=0)
    print(
        f"{rules.id}, {players} players: {home_runs} home runs; their makers expected {made:.0f}"
        f" ({independent:.0f} from independent duels), and their victims {suffered:.0f}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("presets", nargs="*", default=["fujian", "fujian-jokers"])
    parser.add_argument("--players", type=int, nargs="+", default=[4, 6, 8], choices=range(4, 9))
    arguments = parser.parse_args()
    for rules_id in arguments.presets:
        for players in arguments.players:
            compare(preset(rules_id), players)
