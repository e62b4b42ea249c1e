"""A quick guess at what a setting is worth, which ignores the cards held and takes the rows to be independent."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from thirteen_qt.ai.splits import Split
from thirteen_qt.core.deal import HOME_RUN_PLAYERS
from thirteen_qt.core.rules import Rules, Sweep
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import LEAD_SHIFT, Strengths, category_of

SAMPLE = 3000
"""Enough hands for a guess."""
_DOUBT_A_POINT, _KICKER_DOUBT = 0.15, 0.06


class Prospect(NamedTuple):
    """Of one row."""

    points: float
    wins: float
    loses: float
    pay: int
    """For a win."""
    cost: float
    """Of a loss, on average."""


class _Prospects(dict[int, Prospect]):
    """By strength."""

    def __init__(self, rules: Rules, row: Row, met: Iterable[int]) -> None:
        self._pay = [1 + bonus for bonus in rules.bonuses[row]]
        self._met = sorted(met)
        self._owed_up_to = [0, *accumulate(self._pay[category_of(theirs)] for theirs in self._met)]

    def __missing__(self, mine: int) -> Prospect:
        met, owed, pay = self._met, self._owed_up_to, self._pay[category_of(mine)]
        not_stronger = bisect_right(met, mine)
        stronger = len(met) - not_stronger
        wins, loses = bisect_left(met, mine) / len(met), stronger / len(met)
        cost = (owed[-1] - owed[not_stronger]) / (stronger or 1)
        found = self[mine] = Prospect(wins * pay - loses * cost, wins, loses, pay, cost)
        return found


class Estimator:
    def __init__(self, rules: Rules, rows: Sequence[Iterable[int]]) -> None:
        """`rows` has, for each row, the strengths that some opponents lay there."""
        self._sweep = rules.sweep
        self._front, self._middle, self._back = (_Prospects(rules, row, rows[row]) for row in Row)
        self.stakes = 1 + (rules.sweep.extra(3) / 3 if rules.sweep else 0)
        """How much sweeps magnify a duel."""
        self.kicker_doubt = _KICKER_DOUBT * self.stakes

    def prospects(self, strengths: Strengths) -> tuple[Prospect, Prospect, Prospect]:
        return self._front[strengths[0]], self._middle[strengths[1]], self._back[strengths[2]]

    def expected(self, strengths: Strengths, players: int) -> float:
        front, middle, back = self.prospects(strengths)
        total = front.points + middle.points + back.points
        if sweep := self._sweep:
            total += _from_sweeps(sweep, front.wins, middle.wins, back.wins, front.pay + middle.pay + back.pay, players)
            cost = front.cost + middle.cost + back.cost
            total -= _from_sweeps(sweep, front.loses, middle.loses, back.loses, cost, players)
        return total

    def shortlist(self, splits: Sequence[Split], players: int, doubt: float) -> list[list[Split]]:
        """Those that may be best if the guesses are that far out, the likeliest first.

        Those that differ only in kickers are misjudged alike, and come in one list.
        """
        guesses = sorted([(self.expected(split.strengths, players), split) for split in splits], reverse=True)
        least = guesses[0][0] - doubt * (self.stakes + abs(guesses[0][0]) * _DOUBT_A_POINT)
        kinds: dict[Strengths, tuple[float, list[Split]]] = {}
        for guess, split in guesses:
            if guess < least:
                break
            front, middle, back = split.strengths
            kind = front >> LEAD_SHIFT, middle >> LEAD_SHIFT, back >> LEAD_SHIFT
            best, alike = kinds.setdefault(kind, (guess, []))
            if guess >= best - self.kicker_doubt:
                alike.append(split)
        return [alike for _, alike in kinds.values()]


def _from_sweeps(sweep: Sweep, front: float, middle: float, back: float, at_stake: float, players: int) -> float:
    """What one side gains, given its chance to win each row and what the three would pay."""
    swept = front * middle * back
    extra = sweep.extra(at_stake)
    total = swept * extra
    if sweep.needs == "majority":
        two_rows = front * middle + front * back + middle * back - 3 * swept
        total += two_rows * sweep.extra(at_stake * 2 / 3 - 1)
        swept += two_rows
    if players == HOME_RUN_PLAYERS and sweep.home_run_multiplier > 1:
        total += swept**3 * (at_stake + extra) * (sweep.home_run_multiplier - 1)
    return total
