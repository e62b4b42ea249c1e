"""Chooses which automatic backups to keep, so that they reach from the last hours back through the last year."""

from collections.abc import Sequence
from datetime import datetime
from itertools import chain, zip_longest
from pathlib import Path
from typing import NamedTuple

MOST_BYTES = 500 * 1000 * 1000
LATEST = 6
PERIODS = {"%Y-%m": 12, "%G-%V": 5, "%Y-%m-%d": 7}
"""The last backup of each month, week and day is kept, for this many of those that have one."""


class Dated(NamedTuple):
    path: Path
    made: datetime
    size: int


def worth_keeping(backups: Sequence[Dated]) -> set[Path]:
    """Returns the backups to keep, out of a list that starts with the newest. That one is always kept.

    It never asks for today's date, and skips the periods in which nobody played. So a wrong clock costs one place at
    most, and a year away from the game costs none.
    """
    series = []
    for form, count in PERIODS.items():
        last_of_each: dict[str, Dated] = {}
        for backup in backups:
            last_of_each.setdefault(backup.made.strftime(form), backup)
        series.append(list(last_of_each.values())[:count])
    series.append(list(backups[:LATEST]))
    kept: set[Path] = set()
    size = 0
    # The series take turns, so that when there is little room, what is left still covers every age.
    for wanted in chain.from_iterable(zip_longest(*series)):
        if wanted and wanted.path not in kept and (not kept or size + wanted.size <= MOST_BYTES):
            kept.add(wanted.path)
            size += wanted.size
    return kept
