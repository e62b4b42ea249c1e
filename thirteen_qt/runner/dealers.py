"""The two ways in which a runner can be given its cards."""

import os
from collections.abc import Callable
from random import SystemRandom

from thirteen_qt.core.deck import Deck
from thirteen_qt.match.state import Deal

Dealer = Callable[[int, Deck], Deal]
"""Deals one round to that many players, from that deck."""

_RANDOM_DEALS = 10**12
_SECRET_BYTES = 32


def numbered_deal(players: int, deck: Deck) -> Deal:
    """Deals from a random number, which the players can look up afterwards and play again."""
    return Deal.numbered(SystemRandom().randrange(_RANDOM_DEALS), players, deck)


def secret_deal(players: int, deck: Deck) -> Deal:
    """Deals from a secret. There are so few deal numbers that a guest's own hand would give the others away."""
    return Deal.from_secret(new_deal_secret(), players, deck)


def new_deal_secret() -> str:
    return os.urandom(_SECRET_BYTES).hex()
