"""The master: finds the play of a hand that is worth most against opponents who play well."""

from collections.abc import Sequence
from operator import ge
from typing import NamedTuple

from thirteen_qt.ai.bank import Bank
from thirteen_qt.ai.estimate import SAMPLE, Estimator
from thirteen_qt.ai.odds import Odds
from thirteen_qt.ai.opponents import Field
from thirteen_qt.ai.search import Split
from thirteen_qt.ai.seats import distinct_seats
from thirteen_qt.ai.splits import splits_under
from thirteen_qt.core.cards import Card, count_jokers, faces
from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Play, Row, Setting, check_hand, is_foul
from thirteen_qt.core.strength import Category, category_of

_CLOSE_CALL, _BLUNDER = 0.2, 2.5
_DOUBT = 0.4
"""An estimate can be wrong by this much."""
_DOUBT_A_JOKER = 3
"""Each joker in the hand multiplies that doubt, since an estimate does not know that no opponent can hold it."""


class Option(NamedTuple):
    expected: float
    """The expected points against each opponent."""
    setting: Setting
    shape: tuple[Category, ...]
    """The category of each row."""


class Assessment(NamedTuple):
    play: Play
    expected: float
    """The expected points against each opponent."""
    chances: tuple[float, float, float] | None
    """The chance of winning each row, or None for a Declaration."""


class Valuer:
    """Values hands under some rules against one bank, at tables that add the bank's suits. Any thread may use it."""

    def __init__(self, rules: Rules, bank: Bank) -> None:
        bank = bank.ranked_by(rules.ranking)
        self.rules = rules
        self._fields, self._estimators = {}, {}
        for is_banker in distinct_seats(rules):
            met = bank.met_by(rules, is_banker=is_banker)
            self._fields[is_banker] = Field(bank, rules, is_banker)
            self._estimators[is_banker] = Estimator(rules, [met.strengths(row, SAMPLE) for row in Row], is_banker)
        self.estimator = self._estimators[False]
        """The estimator for a seat that is not the banker."""

    def estimator_for(self, *, is_banker: bool) -> Estimator:
        return self._estimators.get(is_banker, self.estimator)

    def study(self, hand: Sequence[Card], players: int = USUAL_PLAYERS, is_banker: bool = False) -> "Study":
        check_hand(hand, self.rules.deck(players))
        field = self._fields.get(is_banker, self._fields[False])
        return Study(self, tuple(hand), players, Odds(field, faces(hand), players), is_banker)

    def options(self, hand: Sequence[Card], players: int = USUAL_PLAYERS, is_banker: bool = False) -> list[Option]:
        """Returns the hand's sensible settings with their expected points, best first."""
        return self.study(hand, players, is_banker).options()


class Study(NamedTuple):
    """Values the plays of one hand. Use it from one thread."""

    valuer: Valuer
    hand: tuple[Card, ...]
    players: int
    odds: Odds
    is_banker: bool = False

    def assess(self, play: Play) -> Assessment:
        """Values any play of the hand that the rules accept."""
        rules = self.valuer.rules
        if isinstance(play, Declaration):
            natural = rules.best_natural(play.cards)
            return Assessment(play, self.odds.declaring(natural[1] if natural else 0), None)
        if is_foul(play, rules.ranking):
            return Assessment(play, self.odds.fouling(), (0.0, 0.0, 0.0))
        strengths = play.strengths(rules.ranking)
        return Assessment(play, self.odds.expected(strengths), self.odds.chances(strengths))

    def best_play(self) -> Assessment:
        best = self.assess(self._setting(self._best_of(splits_under(self.hand, self.valuer.rules))))
        if self.valuer.rules.best_natural(self.hand):
            return max(best, self.assess(Declaration(self.hand)), key=lambda assessed: assessed.expected)
        return best

    def options(self) -> list[Option]:
        splits = splits_under(self.hand, self.valuer.rules)
        best = self._best_of(splits)
        # The master's own choice stays first, even where one that it passed over comes out a hair ahead.
        most = self._worth(best)
        options = [
            Option(min(most, self._worth(split)), self._setting(split), tuple(map(category_of, split.strengths)))
            for split in dict.fromkeys([best, *splits])
        ]
        return sorted(options, key=lambda option: -option.expected)

    def _setting(self, split: Split) -> Setting:
        return split.setting(self.hand, self.valuer.rules.ranking)

    def _worth(self, split: Split) -> float:
        return self.odds.expected(split.strengths)

    def _best_of(self, splits: list[Split]) -> Split:
        """Returns the best split. Counting is slow, so other kickers are tried only on the kinds that come near the
        best.
        """
        estimator = self.valuer.estimator_for(is_banker=self.is_banker)
        doubt = _DOUBT * _DOUBT_A_JOKER ** count_jokers(self.hand)
        shortlist = estimator.shortlist(splits, self.players, doubt, estimator.leeway)
        kinds = [(self._worth(alike[0]), alike) for alike in shortlist]
        near = max(worth for worth, _ in kinds) - estimator.leeway * estimator.kicker_doubt
        return max((split for worth, alike in kinds if worth >= near for split in alike), key=self._worth)


def different_shapes(options: Sequence[Option], most: int) -> list[Option]:
    """Returns the best option of each shape that a sensible player might choose. `options` must come best first."""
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
