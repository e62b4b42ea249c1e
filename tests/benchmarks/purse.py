"""Simulates a middling player's purse at a table of three built-in bots, and checks the prices against it.

Half the time that player finds the best setting, and half the time fills the back first.

    python tests/benchmarks/purse.py
"""

import statistics
from itertools import accumulate
from multiprocessing import Pool
from random import Random

from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.progress import earnings
from thirteen_qt.core.records import DEFAULT_ROUNDS
from thirteen_qt.core.scoring import score_round
from thirteen_qt.core.search import undominated_settings
from thirteen_qt.presets import preset, prices, valuer_for

RULES, ROUNDS, CAREERS = preset("classic"), 3000, 2000


def earned(number):
    hands = deal_hands(3 * 10**6 + number)
    plays = [valuer_for(RULES).options(hand)[0].setting for hand in hands]
    if number % 2:
        plays[0] = undominated_settings(hands[0], RULES.ranking)[0].setting
    return earnings(score_round(plays, RULES).totals[0], chosen=False)


def rounds_to_reach(goal, gains):
    """For many careers, drawn from the simulated rounds."""
    rng = Random(0)
    purses = (accumulate(iter(lambda: rng.choice(gains), None)) for _ in range(CAREERS))
    return sorted(next(played for played, held in enumerate(purse, start=1) if held >= goal) for purse in purses)


if __name__ == "__main__":
    with Pool() as pool:
        gains = pool.map(earned, range(ROUNDS))
    print(f"{statistics.mean(gains):.2f} coins a round")
    cheapest, everything = min(prices().values()), sum(prices().values())
    first, last = rounds_to_reach(cheapest, gains), rounds_to_reach(everything, gains)
    early, middle, late = (last[CAREERS * share // 100] for share in (5, 50, 95))
    in_first_match = sum(played <= DEFAULT_ROUNDS for played in first) / CAREERS
    print(f"first unlock ({cheapest}): median round {first[CAREERS // 2]}, {in_first_match:.0%} in the first match")
    print(f"everything ({everything}): median round {middle}, 90% in {early} to {late}")
