"""Decides when a hosted table starts its next match, and who sits down to it. It changes nothing."""

from dataclasses import replace

from thirteen_qt.core.deal import MIN_PLAYERS
from thirteen_qt.match.turns import next_lineup
from thirteen_qt.net.host.roll_call import RollCall
from thirteen_qt.net.host.seating_plan import SeatingPlan
from thirteen_qt.net.protocol.seats import LOBBY, Role


def can_start(roll: RollCall) -> bool:
    """Says whether a match could start with no further bot."""
    if roll.is_playing:
        return False
    return len(roll.plan.humans) >= MIN_PLAYERS if roll.has_real_cards else not roll.plan.empty_seats


def is_wanted(roll: RollCall) -> bool:
    """Says whether a match should start by itself: all with a seat have asked for one, or the lobby has filled."""
    plan, has_no_host = roll.plan, roll.store.saved.options.starts_when_full
    seated = {one.player for one in plan.humans if one.player in plan.seated}
    if roll.is_playing or not seated or (roll.has_real_cards and not can_start(roll)):
        return False
    is_full = roll.phase == LOBBY and has_no_host and not plan.empty_seats
    # With no host at a screen, somebody who has no phone has no way to ask.
    silent = {one.player for one in plan.with_role(Role.HOST) if has_no_host}
    return is_full or (bool(roll.waiting.again) and seated - silent <= roll.waiting.again)


def plan_to_start(roll: RollCall) -> SeatingPlan:
    """Returns the plan of a match that starts now. It has nobody who has left, and with real cards no bot."""
    plan = roll.plan.without(*(one.player for one in roll.plan.members if one.has_left))
    return _after_the_last_round(roll, plan.only_humans() if roll.has_real_cards else plan)


def plan_for_the_lobby(roll: RollCall, going: tuple[int, ...]) -> SeatingPlan:
    """Returns the plan without those players, those who have left and the bots that filled in."""
    plan = roll.plan.without(*going, *(one.player for one in roll.plan.members if one.has_left or one.is_filling_in))
    return _after_the_last_round(roll, plan).with_open_seats().tidied()


def _after_the_last_round(roll: RollCall, plan: SeatingPlan) -> SeatingPlan:
    """Gives those who sat out the table's last round their turn."""
    played = frozenset(roll.last.players if roll.last else ())
    return replace(plan, lineup=next_lineup(plan.lineup, replace(roll, plan=plan).attendance(), played))
