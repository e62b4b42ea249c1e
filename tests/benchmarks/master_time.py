"""Times the master with each of the 25 decks, on dealt hands and on those that are hardest to search.

python -m tests.benchmarks.master_time
"""

import statistics
from dataclasses import replace
from itertools import product
from random import Random

from tests.benchmarks.bot_loss import timed
from thirteen_qt.ai import coach
from thirteen_qt.core.cards import JOKER, Suit
from thirteen_qt.core.deal import SeatView
from thirteen_qt.rulebook.presets import preset


def main():
    rng, means, longest = Random(0), [], 0
    for added, jokers in product(range(5), repeat=2):
        rules, players = replace(preset("fujian-jokers"), jokers=jokers), 4 + added
        cards = rules.deck(players).cards
        real = [card for card in cards if card != JOKER]
        pools = real, [card for card in real if card.suit is Suit.SPADES], [card for card in real if card.rank < 7]
        dealt = [rng.sample(cards, 13) for _ in range(40)]
        hard = [[*[JOKER] * held, *rng.sample(pool, 13 - held)] for pool in pools for held in (0, jokers, jokers)]
        _, times = timed(coach.best_play, [SeatView(tuple(hand), rules, players) for hand in dealt + hard])
        means.append(statistics.mean(times[: len(dealt)]))
        longest = max(longest, *times)
    print(f"a deck's mean is {min(means):.1f} to {max(means):.1f} ms a hand; the longest hand took {longest:.0f} ms")


if __name__ == "__main__":
    main()
