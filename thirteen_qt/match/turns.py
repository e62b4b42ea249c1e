"""Takes turns at a table where some keep their seats, some are away, and bots fill the seats that nobody wants."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from thirteen_qt.match.lineup import Lineup


class Attendance(NamedTuple):
    """Says how each player of a lineup stands, by id. Anybody who is not named here has gone."""

    staying: frozenset[int] = frozenset()
    """They keep their seats, and take no turns."""
    here: frozenset[int] = frozenset()
    """They take turns."""
    away: frozenset[int] = frozenset()
    """They are passed over while somebody else can play, and are then the first to come in."""
    filling: frozenset[int] = frozenset()
    """They are bots that play only where nobody else can."""


@lru_cache(maxsize=256)
def next_lineup(lineup: Lineup, attendance: Attendance, played: frozenset[int]) -> Lineup:
    """Lines up the next round, at a table of `lineup.seats`. Whoever plays on keeps the same seat.

    `played` are the players of the last round. Somebody who has been given a seat since then does not lose it.
    """
    seated = lineup.queue[: lineup.size]
    staying = [one for one in seated if one in attendance.staying]
    seats = max(lineup.seats, len(staying))
    staying += [one for one in seated if one in attendance.here - played]
    del staying[seats:]
    here = tuple(one for one in lineup.queue if one in attendance.here and one not in staying)
    turning = _turned(lineup, here, played).with_seats(seats - len(staying))
    away = [one for one in lineup.queue if one in attendance.away]
    in_order_of_claim = [
        *staying,
        *turning.queue,
        *(one for one in away if one in seated),
        *(one for one in lineup.queue if one in attendance.filling),
        *away,
        *seated,
    ]
    playing = list(dict.fromkeys(in_order_of_claim))[:seats]
    waiting = [one for one in (*away, *turning.queue) if one not in playing]
    bank_order = [one for one in lineup.bank_order if one in (*playing, *waiting)]
    if not staying:
        bank_order.sort(key=turning.mixing.banked.count)
    # Those who have come in have played least, so they are the last to make room.
    queue = (*sorted(playing, key=lambda one: one not in played), *waiting)
    seat_order = (*_in_their_seats(playing, lineup.playing), *waiting)
    changed = replace(lineup, queue=queue, seat_order=seat_order, size=len(playing))
    return replace(changed, bank_order=tuple(bank_order), mixing=turning.mixing)


def coming_rounds(lineup: Lineup, attendance: Attendance, played: frozenset[int] | None) -> list[tuple[int, ...]]:
    """Returns the players of each coming round, until all who are here have had a seat.

    `played` are those of the last round, or None while the lineup's own round has still to be played.
    """
    rounds: list[tuple[int, ...]] = []
    waiting = attendance.here.intersection(lineup.sitting_out)
    while not rounds or (waiting and len(rounds) < 2 * len(lineup.queue)):
        if played is None:
            played, lineup = frozenset(lineup.playing), lineup.after_a_round()
        lineup, played = next_lineup(lineup, attendance, played), None
        rounds.append(lineup.playing)
        waiting = waiting.difference(lineup.playing)
    return rounds


def _turned(lineup: Lineup, here: tuple[int, ...], played: frozenset[int]) -> Lineup:
    """Returns a lineup of only those who take turns, after the round that some of them have played."""
    seated = played.intersection(here).intersection(lineup.playing)
    queue = tuple(sorted(here, key=lambda one: one not in seated))
    turning = Lineup(queue=queue, seat_order=queue, size=len(seated), mixing=lineup.mixing)
    if not seated:
        return turning
    if lineup.bank_order and lineup.bank_order[-1] in turning.playing:
        turning = turning.with_banker(lineup.bank_order[-1])
    return turning.after_a_round()


def _in_their_seats(playing: Sequence[int], before: Sequence[int]) -> list[int]:
    """Orders the players by seat. Those who come in take the seats that have been given up."""
    staying = [one for one in before if one in playing]
    coming = [one for one in playing if one not in staying]
    if len(playing) < len(before):
        return [*staying, *coming]
    return [one if one in staying else coming.pop(0) for one in before] + coming
