"""Says how holding the bank, or playing against it, changes a seat's duels."""

from typing import NamedTuple

from thirteen_qt.core.rules import Rules


class SeatRules(NamedTuple):
    wins_ties: bool
    loses_ties: bool
    makes_home_runs: bool
    suffers_home_runs: bool


def seat_rules(rules: Rules, *, is_banker: bool) -> SeatRules:
    """Says how ties and home runs count for that seat at a table of four or more."""
    ties, runs = rules.banker_wins_ties, bool(rules.sweep and rules.sweep.pays_home_runs)
    if not rules.banker:
        return SeatRules(False, False, runs, runs)
    return SeatRules(ties, False, runs, False) if is_banker else SeatRules(False, ties, False, runs)


def distinct_seats(rules: Rules) -> tuple[bool, ...]:
    """Lists the values of `is_banker` that each need their own way of playing under these rules."""
    return (False,) if seat_rules(rules, is_banker=False) == seat_rules(rules, is_banker=True) else (False, True)
