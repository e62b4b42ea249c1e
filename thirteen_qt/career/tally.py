"""Counts what a round adds to a player's record. The counts can be summed over any rounds, and taken off again."""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec import Struct

from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.order_entry import OrderEntry
from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category, category_of, strength
from thirteen_qt.match.entries import entry_of
from thirteen_qt.match.rounds import RoundRecord, Seating

LOSS_UNIT = 10_000
"""A loss is stored as a whole number of these parts of a point."""


def tally(result: Result, seat: int, seatings: Sequence[Seating]) -> Counter[str]:
    """Counts one seat's part in a round that has its cards. The keys are saved, so they must never change."""
    setters = [place for place, play in enumerate(result.plays) if isinstance(play, Setting)]
    counts = _of_totals(result.totals, seat, seatings[seat])
    counts.update(_of_payments(result.payments, seat, seatings, setters, result.banker))
    play = result.plays[seat]
    for row, cards in zip(Row, play.rows, strict=True) if isinstance(play, Setting) else ():
        counts[f"made/{row.key}/{category_of(strength(cards, result.rules.ranking)).key}"] += 1
    return counts


def tally_round(played: RoundRecord, seat: int, seatings: Sequence[Seating]) -> Counter[str]:
    """Counts one seat's part in any round. A round with no cards adds as much as is known of it."""
    if played.plays:
        return tally(played.result, seat, seatings)
    counts, entry = _of_totals(played.totals, seat, seatings[seat]), entry_of(played)
    if isinstance(entry, OrderEntry):
        setters = [place for place, special in enumerate(entry.specials) if not isinstance(special, Natural)]
        counts.update(_of_payments(played.payments, seat, seatings, setters, played.banker))
    return counts


def _of_totals(totals: Sequence[int], seat: int, own: Seating) -> Counter[str]:
    counts = Counter(rounds=1, points=totals[seat], won=int(totals[seat] == max(totals) > 0), hinted=int(own.hinted))
    if own.rated_loss is not None:
        counts.update(rated=1, loss=round(own.rated_loss * LOSS_UNIT))
    return counts


def _of_payments(
    payments: Sequence[Payment], seat: int, seatings: Sequence[Seating], setters: list[int], banker: int | None
) -> Counter[str]:
    counts = Counter[str]()
    met = [other for other in range(len(seatings)) if other != seat and banker in (None, seat, other)]
    # A duel against a stand-in says nothing of how the two players compare.
    for other in (other for other in met if not seatings[other].stood_in):
        net = sum(paid.for_seat(seat) for paid in payments if other in (paid.winner, paid.loser))
        against = {"duels": 1, "net": net, "ahead": int(net > 0), "behind": int(net < 0)}
        counts.update({f"{key}/{seatings[other].who}": count for key, count in against.items()})
    if seat not in setters:
        counts["naturals"] += 1
        return counts
    for row in Row:
        counts[f"compared/{row.key}"] += sum(other in setters for other in met)
    for paid in payments:
        if paid.winner == seat and paid.reason is Reason.ROW and paid.row is not None:
            counts[f"won/{paid.row.key}"] += 1
        elif paid.winner == seat and paid.reason is Reason.SWEEP:
            counts["sweeps"] += 1
    counts["home_runs"] += any(paid.winner == seat and paid.reason is Reason.HOME_RUN for paid in payments)
    return counts


class Tally(Struct, frozen=True):
    """The sum of some rounds' counts."""

    counts: Mapping[str, int]

    def __getitem__(self, key: str) -> int:
        return self.counts.get(key, 0)

    @property
    def points_a_round(self) -> float:
        return self["points"] / max(1, self["rounds"])

    @property
    def mean_loss(self) -> float | None:
        return self["loss"] / self["rated"] / LOSS_UNIT if self["rated"] else None

    @property
    def opponents(self) -> list[str]:
        """The keys of the players that were met, the most often met first."""
        met = [key.removeprefix("duels/") for key, count in self.counts.items() if key.startswith("duels/") and count]
        return sorted(met, key=lambda who: -self[f"duels/{who}"])

    def win_rate(self, row: Row) -> float:
        return self[f"won/{row.key}"] / max(1, self[f"compared/{row.key}"])

    def made(self, row: Row, category: Category) -> int:
        return self[f"made/{row.key}/{category.key}"]
