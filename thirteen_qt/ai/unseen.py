"""Weighs each of a bank's hands by how likely an opponent is to hold it, given the cards that a player can see.

Suits that the deck holds equally often can change places, so one of the bank's hands stands for up to 24. It is
tried in 24 ways, and its weight is the number of ways in which the rest of the deck could have dealt it. The weights
of all hands are kept as binary digits, each of which is a set of hands.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import cycle, islice, pairwise, permutations
from math import comb, gcd, lcm
from random import Random
from typing import NamedTuple

from thirteen_qt.ai.bank import Bank, Hands
from thirteen_qt.core.cards import JOKER, Card, Suit, count_jokers
from thirteen_qt.core.deck import Deck

_WAYS = 24
_COINS = 29
"""A prime above `_WAYS`, so that no way tosses one coin for two cards."""

Digits = list[Hands]
"""A whole number for each hand, in binary, highest digit first."""


class Weights(NamedTuple):
    heads: Digits
    stakes: Digits
    """These are as `heads`, but a way counts twice where the horse doubles the duel."""


class Unseen:
    """Weighs the hands of one bank. `deck` is the one in play, which may have other jokers than the bank's."""

    def __init__(self, bank: Bank, deck: Deck, horse: Card | None) -> None:
        self._bank, self._deck, self._horse = bank, deck, horse
        self._everyone = (1 << len(bank)) - 1
        self._lacking = {card: [bank.lacking[copy] for copy in bank.deck.copies(card)] for card in bank.deck.cards}
        held = {suit: deck.count(Card(2, suit)) for suit in Suit}
        orders = [dict(zip(Suit, order, strict=True)) for order in permutations(Suit)]
        self._orders = [order for order in orders if all(held[suit] == held[order[suit]] for suit in Suit)]
        at_most = [0, *self._lacking.get(JOKER, []), self._everyone]
        self.by_jokers = [more ^ fewer for fewer, more in pairwise(at_most)]
        """The hands that hold no joker, those that hold one, and so on."""

    def weights_beside(self, hand: Sequence[Card]) -> Weights:
        ways = self._ways(hand)
        factors = self._joker_factors(count_jokers(hand))
        heads = self._total([clear for _, clear in ways], factors)
        if not (horse := self._horse) or not horse.suit:
            return Weights(heads, heads)
        unlike = 0 if horse in hand else self._everyone
        doubled = [clear & (self._lacking[Card(horse.rank, order[horse.suit])][0] ^ unlike) for order, clear in ways]
        return Weights(heads, self._total([clear for _, clear in ways] + doubled, factors))

    def _ways(self, hand: Sequence[Card]) -> list[tuple[dict[Suit, Suit], Hands]]:
        """Lists each way's order of the suits, with the hands that then need no card of this one, jokers aside."""
        # Sorted, a hand meets the same coins in whatever order its cards come.
        held = Counter(sorted(hand, reverse=True))
        clear: dict[tuple[Suit, Suit], Hands] = {}
        halves: dict[tuple[Suit, Suit], list[tuple[int, Hands]]] = {}
        for mine, theirs in {pair for order in self._orders for pair in order.items()}:
            clear[mine, theirs], halves[mine, theirs] = self._everyone, []
            for place, (card, times) in enumerate(held.items()):
                if card.suit is mine:
                    lacking = self._lacking[Card(card.rank, theirs)]
                    clear[mine, theirs] &= lacking[len(lacking) - times]
                    if times < len(lacking):
                        halves[mine, theirs].append((place, lacking[0]))
        ways = []
        for way, order in enumerate(islice(cycle(self._orders), _WAYS)):
            first, second, third, fourth = order.items()
            hands = clear[first] & clear[second] & clear[third] & clear[fourth]
            # A hand with one copy of a card that this one also holds once has the other copy half of the time.
            for place, lacking_both in (half for pair in order.items() for half in halves[pair]):
                hands &= lacking_both | self._coins[(place * (way + 1) + way) % _COINS]
            ways.append((order, hands))
        return ways

    @cached_property
    def _coins(self) -> list[Hands]:
        """Sets that each hold a random half of the hands. They are the same every time."""
        rng = Random(0)
        return [rng.getrandbits(len(self._bank)) for _ in range(_COINS)]

    def _joker_factors(self, seen: int) -> list[int]:
        """Returns a factor for the hands with each number of jokers, now that some of the jokers have been seen."""
        counts = range(len(self.by_jokers))
        in_bank = [comb(self._bank.deck.jokers, count) for count in counts]
        factors = [comb(self._deck.jokers - seen, count) * lcm(*in_bank) // in_bank[count] for count in counts]
        return [factor // gcd(*factors) for factor in factors]

    def _total(self, ways: list[Hands], factors: list[int]) -> Digits:
        digits = _added([ways])
        if set(factors) != {1}:
            columns: list[list[Hands]] = [[] for _ in range(len(digits) + max(factors).bit_length())]
            for shift in range(max(factors).bit_length()):
                hands = sum(held for held, factor in zip(self.by_jokers, factors, strict=True) if factor >> shift & 1)
                for place, digit in enumerate(digits):
                    columns[place + shift].append(digit & hands)
            digits = _added(columns)
        return digits[::-1]


def weighed(hands: Hands, digits: Digits) -> int:
    """Adds up the weights of those hands."""
    total = 0
    if hands:
        for digit in digits:
            total += total + (digit & hands).bit_count()
    return total


def _added(columns: list[list[Hands]]) -> list[Hands]:
    """Adds for all hands at once, as a circuit of adders would. A set in column n adds 2**n to each of its hands."""
    digits: list[Hands] = []
    carries: list[Hands] = []
    while carries or any(map(any, columns[len(digits) :])):
        ones = [*carries, *(columns[len(digits)] if len(digits) < len(columns) else ())]
        total, carries = ones.pop() if ones else 0, []
        while ones:
            one, other = ones.pop(), ones.pop() if ones else 0
            either = one ^ other
            if carry := one & other | either & total:
                carries.append(carry)
            total ^= either
        digits.append(total)
    return digits
