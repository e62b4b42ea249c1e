"""The three ways to enter a round of real cards: its cards, the order in each row, or the points."""

import json
from enum import StrEnum, auto
from typing import NamedTuple

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.order_entry import FOUL, OrderEntry, Standing
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, score_round
from thirteen_qt.core.setting import Play, Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match.rounds import RoundRecord

AnyEntry = Entry | OrderEntry | PointsEntry


class Way(StrEnum):
    """Says what is entered of a round of real cards."""

    POINTS = auto()
    ORDER = auto()
    CARDS = auto()


def way_of(entry: AnyEntry) -> Way:
    if isinstance(entry, PointsEntry):
        return Way.POINTS
    return Way.ORDER if isinstance(entry, OrderEntry) else Way.CARDS


class Scored(NamedTuple):
    """The outcome of an entered round. It has payments and plays only if the entry tells them."""

    totals: tuple[int, ...]
    payments: tuple[Payment, ...] = ()
    plays: tuple[Play, ...] = ()


def score_entry(entry: AnyEntry, rules: Rules, banker: int = 0) -> Scored | None:
    """Scores a complete entry, or returns None. A foul is paid for under any rules, since it has already happened."""
    rules = rules.pricing_fouls()
    if isinstance(entry, PointsEntry):
        return None if entry.totals is None else Scored(entry.totals)
    if isinstance(entry, OrderEntry):
        if (payments := entry.payments(rules, banker)) is None:
            return None
        seats = range(len(entry.specials))
        return Scored(tuple(sum(paid.for_seat(seat) for paid in payments) for seat in seats), payments)
    if (plays := entry.plays(rules)) is None:
        return None
    result = score_round(plays, rules, banker)
    return Scored(result.totals, result.payments, result.plays)


def entry_of(played: RoundRecord) -> AnyEntry:
    """Returns a saved round as it was entered, so that it can be corrected."""
    if played.plays:
        return Entry.of(played.plays)
    return parse_entry(played.entry, len(played.players)) or PointsEntry(played.totals)


def entry_text(entry: AnyEntry) -> str:
    """Returns the entry as the text that the save holds."""
    if isinstance(entry, PointsEntry):
        return json.dumps({"points": entry.points})
    if isinstance(entry, OrderEntry):
        horse = {"horses": entry.horses, "horse_undealt": entry.horse_undealt}
        return json.dumps({"specials": entry.specials, "rows": entry.rows, **horse})
    return str(entry)


def parse_entry(text: str, players: int) -> AnyEntry | None:
    """Reads what `entry_text` prints for that many players. Anything else gives None."""
    if not text.startswith("{"):
        entry = Entry.parse(text, players)
        return entry if entry.used else None
    try:
        stored = json.loads(text)
        if "points" in stored:
            points = tuple(None if typed is None else int(typed) for typed in stored["points"])
            return PointsEntry(points) if len(points) == players else None
        specials = tuple(FOUL if one == FOUL else one and Natural(one) for one in stored["specials"])
        seats = range(players)
        rows = tuple(
            tuple(Standing(seats[seat], Category(made), bool(ties)) for seat, made, ties in stored["rows"][row])
            for row in Row
        )
        # Earlier releases stored one seat, or none.
        holders = stored["horses"] if "horses" in stored else [stored["horse"]]
        horses = tuple(sorted({seats[seat] for seat in holders if seat is not None}))
        order = OrderEntry(specials, rows, horses, bool(stored.get("horse_undealt")) and not horses)
    except (ValueError, TypeError, LookupError):
        return None
    each_seat_once = all(len({one.seat for one in row}.intersection(order.setters)) == len(row) for row in rows)
    return order if len(specials) == players and each_seat_once else None
