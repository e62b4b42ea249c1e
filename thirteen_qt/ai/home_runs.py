"""The chance of a home run, which depends on how the unseen cards fall among all the opponents together."""

from collections.abc import Sequence
from math import comb, exp

from thirteen_qt.core.cards import HAND_SIZE
from thirteen_qt.core.deck import Deck

_CROWDING = 0.0
"""How much one opponent's weak hand strengthens another's, for each added suit. See docs/opponents.md."""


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
    return chance * exp(-_CROWDING)


def chance_of_jokers(count: int, jokers: int, hands: int, cards: int) -> float:
    """Returns the chance that some hands hold `count` jokers in all, if they are dealt from `cards` with `jokers`."""
    if not 0 <= count <= jokers:
        return 0
    return comb(HAND_SIZE * hands, count) * comb(cards - HAND_SIZE * hands, jokers - count) / comb(cards, jokers)
