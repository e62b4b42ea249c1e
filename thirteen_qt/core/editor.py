"""A draft with its selection and its undo history.

The phone's page has the same in `resources/phone/editor.js`, and `tests/core/editor_cases.json` holds the two alike.
"""

from collections.abc import Collection, Iterable
from functools import lru_cache

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.combos import offers
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Foul, Row, Setting, find_foul
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.core.undo import History

# The buttons ask again on every move of the pointer, while the cards stay the same.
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
        """The rows as a play, or None while they are unfinished or a foul."""
        return None if self.foul else self.draft.setting

    def apply(self, draft: Draft, *, keep_selection: bool = False) -> None:
        """Makes that the draft, as one step that can be undone."""
        if not keep_selection:
            self.select(())
        draft = draft.read_under(self.ranking)
        if draft != self.draft:
            self.history.leave(self.draft)
            self.draft = draft

    def undo(self) -> None:
        self.draft, self.selected = self.history.undo(self.draft), frozenset()

    def redo(self) -> None:
        self.draft, self.selected = self.history.redo(self.draft), frozenset()

    def sort(self) -> None:
        """Sorts the hand the other way: by suit, or by rank."""
        self.apply(self.draft.sorted(by_suit=not self.draft.is_by_suit), keep_selection=True)

    def swap_rows(self) -> None:
        """Lets the middle and the back change places."""
        self.apply(self.draft.with_middle_and_back_swapped())

    def select(self, cards: Collection[Card]) -> None:
        self.selected = frozenset(cards)

    def toggle(self, card: Card) -> None:
        self.selected ^= {card}

    def offers(self, category: Category) -> list[Cards]:
        """Lists the ways to make a category from the cards in the hand, or from all 13 once the hand is empty."""
        return list(_recent_offers(self.draft.loose or self.draft.order, category, self.ranking))

    def cycle(self, choices: Iterable[Cards]) -> None:
        """Selects the choice after the one that is selected now, or else the first."""
        if found := [frozenset(combo) for combo in choices]:
            after = found.index(self.selected) + 1 if self.selected in found else 0
            self.select(found[after % len(found)])

    def tap(self, card: Card) -> None:
        """Does what a click or a tap on a card means. Raises NoRoomError as `send` does.

        Selected cards that lie elsewhere go to the card's row. A single one swaps with the card instead, unless it is
        from the hand and the row has room. With nothing to move, the card is selected or let go.
        """
        row = self.draft.row_of(card)
        come_from = {self.draft.row_of(other) for other in self.selected}
        if come_from <= {row} or (row is None and len(self.selected) > 1):
            self.toggle(card)
        elif come_from == {None} and row is not None and self.draft.room(row):
            self.send(self.selected, row)
        else:
            self.send(self.selected, row, card)

    def send(self, cards: Collection[Card], row: Row | None, onto: Card | None = None) -> None:
        """Moves cards to a row, or with None to the hand. One card that is dropped `onto` another swaps with it.

        If the cards do not fit, it raises NoRoomError and keeps the selection.
        """
        if onto is not None and len(cards) == 1:
            self.apply(self.draft.swapped(next(iter(cards)), onto))
        elif row is None:
            self.apply(self.draft.returned(cards))
        else:
            self.apply(self.draft.placed(cards, row))
