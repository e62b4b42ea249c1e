"""Simulates the tour: how often each star is won, and how soon the tour's coins unlock everything.

The middling player is that of purse.py. The good player is the bot `expert`. Neither takes a hint, and both follow
the host through each lesson.

    python -m tests.benchmarks.tour
"""

import statistics
from functools import partial
from multiprocessing import Pool
from random import Random

from tests.benchmarks.purse import BOTS, FIRST_TABLE, ROUNDS, earned, quick_matches, rounds_to_reach
from tests.samples import round_record
from thirteen_qt.ai.advice import judged
from thirteen_qt.ai.search import undominated_settings
from thirteen_qt.career.coins import coins_under
from thirteen_qt.career.credits import prize_for
from thirteen_qt.career.purse import prices
from thirteen_qt.career.tour import stars_won, stops
from thirteen_qt.core.deal import SeatView, deal_hands
from thirteen_qt.core.scoring import score_round
from thirteen_qt.match.rounds import Seating
from thirteen_qt.plugin_host.bots import take_turn
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset

DEALS, VISITS, CAREERS, PATIENCE = 600, 2000, 400, 5


def rounds_of(place, deal):
    """That deal at a stop, as the middling and the good player would have it. With None, the stop's lesson."""
    stop = stops()[place]
    rules, number = stop.rules, stop.lesson if deal is None else 4 * 10**6 + 10**4 * place + deal
    banker = number // 2 % stop.players
    own, *others = (
        SeatView(hand, rules, stop.players, rules.banker and seat == banker)
        for seat, hand in enumerate(deal_hands(number, stop.players))
    )
    theirs = [take_turn(BOTS[bot], view, Random(0)).play for bot, view in zip(stop.bots, others, strict=True)]
    best, good = (take_turn(BOTS[bot], own, Random(0)).play for bot in ("master", "expert"))
    middling = undominated_settings(own.hand, rules.ranking)[0].setting if number % 2 else best

    def record(play):
        result, loss = score_round([play, *theirs], rules, banker), judged(play, rules, own.players, own.is_banker).loss
        return round_record(result, Seating("", loss), chosen=deal is None)

    return [record(stop.answer if deal is None else play) for play in (middling, good)]


def visit(stop, played, rng, *, is_passed):
    """`played` is the lesson, and then the rounds to draw from."""
    return [*played[: not is_passed], *rng.choices(played[1:], k=stop.rounds - (not is_passed))]


def takings(stop, rounds):
    """The coins of each round, with the winner's prize in the last."""
    coins = [0 if one.chosen else coins_under(stop.rules, one.totals[0], stop.players) for one in rounds]
    totals = [sum(points) for points in zip(*(one.totals for one in rounds), strict=True)]
    if totals[0] == max(totals) and not rounds[0].chosen:
        coins[-1] += prize_for(stop.rounds, stop.players) // totals.count(totals[0])
    return coins


def travel(played, rng, tries):
    """The coins of each round of the tour. A stop is played until it is passed, and `tries` times for all its stars."""
    for stop in stops():
        held, visits = set(), 0
        while not held or (visits < tries and len(held) < len(stop.goals)):
            rounds = visit(stop, played[stop], rng, is_passed=bool(held))
            new, coins = set(stars_won(stop, rounds)) - held, takings(stop, rounds)
            held, visits = held | new, visits + 1
            yield from (*coins[:-1], coins[-1] + stop.coins * len(new))


def chances(stop, played):
    """Of passing, and of each star, at the first visit."""
    rng = Random(0)
    won = [stars_won(stop, visit(stop, played, rng, is_passed=False)) for _ in range(VISITS)]
    stars = (f"{sum(goal.aim in aims for aims in won) / VISITS:.0%}" for goal in stop.goals)
    return f"{sum(map(bool, won)) / VISITS:.0%} | {', '.join(stars)}"


def simulate():
    middling, good = {}, {}
    with Pool() as pool:
        for place, stop in enumerate(stops()):
            middling[stop], good[stop] = zip(*pool.map(partial(rounds_of, place), [None, *range(DEALS)]), strict=True)
        return middling, good, pool.map(partial(earned, preset(DEFAULT_RULES), FIRST_TABLE), range(ROUNDS))


def report(middling, good, quick):
    print("Stop | middling: passes | stars | good: passes | stars")
    for stop in stops():
        print(stop.name["en"], chances(stop, middling[stop]), chances(stop, good[stop]), sep=" | ")
    for tries in (1, PATIENCE):
        rng = Random(0)
        tours = [list(travel(middling, rng, tries)) for _ in range(CAREERS)]
        everything = [rounds_to_reach(sum(prices().values()), tour, quick_matches(quick, rng)) for tour in tours]
        print(
            f"Up to {tries} tries at a passed stop: the tour takes a median of"
            f" {statistics.median(map(len, tours)):.0f} rounds and pays {statistics.median(map(sum, tours)):.0f} coins;"
            f" with quick matches after it, everything is unlocked after {statistics.median(everything):.0f} rounds"
        )


if __name__ == "__main__":
    report(*simulate())
