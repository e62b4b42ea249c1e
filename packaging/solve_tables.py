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
from thirteen_qt.core.deck import deck_with
from thirteen_qt.rulebook.presets import preset, preset_ids

SEED = 0
HANDS = {
    "classic": (64000, 20000, 16000, 12000, 12000),
    "fujian": (30000, 24000, 20000, 16000, 16000),
    "fujian-jokers": (30000, 24000, 20000, 16000, 16000),
    "hong-kong": (22000,),
    "pusoy": (18000,),
}
"""The hands in a preset's table with no added suit, with one, and so on. Any other preset has one table of 30,000.

Rules without flushes have more close calls, and need more hands. Those without sweeps do as well with fewer. In a
larger deck, more of the hands can sit beside any one.
"""


def rebuild(seed: int, folder: Path, table: tuple[str, int, int]) -> Path:
    rules_id, added_suits, size = table
    rules, file = preset(rules_id), folder / bank_files.shipped(rules_id, added_suits).name
    bank_files.write(file, solve(rules, deck_with(added_suits, rules.jokers), size, seed))
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuilds the master's tables.")
    parser.add_argument("presets", nargs="*", metavar="PRESET", help="default: all")
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--hands", type=int, help="in each table; default: as shipped")
    parser.add_argument("--out", type=Path, default=bank_files.SHIPPED, metavar="DIR")
    arguments = parser.parse_args()
    if unknown := set(arguments.presets) - set(preset_ids()):
        parser.error(f"there is no preset called {min(unknown)}; there is {', '.join(preset_ids())}")
    if (arguments.hands is not None and arguments.hands < 2000) or not 0 <= arguments.seed <= MAX_SEED:
        parser.error(f"a table takes 2000 hands or more, and a seed from 0 to {MAX_SEED}")
    tables = [
        (rules_id, added_suits, arguments.hands or size)
        for rules_id in arguments.presets or preset_ids()
        for added_suits, size in enumerate(HANDS.get(rules_id, [30000]))
    ]
    with Pool() as pool:
        for file in pool.imap_unordered(partial(rebuild, arguments.seed, arguments.out), tables):
            print(f"{file.stem}: solved", file=sys.stderr)


if __name__ == "__main__":
    main()
