"""Prints who is at a table of `serve`, and how its evening stands."""

from collections.abc import Iterator

from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.text.evenings import amount


def listed(table: Table) -> list[int]:
    """Returns the ids in the order that they are numbered: the seats, the onlookers, and those who have gone."""
    onlookers = [one.id for one in table.people if one.seat is None]
    played = [one.player for one in table.evening.ledger.standings if one.rounds]
    return list(dict.fromkeys([*table.plan.seated, *onlookers, *played]))


def describe(table: Table) -> Iterator[str]:
    roll, evening = table.roll, table.evening
    coming = len(roll.coming_rounds[0])
    yield f"{table.label}: {table.phase}" + (
        "" if coming == len(roll.seats) else f"; the next round has {coming} seats"
    )
    here, ledger = {one.id: one for one in (*roll.people, *roll.seats)}, evening.ledger
    points = {one.player: one.points for one in ledger.standings if one.rounds}
    for number, key in enumerate(listed(table), start=1):
        who = here.get(key) or table.store.identity_of(key)
        marks = _marks(who) if key in here else ["gone"]
        if key in points:
            marks.append(f"{points[key]:+} this evening")
        if key in roll.claims:
            marks.append(f"says they are {table.store.identity_of(roll.claims[key]).name!r}")
        yield (
            f"  {number}: open" if who.kind is Role.OPEN else f"  {number}: {who.kind} {who.name!r}, {', '.join(marks)}"
        )
    if evening.evening and evening.evening.ended:
        winners = [repr(table.store.identity_of(key).name) for key in ledger.leaders if ledger.played]
        yield f"the evening has ended, and is won by {' and '.join(winners) or 'nobody'}"
        for payer, payee, owed in evening.settlement:
            names = [table.store.identity_of(key).name for key in (payer, payee)]
            yield f"  {names[0]!r} pays {names[1]!r} {amount(owed, evening.evening.stake)}"


def _marks(who: SeatState) -> list[str]:
    marks: list[str] = [who.presence]
    if who.seat is None:
        marks.append(f"plays in {who.wait}" if who.wait else "watches")
    if who.ready:
        marks.append("ready")
    if who.free:
        marks.append("the next to join gets it")
    return marks
