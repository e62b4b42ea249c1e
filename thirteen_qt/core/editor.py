"""A draft with its selection and its undo history."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.combos import combos, offers
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Foul, Row, Setting, find_foul
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.core.undo import History

# The buttons ask again on every move of the pointer, while the cards stay the same.
_recent_combos = lru_cache(maxsize=32)(combos)
_recent_offers = lru_cache(maxsize=32)(offers)


class Editor:
    def __init__(self, draft: Draft, ranking: Ranking) -> None:
        self.draft, self.ranking = draft, ranking
        self.selected: frozenset[Card] = frozenset()
        self.history: History[Draft] = History()

    @property
    def foul(self) -> Foul | None:
        return find_foul(self.draft.rows, self.ranking)

    @property
    def legal_setting(self) -> Setting | None:
        return None if self.foul else self.draft.setting

    def apply(self, draft: Draft, *, keep_selection: bool = False) -> None:
        if not keep_selection:
            self.select(())
        if draft != self.draft:
            self.history.leave(self.draft)
            self.draft = draft

    def undo(self) -> None:
        self.draft, self.selected = self.history.undo(self.draft), frozenset()

    def redo(self) -> None:
        self.draft, self.selected = self.history.redo(self.draft), frozenset()

    def select(self, cards: Collection[Card]) -> None:
        self.selected = frozenset(cards)

    def toggle(self, card: Card) -> None:
        self.selected ^= {card}

    def combos(self, category: Category) -> list[Cards]:
        """Among the cards still in the hand; among all 13 once none is."""
        return list(_recent_combos(self.draft.loose or self.draft.order, category, self.ranking))

    def offers(self, category: Category) -> list[Cards]:
        """Among the same cards, the one that a good player would take first."""
        return list(_recent_offers(self.draft.loose or self.draft.order, category, self.ranking))

    def select_next(self, category: Category) -> None:
        self.cycle(self.combos(category))

    def cycle(self, choices: Iterable[Cards]) -> None:
        """Selects the one after that which is selected; else the first."""
        if found := [frozenset(combo) for combo in choices]:
            after = found.index(self.selected) + 1 if self.selected in found else 0
            self.select(found[after % len(found)])

    def send(self, cards: Collection[Card], row: Row | None, onto: Card | None = None) -> None:
        """Moves `cards` to a row, or with None to the hand. One card sent `onto` another swaps with it.

        Raises NoRoomError, and then keeps the selection.
        """
        if onto is not None and len(cards) == 1:
            self.apply(self.draft.swapped(next(iter(cards)), onto))
        elif row is None:
            self.apply(self.draft.returned(cards))
        else:
            self.apply(self.draft.placed(cards, row))
