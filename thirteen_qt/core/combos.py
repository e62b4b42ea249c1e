"""The pairs, straights and so on that some cards hold, for the category buttons."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from thirteen_qt.core.cards import ACE, Card, Cards, Suit
from thirteen_qt.core.strength import Category, Ranking, category_of, strength

_GROUP_SIZES = {
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
}


def playable_categories(ranking: Ranking) -> list[Category]:
    """From the pair up."""
    return [kind for kind in list(Category)[1:] if ranking.flush or kind is not Category.FLUSH]


def combos(cards: Sequence[Card], category: Category, ranking: Ranking) -> list[Cards]:
    """Without kickers; strongest first, but those that break up a larger group last.

    Of those that differ only in suits, one is enough.
    """
    found: dict[object, Cards] = {}
    for combo in _candidates(sorted(cards, reverse=True), category):
        if category_of(strength(combo, ranking)) is category:
            suit = combo[0].suit if category in (Category.FLUSH, Category.STRAIGHT_FLUSH) else None
            found.setdefault((strength(combo, ranking), suit), combo)

    def breaks_a_group(combo: Cards) -> bool:
        ranks = {card.rank for card in combo}
        return category in _GROUP_SIZES and sum(card.rank in ranks for card in cards) > len(combo)

    return sorted(found.values(), key=lambda combo: (breaks_a_group(combo), -strength(combo, ranking)))


def _candidates(cards: list[Card], category: Category) -> Iterator[Cards]:
    by_rank = {rank: tuple(card for card in cards if card.rank == rank) for rank in range(2, ACE + 1)}
    if sizes := _GROUP_SIZES.get(category):
        groups = [[held[:size] for held in by_rank.values() if len(held) >= size] for size in sizes]
        for chosen in product(*groups):
            if len({group[0].rank for group in chosen}) == len(sizes):
                yield sum(chosen, ())
    elif category is Category.STRAIGHT:
        for low in range(1, 11):
            yield from product(*(by_rank[ACE if rank == 1 else rank] for rank in range(low, low + 5)))
    else:
        for suit in Suit:
            yield from combinations([card for card in cards if card.suit is suit], 5)
