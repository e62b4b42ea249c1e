"""Sums up what was special about a round from its payments alone, so that it also serves one that has no cards."""

from collections.abc import Iterable
from typing import NamedTuple

from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.order_entry import FOUL, OrderEntry
from thirteen_qt.core.scoring import Payment, Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.match import highlights
from thirteen_qt.match.entries import entry_of
from thirteen_qt.match.rounds import RoundRecord


class BigHand(NamedTuple):
    """A row that earned a bonus."""

    seat: int
    row: Row
    made: Category
    bonus: int


class RoundSummary(NamedTuple):
    """Players are given by their seats. Each kind is in order from the biggest down."""

    home_runs: list[int]
    naturals: dict[int, Natural]
    big_hands: list[BigHand]
    sweeps: dict[int, list[int]]
    """Whom each player swept."""
    fouls: list[int]
    capped: list[Payment]
    """The points that the cap gave back, each to the loser of a duel."""
    horses: list[int]
    """Those who held the horse, if it doubled any duel."""


def summary_of(played: RoundRecord) -> RoundSummary:
    """A round of which only the points were entered has nothing in its summary."""

    def paid_for(reason: Reason) -> list[Payment]:
        return sorted((paid for paid in played.payments if paid.reason is reason), key=lambda paid: -paid.points)

    fouls, horses = _fouls_and_horses(played)
    sweeps: dict[int, list[int]] = {}
    for paid in highlights.sweeps(played.result):
        sweeps.setdefault(paid.winner, []).append(paid.loser)
    big_hands = (
        BigHand(paid.winner, paid.row, paid.made, paid.points)
        for paid in paid_for(Reason.BONUS)
        if paid.row is not None and isinstance(paid.made, Category)
    )
    return RoundSummary(
        home_runs=list(dict.fromkeys(paid.winner for paid in paid_for(Reason.HOME_RUN))),
        naturals={paid.winner: paid.made for paid in paid_for(Reason.NATURAL) if isinstance(paid.made, Natural)},
        big_hands=list(dict.fromkeys(big_hands)),
        sweeps=dict(sorted(sweeps.items(), key=lambda sweep: -len(sweep[1]))),
        fouls=list(fouls),
        capped=paid_for(Reason.CAP),
        horses=list(horses) if paid_for(Reason.HORSE) else [],
    )


def _fouls_and_horses(played: RoundRecord) -> tuple[Iterable[int], Iterable[int]]:
    if played.plays:
        return filter(played.result.has_fouled, range(len(played.plays))), played.result.horses
    if isinstance(entry := entry_of(played), OrderEntry):
        return (seat for seat, special in enumerate(entry.specials) if special == FOUL), entry.horses
    return (), ()
