"""The pairs, straights and so on that some cards hold, for the category buttons."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from thirteen_qt.core.cards import ACE, Card, Cards, Suit, without
from thirteen_qt.core.strength import Category, Ranking, category_of, strength

_GROUP_SIZES = {
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
}
_RUNS = [[ACE if rank == 1 else rank for rank in range(low, low + 5)] for low in range(1, 11)]


def playable_categories(ranking: Ranking) -> list[Category]:
    """Lists the categories that count under that ranking, from the pair up."""
    return [kind for kind in list(Category)[1:] if ranking.flush or kind is not Category.FLUSH]


def offers(cards: Sequence[Card], category: Category, ranking: Ranking) -> list[Cards]:
    """Lists the ways to make a category from these cards, without kickers.

    They come in the order in which a good player would try them, which depends on the cards that each one leaves.
    Of those that differ only in suits that do not matter, one is listed.
    """
    groups = Counter(card.rank for card in cards)
    pairs = sum(size == 2 for size in groups.values())

    def appeal(combo: Cards) -> tuple[int, ...]:
        whole, high, low = not _breaks_a_group(combo, cards), combo[0].rank, combo[-1].rank
        if category is Category.FULL_HOUSE:
            # The pair never decides between full houses, so a high one is wasted there.
            return whole, high, -low
        if category is Category.TWO_PAIR:
            high, low = max(high, low), min(high, low)
            # The highest pair is for the front. With five, the next leads the back; with fewer, it stands alone too.
            spares_the_top = any(rank > high and size == 2 for rank, size in groups.items())
            return whole, spares_the_top, high if pairs >= 5 else -high, -low
        if category in _GROUP_SIZES:
            return whole, high
        return *_promise(without(cards, combo), ranking), strength(combo, ranking)

    found: dict[object, Cards] = {}
    for combo in sorted(_made(cards, category, ranking), key=appeal, reverse=True):
        found.setdefault(_likeness(combo, category, ranking), combo)
    return list(found.values())


def _promise(cards: Sequence[Card], ranking: Ranking) -> tuple[int, ...]:
    """Rates leftover cards by their best category, then by how many pairs they hold, then by the highest pair."""
    groups = Counter(card.rank for card in cards)
    paired = [rank for rank, size in groups.items() if size > 1]
    most = max(groups.values(), default=0)
    held = {
        Category.THREE_OF_A_KIND: most > 2,
        Category.STRAIGHT: any(all(rank in groups for rank in run) for run in _RUNS),
        Category.FLUSH: ranking.flush and any(size >= 5 for size in Counter(card.suit for card in cards).values()),
        Category.FULL_HOUSE: most > 2 and len(paired) > 1,
        Category.FOUR_OF_A_KIND: most > 3,
    }
    return max((kind for kind in held if held[kind]), default=Category.HIGH_CARD), len(paired), max(paired, default=0)


def _breaks_a_group(combo: Cards, cards: Sequence[Card]) -> bool:
    ranks = {card.rank for card in combo}
    return len(ranks) < len(combo) < sum(card.rank in ranks for card in cards)


def _likeness(combo: Cards, category: Category, ranking: Ranking) -> object:
    """Returns a key that is equal for combinations which differ only in suits that do not matter."""
    return strength(combo, ranking), combo[0].suit if category in (Category.FLUSH, Category.STRAIGHT_FLUSH) else None


def _made(cards: Sequence[Card], category: Category, ranking: Ranking) -> Iterator[Cards]:
    for combo in _candidates(sorted(cards, reverse=True), category):
        if category_of(strength(combo, ranking)) is category:
            yield combo


def _candidates(cards: list[Card], category: Category) -> Iterator[Cards]:
    by_rank = {rank: tuple(card for card in cards if card.rank == rank) for rank in range(2, ACE + 1)}
    if sizes := _GROUP_SIZES.get(category):
        groups = [[held[:size] for held in by_rank.values() if len(held) >= size] for size in sizes]
        for chosen in product(*groups):
            if len({group[0].rank for group in chosen}) == len(sizes):
                yield sum(chosen, ())
    elif category is Category.STRAIGHT:
        for run in _RUNS:
            yield from product(*(by_rank[rank] for rank in run))
    else:
        for suit in Suit:
            yield from combinations([card for card in cards if card.suit is suit], 5)
