"""What holding the bank, or facing it, changes in a seat's duels."""

from typing import NamedTuple

from thirteen_qt.core.rules import Rules


class SeatRules(NamedTuple):
    wins_ties: bool
    loses_ties: bool
    makes_home_runs: bool
    suffers_home_runs: bool


def standing(rules: Rules, *, is_banker: bool) -> SeatRules:
    """At a table of four."""
    ties, runs = rules.banker_wins_ties, bool(rules.sweep and rules.sweep.pays_home_runs)
    if not rules.banker:
        return SeatRules(False, False, runs, runs)
    return SeatRules(ties, False, runs, False) if is_banker else SeatRules(False, ties, False, runs)


def distinct_seats(rules: Rules) -> tuple[bool, ...]:
    """The values of `is_banker` that call for a way of playing each."""
    return (False,) if standing(rules, is_banker=False) == standing(rules, is_banker=True) else (False, True)
