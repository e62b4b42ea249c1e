"""Solves a table for custom rules. Run as a process with the rules as JSON, it prints how far it is, in per cent."""

import json
import os
import sys
from contextlib import suppress
from functools import partial
from math import ceil

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.bank import BANK_SEATS
from thirteen_qt.ai.master import has_shipped_table, spread, tuned_hands
from thirteen_qt.ai.solver import Report, solve
from thirteen_qt.core.rules import Rules

DEALS = 4000
"""Of the first table, which is soon ready."""
_SPREAD_A_SIZE, _MOST_SIZES = 4, 4
_SEED = 0
_MOST_KEPT = 20


def needs_tuning(rules: Rules) -> bool:
    return bool(_to_solve(rules))


def _to_solve(rules: Rules) -> list[int]:
    """The deals of each table that is still to come. Where much is at stake, a larger one follows the first."""
    if has_shipped_table(rules):
        return []
    sizes = {1, max(1, min(_MOST_SIZES, ceil(spread(rules) / _SPREAD_A_SIZE)))}
    return [size * DEALS for size in sorted(sizes) if size * DEALS * BANK_SEATS > tuned_hands(rules)]


def tune(rules: Rules, report: Report) -> None:
    """Raises OSError if a table cannot be kept."""
    file, stages = bank_files.tuned(rules), _to_solve(rules)

    def report_stage(stage: int, done: float) -> None:
        report((sum(stages[:stage]) + done * stages[stage]) / sum(stages))

    # Better to fail now than after the work.
    file.parent.mkdir(parents=True, exist_ok=True)
    for stage, deals in enumerate(stages):
        bank_files.write(file, solve(rules, deals, _SEED, partial(report_stage, stage)))
    with suppress(OSError):
        # Under a slow clock, the table that was just made would look the oldest.
        for old in sorted(file.parent.iterdir(), key=lambda kept: (kept == file, kept.stat().st_mtime))[:-_MOST_KEPT]:
            old.unlink()


class _Percentages:
    """Prints each once."""

    def __init__(self) -> None:
        self._shown = -1

    def show(self, percentage: int) -> None:
        if percentage > self._shown:
            self._shown = percentage
            try:
                print(percentage, flush=True)
            except OSError:
                # The game has gone. Leaving any other way, Python would try to flush again and complain.
                os._exit(0)


def main(words: list[str]) -> int:
    try:
        (text,) = words
        rules = Rules.from_table(json.loads(text))
    except ValueError as error:
        print(f"thirteen: tuning takes one argument, the rules as JSON: {error}", file=sys.stderr)
        return 2
    if sys.platform != "win32":
        os.nice(10)
    percentages = _Percentages()
    percentages.show(0)
    try:
        if needs_tuning(rules):
            tune(rules, lambda done: percentages.show(int(99 * done)))
    except OSError as error:
        print(f"thirteen: the tuned table could not be kept: {error}", file=sys.stderr)
        return 1
    # Only now is the table there to be read.
    percentages.show(100)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
