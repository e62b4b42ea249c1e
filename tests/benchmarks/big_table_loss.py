"""Measures what the built-in bots give up at tables of any size, before the judge of judge.py, and their times.

    python -m tests.benchmarks.big_table_loss DIR [RULES...] [--players N...] [--hands N] [--bots ID...]

The judge's opponents are whole tables of other deals, set by the master. They take some minutes to set, and are kept
in DIR. Their sampling noise can only make the best setting look better than it is, so losses are overstated on average.
"""

import argparse
import statistics
import sys
from pathlib import Path
from random import Random

import numpy as np

from tests.benchmarks.bot_loss import FIRST_DEAL, HUMAN_LIKE, timed
from tests.benchmarks.judge import Judge, as_arrays
from thirteen_qt.ai import coach
from thirteen_qt.cli.inputs import read_rules
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.plugin_host.arena import mean_and_margin
from thirteen_qt.plugin_host.bots import ask
from thirteen_qt.plugin_host.plugins import Plugins

JUDGES_FIRST_DEAL = 3 * 10**6


def seat_views(rules, players, deal):
    return [SeatView(hand, rules, players) for hand in deal_hands(deal, players, rules.deck(players))]


def judge_for(rules, players, folder, hands):
    file = folder / f"{rules.id}-{players}.npz"
    if not file.exists():
        deals = range(JUDGES_FIRST_DEAL, JUDGES_FIRST_DEAL + hands // players)
        tables = [[coach.best_play(view).play for view in seat_views(rules, players, deal)] for deal in deals]
        folder.mkdir(parents=True, exist_ok=True)
        np.savez_compressed(file, **as_arrays(tables, rules))
    return Judge(rules, **np.load(file))


def measure(judge, bots, count):
    rules, players = judge.rules, judge.players
    views = [view for deal in range(count // players) for view in seat_views(rules, players, FIRST_DEAL + deal)]
    played = {bot.id: timed(lambda view, bot=bot: ask(bot, view, Random(0)), views) for bot in bots}
    by_hand = [judge.losses(view.hand, [plays[at] for plays, _ in played.values()]) for at, view in enumerate(views)]
    losses = dict(zip(played, zip(*by_hand, strict=True), strict=True))
    print(f"{rules.id}, {players} players, {len(views):,} hands, a judge of {judge.declared.size:,}")
    for name, (_, times) in played.items():
        loss, margin = mean_and_margin(losses[name])
        print(f"  {name:14} loss {loss:.4f} ± {margin:.4f}  {statistics.mean(times):.1f} ms, at most {max(times):.1f}")
    if names := [name for name in HUMAN_LIKE if name in played]:
        turns = [(names[at % len(names)], at) for at in range(len(views))]
        errors = [abs(coach.review(played[name][0][at], rules, players).loss - losses[name][at]) for name, at in turns]
        print(f"  a review of human-like settings is out by {statistics.mean(errors):.4f} on average")


def main():
    bots = Plugins().builtin_bots
    parser = argparse.ArgumentParser()
    parser.add_argument("judges", type=Path, metavar="DIR")
    parser.add_argument("rules", nargs="*", default=["fujian", "fujian-jokers"])
    parser.add_argument("--players", type=int, nargs="+", default=[4, 6, 8])
    parser.add_argument("--hands", type=int, default=1200)
    parser.add_argument("--judge", type=int, default=48000, help="the hands of a judge that is yet to be set")
    parser.add_argument("--bots", nargs="+", default=list(bots), choices=list(bots))
    arguments = parser.parse_args()
    for rules in map(read_rules, arguments.rules):
        if rules.banker or rules.horse:
            parser.error(f"{rules.id} has a banker or a horse; bot_loss.py judges those")
        for players in arguments.players:
            judge = judge_for(rules, players, arguments.judges, arguments.judge)
            measure(judge, [bots[name] for name in arguments.bots], arguments.hands)
            sys.stdout.flush()


if __name__ == "__main__":
    main()
