"""Shows the hands of a round of real cards as they fill, with a place for each card."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.entry import Entry, Place
from thirteen_qt.core.setting import Row
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, natural_name, row_name
from thirteen_qt.ui.scorekeeper.page import EntryPage
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid, CardButton

_NAME = 96


class EnteredHands:
    def __init__(
        self, page: EntryPage[Entry], picked: Callable[[Card], object], aimed: Callable[[Place], object]
    ) -> None:
        """`picked` gets a card that is clicked, and `aimed` the row of an empty place."""
        self._page, self._picked, self._aimed = page, picked, aimed
        panel, seats, is_big = page.panel, range(len(page.table.players)), page.is_big_table
        self.layout = grid = QGridLayout()
        grid.setHorizontalSpacing(panel.px(6 if is_big else 12))
        grid.setVerticalSpacing(panel.px(6 if is_big and len(seats) < MAX_PLAYERS else 1))
        self._slots: dict[Place, list[CardButton]] = {}
        names = [panel.short_label(page.name(seat), "heading", _NAME) for seat in seats]
        self._declare = list(map(self._declare_button, seats))
        self._swap_rows = list(map(self._swap_button, seats))
        for row in Row:
            grid.addWidget(panel.label(row_name(row), "note", wrap=False), 0, 1 + row, Qt.AlignmentFlag.AlignCenter)
        for seat, name, declare, swap in zip(seats, names, self._declare, self._swap_rows, strict=True):
            if is_big:
                grid.addLayout(panel.column(name, declare, spacing=0), 1 + seat, 0)
            else:
                grid.addWidget(name, 1 + seat, 0)
            for row in Row:
                slots = self._slots[seat, row] = [self._slot((seat, row), place) for place in range(row.size)]
                grid.addLayout(panel.line(*slots, spacing=0), 1 + seat, 1 + row)
            grid.addLayout(panel.line(swap) if is_big else panel.line(swap, declare, None, spacing=6), 1 + seat, 4)
        grid.setColumnStretch(4, 1)
        ArrowGrid(grid, [[slot for row in Row for slot in self._slots[seat, row]] for seat in seats])

    def show(self, entry: Entry, gap: Place | None, held: Card | None) -> None:
        """Lights the first empty place of the row `gap`, and the card that is `held` for a swap."""
        page, rules = self._page, self._page.table.rules
        for (seat, row), slots in self._slots.items():
            cards, where = entry.hands[seat][row], f"{page.name(seat)}, {row_name(row)}"
            for number, slot in enumerate(slots):
                card = cards[number] if number < len(cards) else None
                words = tr("spoken.card", card=card_name(card) if card else tr("entry.empty"), place=where)
                is_next = card == held if card else (seat, row) == gap and number == len(cards)
                slot.show_card(card, words, is_next=is_next)
        for seat, declare in enumerate(self._declare):
            natural = rules.best_natural(entry.cards(seat)) if entry.can_declare(seat, rules) else None
            words = tr("entry.declare", name=natural_name(natural[0])) if natural else ""
            declare.setHidden(natural is None)
            declare.setChecked(seat in entry.declared)
            declare.setText(tr("entry.declare_short") if page.is_big_table else words)
            declare.setToolTip(words if page.is_big_table else "")
            declare.setAccessibleName(f"{page.name(seat)}: {words}")
            self._swap_rows[seat].setEnabled(any(entry.hands[seat][1:]))

    def _slot(self, place: Place, number: int) -> CardButton:
        page = self._page
        slot = CardButton(
            page.table.mix,
            page.panel.px(28 if page.is_big_table else 33),
            page.panel.px(46),
            lambda: self._picked(slot.card) if slot.card else self._aimed(place),
        )
        slot.setObjectName(f"slot:{place[0]}:{place[1].key}:{number}")
        return slot

    def _swap_button(self, seat: int) -> QPushButton:
        page = self._page
        swap = page.panel.small_button(f"swap_rows:{seat}", "", "swap", partial(self._swap_rows_of, seat))
        swap.setToolTip(tr("keys.swap_rows"))
        swap.setAccessibleName(f"{page.name(seat)}: {tr('keys.swap_rows')}")
        if page.is_big_table:
            swap.setProperty("bare", True)
            swap.setFixedWidth(page.panel.px(28))
        return swap

    def _declare_button(self, seat: int) -> QPushButton:
        declare = self._page.panel.small_button(f"declare:{seat}", "", "", partial(self._toggle_natural, seat))
        declare.setCheckable(True)
        declare.setProperty("low", self._page.is_big_table)
        return declare

    def _swap_rows_of(self, seat: int) -> None:
        self._page.apply(self._page.entry.with_middle_and_back_swapped(seat))

    def _toggle_natural(self, seat: int) -> None:
        entry = self._page.entry
        self._page.apply(entry.declaring(seat, seat not in entry.declared))
