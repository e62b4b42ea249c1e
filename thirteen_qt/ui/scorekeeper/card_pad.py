"""Takes in the hands of a round of real cards, by clicks or as typed text."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from thirteen_qt.core.cards import ACE, HAND_SIZE, SUITS_AS_SHOWN, Card
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.entry import Entry, Place
from thirteen_qt.core.setting import Declaration, Row, check_fits
from thirteen_qt.text.fouls import foul_price, foul_reason
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name, natural_name, row_name
from thirteen_qt.typed.line import read_line
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.keyboard import key_of
from thirteen_qt.ui.scorekeeper.page import Advice, EntryPage
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid, CardButton

_LONGEST_LINE = 300


class CardPad(EntryPage[Entry]):
    first_focus = "card:As"
    typed = ""
    """This is what is in the text field, and has not been placed yet."""
    _aim: Place = (0, Row.FRONT)
    _is_swapping = False
    _held: Card | None = None
    """The first of two cards to swap."""

    @property
    def deck(self) -> Deck:
        return self.table.rules.deck(len(self.table.players))

    @property
    def advice(self) -> Advice:
        rules, gap = self.table.rules, self.entry.next_gap(self._aim)
        if self.refusal:
            return Advice(self.refusal, is_fault=True)
        if self._is_swapping:
            return Advice(tr("entry.swap_second", card=card_name(self._held)) if self._held else tr("entry.swap_first"))
        for seat, hand in enumerate(self.entry.hands):
            if foul := self.entry.foul(seat, rules):
                reason = foul_reason(foul, hand, rules.ranking)
                return Advice(f"{self.name(seat)} · {reason} {foul_price(rules.pricing_fouls())}", is_fault=True)
        return Advice(
            tr("entry.next", name=self.name(gap[0]), row=row_name(gap[1]).lower()) if gap else tr("entry.ready")
        )

    def build(self, column: QVBoxLayout) -> None:
        column.addLayout(self._hands())
        column.addSpacing(self.panel.px(2))
        column.addLayout(self.panel.line(None, self._faces(), None))

    def tools(self) -> list[QWidget]:
        self._typed = QLineEdit(self.typed, maxLength=_LONGEST_LINE, placeholderText=tr("entry.type"))
        self._typed.setObjectName("typed")
        self._typed.setAccessibleName(tr("entry.type"))
        self._typed.textChanged.connect(self._keep_typed)
        self._swap = self.panel.button("swap", tr("entry.swap"), self._toggle_swapping)
        self._swap.setCheckable(True)
        return [self._typed, self._swap]

    def take_key(self, event: QKeyEvent) -> bool:
        key = key_of(event)
        if action_for(event) is Action.ADVANCE and self._typed.hasFocus() and self._typed.text().strip():
            self._take_typed()
        elif (
            key < 0x7F
            and chr(key).isalnum()
            and event.text().isprintable()
            and event.text()
            and not self._typed.hasFocus()
            and action_for(event) not in (Action.UNDO, Action.REDO)
        ):
            self._typed.setFocus()
            self._typed.insert(event.text() if key == event.key() else chr(key))
        else:
            return False
        return True

    def start_over(self) -> None:
        self._aim, self._is_swapping, self._held = (0, Row.FRONT), False, None

    def show(self, totals: Sequence[int] | None) -> None:
        entry, rules = self.entry, self.table.rules
        gap = entry.next_gap(self._aim)
        self._aim = gap or self._aim
        for card, button in self._cards.items():
            meant = self._copy_meant(card)
            place = entry.place_of(meant)
            words = tr("spoken.card", card=card_name(card), place=self.name(place[0])) if place else card_name(card)
            button.show_card(card, words, is_taken=place is not None, is_next=meant == self._held)
        for (seat, row), slots in self._slots.items():
            cards, where = entry.hands[seat][row], f"{self.name(seat)}, {row_name(row)}"
            for number, slot in enumerate(slots):
                held = cards[number] if number < len(cards) else None
                words = tr("spoken.card", card=card_name(held) if held else tr("entry.empty"), place=where)
                slot.show_card(
                    held, words, is_next=held == self._held if held else (seat, row) == gap and number == len(cards)
                )
        for seat, declare in enumerate(self._declare):
            natural = rules.best_natural(entry.cards(seat)) if entry.can_declare(seat, rules) else None
            declare.setHidden(natural is None)
            declare.setChecked(seat in entry.declared)
            declare.setText(tr("entry.declare", name=natural_name(natural[0])) if natural else "")
            self._swap_rows[seat].setEnabled(any(entry.hands[seat][1:]))
        self._swap.setChecked(self._is_swapping)

    def _hands(self) -> QGridLayout:
        panel, grid, seats = self.panel, QGridLayout(), range(len(self.table.players))
        grid.setHorizontalSpacing(panel.px(12))
        grid.setVerticalSpacing(panel.px(1))
        self._slots: dict[Place, list[CardButton]] = {}
        self._declare: list[QPushButton] = []
        self._swap_rows: list[QPushButton] = []
        for row in Row:
            grid.addWidget(panel.label(row_name(row), "note", wrap=False), 0, 1 + row, Qt.AlignmentFlag.AlignCenter)
        for seat in seats:
            grid.addWidget(panel.short_label(self.name(seat), "heading", 96), 1 + seat, 0)
            for row in Row:
                slots = self._slots[seat, row] = [self._slot((seat, row), place) for place in range(row.size)]
                grid.addLayout(panel.line(*slots, spacing=0), 1 + seat, 1 + row)
            swap = panel.small_button(f"swap_rows:{seat}", "", "swap", partial(self._turn_rows, seat))
            swap.setToolTip(tr("keys.swap_rows"))
            swap.setAccessibleName(f"{self.name(seat)}: {tr('keys.swap_rows')}")
            declare = panel.small_button(f"declare:{seat}", "", "", partial(self._toggle_natural, seat))
            declare.setCheckable(True)
            self._swap_rows.append(swap)
            self._declare.append(declare)
            grid.addLayout(panel.line(swap, declare, None, spacing=6), 1 + seat, 4)
        grid.setColumnStretch(4, 1)
        ArrowGrid(grid, [[slot for row in Row for slot in self._slots[seat, row]] for seat in seats])
        return grid

    def _slot(self, place: Place, number: int) -> CardButton:
        def clicked() -> None:
            if slot.card:
                self._pick(slot.card)
            else:
                self._aim = place
                self.apply(self.entry)

        slot = CardButton(self.table.mix, self.panel.px(33), self.panel.px(46), clicked)
        slot.setObjectName(f"slot:{place[0]}:{place[1].key}:{number}")
        return slot

    def _faces(self) -> QGridLayout:
        grid, lines = QGridLayout(), [[Card(rank, suit) for rank in range(ACE, 1, -1)] for suit in SUITS_AS_SHOWN]
        grid.setSpacing(0)
        self._cards: dict[Card, CardButton] = {}
        for y, cards in enumerate(lines):
            for x, card in enumerate(cards):
                button = CardButton(
                    self.table.mix, self.panel.px(62), self.panel.px(46), partial(self._pick_face, card)
                )
                button.setObjectName(f"card:{card}")
                self._cards[card] = button
                grid.addWidget(button, y, x)
        ArrowGrid(grid, [[self._cards[card] for card in cards] for cards in lines])
        return grid

    def _copy_meant(self, face: Card) -> Card:
        """Returns the card that a face's button stands for: a copy that is left, or else the last that was entered."""
        return self.entry.spare_copy(face, self.deck) or self.entry.entered_copies(face)[-1]

    def _pick_face(self, face: Card) -> None:
        self._pick(self._copy_meant(face))

    def _pick(self, card: Card) -> None:
        """Enters a card, takes back one that was entered, or marks one of two to swap."""
        if self._is_swapping:
            first, self._held = self._held, None if self._held else card
            self._is_swapping = first is None
            self.apply(self.entry.swapped(first, card) if first else self.entry)
            return
        if place := self.entry.place_of(card):
            self._aim = place
        self.apply(self.entry.removed(card) if place else self.entry.added(card, self._aim, self.deck))

    def _toggle_swapping(self) -> None:
        self._is_swapping, self._held = not self._is_swapping, None
        self.apply(self.entry)

    def _turn_rows(self, seat: int) -> None:
        self.apply(self.entry.with_middle_and_back_swapped(seat))

    def _toggle_natural(self, seat: int) -> None:
        self.apply(self.entry.declaring(seat, seat not in self.entry.declared))

    def _keep_typed(self, text: str) -> None:
        self.typed = text
        self.changed()

    def _refuse(self, why: str) -> None:
        self.refusal = why
        self.changed()

    def _take_typed(self) -> None:
        """Enters the typed cards. Three rows or a natural replace a whole hand; other cards go where a click would."""
        seat, entry = self._aim[0], self.entry
        try:
            line = read_line(self._typed.text())
            whole = line.play() if len(line.groups) > 1 else None
            check_fits(line.cards, self.deck)
        except ValueError as error:
            self._refuse(tr("entry.unread", cause=error))
            return
        staying = [card for card in entry.used if not whole or card not in entry.cards(seat)]
        if excess := self.deck.first_excess([*staying, *line.cards]):
            held = next(card for card in staying if card.face == excess)
            holder = next(other for other in range(len(entry.hands)) if held in entry.cards(other))
            self._refuse(tr("entry.held", card=card_name(excess), name=self.name(holder)))
            return
        if not whole and len(line.cards) == HAND_SIZE and self.table.rules.best_natural(line.cards):
            whole = Declaration(line.cards)
        for card in () if whole else line.cards:
            entry = entry.added(card, self._aim, self.deck)
        self._typed.clear()
        self.apply(entry.with_play(seat, whole, self.deck) if whole else entry)
