"""Asks before a new match ends one that is not finished."""

from collections.abc import Callable
from functools import partial

from thirteen_qt.runner.begun import any_has_begun
from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.services import Services


def start_after_asking(services: Services, start: Callable[[], object]) -> None:
    """Calls `start`, which starts a dealt match. If that would end a match which has begun, the player is asked."""

    def start_or_ask() -> None:
        attempt = partial(services.saving.attempt, start)
        if any_has_begun(services.saving.store, services.matches.would_end(real_cards=False)):
            services.window.confirm(tr("ask.new_match_title"), tr("match.ends_current"), tr("ask.new_match"), attempt)
        else:
            attempt()

    services.saving.attempt(start_or_ask)
