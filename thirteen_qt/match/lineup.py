"""Who plays the next round of real cards, and who sits out."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from thirteen_qt.core.deal import MAX_PLAYERS

MAX_PEOPLE = 8
"""At one evening."""


@dataclass(frozen=True)
class Lineup:
    queue: tuple[int, ...]
    """The seats of those who are here. The first `size` play; the one who has played longest is first."""
    size: int = MAX_PLAYERS
    rotates: bool = True
    """After each round, those who sat out take the places of those who have played longest."""
    bank_order: tuple[int, ...] = tuple(range(MAX_PEOPLE))
    """Every seat, from the one that has waited longest for the bank. The first that plays has it."""

    @property
    def playing(self) -> tuple[int, ...]:
        return tuple(sorted(self.queue[: self.size]))

    @property
    def sitting_out(self) -> tuple[int, ...]:
        return self.queue[self.size :]

    @property
    def banker(self) -> int:
        return min(self.playing, key=self.bank_order.index)

    @property
    def _changing(self) -> int:
        """One player always stays, or eight people would make two tables that never meet."""
        return min(len(self.sitting_out), self.size - 1) if self.rotates else 0

    def after_a_round(self) -> "Lineup":
        leaving = self._changing
        waited = tuple(sorted(self.bank_order, key=lambda seat: seat == self.banker))
        return replace(self, queue=self.queue[leaving:] + self.queue[:leaving], bank_order=waited)

    def with_banker(self, seat: int) -> "Lineup":
        """The bank then passes on from there."""
        place = self.bank_order.index(seat) if seat != self.banker else 0
        return replace(self, bank_order=self.bank_order[place:] + self.bank_order[:place])

    def before_a_round(self, seats: Sequence[int], banker: int | None) -> "Lineup":
        """As it was when those seats played. If one of them has left since, it stays as it is."""
        if not set(seats) <= set(self.queue):
            return self
        arrived = self._changing
        turned = replace(self, queue=self.queue[-arrived:] + self.queue[:-arrived])
        lineup = turned if turned.playing == tuple(sorted(seats)) else self.choosing(seats)
        return replace(lineup, bank_order=tuple(sorted(self.bank_order, key=lambda seat: seat != banker)))

    def joined_by(self, seat: int) -> "Lineup":
        """Whoever arrives is the next to play."""
        return self if seat in self.queue else replace(self, queue=(*self.queue[: self.size], seat, *self.sitting_out))

    def seating(self, seat: int) -> "Lineup":
        """At a full table, whoever has played longest makes room."""
        if seat in self.playing:
            return self
        playing, waiting = self.queue[: self.size], tuple(other for other in self.sitting_out if other != seat)
        leaving = playing[:1] if len(playing) == MAX_PLAYERS else ()
        size = max(self.size, len(playing) + 1 - len(leaving))
        return replace(self, queue=(*playing[len(leaving) :], seat, *waiting, *leaving), size=size)

    def benching(self, seat: int) -> "Lineup":
        """The table has one player fewer, until somebody else is seated."""
        if seat in self.sitting_out:
            return self
        others = self.left_by(seat).queue
        return replace(self, queue=(*others, seat), size=len(set(self.playing) - {seat}))

    def left_by(self, seat: int) -> "Lineup":
        return replace(self, queue=tuple(other for other in self.queue if other != seat))

    def choosing(self, seats: Collection[int]) -> "Lineup":
        return replace(self, queue=tuple(sorted(self.queue, key=lambda seat: seat not in seats)), size=len(seats))
