"""Names the places where a player's art can go, as `design.json` does."""

from PySide6.QtCore import QSizeF

from thirteen_qt.core import cards
from thirteen_qt.core.cards import ACE, FACES, JACK, JOKER, KING, QUEEN, SUITS_AS_SHOWN, Card, Suit
from thirteen_qt.render.geometry import HEIGHT, WIDTH

WHOLE_DECK, BACK, NUMBERS, TABLE = "image", "back", "number", "table"
JOKER_CARD = str(JOKER)
_NUMBER_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANKS = dict(zip(cards.RANKS, (*_NUMBER_NAMES, "jack", "queen", "king", "ace"), strict=True))
SUITS = ("spades", "hearts", "diamonds", "clubs")
PLACES = (WHOLE_DECK, BACK, NUMBERS, *RANKS.values(), *map(str, FACES), JOKER_CARD, *SUITS, TABLE)


def _of_ranks(*ranks: int) -> list[str]:
    return [str(Card(rank, suit)) for rank in ranks for suit in SUITS_AS_SHOWN]


SIDES = (*_of_ranks(KING, QUEEN, JACK), BACK, *_of_ranks(ACE, *range(10, 1, -1)), JOKER_CARD)
"""The 54 places of a deck, in the order in which photos are dealt."""

_SHOWN_ON = {
    **{str(card): card for card in (*FACES, JOKER)},
    **{place: Card(rank, Suit.SPADES) for rank, place in RANKS.items()},
    "jack": Card(JACK, Suit.DIAMONDS),
    "queen": Card(QUEEN, Suit.HEARTS),
    WHOLE_DECK: Card(KING, Suit.SPADES),
    NUMBERS: Card(7, Suit.SPADES),
}


def is_on_cards(place: str) -> bool:
    return place != TABLE and place not in SUITS


def size_of(place: str) -> QSizeF:
    if place in SUITS:
        return QSizeF(WIDTH, WIDTH)
    return QSizeF(560 if place == TABLE else WIDTH, HEIGHT)


def place_of(side: Card | None) -> str:
    return BACK if side is None else str(side)


def side_of(place: str) -> Card | None:
    """Returns the card that shows a place. It is None for the back, and for a place that is on no card."""
    return _SHOWN_ON.get(place)


def chain(place: str) -> tuple[str, ...]:
    """Returns the place itself, and then each place whose art is used while it is empty."""
    if place == WHOLE_DECK or not is_on_cards(place):
        return (place,)
    side = side_of(place)
    if side is None or place in (NUMBERS, JOKER_CARD):
        return place, WHOLE_DECK
    wider = (NUMBERS, WHOLE_DECK) if side.rank < JACK else (WHOLE_DECK,)
    return tuple(dict.fromkeys((place, RANKS[side.rank], *wider)))
