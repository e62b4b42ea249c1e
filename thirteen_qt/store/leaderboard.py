"""Adds up what each player won in a period or an evening, guests too, without reading any round's cards.

Any function may raise StoreError.
"""

import json
from collections import Counter, defaultdict
from typing import NamedTuple

from thirteen_qt.career.tally import Tally
from thirteen_qt.match.players import Kind
from thirteen_qt.match.rounds import Seating
from thirteen_qt.store.errors import parsing
from thirteen_qt.store.evenings import ledger_of
from thirteen_qt.store.rows import read_participants
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store


class Winnings(NamedTuple):
    """Holds each player's `points`, `rounds` and rounds `won`, by their id."""

    everywhere: dict[int, Tally]
    together: dict[int, Tally]
    """This leaves out the rounds that somebody played alone against the computer."""


def winnings_in(store: Store, record: Statistics) -> Winnings:
    """Adds up the rounds in the scope of `record`.

    As in the statistics, a deal that was played before counts for nobody. Nor does a stand-in's hand, except in an
    evening, where its points are settled like any others.
    """
    everywhere, together = defaultdict[int, Counter[str]](Counter), defaultdict[int, Counter[str]](Counter)
    with store.transaction() as db, parsing():
        bots = {key for key, one in read_participants(db).items() if one.kind is Kind.BOT}
        later_ids = _later_ids(store)
        for evening, seats, sample, totals in record.totals_by_table():
            players, seatings = json.loads(seats), [Seating(*one) for one in json.loads(sample or "[]")]
            if any(one.repeated for one in seatings):
                continue
            rounds = json.loads(f"[{totals}]")
            best = [max(*points, 1) for points in rounds]
            boards = [everywhere, together] if evening or len(set(players) - bots) > 1 else [everywhere]
            for seat, (player, points) in enumerate(zip(players, zip(*rounds, strict=True), strict=True)):
                if seatings and seatings[seat].stood_in and not evening:
                    continue
                total, won = sum(points), sum(map(int.__eq__, points, best))
                for board in boards:
                    own = board[later_ids.get((evening, player), int(player))]
                    own["points"] += total
                    own["rounds"] += len(points)
                    own["won"] += won
    return Winnings(*({key: Tally(counts) for key, counts in board.items()} for board in (everywhere, together)))


def _later_ids(store: Store) -> dict[tuple[int | None, int], int]:
    """Maps an evening and a guest's id to whoever that guest was counted as in mid-match."""
    query = """SELECT DISTINCT evening FROM matches WHERE evening IS NOT NULL
        AND EXISTS (SELECT 1 FROM json_each(standings) WHERE json_array_length(value) > 3)"""
    with store.transaction() as db:
        ledgers = {evening: ledger_of(store, evening) for (evening,) in db.execute(query).fetchall()}
    return {
        (evening, former): score.player
        for evening, ledger in ledgers.items()
        for score in ledger.standings
        for former in score.former_ids
        if former not in ledger.player_ids
    }
