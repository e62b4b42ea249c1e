"""Takes in the hands of a round that was played with real cards, by clicks or as typed text."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QVBoxLayout

from thirteen_qt.core.cards import ACE, HAND_SIZE, SUITS_AS_SHOWN, Card
from thirteen_qt.core.entry import Entry, Place
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Play, Row
from thirteen_qt.core.typed.line import read_line
from thirteen_qt.core.undo import History
from thirteen_qt.match.records import Player
from thirteen_qt.packs.parts import Mix
from thirteen_qt.ui.actions import action_for
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import player_name
from thirteen_qt.ui.text.phrasing import card_name, foul_reason, natural_name, row_name
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid, CardButton
from thirteen_qt.ui.widgets.panel import Panel

_LONGEST_LINE = 300


class EntryPanel(Panel):
    sheet_width = 800
    padding = 18
    first_focus = "card:As"

    def __init__(
        self,
        title: str,
        entry: Entry,
        players: Sequence[Player],
        rules: Rules,
        mix: Mix,
        *,
        done: Callable[[list[Play]], object],
        changed: Callable[[Entry], object] = lambda entry: None,
    ) -> None:
        super().__init__()
        self._title, self._players, self._rules, self._mix = title, players, rules, mix
        self._done, self._changed = done, changed
        self.entry, self._history = entry, History[Entry]()
        self._aim: Place = (0, Row.FRONT)

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(6))
        self.message = self.label("", "small")
        self.message.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.message.setFixedHeight(self.px(38))
        top = self.line(self.label(self._title, "title", wrap=False), spacing=20)
        top.addWidget(self.message, 1)
        column.addLayout(top)
        column.addLayout(self._hands())
        column.addSpacing(self.px(4))
        column.addLayout(self.line(None, self._deck(), None))
        self._typed = QLineEdit(maxLength=_LONGEST_LINE, placeholderText=tr("entry.type"))
        self._typed.setObjectName("typed")
        self._typed.setAccessibleName(tr("entry.type"))
        self._undo = self.button("undo", tr("action.undo"), self._take_back)
        footer = self.footer(tr("entry.score"), self._score, self._undo, self.cancel_button())
        footer.takeAt(0)
        footer.insertWidget(0, self._typed, 1)
        column.addLayout(footer)
        self._show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action = action_for(event)
        if action == "advance" and self._typed.hasFocus() and self._typed.text().strip():
            self._take_typed()
        elif action == "undo":
            self._take_back()
        elif event.text().isalnum() and not self._typed.hasFocus():
            self._typed.setFocus()
            self._typed.insert(event.text())
        else:
            super().keyPressEvent(event)

    def _hands(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setHorizontalSpacing(self.px(14))
        grid.setVerticalSpacing(self.px(2))
        self._slots: dict[Place, list[CardButton]] = {}
        self._declare: list[QPushButton] = []
        for row in Row:
            grid.addWidget(self.label(row_name(row), "note", wrap=False), 0, 1 + row, Qt.AlignmentFlag.AlignCenter)
        for seat, player in enumerate(self._players):
            name = self.label(player_name(player), "heading", wrap=False)
            name.setFixedWidth(self.px(112))
            name.setText(name.fontMetrics().elidedText(name.text(), Qt.TextElideMode.ElideRight, 100))
            grid.addWidget(name, 1 + seat, 0)
            for row in Row:
                slots = self._slots[seat, row] = [self._slot((seat, row), place) for place in range(row.size)]
                grid.addLayout(self.line(*slots, spacing=0), 1 + seat, 1 + row)
            declare = self.small_button(f"declare:{seat}", "", "", partial(self._toggle_natural, seat))
            declare.setCheckable(True)
            self._declare.append(declare)
            grid.addWidget(declare, 1 + seat, 4)
        grid.setColumnStretch(4, 1)
        seats = range(len(self._players))
        ArrowGrid(grid, [[slot for row in Row for slot in self._slots[seat, row]] for seat in seats])
        return grid

    def _slot(self, place: Place, number: int) -> CardButton:
        def clicked() -> None:
            self._aim = place
            self._apply(self.entry.removed(slot.card) if slot.card else self.entry)

        slot = CardButton(self._mix, self.px(33), self.px(50), clicked)
        slot.setObjectName(f"slot:{place[0]}:{place[1].key}:{number}")
        return slot

    def _deck(self) -> QGridLayout:
        grid, lines = QGridLayout(), [[Card(rank, suit) for rank in range(ACE, 1, -1)] for suit in SUITS_AS_SHOWN]
        grid.setSpacing(0)
        self._cards: dict[Card, CardButton] = {}
        for y, cards in enumerate(lines):
            for x, card in enumerate(cards):
                button = self._cards[card] = CardButton(self._mix, self.px(58), self.px(50), partial(self._pick, card))
                button.setObjectName(f"card:{card}")
                grid.addWidget(button, y, x)
        ArrowGrid(grid, [[self._cards[card] for card in cards] for cards in lines])
        return grid

    def _pick(self, card: Card) -> None:
        """A card that is placed already comes back."""
        if place := self.entry.place_of(card):
            self._aim = place
        self._apply(self.entry.removed(card) if place else self.entry.added(card, self._aim))

    def _toggle_natural(self, seat: int) -> None:
        self._apply(self.entry.declaring(seat, seat not in self.entry.declared))

    def _take_typed(self) -> None:
        """Three rows, or a natural, are that player's whole hand; any other cards go where a click would put them."""
        seat, entry = self._aim[0], self.entry
        try:
            line = read_line(self._typed.text())
            whole = line.play() if len(line.groups) > 1 else None
        except ValueError as error:
            self._say(tr("entry.unread", cause=error), is_fault=True)
            return
        for card in line.cards:
            if (place := entry.place_of(card)) and (not whole or place[0] != seat):
                self._say(tr("entry.held", card=card_name(card), name=self._name(place[0])), is_fault=True)
                return
        if not whole and len(set(line.cards)) == HAND_SIZE == len(line.cards) and self._rules.best_natural(line.cards):
            whole = Declaration(line.cards)
        for card in () if whole else line.cards:
            entry = entry.added(card, self._aim)
        self._typed.clear()
        self._apply(entry.with_play(seat, whole) if whole else entry)

    def _take_back(self) -> None:
        self.entry, self._aim = self._history.undo(self.entry), (0, Row.FRONT)
        self._show()
        self._changed(self.entry)

    def _apply(self, entry: Entry) -> None:
        if entry != self.entry:
            self._history.leave(self.entry)
            self.entry = entry
        self._show()
        self._changed(entry)

    def _show(self) -> None:
        entry, rules = self.entry, self._rules
        gap = entry.next_gap(self._aim)
        self._aim = gap or self._aim
        for card, button in self._cards.items():
            place = entry.place_of(card)
            words = tr("spoken.card", card=card_name(card), place=self._name(place[0])) if place else card_name(card)
            button.show_card(card, words, is_taken=place is not None)
        for (seat, row), slots in self._slots.items():
            cards, where = entry.hands[seat][row], f"{self._name(seat)}, {row_name(row)}"
            for number, slot in enumerate(slots):
                held = cards[number] if number < len(cards) else None
                words = tr("spoken.card", card=card_name(held) if held else tr("entry.empty"), place=where)
                slot.show_card(held, words, is_next=(seat, row) == gap and number == len(cards))
        for seat, declare in enumerate(self._declare):
            natural = rules.best_natural(entry.cards(seat)) if entry.can_declare(seat, rules) else None
            declare.setHidden(natural is None)
            declare.setChecked(seat in entry.declared)
            declare.setText(tr("entry.declare", name=natural_name(natural[0])) if natural else "")
        self._undo.setEnabled(self._history.can_undo)
        if primary := self.named("primary"):
            primary.setEnabled(entry.plays(rules) is not None)
        self._advise(gap)

    def _advise(self, gap: Place | None) -> None:
        for seat, hand in enumerate(self.entry.hands):
            if foul := self.entry.foul(seat, self._rules):
                reason = foul_reason(foul, hand, self._rules.ranking)
                self._say(f"{self._name(seat)} · {reason} {tr('entry.no_fouls')}", is_fault=True)
                return
        self._say(tr("entry.next", name=self._name(gap[0]), row=row_name(gap[1]).lower()) if gap else tr("entry.ready"))

    def _say(self, text: str, *, is_fault: bool = False) -> None:
        message = self.message
        message.setText(text)
        message.setProperty("role", "error" if is_fault else "small")
        message.style().unpolish(message)
        message.style().polish(message)

    def _name(self, seat: int) -> str:
        return player_name(self._players[seat])

    def _score(self) -> None:
        if plays := self.entry.plays(self._rules):
            self.dismiss()
            self._done(plays)
