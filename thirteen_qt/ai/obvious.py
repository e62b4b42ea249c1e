"""Sets a hand in the way that most people first try."""

from collections.abc import Container, Sequence
from itertools import combinations

from thirteen_qt.core.cards import Card, Cards, without
from thirteen_qt.core.setting import Setting
from thirteen_qt.core.strength import Category, Ranking, category_of, in_reading_order, strength


def back_first(hand: Sequence[Card], ranking: Ranking, overlooking: Container[Category] = ()) -> Setting:
    """Puts the best five cards in the back, and the best five of the rest in the middle. It never fouls."""

    def power(five: Cards) -> int:
        return strength(five, ranking)

    def best_five(cards: Sequence[Card]) -> Cards:
        fives = sorted(combinations(cards, 5), key=power, reverse=True)
        return next((five for five in fives if category_of(power(five)) not in overlooking), fives[0])

    cards = sorted(hand, reverse=True)
    first = best_five(cards)
    second = best_five(without(cards, first))
    front = without(cards, first + second)
    setting = Setting(*(in_reading_order(row, ranking) for row in (front, *sorted((first, second), key=power))))
    ahead, between, _ = setting.strengths(ranking)
    return setting if ahead <= between else back_first(hand, ranking)
