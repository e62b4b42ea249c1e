"""The chance of a home run, which depends on how the unseen cards fall among all the opponents together."""

from collections.abc import Sequence
from math import comb, exp

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.deck import Deck

_CROWDING = 0.04
"""The cards that one weak hand lacks are in the others, so all are weak together less often than chance would have it.

This measures that for each pair of opponents. It is fitted to whole deals, by tests/benchmarks/home_runs.py. With four
players and the 52 cards alone, the effect is too small to show there.
"""


def sweeping_everybody(sweeps: Sequence[float], deck: Deck, players: int) -> float:
    """Returns the chance of sweeping every opponent.

    `sweeps` has the chance of sweeping one opponent who holds no joker, one who holds one, and so on up to all that
    are unseen. Each unseen joker lies in some hand or among the cards left over, so the duels are not independent.
    """
    jokers = len(sweeps) - 1
    # For each number of jokers placed so far: the ways to place them, times the chance of those sweeps.
    placed: list[float] = [comb(len(deck) - HAND_SIZE * players, count) for count in range(jokers + 1)]
    in_a_hand = [comb(HAND_SIZE, count) * chance for count, chance in enumerate(sweeps)]
    for _ in range(players - 1):
        placed = [
            sum([placed[count - own] * in_a_hand[own] for own in range(count + 1)]) for count in range(jokers + 1)
        ]
    chance = placed[jokers] / comb(len(deck) - HAND_SIZE, jokers)
    if deck.is_standard or not chance:
        return chance
    one = sum([chance_of_jokers(count, jokers, 1, len(deck) - HAND_SIZE) * own for count, own in enumerate(sweeps)])
    return chance * exp(-_CROWDING * comb(players - 1, 2) * (1 - one) ** 2 / one)


def chance_of_jokers(count: int, jokers: int, hands: int, cards: int) -> float:
    """Returns the chance that some hands hold `count` jokers in all, if they are dealt from `cards` with `jokers`."""
    if not 0 <= count <= jokers:
        return 0
    return comb(HAND_SIZE * hands, count) * comb(cards - HAND_SIZE * hands, jokers - count) / comb(cards, jokers)
