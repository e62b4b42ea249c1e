"""Guesses quickly what a setting is worth, ignoring the cards held and taking the rows to be independent."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, product
from typing import NamedTuple

from thirteen_qt.ai.search import Split
from thirteen_qt.ai.seats import seat_rules
from thirteen_qt.core.deal import HOME_RUN_PLAYERS
from thirteen_qt.core.rules import Rules, Sweep
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import LEAD_SHIFT, Category, Strengths, category_of, pairs_in_flush, weakest

SAMPLE = 3000
"""This many hands are enough for a guess."""
_DOUBT_A_POINT, _KICKER_DOUBT = 0.15, 0.06
_RARE = (Category.THREE_OF_A_KIND, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND)
"""This is the lowest category that is seldom seen in each row."""
_WITH_HORSE = 1.5
"""The horse doubles half of all duels."""


class Prospect(NamedTuple):
    """Says what one row can expect against an opponent's."""

    points: float
    wins: float
    loses: float
    pay: int
    """This is what a win pays."""
    cost: float
    """This is what a loss costs on average."""


class _Prospects(dict[int, Prospect]):
    """Maps each strength of one row to its prospect, which is worked out when it is first asked for."""

    def __init__(self, rules: Rules, row: Row, met: Iterable[int]) -> None:
        self._pay = [1 + bonus for bonus in rules.bonuses[row]]
        self._met = sorted(met)
        self._owed_up_to = [0, *accumulate(self._pay[category_of(theirs)] for theirs in self._met)]
        common = bisect_left(self._met, weakest(_RARE[row]))
        self.everyday_bonus = (self._owed_up_to[common] - common) / len(self._met)
        """This is the bonus that the row earns on average from categories that are not rare."""

    def __missing__(self, mine: int) -> Prospect:
        met, owed, pay = self._met, self._owed_up_to, self._pay[category_of(mine)]
        not_stronger = bisect_right(met, mine)
        stronger = len(met) - not_stronger
        wins, loses = bisect_left(met, mine) / len(met), stronger / len(met)
        cost = (owed[-1] - owed[not_stronger]) / (stronger or 1)
        found = self[mine] = Prospect(wins * pay - loses * cost, wins, loses, pay, cost)
        return found


class Estimator:
    def __init__(self, rules: Rules, rows: Sequence[Iterable[int]], is_banker: bool = False) -> None:
        """`rows` has, for each row, the strengths that some opponents lay there."""
        self._sweep, self._cap, self._seat_rules = rules.sweep, rules.cap, seat_rules(rules, is_banker=is_banker)
        self._sweeper = (-1, -1, 1, 1) if rules.sweep and rules.sweep.needs == "majority" else (-1, 0, 0, 1)
        """Maps the number of rows won to the side that sweeps: 1 for this hand, -1 for the opponent, or 0."""
        self._front, self._middle, self._back = (_Prospects(rules, row, rows[row]) for row in Row)
        self.stakes = 1 + (rules.sweep.extra(3) / 3 if rules.sweep else 0)
        """This is how much the rules magnify a duel."""
        if rules.cap:
            self.stakes = min(self.stakes, max(1, rules.cap / 3))
        if rules.horse:
            self.stakes *= _WITH_HORSE
        self.kicker_doubt = _KICKER_DOUBT * self.stakes
        self.leeway = 1 + sum(row.everyday_bonus for row in (self._front, self._middle, self._back))
        """This is how much less certain the guesses are where everyday hands earn bonuses.

        It is 1 under every preset.
        """

    def prospects(self, strengths: Strengths) -> tuple[Prospect, Prospect, Prospect]:
        return self._front[strengths[0]], self._middle[strengths[1]], self._back[strengths[2]]

    def expected(self, strengths: Strengths, players: int) -> float:
        """Guesses a setting's points.

        It ignores the horse, which changes the stakes but hardly which setting is best.
        """
        front, middle, back = rows = self.prospects(strengths)
        # The sweeps that a home run takes, for this hand and for an opponent; 0 if it cannot make one.
        needed = players - 1 if players >= HOME_RUN_PLAYERS else 0
        makes = needed if self._seat_rules.makes_home_runs else 0
        suffers = needed if self._seat_rules.suffers_home_runs else 0
        if self._cap:
            return self._capped(rows, self._cap, makes, suffers)
        total = front.points + middle.points + back.points
        if sweep := self._sweep:
            total += _from_sweeps(sweep, front.wins, middle.wins, back.wins, front.pay + middle.pay + back.pay, makes)
            cost = front.cost + middle.cost + back.cost
            total -= _from_sweeps(sweep, front.loses, middle.loses, back.loses, cost, suffers)
        return total

    def _capped(self, rows: Sequence[Prospect], cap: int, makes: int, suffers: int) -> float:
        """Goes through the eight ways that a duel can end, with a tie as half a win."""
        ends = [
            ((1, (1 + row.wins - row.loses) / 2, row.pay), (0, (1 - row.wins + row.loses) / 2, -row.cost))
            for row in rows
        ]
        by_side: dict[int, list[tuple[float, float]]] = {1: [], 0: [], -1: []}
        for front, middle, back in product(*ends):
            side = self._sweeper[front[0] + middle[0] + back[0]]
            by_side[side].append((front[1] * middle[1] * back[1], front[2] + middle[2] + back[2]))
        total = 0.0
        for side, needed in ((1, makes), (0, 0), (-1, suffers)):
            home_run = sum([chance for chance, _ in by_side[side]]) ** (needed - 1) if needed else 0
            total += sum([chance * capped_duel(net, cap, self._sweep, side, home_run) for chance, net in by_side[side]])
        return total

    def shortlist(self, splits: Sequence[Split], players: int, doubt: float, leeway: float = 1) -> list[list[Split]]:
        """Lists the settings that may be best if the guesses are off by `doubt`, the likeliest first.

        Settings that differ only in kickers are misjudged alike, so they come in one list.
        """
        guesses = sorted([(self.expected(split.strengths, players), split) for split in splits], reverse=True)
        least = guesses[0][0] - leeway * doubt * (self.stakes + abs(guesses[0][0]) * _DOUBT_A_POINT)
        kinds: dict[Strengths, tuple[float, list[Split]]] = {}
        for guess, split in guesses:
            if guess < least:
                break
            front, middle, back = split.strengths
            kind = front >> LEAD_SHIFT, _without_kickers(middle), _without_kickers(back)
            best, alike = kinds.setdefault(kind, (guess, []))
            if guess >= best - leeway * self.kicker_doubt:
                alike.append(split)
        return [alike for _, alike in kinds.values()]


@cache
def _without_kickers(row_strength: int) -> int:
    """Keeps a strength's category and leading rank. In a flush with pairs, that rank comes after a digit for each."""
    return row_strength >> LEAD_SHIFT - 4 * pairs_in_flush(row_strength)


def capped_duel(net: float, cap: int, sweep: Sweep | None, side: int, home_run: float) -> float:
    """Gives what a duel with that `net` pays under the cap, if `side` sweeps (1, -1 or 0) with that chance of a home
    run.
    """
    if not (sweep and side):
        return max(-cap, min(cap, net))
    swept = side * net + sweep.extra(max(0, side * net))
    alone, in_home_run = (max(-cap, min(cap, paid)) for paid in (swept, swept + sweep.home_run_extra(max(0, swept))))
    return side * (alone + home_run * (in_home_run - alone))


def _from_sweeps(sweep: Sweep, front: float, middle: float, back: float, at_stake: float, needed: int) -> float:
    """Gives what one side gains from sweeps, from its chance to win each row and what the three would pay.

    A home run takes `needed` sweeps, unless that is 0.
    """
    swept = front * middle * back
    extra = sweep.extra(at_stake)
    total = swept * extra
    if sweep.needs == "majority":
        two_rows = front * middle + front * back + middle * back - 3 * swept
        total += two_rows * sweep.extra(at_stake * 2 / 3 - 1)
        swept += two_rows
    if needed:
        total += swept**needed * sweep.home_run_extra(at_stake + extra)
    return total
