"""`arena`."""

import json
from argparse import Namespace
from array import array
from collections import Counter

from thirteen_qt.cli.inputs import BadInput, read_rules
from thirteen_qt.cli.installed import open_plugins, require_bot
from thirteen_qt.cli.progress import with_progress
from thirteen_qt.cli.text import columns, warn
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.plugin_host.arena import Contest, mean_and_margin, outcomes
from thirteen_qt.plugin_host.bots import Cause
from thirteen_qt.plugin_host.plugins import STRONGEST_BOT

DEFAULT_DEALS, MAX_DEALS = 1000, 10_000_000


def arena(arguments: Namespace) -> int:
    contest, deals = _checked(arguments), arguments.deals
    points = [array("d") for _ in contest.bots]
    faults: list[Counter[Cause]] = [Counter() for _ in contest.bots]
    with outcomes(contest, deals) as played:
        for number in with_progress(range(1, deals + 1), "deals", prints_each=False):
            outcome = next(played)
            for tally, gained in zip(points, outcome.points, strict=True):
                tally.append(gained)
            for entrant, cause, message in outcome.faults:
                if cause not in faults[entrant]:
                    warn(f'in deal {number} "{STRONGEST_BOT}" stood in, because "{contest.bots[entrant]}" {message}')
                faults[entrant][cause] += 1

    standings = list(zip(contest.bots, map(mean_and_margin, points), faults, strict=True))
    if arguments.json:
        bots = [
            {
                "id": bot,
                "points": mean,
                "interval": None if margin is None else [mean - margin, mean + margin],
                "faults": found,
            }
            for bot, (mean, margin), found in standings
        ]
        print(json.dumps({"rules": contest.rules.id, "deals": deals, "seed": contest.seed, "bots": bots}))
        return 0
    grid = [["", "points a round", "95% interval", "faults" if any(faults) else ""]]
    for bot, (mean, margin), found in standings:
        interval = "" if margin is None else f"{mean - margin:+.3f} to {mean + margin:+.3f}"
        named = ", ".join(f"{count:,} {cause.replace('_', ' ')}" for cause, count in found.items())
        grid.append([bot, f"{mean:+.3f}", interval, named])
    print(f"{deals:,} deal{'s' * (deals > 1)} from every seat ({contest.rules.id})", *columns(grid), sep="\n")
    return 0


def _checked(arguments: Namespace) -> Contest:
    if not MIN_PLAYERS <= len(arguments.bots) <= MAX_PLAYERS:
        raise BadInput(f"the arena seats {MIN_PLAYERS} to {MAX_PLAYERS} bots, not {len(arguments.bots)}")
    if not 1 <= arguments.deals <= MAX_DEALS:
        raise BadInput(f"--deals must be from 1 to {MAX_DEALS:,}, not {arguments.deals}")
    rules = read_rules(arguments.rules)
    with open_plugins(arguments) as plugins:
        bots = tuple(require_bot(plugins, bot_id).id for bot_id in arguments.bots)
        return Contest(bots, rules, arguments.seed, frozenset(plugins.switches.off))
