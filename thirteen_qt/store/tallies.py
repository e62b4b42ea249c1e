"""Keeps the results and tallies true to the rounds, within the transaction that writes a round."""

import sqlite3
from collections.abc import Sequence

from thirteen_qt.career.rating import as_rated
from thirteen_qt.career.tally import LOSS_UNIT, tally
from thirteen_qt.core.scoring import Result
from thirteen_qt.match.records import Seating


def enter(
    db: sqlite3.Connection, round_id: int, rule_set: int, result: Result, seatings: Sequence[Seating], sign: int = 1
) -> None:
    """With a `sign` of -1, takes the round off again."""
    seatings = [one._replace(loss=as_rated(one.loss, result.rules)) for one in seatings]
    for seat, own in enumerate(seatings):
        who = own.who
        db.executemany(
            "INSERT INTO tallies VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count",
            [(who, rule_set, key, sign * count) for key, count in tally(result, seat, seatings).items() if count],
        )
        if who.startswith("person:"):
            rated = None if own.rated_loss is None else round(own.rated_loss * LOSS_UNIT)
            row = (who, round_id, rule_set, result.totals[seat], rated)
            db.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?, ?, ?)", row)
