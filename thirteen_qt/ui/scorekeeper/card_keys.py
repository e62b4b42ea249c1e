"""The keys with which real cards are entered: one for each card of the deck, however many copies it has."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout

from thirteen_qt.core.cards import ACE, JOKER, SUITS_AS_SHOWN, Card, faces
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.entry import Entry
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name
from thirteen_qt.ui.scorekeeper.page import EntryPage
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid, CardButton

_WIDE, _FOLDED_KEY, _KEY_HEIGHT, _IN_A_FOLD = 812, 44, 46, 7


class CardKeys:
    """Gives each suit a line, or at a big table two short ones, so that the keys fit beside the hands."""

    def __init__(self, page: EntryPage[Entry], deck: Deck, picked: Callable[[Card], object]) -> None:
        self._page, self._deck, panel = page, deck, page.panel
        lines = [[Card(rank, suit) for rank in range(ACE, 1, -1)] for suit in SUITS_AS_SHOWN]
        if page.is_big_table:
            lines = [part for line in lines for part in (line[:_IN_A_FOLD], line[_IN_A_FOLD:])]
        if deck.jokers:
            lines[-1].append(JOKER)
        width = _FOLDED_KEY if page.is_big_table else _WIDE // len(lines[-1])
        self.layout = QGridLayout()
        self.layout.setSpacing(0)
        self._keys: dict[Card, CardButton] = {}
        for y, cards in enumerate(lines):
            # An empty line of the grid parts one suit's two lines from the next suit's.
            top = y + y // 2 if page.is_big_table else y
            for x, card in enumerate(cards):
                key = CardButton(page.table.mix, panel.px(width), panel.px(_KEY_HEIGHT), partial(picked, card))
                key.setObjectName(f"card:{card}")
                self._keys[card] = key
                self.layout.addWidget(key, top, x)
        for gap in (2, 5, 8) if page.is_big_table else ():
            self.layout.setRowMinimumHeight(gap, panel.px(8))
        ArrowGrid(self.layout, [[self._keys[card] for card in cards] for cards in lines])

    def show(self, entry: Entry, held: Card | None) -> None:
        """Dims each key that has no copy left, and lights that of the card which is `held` for a swap."""
        entered = Counter(faces(entry.used))
        for card, key in self._keys.items():
            copies, words = self._deck.count(card), card_name(card)
            left = max(0, copies - entered[card])
            if entered[card]:
                words = tr("spoken.card", card=words, place=self._page.names(entry.holders(card)))
            if copies > 1:
                words = tr("entry.copies_left", card=words, n=left)
            key.show_card(card, words, is_taken=not left, is_next=held is not None and held.face == card)
            key.show_copies(left, copies)
