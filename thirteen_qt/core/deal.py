"""Numbered deals, and what one seat may see of them."""

import re
from dataclasses import dataclass

from thirteen_qt.core.cards import Cards
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.rules import Rules

MIN_PLAYERS, MAX_PLAYERS = 2, 8
"""The fewest and the most players of one round."""
USUAL_PLAYERS = 4
"""How many players are assumed where no number is given."""
HOME_RUN_PLAYERS = 4
"""A home run needs a table of at least this many."""
DEAL_DIGITS = 18
MAX_DEAL = 10**DEAL_DIGITS - 1


@dataclass(frozen=True)
class SeatView:
    """All that a player knows while setting a hand: never another hand, nor the deal's number."""

    hand: Cards
    rules: Rules
    players: int = USUAL_PLAYERS
    is_banker: bool = False
    """Whether this seat holds the bank, under rules that have one."""

    @property
    def deck(self) -> Deck:
        """The deck that this hand was dealt from."""
        return self.rules.deck(self.players)


def deal_hands(number: int, players: int = USUAL_PLAYERS, deck: Deck = STANDARD_DECK) -> tuple[Cards, ...]:
    """Returns the hands of a numbered deal, which are the same on every platform and in every release."""
    if not 0 <= number <= MAX_DEAL:
        raise ValueError(f"a deal's number runs from 0 to {MAX_DEAL}")
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"a deal takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
    return deck.deal(str(number), players)


def parse_deal_number(typed: str) -> int:
    """Reads a deal's number, which may have full-width digits, a leading # and thousands separators."""
    digits = re.sub(r"^\s*[#＃]|[\s,，]", "", typed)
    if not digits.isdecimal() or len(digits) > DEAL_DIGITS:
        raise ValueError(f"{typed!r} is not a whole number of up to {DEAL_DIGITS} digits")
    return int(digits)
