"""Numbered deals, and what one seat may see of them."""

import re
from dataclasses import dataclass

from thirteen_qt.core.cards import DECK, HAND_SIZE, Cards
from thirteen_qt.core.rules import Rules

MIN_PLAYERS, MAX_PLAYERS = 2, 4
"""How many can play one round."""
USUAL_PLAYERS = 4
"""The table that is meant where none is named."""
HOME_RUN_PLAYERS = 4
"""A home run needs a table of this many."""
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


def deal_hands(number: int, players: int = USUAL_PLAYERS) -> tuple[Cards, ...]:
    """The same cards on every platform: SHA-256 orders the deck, where `random` promises nothing."""
    if not 0 <= number <= MAX_DEAL:
        raise ValueError(f"a deal's number runs from 0 to {MAX_DEAL}")
    return hands_from(str(number), players)


def hands_from(seed: str, players: int) -> tuple[Cards, ...]:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError(f"a deal takes {MIN_PLAYERS} to {MAX_PLAYERS} players")
    # It loads OpenSSL, which the first frame need not wait for.
    import hashlib

    deck = sorted(DECK, key=lambda card: hashlib.sha256(f"{seed}:{card}".encode()).digest())
    return tuple(
        tuple(sorted(deck[seat * HAND_SIZE : (seat + 1) * HAND_SIZE], reverse=True)) for seat in range(players)
    )


def parse_deal_number(typed: str) -> int:
    """Takes full-width digits, a leading # and thousands separators."""
    digits = re.sub(r"^\s*[#＃]|[\s,，]", "", typed)
    if not digits.isdecimal() or len(digits) > DEAL_DIGITS:
        raise ValueError(f"{typed!r} is not a whole number of up to {DEAL_DIGITS} digits")
    return int(digits)
