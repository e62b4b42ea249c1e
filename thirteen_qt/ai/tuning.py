"""Solves a table for custom rules. Run as a process with the rules as JSON, it prints how far it is, in per cent."""

import json
import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.master import has_shipped_table
from thirteen_qt.ai.solver import Report, solve
from thirteen_qt.core.rules import Rules

DEALS = 4000
_SEED = 0
_MOST_KEPT = 20


def needs_tuning(rules: Rules) -> bool:
    if has_shipped_table(rules):
        return False
    version = bank_files.version(bank_files.tuned(rules))
    return not (version and _is_whole(*version))


def tune(rules: Rules, report: Report, deals: int = DEALS) -> None:
    """Raises OSError if the table cannot be kept."""
    file = bank_files.tuned(rules)
    # Better to fail now than after the work.
    file.parent.mkdir(parents=True, exist_ok=True)
    bank_files.write(file, solve(rules, deals, _SEED, report))
    with suppress(OSError):
        for old in sorted(file.parent.iterdir(), key=lambda kept: kept.stat().st_mtime)[:-_MOST_KEPT]:
            old.unlink()


@lru_cache(maxsize=8)
def _is_whole(file: Path, *stamp: int) -> bool:
    return bank_files.read(file) is not None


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
            tune(rules, lambda done: percentages.show(int(99 * done)), DEALS)
    except OSError as error:
        print(f"thirteen: the tuned table could not be kept: {error}", file=sys.stderr)
        return 1
    # Only now is the table there to be read.
    percentages.show(100)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
