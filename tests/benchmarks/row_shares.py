"""Counts what a good player's rows make, and the naturals that are dealt, for the tables in career/sample_rounds.py.

python -m tests.benchmarks.row_shares
"""

from collections import Counter
from dataclasses import replace
from random import Random

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.naturals import naturals_in
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, category_of
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset

SET_HANDS, DEALT_HANDS = 2000, 20000


def report(added_suits, jokers):
    rules, rng = replace(preset("classic-flush"), extra_suits=added_suits, jokers=jokers), Random(0)
    hands = [tuple(rng.sample(rules.deck(4).cards, HAND_SIZE)) for _ in range(DEALT_HANDS)]
    expert = Plugins().builtin_bots["expert"]
    rows = [expert.arrange(SeatView(hand, rules), rng).strengths(rules.ranking) for hand in hands[:SET_HANDS]]
    print(f"{added_suits} added suits, {jokers} jokers, in 1,000 hands:")
    for row in Row:
        made = Counter(category_of(strengths[row]) for strengths in rows)
        print(" ", tuple(round(1000 * made[kind] / SET_HANDS) for kind in Category))
    naturals = Counter(natural.name for hand in hands for natural in naturals_in(hand))
    print(" ", {name: 1000 * count / DEALT_HANDS for name, count in naturals.most_common()})


if __name__ == "__main__":
    for deck in (4, 0), (0, 4), (4, 4):
        report(*deck)
