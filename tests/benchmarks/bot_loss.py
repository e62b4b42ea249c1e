"""Measures the points that each built-in bot gives up, per hand and opponent, its time, and the error of a review.

    python tests/benchmarks/bot_loss.py DIR [RULES...] [--players N] [--hands N] [--bots ID...] [--tune]

The judge is a larger bank, solved from other deals, that values every undominated setting of the exact search. Its
own sampling noise can only make the best of them look better than it is, so on average the losses are overstated.
Each judge is solved on first use, which takes some minutes, and is kept in DIR.
"""

import argparse
import statistics
import time
from itertools import product
from pathlib import Path
from random import Random

from thirteen_qt.ai import bank_files, coach, tuning
from thirteen_qt.ai.accuracy import is_rough, loss_scale
from thirteen_qt.ai.lessons import word_for_loss
from thirteen_qt.ai.obvious import back_first
from thirteen_qt.ai.search import NO_CEILINGS, undominated_settings
from thirteen_qt.ai.solver import solve
from thirteen_qt.ai.splits import worthwhile_ceilings
from thirteen_qt.ai.valuation import Valuer
from thirteen_qt.career.rating import as_rated, rating
from thirteen_qt.cli.inputs import read_rules
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.setting import Declaration
from thirteen_qt.plugin_host.arena import mean_and_margin
from thirteen_qt.plugin_host.bots import ask
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import preset_ids

FIRST_DEAL, JUDGE_SEED, JUDGE_HANDS = 2 * 10**6, 1, 64000
MORE_HANDS = {"classic": 128000}
BACK_FIRST = "strongest back first"
HUMAN_LIKE = ("beginner", "casual", "regular", BACK_FIRST)


def judge_for(rules, deck, folder, hands):
    file = folder / bank_files.shipped(rules.id, deck.added_suits).name
    if not file.exists():
        bank_files.write(file, solve(rules, deck, hands or MORE_HANDS.get(rules.id, JUDGE_HANDS), JUDGE_SEED))
    return Valuer(rules, bank_files.read(file, deck))


def best_worth(study, rules):
    # Where a weaker category pays more, a setting that is beaten in every row can still be the best.
    tops = zip(NO_CEILINGS, *worthwhile_ceilings(rules), strict=True)
    searches = [undominated_settings(study.hand, rules.ranking, ceilings) for ceilings in product(*map(set, tops))]
    worth = [study.odds.expected(strengths) for found in searches for strengths, _ in found]
    if rules.best_natural(study.hand):
        worth.append(study.assess(Declaration(study.hand)).expected)
    return max(worth)


def timed(way, views):
    """The plays, and the processor's milliseconds for each. The table is loaded beforehand."""
    way(views[0])
    plays, times = [], []
    for view in views:
        start = time.process_time()
        plays.append(way(view))
        times.append((time.process_time() - start) * 1000)
    return plays, times


def measure(rules, judge, bots, count, players, is_banker):
    hands = [
        hand
        for number in range(count // players)
        for hand in deal_hands(FIRST_DEAL + number, players, rules.deck(players))
    ]
    views = [SeatView(hand, rules, players, is_banker=is_banker) for hand in hands]
    ways = {bot.id: lambda view, bot=bot: ask(bot, view, Random(0)) for bot in bots}
    ways[BACK_FIRST] = lambda view: back_first(view.hand, rules.ranking)
    played = {name: timed(way, views) for name, way in ways.items()}
    losses = {name: [] for name in ways}
    for place, view in enumerate(views):
        study = judge.study(view.hand, players, is_banker=is_banker)
        best = best_worth(study, rules)
        for name, (plays, _) in played.items():
            losses[name].append(best - study.assess(plays[place]).expected)

    seat = (", as the banker" if is_banker else ", against the banker") if rules.banker else ""
    print(f"{rules.id}{seat}, {len(views):,} hands{', rough' * is_rough(rules, players)}")
    for name, (_, times) in played.items():
        loss, margin = mean_and_margin(losses[name])
        pace = f"{statistics.mean(times):.1f} ms, 95% within {statistics.quantiles(times, n=20)[-1]:.1f}"
        rated = rating(as_rated(loss, rules))
        print(f"  {name:21} loss {loss:.4f} ± {margin:.4f}  rating {rated:4}  {pace}")
    names = [name for name in HUMAN_LIKE if name in ways]
    turns = [(names[place % len(names)], place) for place in range(len(views))]
    reviews = [coach.review(played[name][0][at], rules, players, is_banker=is_banker) for name, at in turns]
    errors = [abs(review.loss - losses[name][at]) for review, (name, at) in zip(reviews, turns, strict=True)]
    print(f"  a review of human-like settings is out by {statistics.mean(errors):.4f} on average")
    # "best" and "close" both mean that nothing is held against the setting.
    words = [word_for_loss(losses[name][at], loss_scale(rules, players)) for name, at in turns]
    wrong = sum(
        review.word != word and {review.word, word} != {"best", "close"}
        for review, word in zip(reviews, words, strict=True)
    )
    print(f"  its word is not the judge's for {wrong / len(turns):.1%} of them", flush=True)


def main():
    bots = Plugins().builtin_bots
    parser = argparse.ArgumentParser()
    parser.add_argument("judges", type=Path, metavar="DIR")
    parser.add_argument("rules", nargs="*", default=preset_ids())
    parser.add_argument("--hands", type=int, default=2000)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--judge", type=int, help="the hands of a judge that is yet to be solved")
    parser.add_argument("--bots", nargs="+", default=list(bots), choices=list(bots))
    parser.add_argument("--tune", action="store_true", help="tune custom rules first, as the commands do")
    arguments = parser.parse_args()
    for rules in map(read_rules, arguments.rules):
        deck = rules.deck(arguments.players)
        if arguments.tune and is_rough(rules, arguments.players):
            start = time.process_time()
            tuning.tune(rules, deck, lambda done: None, only_the_last=True)
            print(f"{rules.id}: tuned in {time.process_time() - start:.0f} s")
        judge = judge_for(rules, deck, arguments.judges, arguments.judge)
        for is_banker in sorted({False, rules.banker}):
            measure(
                rules, judge, [bots[name] for name in arguments.bots], arguments.hands, arguments.players, is_banker
            )


if __name__ == "__main__":
    main()
