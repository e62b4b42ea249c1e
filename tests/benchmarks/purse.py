"""Simulates a middling player's purse, and checks the prices and each preset's rate of coins against it.

Half the time that player finds the best setting, and half the time fills the back first.

    python tests/benchmarks/purse.py [PRESET...]
"""

import statistics
import sys
from functools import partial
from itertools import accumulate
from multiprocessing import Pool
from random import Random

from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.career.coins import coins_under
from thirteen_qt.career.purse import prices
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.scoring import score_round
from thirteen_qt.match.records import DEFAULT_ROUNDS
from thirteen_qt.plugin_host.bots import take_turn
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT, Plugins
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset, preset_ids

ROUNDS, CAREERS = 3000, 2000
BOTS = Plugins().builtin_bots
FIRST_TABLE = ["beginner", "casual", "regular"]


def earned(rules, opponents, number):
    hands = deal_hands(3 * 10**6 + number)
    banker = number // 2 % len(hands)
    views = [SeatView(hand, rules, is_banker=rules.banker and seat == banker) for seat, hand in enumerate(hands)]
    seated = zip((STRONGEST_BOT, *opponents), views, strict=True)
    plays = [take_turn(BOTS[bot], view, Random(0)).play for bot, view in seated]
    if number % 2:
        plays[0] = undominated_settings(hands[0], rules.ranking)[0].setting
    return coins_under(rules, score_round(plays, rules, banker).totals[0], len(hands))


def rounds_to_reach(goal, gains):
    """For many careers, drawn from the simulated rounds."""
    rng = Random(0)
    purses = (accumulate(iter(lambda: rng.choice(gains), None)) for _ in range(CAREERS))
    return sorted(next(played for played, held in enumerate(purse, start=1) if held >= goal) for purse in purses)


def report(rules_id, opponents):
    with Pool() as pool:
        gains = pool.map(partial(earned, preset(rules_id), opponents), range(ROUNDS))
    first, last = (rounds_to_reach(goal(prices().values()), gains) for goal in (min, sum))
    in_first_match = sum(played <= DEFAULT_ROUNDS for played in first) / CAREERS
    print(
        f"{rules_id} against {', '.join(opponents)}: {statistics.mean(gains):.2f} coins a round; an unlock in the first"
        f" match {in_first_match:.0%} of the time; everything after a median of {last[CAREERS // 2]} rounds",
        flush=True,
    )


if __name__ == "__main__":
    if not sys.argv[1:]:
        report(DEFAULT_RULES, [STRONGEST_BOT] * 3)
    for each in sys.argv[1:] or preset_ids():
        report(each, FIRST_TABLE)
