"""The `arena` command, which plays bots against one another and prints how each did."""

import json
from argparse import Namespace
from array import array
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from thirteen_qt.cli.inputs import BadInput, read_rules
from thirteen_qt.cli.installed import open_plugins, require_bot
from thirteen_qt.cli.progress import with_progress
from thirteen_qt.cli.text import columns, warn
from thirteen_qt.cli.tuning import wait_for_tuning
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.plugin_host.arena import Contest, mean_and_margin, outcomes
from thirteen_qt.plugin_host.bots import Cause

DEFAULT_DEALS, MAX_DEALS = 1000, 10_000_000


class _Standing(NamedTuple):
    """One bot's result. The fields are the keys of its JSON."""

    id: str
    points: float | None
    interval: tuple[float, float] | None
    faults: Counter[Cause]


def arena(arguments: Namespace) -> int:
    contest, deals = _checked(arguments), arguments.deals
    wait_for_tuning(contest.rules, len(contest.bots))
    points = [array("d") for _ in contest.bots]
    faults: list[Counter[Cause]] = [Counter() for _ in contest.bots]
    with outcomes(contest, deals) as played:
        for number in with_progress(range(1, deals + 1), "deals", prints_each=False):
            outcome = next(played)
            for entrant, gained in enumerate(outcome.points or ()):
                points[entrant].append(gained)
            for entrant, cause, message in outcome.faults:
                if cause not in faults[entrant]:
                    warn(f'deal {number} does not count, because "{contest.bots[entrant]}" {message}')
                faults[entrant][cause] += 1

    counted = len(points[0])
    standings = [_standing(*entrant) for entrant in zip(contest.bots, points, faults, strict=True)]
    if arguments.json:
        bots = [standing._asdict() for standing in standings]
        summary = {"rules": contest.rules.id, "deals": deals, "counted": counted, "seed": contest.seed}
        print(json.dumps({**summary, "bots": bots}))
        return 0
    print(f"{deals:,} {'deals' if deals > 1 else 'deal'} from every seat ({contest.rules.id})")
    print(*columns(_grid(standings)), sep="\n")
    if not counted:
        print("Nobody is ranked: in every deal a bot failed to set a hand.")
    elif counted < deals:
        print(f"The points are from {counted:,} of the {deals:,} deals. In the rest a bot failed to set a hand.")
    return 0


def _standing(bot: str, points: Sequence[float], faults: Counter[Cause]) -> _Standing:
    if not points:
        return _Standing(bot, None, None, faults)
    mean, margin = mean_and_margin(points)
    return _Standing(bot, mean, None if margin is None else (mean - margin, mean + margin), faults)


def _grid(standings: Sequence[_Standing]) -> list[list[str]]:
    grid = [["", "points a round", "95% interval", "faults" if any(one.faults for one in standings) else ""]]
    for bot, points, interval, faults in standings:
        span = f"{interval[0]:+.3f} to {interval[1]:+.3f}" if interval else ""
        named = ", ".join(f"{count:,} {cause.replace('_', ' ')}" for cause, count in faults.items())
        grid.append([bot, "none" if points is None else f"{points:+.3f}", span, named])
    return grid


def _checked(arguments: Namespace) -> Contest:
    if not MIN_PLAYERS <= len(arguments.bots) <= MAX_PLAYERS:
        raise BadInput(f"the arena seats {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(arguments.bots)}")
    if not 1 <= arguments.deals <= MAX_DEALS:
        raise BadInput(f"--deals must be from 1 to {MAX_DEALS:,}, not {arguments.deals}")
    rules = read_rules(arguments.rules)
    with open_plugins(arguments) as plugins:
        deck = rules.deck(len(arguments.bots))
        bots = tuple(require_bot(plugins, bot_id, deck).id for bot_id in arguments.bots)
        return Contest(bots, rules, arguments.seed, frozenset(plugins.switches.off))
