"""Plays bots against one another, on every core."""

import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, partial
from math import fsum, sqrt
from random import Random
from typing import NamedTuple

from thirteen_qt.core.deal import MAX_DEAL, SeatView, deal_hands
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import score_round
from thirteen_qt.plugin_host.bots import Cause, take_turn
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches

_MOST_ON_WINDOWS = 61
_STUDENTS_T = (1.960, 2.372, 2.822, 2.556, 1.590)
"""Student's t for a 95% interval, as the terms of a series in one over the degrees of freedom."""


class Contest(NamedTuple):
    bots: tuple[str, ...]
    rules: Rules
    seed: int
    switched_off: frozenset[str] = frozenset()


class Fault(NamedTuple):
    entrant: int
    cause: Cause
    message: str


class DealOutcome(NamedTuple):
    """The result of one deal, played from every seat."""

    points: list[float] | None
    """This is what each bot won a round. It is None if a bot failed at any hand, as the deal then compares nobody
    fairly.
    """
    faults: list[Fault]


def cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return min(os.cpu_count() or 1, _MOST_ON_WINDOWS)


@contextmanager
def outcomes(contest: Contest, deals: int) -> Iterator[Iterator[DealOutcome]]:
    """Gives the deals' outcomes in order. Each follows from the seed and its place alone, whichever core plays it."""
    from multiprocessing import get_context

    # A fork would copy the locks of the threads that look for plugins.
    with get_context("spawn").Pool(min(cores(), deals), _follow_the_parent) as pool:
        yield pool.imap(partial(play_deal, contest), range(deals))


def play_deal(contest: Contest, place: int) -> DealOutcome:
    seats, rules = len(contest.bots), contest.rules
    hands = deal_hands(int(Random(f"{contest.seed}:{place}").random() * MAX_DEAL), seats, rules.deck(seats))
    plugins = _plugins(contest.switched_off)
    # Any bank goes with the first hand, so each bot holds it once.
    views = [SeatView(hand, rules, seats, is_banker=rules.banker and not at) for at, hand in enumerate(hands)]
    plays, faults = [], []
    for entrant, bot_id in enumerate(contest.bots):
        rng = Random(f"{contest.seed}:{place}:{entrant}")
        turns = [take_turn(plugins.bot(bot_id), view, rng) for view in views]
        plays.append([turn.play for turn in turns])
        faults += [Fault(entrant, turn.fault.cause, str(turn.fault)) for turn in turns if turn.fault]
    if faults:
        return DealOutcome(None, faults)
    rounds = [
        score_round(
            [plays[entrant][(entrant + shift) % seats] for entrant in range(seats)], rules, -shift % seats
        ).totals
        for shift in range(seats)
    ]
    return DealOutcome([sum(totals) / seats for totals in zip(*rounds, strict=True)], faults)


def mean_and_margin(values: Sequence[float]) -> tuple[float, float | None]:
    """Returns the mean, and half of its 95% interval. A single value has no interval."""
    mean, freedom = fsum(values) / len(values), len(values) - 1
    if not freedom:
        return mean, None
    spread = sqrt(fsum((value - mean) ** 2 for value in values) / freedom / len(values))
    return mean, spread * sum(term / freedom**power for power, term in enumerate(_STUDENTS_T))


@cache
def _plugins(switched_off: frozenset[str]) -> Plugins:
    """Loads the plugins once in each worker. The processes of outside bots end with the worker."""
    return Plugins(Switches(set(switched_off)))


def _follow_the_parent() -> None:
    """Leaves Ctrl+C to the parent process, and ends this worker in silence if the parent is killed."""
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
