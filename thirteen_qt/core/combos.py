"""The pairs, straights and so on that some cards hold, for the category buttons."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from thirteen_qt.core.cards import ACE, Card, Cards, Suit, count_jokers, without
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.strength import (
    RUNS,
    Category,
    Ranking,
    category_of,
    in_reading_order,
    strength,
    with_jokers_played,
)

_GROUP_SIZES = {
    Category.PAIR: (2,),
    Category.TWO_PAIR: (2, 2),
    Category.THREE_OF_A_KIND: (3,),
    Category.FULL_HOUSE: (3, 2),
    Category.FOUR_OF_A_KIND: (4,),
    Category.FIVE_OF_A_KIND: (5,),
}


def playable_categories(ranking: Ranking, deck: Deck) -> list[Category]:
    """Lists the categories that count under that ranking and that the deck can make, from the pair up."""
    left_out = {Category.HIGH_CARD: True, Category.FLUSH: not ranking.flush, Category.FIVE_OF_A_KIND: deck.is_standard}
    return [kind for kind in Category if not left_out.get(kind)]


def offers(cards: Sequence[Card], category: Category, ranking: Ranking) -> list[Cards]:
    """Lists the ways to make a category from these cards, without kickers.

    They come in the order in which a good player would try them, which depends on the cards that each one leaves.
    Of those that differ only in suits that do not matter, one is listed. Those that spend fewer jokers come first.
    """
    groups = Counter(card.rank for card in cards if not card.is_joker)
    pairs = sum(size == 2 for size in groups.values())

    def appeal(combo: Cards) -> tuple[int, ...]:
        played = with_jokers_played(combo, ranking)
        whole, high, low = not _breaks_a_group(combo, cards), played[0].rank, played[-1].rank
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
    for combo in sorted(
        _made(cards, category, ranking), key=lambda combo: (-count_jokers(combo), appeal(combo)), reverse=True
    ):
        found.setdefault(_likeness(combo, category, ranking), combo)
    return list(found.values())


def _promise(cards: Sequence[Card], ranking: Ranking) -> tuple[int, ...]:
    """Rates leftover cards by their best category, then by how many pairs they hold, then by the highest pair."""
    cards = [card for card in cards if not card.is_joker]
    groups = Counter(card.rank for card in cards)
    paired = [rank for rank, size in groups.items() if size > 1]
    most = max(groups.values(), default=0)
    held = {
        Category.THREE_OF_A_KIND: most > 2,
        Category.STRAIGHT: any(all(rank in groups for rank in run) for run in RUNS),
        Category.FLUSH: ranking.flush and any(size >= 5 for size in Counter(card.suit for card in cards).values()),
        Category.FULL_HOUSE: most > 2 and len(paired) > 1,
        Category.FOUR_OF_A_KIND: most > 3,
        Category.FIVE_OF_A_KIND: most > 4,
    }
    return max((kind for kind in held if held[kind]), default=Category.HIGH_CARD), len(paired), max(paired, default=0)


def _breaks_a_group(combo: Cards, cards: Sequence[Card]) -> bool:
    real = [card.rank for card in combo if not card.is_joker]
    return len(set(real)) < len(combo) and len(real) < sum(card.rank in real for card in cards)


def _likeness(combo: Cards, category: Category, ranking: Ranking) -> object:
    """Returns a key that is equal for combinations which differ only in suits that do not matter."""
    is_suited = category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    return strength(combo, ranking), with_jokers_played(combo, ranking)[0].suit if is_suited else None


def _made(cards: Sequence[Card], category: Category, ranking: Ranking) -> Iterator[Cards]:
    jokers = tuple(card for card in cards if card.is_joker)
    real = sorted([card for card in cards if not card.is_joker], reverse=True)
    for combo in _candidates(real, len(jokers), category):
        spent = sum(_GROUP_SIZES.get(category, [5])) - len(combo)
        if spent <= len(jokers) and category_of(strength(whole := combo + jokers[:spent], ranking)) is category:
            yield in_reading_order(whole, ranking) if spent else whole


def _candidates(cards: list[Card], jokers: int, category: Category) -> Iterator[Cards]:
    """Yields real cards that may make the category, if jokers take the place of any that are missing."""
    by_rank = {rank: tuple(card for card in cards if card.rank == rank) for rank in range(2, ACE + 1)}
    if sizes := _GROUP_SIZES.get(category):
        groups = [[held[:size] for held in by_rank.values() if held and len(held) + jokers >= size] for size in sizes]
        for chosen in product(*groups):
            if len({group[0].rank for group in chosen}) == len(sizes):
                yield sum(chosen, ())
    elif category is Category.STRAIGHT:
        for run in RUNS:
            if len(held := [by_rank[rank] for rank in run if by_rank[rank]]) + jokers >= 5:
                yield from product(*held)
    else:
        for suit, spent in product(Suit, range(jokers + 1)):
            yield from combinations([card for card in cards if card.suit is suit], 5 - spent)
