"""Mixes the tables when at least as many sit out as play, so that everybody plays as often and meets everybody."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

Pair = tuple[int, int]


@dataclass(frozen=True)
class Mixing:
    """Remembers who has had a turn or the bank, and who has met whom. Players are given by their ids."""

    had_turn: frozenset[int] = frozenset()
    """These players wait until everybody else has played too."""
    met: frozenset[Pair] = frozenset()
    """The pairs that have shared a table, lower id first. It starts anew once all have met."""
    banked: tuple[int, ...] = ()
    """Holds each player once for every time that they have had the bank more often than whoever has had it least."""

    def after(self, table: Sequence[int], banker: int, everybody: Sequence[int]) -> "Mixing":
        """Counts a round of those players."""
        had_turn, met = self.had_turn.union(table), self.met | _pairs(table)
        if had_turn.issuperset(everybody):
            # Those who only filled the last table have had their next turn.
            had_turn = self.had_turn.intersection(table)
        banked = Counter((*self.banked, banker))
        if banked >= Counter(everybody):
            banked -= Counter(everybody)
        return Mixing(had_turn, _pairs(table) if met >= _pairs(everybody) else met, tuple(sorted(banked.elements())))

    def before(self, table: Sequence[int], banker: int | None, everybody: Sequence[int]) -> "Mixing":
        """Gives the players of the last round their turn back."""
        if self.had_turn.issuperset(table):
            had_turn = self.had_turn.difference(table)
        else:
            had_turn = frozenset(everybody) - (set(table) - self.had_turn)
        banked = list(self.banked if banker is None or banker in self.banked else (*self.banked, *everybody))
        if banker is not None:
            banked.remove(banker)
        return Mixing(had_turn, self.met, tuple(sorted(banked)))

    def next_table(self, waiting: Sequence[int], size: int) -> tuple[int, ...]:
        """Chooses the players of the next round from everybody, who are given from the longest wait down.

        Those who are owed a turn come first, and among them the one who has waited longest. The other seats go to
        those who have met each other least, as long as one of them is due to have the bank.
        """
        owed = [player for player in waiting if player not in self.had_turn]
        sure = owed if len(owed) < size else owed[:1]
        others = [player for player in (waiting if len(owed) < size else owed) if player not in sure]

        least_banked = min(map(self.banked.count, waiting))

        def repeats(table: Sequence[int]) -> tuple[int, int]:
            # Whoever is still owed a turn after this table must share one of the next.
            left = [player for player in owed if player not in table]
            tables = [table, left] if len(left) == size else [table]
            no_banker = sum(min(map(self.banked.count, one)) > least_banked for one in tables)
            return no_banker, sum(len(self.met & _pairs(one)) for one in tables)

        return min(((*sure, *chosen) for chosen in combinations(others, size - len(sure))), key=repeats)

    def renumbered(self, new_id: Callable[[int], int]) -> "Mixing":
        met = frozenset(pair for old in self.met for pair in _pairs(list(map(new_id, old))))
        return Mixing(frozenset(map(new_id, self.had_turn)), met, tuple(sorted(map(new_id, self.banked))))


def _pairs(players: Sequence[int]) -> frozenset[Pair]:
    return frozenset(combinations(sorted(players), 2))
