"""Works out what a play of one hand is worth, over the opponents' hands that the unseen cards allow."""

from collections.abc import Sequence
from typing import NamedTuple

from thirteen_qt.ai.bank import Hands
from thirteen_qt.ai.estimate import capped_duel
from thirteen_qt.ai.home_runs import chance_of_jokers, sweeping_everybody
from thirteen_qt.ai.opponents import Field, sweeping
from thirteen_qt.ai.unseen import weighed
from thirteen_qt.core.cards import HAND_SIZE, Card, count_jokers
from thirteen_qt.core.deal import HOME_RUN_PLAYERS
from thirteen_qt.core.rules import Sweep
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Strengths, category_of

_ROWS = tuple(Row)


class _Duels(NamedTuple):
    """Says how one row does against every possible opponent."""

    won: Hands
    lost: Hands
    pay: int
    """This is what winning the row pays."""
    points: int


class Odds:
    """Values the plays of one hand, on one thread. Values are in points per opponent, or per paid duel with a bank."""

    def __init__(self, field: Field, hand: Sequence[Card], players: int) -> None:
        self._field, self._rules = field, field.rules
        self._players, self._unseen_jokers = players, field.deck.jokers - count_jokers(hand)
        self._makes_home_runs = players >= HOME_RUN_PLAYERS and field.seat_rules.makes_home_runs
        self._weights, self._stakes = field.unseen.weights_beside(hand)
        self._by_jokers = [(hands, self._heads(hands)) for hands in field.unseen.by_jokers]
        self._runners = sum(field.runners(players))
        self._run_factor = self._find_run_factor() if field.deck.jokers and self._runners else 1.0
        self._naturals = {points: self._count(hands) for points, hands in field.naturals.items()}
        self._setters = self._heads(field.setters) or 1
        self._all = self._setters + sum(map(self._heads, field.naturals.values()))
        self._known: dict[tuple[Row, int], _Duels] = {}
        self._worths: dict[Strengths, float] = {}
        self._bonuses = [{bonus: self._count(hands) for bonus, hands in row.items()} for row in field.bonuses]

    def expected(self, strengths: Strengths) -> float:
        if strengths not in self._worths:
            if cap := self._rules.cap:
                from_duels = self._capped(strengths, cap, self._rules.sweep)
            else:
                from_duels = self.from_rows(strengths) + self.from_sweeps(strengths)
            self._worths[strengths] = from_duels - self._owed_above(0)
        return self._worths[strengths]

    def declaring(self, points: int) -> float:
        lesser = sum(count for theirs, count in self._naturals.items() if theirs < points)
        return points * (self._count(self._field.setters) + lesser) / self._all - self._owed_above(points)

    def fouling(self) -> float:
        if isinstance(price := self._rules.foul, int):
            paid = min(price, self._rules.cap or price)
            return -paid * self._count(self._field.setters) / self._all - self._owed_above(0)
        return self.expected((0, 0, 0))

    def chances(self, strengths: Strengths) -> tuple[float, float, float]:
        """Gives the chance of winning each row, against an opponent who sets rows."""
        front, middle, back = (self._heads(self._duels(row, strengths[row]).won) / self._setters for row in _ROWS)
        return front, middle, back

    def in_row(self, row: Row, strength: int) -> float:
        return self._duels(row, strength).points / self._all

    def from_rows(self, strengths: Strengths) -> float:
        return sum([self._duels(row, strengths[row]).points for row in _ROWS]) / self._all

    def from_sweeps(self, strengths: Strengths) -> float:
        if not (sweep := self._rules.sweep):
            return 0
        if cap := self._rules.cap:
            return self._capped(strengths, cap, sweep) - self._capped(strengths, cap, None)
        rows = [self._duels(row, strengths[row]) for row in _ROWS]
        mine, theirs = _sweeps(sweep, rows)
        made, suffered = self._count(mine), self._count(theirs)
        total: float = sweep.points * (made - suffered)
        if sweep.multiplier == 1 and not self._makes_home_runs and not self._runners:
            return total / self._all
        taken, given = self._taken(1, mine, made, rows), self._taken(-1, theirs, suffered, rows)
        total += (sweep.multiplier - 1) * (taken - given)

        def home_runs(from_rows: int, duels: int) -> float:
            swept = sweep.multiplier * from_rows + sweep.points * duels
            return (sweep.home_run_multiplier - 1) * swept + sweep.home_run_points * duels

        won = home_runs(taken, made) * self._sweeping_the_rest(mine)
        runs = theirs & self._runners
        run = self._count(runs)
        return (total + (won - self._run_factor * home_runs(self._taken(-1, runs, run, rows), run))) / self._all

    def _sweeping_the_rest(self, swept: Hands) -> float:
        """Gives the chance that one of these sweeps is part of a home run."""
        if not self._makes_home_runs:
            return 0
        strata = self._by_jokers[: self._unseen_jokers + 1]
        heads = [self._heads(swept & hands) for hands, _ in strata]
        sweeps = [count / (whole or 1) for count, (_, whole) in zip(heads, strata, strict=True)]
        # A borrowed bank may hold no hand with that many jokers. Such a hand is hardly ever swept.
        sweeps += [0] * (self._unseen_jokers + 1 - len(sweeps))
        return sweeping_everybody(sweeps, self._field.deck, self._players) * self._all / (sum(heads) or 1)

    def _find_run_factor(self) -> float:
        """Says how much likelier an opponent's home run is than in the bank's own deals, given this hand's jokers."""
        deck, dealt, others = self._field.deck, self._field.bank.deck, self._players - 2
        likely = total = 0.0
        for theirs, runners in enumerate(self._field.runners(self._players)):
            for own, (hands, _) in enumerate(self._by_jokers):
                if count := self._heads(runners & hands):
                    now = chance_of_jokers(theirs, self._unseen_jokers - own, others, len(deck) - 2 * HAND_SIZE)
                    likely += count * now / chance_of_jokers(theirs, dealt.jokers - own, others, len(dealt) - HAND_SIZE)
                    total += count
        return likely / (total or 1)

    def _capped(self, strengths: Strengths, cap: int, sweep: Sweep | None) -> float:
        """Gives the expected points when each duel is capped.

        This is slower, as it groups the opponents by net result.
        """
        rows = [self._duels(row, strengths[row]) for row in _ROWS]
        mine, theirs = _sweeps(sweep, rows) if sweep else (0, 0)
        runs = theirs & self._runners
        # Each kind gives the opponents' hands, the side that sweeps, and the chance that it is part of a home run.
        kinds = (
            (self._field.setters ^ mine ^ theirs, 0, 0.0),
            (mine, 1, self._sweeping_the_rest(mine)),
            (theirs ^ runs, -1, 0.0),
            (runs, -1, self._run_factor),
        )
        by_points: dict[float, Hands] = {}
        for net, hands in self._by_net(self._field.setters, rows).items():
            for kind, side, home_run in kinds:
                if both := hands & kind:
                    points = capped_duel(net, cap, sweep, side, home_run)
                    by_points[points] = by_points.get(points, 0) | both
        return sum([points * self._count(hands) for points, hands in by_points.items() if points]) / self._all

    def _count(self, hands: Hands) -> int:
        """Counts the duels that those hands stand for. One that the horse doubles counts twice."""
        return weighed(hands, self._stakes)

    def _heads(self, hands: Hands) -> int:
        """Counts the opponents that those hands stand for."""
        return weighed(hands, self._weights)

    def _owed_above(self, points: int) -> float:
        return sum([theirs * count for theirs, count in self._naturals.items() if theirs > points]) / self._all

    def _duels(self, row: Row, mine: int) -> _Duels:
        if not (duels := self._known.get((row, mine))):
            won, lost = self._field.compare(row, mine)
            pay = 1 + self._rules.bonus(row, category_of(mine))
            points = pay * self._count(won) - self._count(lost)
            for bonus, earners in self._field.bonuses[row].items():
                points -= bonus * self._count_among(earners, self._bonuses[row][bonus], lost)
            duels = self._known[row, mine] = _Duels(won, lost, pay, points)
        return duels

    def _count_among(self, hands: Hands, count: int, others: Hands) -> int:
        """Counts the `hands` that are also in `others`. Counting is slow, so their known `count` is used if all of them
        are.
        """
        both = hands & others
        return count if both == hands else self._count(both)

    def _taken(self, side: int, swept: Hands, count: int, rows: list[_Duels]) -> int:
        """Adds up what the sweeper takes from the rows of those duels. The sweeper is this hand if `side` is 1."""
        if self._rules.sweep and self._rules.sweep.needs == "majority":
            # Only a majority can be behind on points, and that is not multiplied.
            return sum(max(0, side * net) * self._count(hands) for net, hands in self._by_net(swept, rows).items())
        if side == 1:
            return sum([duels.pay * self._count_among(swept, count, duels.won) for duels in rows])
        total = 0
        for duels, bonuses in zip(rows, self._field.bonuses, strict=True):
            total += self._count_among(swept, count, duels.lost)
            lost = swept & duels.lost
            total += sum([bonus * self._count(lost & earners) for bonus, earners in bonuses.items()])
        return total

    def _by_net(self, hands: Hands, rows: list[_Duels]) -> dict[int, Hands]:
        parts = {0: hands}
        for duels, bonuses in zip(rows, self._field.bonuses, strict=True):
            ends = {-1 - bonus: duels.lost & earners for bonus, earners in bonuses.items()}
            ends |= {-1: duels.lost - sum(ends.values()), 0: hands ^ hands & (duels.won | duels.lost)}
            ends[duels.pay] = duels.won
            before, parts = parts, {}
            for net, part in before.items():
                for points, ending in ends.items():
                    if both := part & ending:
                        parts[net + points] = parts.get(net + points, 0) | both
        return parts


def _sweeps(sweep: Sweep, rows: list[_Duels]) -> tuple[Hands, Hands]:
    won, lost = [duels.won for duels in rows], [duels.lost for duels in rows]
    return sweeping(sweep, won, lost), sweeping(sweep, lost, won)
