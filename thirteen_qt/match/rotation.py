"""Renumbers the seats of a round, for a screen that shows its own player at the bottom of the table."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from thirteen_qt.match.rounds import RoundRecord

T = TypeVar("T")


def rotated(seats: Sequence[T], first: int) -> tuple[T, ...]:
    """Returns the same seats in the same order round the table, starting from seat `first`."""
    return (*seats[first:], *seats[:first])


def rotated_round(played: RoundRecord, first: int) -> RoundRecord:
    """Returns the round with its seats renumbered, so that seat `first` becomes seat 0."""

    def anew(seat: int) -> int:
        return (seat - first) % len(played.players)

    if not first:
        return played
    return replace(
        played,
        players=rotated(played.players, first),
        seatings=rotated(played.seatings, first),
        totals=rotated(played.totals, first),
        plays=rotated(played.plays, first),
        payments=tuple(replace(paid, winner=anew(paid.winner), loser=anew(paid.loser)) for paid in played.payments),
        banker=None if played.banker is None else anew(played.banker),
    )
