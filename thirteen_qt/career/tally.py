"""What a round adds to a player's record: counts that can be summed over any rounds, and taken off again."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from thirteen_qt.core.scoring import Reason, Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category, category_of, strength
from thirteen_qt.match.records import Seating

LOSS_UNIT = 10_000
"""A loss is stored as a whole number of these parts of a point."""


def tally(result: Result, seat: int, seatings: Sequence[Seating]) -> Counter[str]:
    """The keys are saved, so they never change."""
    totals, play, own = result.totals, result.plays[seat], seatings[seat]
    counts = Counter(rounds=1, points=totals[seat], won=int(totals[seat] == max(totals) > 0), hinted=int(own.hinted))
    if own.rated_loss is not None:
        counts.update(rated=1, loss=round(own.rated_loss * LOSS_UNIT))
    for other, theirs in enumerate(seatings):
        if other != seat:
            net = sum(paid.for_seat(seat) for paid in result.payments if other in (paid.winner, paid.loser))
            against = {"duels": 1, "net": net, "ahead": int(net > 0), "behind": int(net < 0)}
            counts.update({f"{key}/{theirs.who}": count for key, count in against.items()})
    if not isinstance(play, Setting):
        counts["naturals"] += 1
        return counts
    compared = sum(isinstance(other, Setting) for other in result.plays) - 1
    for row, cards in zip(Row, play.rows, strict=True):
        counts[f"made/{row.key}/{category_of(strength(cards, result.rules.ranking)).key}"] += 1
        counts[f"compared/{row.key}"] += compared
    for paid in result.payments:
        if paid.winner == seat and paid.reason is Reason.ROW and paid.row is not None:
            counts[f"won/{paid.row.key}"] += 1
        elif paid.winner == seat and paid.reason is Reason.SWEEP:
            counts["sweeps"] += 1
    counts["home_runs"] += any(paid.winner == seat and paid.reason is Reason.HOME_RUN for paid in result.payments)
    return counts


@dataclass(frozen=True)
class Tally:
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
        """Most often met first."""
        met = [key.removeprefix("duels/") for key, count in self.counts.items() if key.startswith("duels/") and count]
        return sorted(met, key=lambda who: -self[f"duels/{who}"])

    def win_rate(self, row: Row) -> float:
        return self[f"won/{row.key}"] / max(1, self[f"compared/{row.key}"])

    def made(self, row: Row, category: Category) -> int:
        return self[f"made/{row.key}/{category.key}"]
