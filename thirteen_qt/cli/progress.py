"""Shows on standard error how far long work has come."""

import sys
import time
from collections.abc import Iterator, Sequence
from typing import TypeVar

from thirteen_qt.system.steps import Steps, run_through

T = TypeVar("T")
QUIET_SECONDS = 2.0


def with_progress(items: Sequence[T], noun: str, *, prints_each: bool = True) -> Iterator[T]:
    """Yields the items and prints a count, unless the work is short or its results scroll by on the terminal."""
    in_place = sys.stderr.isatty()
    due, shown = time.monotonic() + QUIET_SECONDS, False
    for done, item in enumerate(items):
        if time.monotonic() >= due and not (prints_each and sys.stdout.isatty()):
            print(f"{done:,} of {len(items):,} {noun}", end="\r" if in_place else "\n", file=sys.stderr, flush=True)
            due, shown = time.monotonic() + (0.2 if in_place else QUIET_SECONDS), True
        yield item
    if shown:
        print(f"{len(items):,} of {len(items):,} {noun}", file=sys.stderr)


def while_reading(items: Sequence[T]) -> Iterator[T]:
    return with_progress(items, "read", prints_each=False)


def run_steps(steps: Steps[T], doing: str) -> T:
    """Runs work of unknown length to its end, and prints the time taken so far every few seconds."""
    start = time.monotonic()
    due = start + QUIET_SECONDS

    def report() -> None:
        nonlocal due
        if time.monotonic() >= due:
            print(f"{doing}: {time.monotonic() - start:.0f} s", file=sys.stderr, flush=True)
            due = time.monotonic() + QUIET_SECONDS

    return run_through(steps, report)
