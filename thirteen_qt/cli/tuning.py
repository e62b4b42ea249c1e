"""Makes a command wait until the master has been tuned to house rules."""

import sys

from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.text import warn
from thirteen_qt.core.rules import Rules

_PERCENT_A_LINE = 10


def wait_for_tuning(rules: Rules, players: int) -> None:
    """Tunes now if the rules need it, and shows the progress on standard error. Raises BadInput."""
    if not is_rough(rules, players):
        return
    from thirteen_qt.ai.tuning import TuningError, tune

    shown = 0

    def report(done: float) -> None:
        nonlocal shown
        if 100 * done >= shown + _PERCENT_A_LINE:
            shown += _PERCENT_A_LINE
            print(f"learning: {shown}%", file=sys.stderr, flush=True)

    warn("the master is learning these rules first. That can take a few minutes, and is done only once.")
    try:
        tune(rules, rules.deck(players), report, only_the_last=True)
    except TuningError as error:
        raise BadInput(str(error)) from error
