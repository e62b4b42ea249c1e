"""The hand of the day. Players compare their answers, so nothing here may ever change which hand a day has."""

from collections import Counter
from datetime import date
from itertools import count

from thirteen_qt.core.cards import Cards
from thirteen_qt.core.deal import deal_hands
from thirteen_qt.core.strength import RUNS

_FIRST_DEAL, _DEALS_A_DAY = 9 * 10**17, 10**6


def daily_hand(day: date) -> Cards:
    """Returns the hand of that day, which is meant to be played under the `classic-flush` rules."""
    numbers = count(_FIRST_DEAL + day.toordinal() * _DEALS_A_DAY)
    return next(hand for number in numbers for hand in deal_hands(number) if _is_a_dilemma(hand))


def _is_a_dilemma(hand: Cards) -> bool:
    """Returns whether the hand has three pairs or more, and a straight or a flush only if one of them is broken."""
    held = Counter(card.rank for card in hand)
    suits = [[card.rank for card in hand if card.suit is suit] for suit in {card.suit for card in hand}]
    big = [ranks for ranks in (*RUNS, *suits) if len(ranks) >= 5 and all(held[rank] for rank in ranks)]
    comes_free = any(sum(held[rank] != 2 for rank in ranks) >= 5 for ranks in big)
    return bool(big) and not comes_free and sum(size >= 2 for size in held.values()) >= 3 and max(held.values()) < 4
