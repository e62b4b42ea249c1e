"""Solves a bank: lets its hands answer one another until none would set its cards otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import ceil
from random import Random

from thirteen_qt.ai.bank import NATURALS, STRENGTH_BYTES, Bank, lacking_each_card, seats_of
from thirteen_qt.ai.estimate import Estimator
from thirteen_qt.ai.odds import Odds
from thirteen_qt.ai.opponents import Field
from thirteen_qt.ai.seats import distinct_seats
from thirteen_qt.ai.splits import splits_under
from thirteen_qt.core.cards import Cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Strengths

MAX_SEED = 10**9
# A bank's deals are numbered far from those that anyone plays, with room for each seed to have its own.
_FIRST_DEAL, _DEALS_A_SEED = 10**17, 10**7
_ROUGH_HANDS, _ROUGH_STEPS, _STEPS = 2000, 100, 120
_SHARE_A_STEP = 0.04
"""Only this share of the hands answers in each step. If all did at once, or in strict turn, the bank would never
settle.
"""
_DOUBT = 0.25
_GUESSED, _SEARCHED = 0.1, 0.5
"""These shares of the work are done after the first stage and the second."""

Report = Callable[[float], object]


def bank_hands(deck: Deck, deals: int, seed: int) -> list[Cards]:
    """Deals the hands of a bank: those of all the first seats, then of all the second seats, and so on."""
    seats = seats_of(deck)
    dealt = [deal_hands(_FIRST_DEAL + seed * _DEALS_A_SEED + number, seats, deck) for number in range(deals)]
    return [deal[seat] for seat in range(seats) for deal in dealt]


def solve(rules: Rules, deck: Deck, size: int, seed: int, report: Report = lambda done: None) -> Bank:
    """Solves a bank of at least `size` hands, for the largest table that the deck can deal to.

    The same arguments give the same bank. `report` is told the share that is done.
    """
    hands = bank_hands(deck, ceil(size / seats_of(deck)), seed)
    rng = Random(seed)
    estimators = _rough_equilibrium(rules, hands[:_ROUGH_HANDS], seats_of(deck), rng, report)
    seats = {is_banker: _Players(rules, deck, hands) for is_banker in estimators}
    for place, hand in enumerate(hands):
        splits = splits_under(hand, rules)
        for is_banker, players in seats.items():
            shortlist = estimators[is_banker].shortlist(splits, seats_of(deck), _DOUBT)
            players.seat(place, [alike[0].strengths for alike in shortlist])
        report(_GUESSED + (_SEARCHED - _GUESSED) * place / len(hands))

    def bank() -> Bank:
        return replace(seats[False].bank(), bankers=seats[True].bank() if True in seats else None)

    for step in range(_STEPS):
        # As the bank settles, a choice that is this far behind will not come back.
        in_reach = estimators[False].stakes * max(0.025, 0.12 * 0.98**step)
        for is_banker, players in seats.items():
            field = Field(bank(), rules, is_banker)
            for place in _some(len(hands), rng):
                players.answer(place, field, in_reach)
        # The early steps have the most choices to weigh.
        report(1 - (1 - _SEARCHED) * (1 - (step + 1) / _STEPS) ** 1.5)
    return bank()


def _some(hands: int, rng: Random) -> list[int]:
    # Of all that Random does, only `random` is promised to stay the same in later Pythons.
    return [int(rng.random() * hands) for _ in range(1 + int(hands * _SHARE_A_STEP))]


def _rough_equilibrium(
    rules: Rules, hands: Sequence[Cards], players: int, rng: Random, report: Report
) -> dict[bool, Estimator]:
    """Solves a few of the hands by estimates alone, as a start from which most choices need no second look.

    It returns an estimator for each value of `is_banker` that matters.
    """
    choices = []
    for hand in hands:
        choices.append([split.strengths for split in splits_under(hand, rules)])
        report(_GUESSED / 2 * len(choices) / len(hands))
    chosen = {is_banker: [strengths[0] for strengths in choices] for is_banker in distinct_seats(rules)}

    def estimator_for(is_banker: bool) -> Estimator:
        met = chosen.get(not is_banker, chosen[False])
        return Estimator(rules, list(zip(*met, strict=True)), is_banker)

    for step in range(_ROUGH_STEPS):
        report(_GUESSED / 2 * (1 + step / _ROUGH_STEPS))
        for is_banker, played in chosen.items():
            estimator = estimator_for(is_banker)
            for place in _some(len(hands), rng):
                played[place] = max((estimator.expected(choice, players), choice) for choice in choices[place])[1]
    return {is_banker: estimator_for(is_banker) for is_banker in chosen}


class _Players:
    """Holds what each hand plays now, and what else it still might play."""

    def __init__(self, rules: Rules, deck: Deck, hands: Sequence[Cards]) -> None:
        self._rules, self._deck, self._hands = rules, deck, hands
        self._lacking = lacking_each_card(hands, deck)
        self._rows = [bytearray(STRENGTH_BYTES * len(hands)) for _ in Row]
        self._declared = bytearray(len(hands))
        self._undecided: dict[int, list[Strengths]] = {}
        self._naturals: dict[int, tuple[int, int]] = {}

    def bank(self) -> Bank:
        return Bank(
            self._deck, self._rules.ranking, self._lacking, tuple(map(bytes, self._rows)), bytes(self._declared)
        )

    def seat(self, place: int, choices: list[Strengths]) -> None:
        if natural := self._rules.best_natural(self._hands[place]):
            self._naturals[place] = NATURALS.index(natural[0]), natural[1]
            self._declared[place] = self._naturals[place][0]
        self._choose(place, choices)

    def answer(self, place: int, field: Field, in_reach: float) -> None:
        if choices := self._undecided.pop(place, None):
            odds = Odds(field, self._hands[place], seats_of(self._deck))
            valued = sorted(((odds.expected(choice), choice) for choice in choices), reverse=True)
            best = valued[0][0]
            self._choose(place, [choice for worth, choice in valued if worth >= best - in_reach])
            if natural := self._naturals.get(place):
                self._declared[place] = natural[0] if odds.declaring(natural[1]) > best else 0

    def _choose(self, place: int, choices: list[Strengths]) -> None:
        for row, strength in zip(self._rows, choices[0], strict=True):
            row[place * STRENGTH_BYTES : (place + 1) * STRENGTH_BYTES] = strength.to_bytes(STRENGTH_BYTES)
        if len(choices) > 1 or place in self._naturals:
            self._undecided[place] = choices
