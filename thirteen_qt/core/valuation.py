"""What a setting is worth against opponents who play well."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import accumulate, product
from math import prod
from operator import ge
from typing import NamedTuple

from thirteen_qt.core.cards import Card
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.search import undominated_settings
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category, category_of

_CLOSE_CALL, _BLUNDER = 0.2, 2.5

Field = Sequence[Sequence[int]]
"""For each row, an even sample of the strengths that good opponents lay there, from weak to strong."""


class Option(NamedTuple):
    expected: float
    """Points per opponent."""
    setting: Setting
    shape: tuple[Category, ...]
    """The category of each row."""


class _Outcome(NamedTuple):
    sign: int
    chance: float
    points: float


class Valuer:
    """Takes the opponent's three rows to be independent, which is exact only where nothing is swept."""

    def __init__(self, rules: Rules, field: Field) -> None:
        self._rules, self._field = rules, field
        self._owed_up_to = [
            [0, *accumulate(1 + rules.bonus(row, category_of(met)) for met in field[row])] for row in Row
        ]

    def options(self, hand: Sequence[Card]) -> list[Option]:
        """Best first."""
        options = [
            Option(self.expected(strengths), setting, tuple(map(category_of, strengths)))
            for strengths, setting in undominated_settings(hand, self._rules.ranking)
        ]
        return sorted(options, key=lambda option: -option.expected)

    def expected(self, strengths: Sequence[int]) -> float:
        rows = [self._outcomes(row, strengths[row]) for row in Row]
        total = sum(outcome.chance * outcome.points for outcomes in rows for outcome in outcomes)
        if sweep := self._rules.sweep:
            for duel in product(*rows):
                signs = [outcome.sign for outcome in duel]
                won, lost = signs.count(1), signs.count(-1)
                side = sweep.is_made(won, lost) - sweep.is_made(lost, won)
                net = side * sum(outcome.points for outcome in duel)
                total += side * prod(outcome.chance for outcome in duel) * sweep.extra(max(0, net))
        return total

    def _outcomes(self, row: Row, mine: int) -> list[_Outcome]:
        met, owed = self._field[row], self._owed_up_to[row]
        beaten, not_stronger = bisect_left(met, mine), bisect_right(met, mine)
        stronger = len(met) - not_stronger
        return [
            _Outcome(1, beaten / len(met), 1 + self._rules.bonus(row, category_of(mine))),
            _Outcome(0, (not_stronger - beaten) / len(met), 0),
            _Outcome(-1, stronger / len(met), (owed[not_stronger] - owed[-1]) / max(1, stronger)),
        ]


def different_shapes(options: Sequence[Option], most: int) -> list[Option]:
    """The best option of each shape that a sensible player might choose; `options` come best first."""
    kept: list[Option] = []
    for option in options:
        given_up = options[0].expected - option.expected
        if given_up > _BLUNDER or len(kept) == most:
            break
        is_new = all(better.shape != option.shape for better in kept)
        looks_worse = any(all(map(ge, better.shape, option.shape)) for better in kept)
        if is_new and (given_up < _CLOSE_CALL or not looks_worse):
            kept.append(option)
    return kept
