"""Ranks the players of a finished round: by one row, by their sweeps, and by their points in the match."""

from collections.abc import Sequence
from typing import NamedTuple

from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.match.highlights import Feat, Highlight


class Rung(NamedTuple):
    """One player's place on the ladder of a row."""

    seat: int
    place: int | None
    """The place, from 1, which equal rows share. It is None if this row is compared with no other."""
    points: int
    """What the player won in this row from everybody, less what they lost."""


class SweepTally(NamedTuple):
    """One player's part in a round's sweeps."""

    seat: int
    swept: tuple[int, ...]
    swept_by: tuple[int, ...]
    points: int
    """What those sweeps paid on top of their rows."""


class Standing(NamedTuple):
    """One player's place in the match after a round."""

    seat: int
    place: int
    points: int
    rise: int
    """The number of places that the round gained them, which is negative for a fall."""


def ladder(result: Result, row: Row) -> list[Rung]:
    """Ranks every seat by that row, from the strongest. Seats whose row is not compared come last."""
    ranks = {seat: highlights.row_rank(result, seat, row) for seat in highlights.turning_order(result, row)}
    rungs = [
        Rung(seat, 1 + sum(other > ranks[seat] for other in ranks.values()), result.in_row(seat, row))
        for seat in sorted(sorted(ranks), key=ranks.__getitem__, reverse=True)
    ]
    return rungs + [Rung(seat, None, 0) for seat in range(len(result.plays)) if seat not in ranks]


def row_winners(result: Result, row: Row) -> list[int]:
    """Returns the seats at the top of a row's ladder. If all the rows are equal, there is none."""
    rungs = [rung for rung in ladder(result, row) if rung.place]
    best = [rung.seat for rung in rungs if rung.place == 1]
    return best if len(best) < len(rungs) else []


def showpiece(result: Result, row: Row) -> Highlight | None:
    """Returns the one highlight for which a big table stops in that row: its strongest hand, if that is rare."""
    for seat in highlights.turning_order(result, row)[-1:]:
        feat = highlights.feat_in_row(result, seat, row)
        if feat in (Feat.RARE, Feat.FIVE_OF_A_KIND):
            return Highlight(feat, seat, row)
    return None


def sweep_tally(result: Result, seat: int) -> SweepTally:
    sweeps = highlights.sweeps(result)
    swept = tuple(paid.loser for paid in sweeps if paid.winner == seat)
    swept_by = tuple(paid.winner for paid in sweeps if paid.loser == seat)
    return SweepTally(seat, swept, swept_by, highlights.net(sweeps, seat))


def sweep_tallies(result: Result) -> list[SweepTally]:
    """Ranks every seat by its sweeps, from the one that made the most to the one that suffered the most."""
    tallies = [sweep_tally(result, seat) for seat in range(len(result.plays))]
    return sorted(tallies, key=lambda tally: (-len(tally.swept), len(tally.swept_by), -tally.points))


def standings(totals: Sequence[int], gains: Sequence[int], absent: Sequence[int] = ()) -> list[Standing]:
    """Ranks the seats by their `totals` in the match, which include this round's `gains`.

    `absent` are the totals of those who are in the match but sat this round out. They keep their places in it.
    Nobody rises or falls in a round before which all were level.
    """
    before = [*(total - gain for total, gain in zip(totals, gains, strict=True)), *absent]
    lines = []
    for seat in sorted(range(len(totals)), key=lambda seat: (-totals[seat], -gains[seat])):
        place = 1 + sum(other > totals[seat] for other in (*totals, *absent))
        earlier = 1 + sum(other > before[seat] for other in before)
        lines.append(Standing(seat, place, totals[seat], earlier - place if len(set(before)) > 1 else 0))
    return lines
