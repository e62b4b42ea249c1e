"""Ranks rows straight from the rule book, slowly, to check the game's own evaluator against."""

from itertools import combinations_with_replacement

from thirteen_qt.core.cards import FACES, Suit


def plain_order(cards, ranking):
    """Ranks a row of real cards straight from the rule book, as a tuple."""
    ranks = sorted((card.rank for card in cards), reverse=True)
    by_size = sorted(set(ranks), key=lambda rank: (ranks.count(rank), rank), reverse=True)
    sizes = [ranks.count(rank) for rank in by_size]
    suited = len(cards) == 5 and len({card.suit for card in cards}) == 1
    run = ranks[0] if len(by_size) == 5 and ranks[0] - ranks[4] == 4 else None
    if ranks == [14, 5, 4, 3, 2]:
        run = {"lowest": 5, "second": 13.5, "highest": 15}[ranking.wheel]
    if sizes == [5]:
        return 9, by_size
    if run:
        return (8 if suited else 4), [run]
    if sizes[0] == 4:
        return 7, by_size
    if sizes == [3, 2]:
        return 6, by_size
    if sizes[0] == 3:
        return 3, by_size
    if suited and ranking.flush:
        return 5, [sizes.count(2), *by_size]
    return sizes.count(2), by_size


def best_order(cards, ranking, suits=tuple(Suit)):
    """Ranks a row by trying every card of those suits for each joker."""
    real, tried = [card for card in cards if not card.is_joker], [card for card in FACES if card.suit in suits]
    fillings = combinations_with_replacement(tried, len(cards) - len(real))
    return max(plain_order([*real, *taken], ranking) for taken in fillings)
