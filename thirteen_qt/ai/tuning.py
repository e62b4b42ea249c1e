"""Solves and keeps the master's table for house rules."""

from contextlib import suppress
from functools import partial

from thirteen_qt.ai import bank_files
from thirteen_qt.ai.accuracy import tables_to_solve
from thirteen_qt.ai.master import tuned_hands
from thirteen_qt.ai.solver import Report, solve
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.system.child_messages import Reply, Request

_SEED = 0
_MOST_KEPT = 20


class TuningError(Exception):
    """A table could not be written. The message names the folder and the cause."""


def tune(rules: Rules, deck: Deck, report: Report, *, only_the_last: bool = False) -> None:
    """Solves each table that the rules still lack for that deck.

    `only_the_last` skips the small one that serves meanwhile.
    """
    file, stages = bank_files.tuned(rules, deck), tables_to_solve(rules, deck)
    if only_the_last:
        stages = stages[-1:]

    def report_stage(stage: int, done: float) -> None:
        report((sum(stages[:stage]) + done * stages[stage]) / sum(stages))

    try:
        # The folder is made first, since it is better to fail now than after the work.
        file.parent.mkdir(parents=True, exist_ok=True)
        for stage, size in enumerate(stages):
            bank = solve(rules, deck, size, _SEED, partial(report_stage, stage))
            # Another copy of the game may have got further meanwhile.
            if len(bank) > tuned_hands(rules, deck):
                bank_files.write(file, bank)
    except OSError as error:
        raise TuningError(f"the table for these rules could not be kept in {file.parent}: {error.strerror}") from error
    with suppress(OSError):
        # Under a slow clock, the table that was just made would look the oldest.
        for old in sorted(file.parent.iterdir(), key=lambda kept: (kept == file, kept.stat().st_mtime))[:-_MOST_KEPT]:
            old.unlink()


def tune_on_request(request: Request) -> Reply:
    """Runs in a `Tuner`'s child process. It reports each per cent once, and replies why it failed, or with ""."""
    reported = 0

    def report(done: float) -> None:
        nonlocal reported
        if (percent := int(99 * done)) > reported:
            reported = percent
            request.report_progress(percent)

    try:
        rules = Rules.from_table(request.value["rules"])
        tune(rules, rules.deck(request.value["players"]), report)
    except TuningError as error:
        return Reply(str(error))
    return Reply("")
