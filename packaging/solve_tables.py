"""Rebuilds the master bot's tables in resources/tables. The same seed gives the same tables.

Run it with the project's Python, from the project's folder: python packaging/solve_tables.py [PRESET...]
"""

import argparse
import sys
from functools import partial
from multiprocessing import Pool
from pathlib import Path

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.solver import MAX_SEED, solve
from thirteen_qt.rulebook.presets import preset, preset_ids

SEED, DEALS = 0, 7500
OTHER_DEALS = {"classic": 16000, "hong-kong": 5500, "pusoy": 4500}
"""Rules without flushes have more close calls, and need more deals. Those without sweeps do as well with fewer."""


def rebuild(deals: int | None, seed: int, folder: Path, rules_id: str) -> str:
    deals = deals or OTHER_DEALS.get(rules_id, DEALS)
    bank_files.write(folder / bank_files.shipped(rules_id).name, solve(preset(rules_id), deals, seed))
    return rules_id


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds the master's tables.")
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="default: all")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--deals", type=int, help="of four hands each; default: as shipped")
    parser.add_argument("--out", type=Path, default=bank_files.SHIPPED, metavar="DIR")
    arguments = parser.parse_args()
    if unknown := set(arguments.presets) - set(preset_ids()):
        parser.error(f"there is no preset called {min(unknown)}; there is {', '.join(preset_ids())}")
    if (arguments.deals is not None and arguments.deals < 500) or not 0 <= arguments.seed <= MAX_SEED:
        parser.error(f"a table takes 500 deals or more, and a seed from 0 to {MAX_SEED}")
    job = partial(rebuild, arguments.deals, arguments.seed, arguments.out)
    with Pool() as pool:
        for rules_id in pool.imap_unordered(job, arguments.presets or preset_ids()):
            print(f"{rules_id}: solved", file=sys.stderr)


if __name__ == "__main__":
    main()
