"""Cards, their printed form, and how two copies of a card are told apart.

A `Card` is a value: two aces of spades are equal, and a dealt hand or a play may hold both. While cards are being moved
about, each needs an identity as well. `told_apart` gives them one, and `faces` takes it away again.
"""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, cast

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
JOKER_RANK = 15
"""A joker sorts above the ace. In a row it takes the rank of the card that it stands for."""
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
    """A rank from 2 to 14 (the ace) and a suit; `str(card)` is "As". A joker has rank 15 and no suit, and is "Jk"."""

    rank: int
    suit: Suit | None

    def __str__(self) -> str:
        return "Jk" if self.suit is None else RANK_LETTERS[self.rank - 2] + self.suit

    def __repr__(self) -> str:
        return self.marked

    @staticmethod
    def parse(text: str) -> "Card":
        """Reads a card's printed form. The looser forms that people type are read by `thirteen_qt.typed`."""
        try:
            return _BY_TEXT[text]
        except KeyError:
            raise ValueError(f"{text!r} is not a card") from None

    @property
    def is_joker(self) -> bool:
        return self.suit is None

    @property
    def face(self) -> "Card":
        """The card as a plain value, whichever copy of it this is."""
        return self

    @property
    def copy_number(self) -> int:
        """Which copy of its face this is, from 1."""
        return 1

    @property
    def marked(self) -> str:
        """The printed form, followed by the number of any copy but the first: "As", then "As2"."""
        return str(self) if self.copy_number == 1 else f"{self}{self.copy_number}"


class LaterCopy(Card):
    """The second or a later copy of a card. It ranks and prints like the first, but is not equal to it."""

    __slots__ = ()

    def __new__(cls, rank: int, suit: Suit | None, copy_number: int) -> "LaterCopy":
        # Only copies have the third item, so a plain card stays the pair that plugins are given.
        return tuple.__new__(cls, (rank, suit, copy_number))

    @property
    def face(self) -> Card:
        return Card(self.rank, self.suit)

    @property
    def copy_number(self) -> int:
        return cast(int, self[-1])


Cards = tuple[Card, ...]

FACES: Cards = tuple(Card(rank, suit) for rank in RANKS for suit in Suit)
"""The 52 different cards, which a set of art must cover. What is dealt is a `Deck`, which may add copies and jokers."""
JOKER = Card(JOKER_RANK, None)
_BY_TEXT = {str(card): card for card in (*FACES, JOKER)}


def parse_cards(text: str) -> Cards:
    return tuple(Card.parse(word) for word in text.split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def parse_marked(text: str) -> Cards:
    """Reads what `format_marked` prints."""
    return tuple(map(_parse_one_marked, text.split()))


def format_marked(cards: Iterable[Card]) -> str:
    """Prints cards so that their copies are still told apart when they are read back: "As Kd As2"."""
    return " ".join(card.marked for card in cards)


def rank_label(rank: int) -> str:
    """Returns the rank as a card's corner shows it."""
    return "10" if rank == 10 else RANK_LETTERS[rank - 2]


def told_apart(cards: Iterable[Card]) -> Cards:
    """Returns the cards in the same order, with each repeat of a face made a `LaterCopy`, so that no two are equal."""
    seen: dict[Card, int] = {}
    distinct = []
    for face in faces(cards):
        number = seen[face] = seen.get(face, 0) + 1
        distinct.append(face if number == 1 else LaterCopy(face.rank, face.suit, number))
    return tuple(distinct)


def faces(cards: Iterable[Card]) -> Cards:
    """Returns the cards as plain values, so that copies are equal again."""
    return tuple([card.face for card in cards])


def without(cards: Iterable[Card], taken: Iterable[Card]) -> Cards:
    """Returns the cards, less one for each that is taken. Of two equal cards, taking one leaves the other."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return tuple(left)


def count_jokers(cards: Iterable[Card]) -> int:
    return sum(card.is_joker for card in cards)


def same_cards(one: Iterable[Card], other: Iterable[Card]) -> bool:
    """Says whether both hold the same faces as many times each, in any order."""
    return Counter(faces(one)) == Counter(faces(other))


def _parse_one_marked(word: str) -> Card:
    if word[-1] not in "23456789":
        return Card.parse(word)
    face = Card.parse(word[:-1])
    return LaterCopy(face.rank, face.suit, int(word[-1]))
