"""A deck with a second suit of spades and of hearts, for the tests of copies."""

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.deck import Deck

SIX_SUITS = Deck(added_suits=2)
TWO_ACES = parse_cards("As As Ah Kd Qd 9h 9h 9c 6d 5s 4c 3d 2c")
TWO_ACES_SET = "As Kd Qd | 6d 5s 4c 3d 2c | 9h 9h 9c As Ah"
