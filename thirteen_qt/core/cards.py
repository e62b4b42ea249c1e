"""The 52 cards and their printed form."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
RANKS = range(2, ACE + 1)
RANK_LETTERS = "23456789TJQKA"
HAND_SIZE = 13


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"

    @property
    def is_red(self) -> bool:
        return self in (Suit.DIAMONDS, Suit.HEARTS)


# Red and black take turns, so that neighbouring suits never run together.
SUITS_AS_SHOWN = (Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class Card(NamedTuple):
    """A rank from 2 to 14 (the ace) and a suit; `str(card)` is "As"."""

    rank: int
    suit: Suit

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank - 2] + self.suit

    def __repr__(self) -> str:
        return str(self)

    @staticmethod
    def parse(text: str) -> "Card":
        """Reads the printed form only; `thirteen_qt.core.typed` reads what people type."""
        try:
            return _BY_TEXT[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a card") from None


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in Suit)
_BY_TEXT = {str(card): card for card in DECK}


def parse_cards(text: str) -> Cards:
    return tuple(Card.parse(word) for word in text.split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def rank_label(rank: int) -> str:
    """The rank as a card's corner shows it."""
    return "10" if rank == 10 else RANK_LETTERS[rank - 2]


def first_repeat(cards: Iterable[Card]) -> Card | None:
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None
