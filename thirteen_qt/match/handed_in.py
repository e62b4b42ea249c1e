"""The hands of real cards that players have entered one by one, and the cards that too many of them claim."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.setting import Play


class HandedIn(NamedTuple):
    """One player's 13 real cards, as they were entered."""

    player: int
    play: Play
    by: int | None
    """The id of whoever entered them on their own device, or None if they were entered at the host's screen."""


class Clash(NamedTuple):
    """A card that has been entered more often than the deck holds it."""

    card: Card
    seats: tuple[int, ...]
    """Every seat that claims a copy."""


def clashes_among(hands: Mapping[int, HandedIn], deck: Deck) -> list[Clash]:
    """Lists the cards that these hands, given by seat, hold too often between them. The highest comes first."""
    claimed = Counter(card for hand in hands.values() for card in hand.play.cards)
    return [
        Clash(card, tuple(seat for seat, hand in hands.items() if card in hand.play.cards))
        for card in sorted(claimed, reverse=True)
        if claimed[card] > deck.count(card)
    ]
