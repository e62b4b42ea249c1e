"""Simulates a middling player's purse, and checks the prices and each preset's rate of coins against it.

Half the time that player finds the best setting, and half the time fills the back first.

    python tests/benchmarks/purse.py [PRESET...] [--players N] [--rounds N]
"""

import argparse
import statistics
from functools import partial
from itertools import accumulate, chain, cycle, islice
from multiprocessing import Pool
from random import Random

from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.career.coins import coins_under
from thirteen_qt.career.credits import prize_for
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
    """The player's coins for a round, and every seat's points."""
    players = 1 + len(opponents)
    hands = deal_hands(3 * 10**6 + number, players, rules.deck(players))
    banker = number // 2 % players
    views = [SeatView(hand, rules, players, rules.banker and seat == banker) for seat, hand in enumerate(hands)]
    seated = zip((STRONGEST_BOT, *opponents), views, strict=True)
    plays = [take_turn(BOTS[bot], view, Random(0)).play for bot, view in seated]
    if number % 2:
        plays[0] = undominated_settings(hands[0], rules.ranking)[0].setting
    totals = score_round(plays, rules, banker).totals
    return coins_under(rules, totals[0], len(hands)), totals


def quick_matches(rounds, rng):
    """The coins of round after round, drawn from the simulated ones, with the winner's prize in each match's last."""
    while True:
        coins, points = zip(*rng.choices(rounds, k=DEFAULT_ROUNDS), strict=True)
        totals = [sum(seat) for seat in zip(*points, strict=True)]
        prize = prize_for(DEFAULT_ROUNDS, len(totals)) // totals.count(totals[0]) if totals[0] == max(totals) else 0
        yield from (*coins[:-1], coins[-1] + prize)


def rounds_to_reach(goal, *gains):
    return next(played for played, held in enumerate(accumulate(chain(*gains)), start=1) if held >= goal)


def report(rules_id, opponents, count):
    with Pool() as pool:
        rounds = pool.map(partial(earned, preset(rules_id), opponents), range(count))
    rng = Random(0)
    gains = list(islice(quick_matches(rounds, rng), 100 * ROUNDS))
    first, last = (
        sorted(rounds_to_reach(goal(prices().values()), quick_matches(rounds, rng)) for _ in range(CAREERS))
        for goal in (min, sum)
    )
    in_first_match = sum(played <= DEFAULT_ROUNDS for played in first) / CAREERS
    print(
        f"{rules_id} against {', '.join(opponents)}: {statistics.mean(gains):.2f} coins a round; an unlock in the first"
        f" match {in_first_match:.0%} of the time; everything after a median of {last[CAREERS // 2]} rounds",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("presets", nargs="*")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    given = parser.parse_args()
    if not given.presets:
        report(DEFAULT_RULES, [STRONGEST_BOT] * (given.players - 1), given.rounds)
    for each in given.presets or preset_ids():
        report(each, list(islice(cycle(FIRST_TABLE), given.players - 1)), given.rounds)
