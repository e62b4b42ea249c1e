"""Has bots keep the seats that nobody wants. Each gives its seat up to the next who joins."""

from collections.abc import Sequence

from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.protocol.seats import Role

_USUAL_BOTS = ("regular", "casual", "front-runner", "safe", "pair-lover", "big-back", "even-keel")


def with_empty_seats_filled(store: TableStore, plan: SeatingPlan, bots: Sequence[str]) -> SeatingPlan:
    """Gives each empty seat to a different bot, by choice one of those. Raises StoreError."""
    for seat in plan.empty_seats:
        bot = _another_bot(store, plan, bots)
        plan = plan.including(bot).seating(bot.player, seat)
    return plan


def with_bots_for_leavers(store: TableStore, plan: SeatingPlan) -> SeatingPlan:
    """Lines up a bot for the next round where a seat was left, so that nobody goes on scoring from home.

    A guest who does not take turns is promised the seat for the whole match. It raises StoreError.
    """
    left = [one for one in plan.occupants if one and one.has_left and one.takes_turns]
    while plan.humans and len(plan.lineup.queue) - len(left) < min(plan.lineup.size, plan.lineup.seats):
        plan = plan.including(_another_bot(store, plan, ()), is_next=False)
    return plan


def _another_bot(store: TableStore, plan: SeatingPlan, bots: Sequence[str]) -> Member:
    playing = {store.player(one.player).bot for one in plan.with_role(Role.BOT)}
    bot = next((bot for bot in (*bots, *_USUAL_BOTS) if bot not in playing), _USUAL_BOTS[0])
    return store.bot(bot, plan.lineup.queue, is_filling_in=True)
