"""Asks whether an evening or a hosted table that is under way is to go on by rules that have just changed."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from thirteen_qt.core.rules import Rules
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.shell.services import Services


class RulesInPlay(NamedTuple):
    """The rules of a table or of real cards, and the step that changes them from the next round on."""

    match: int
    """The id of the match that is under way."""
    rules: Rules
    change: Callable[[Rules], object]


def with_real_cards(services: Services) -> list[RulesInPlay]:
    """Lists the rules of each match of real cards that is open."""
    matches = services.matches
    return [
        RulesInPlay(record.id, record.rules, partial(matches.go_on_under, match_id=record.id))
        for record in services.saving.store.open_matches()
        if record.real_cards
    ]


def offer_rules(services: Services, rules: Rules, in_play: list[RulesInPlay]) -> bool:
    """Asks whether those of `in_play` that would score otherwise take the rules, and says whether it did ask."""

    def change() -> None:
        for one in differing:
            services.saving.attempt(partial(one.change, rules))
        services.saving.attempt(partial(services.matches.setup.remember_rules, rules))

    if differing := [one for one in in_play if one.rules.substance != rules.substance]:
        answers = {tr("evening.keep_old_rules"): None, tr("evening.use_new_rules"): change}
        services.window.ask(
            tr("evening.new_rules_title", name=rules_name(rules)), tr("evening.new_rules_text"), answers
        )
    return bool(differing)
