"""Takes in the hands of a round of real cards, by clicks or as typed text."""

from collections.abc import Sequence

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.entry import Entry, Place
from thirteen_qt.core.setting import Row
from thirteen_qt.text.fouls import foul_price, foul_reason, joker_note
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import plain_name
from thirteen_qt.text.phrasing import card_name, row_name
from thirteen_qt.typed.entry import HeldError, with_typed
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.keyboard import key_of
from thirteen_qt.ui.scorekeeper.card_keys import CardKeys
from thirteen_qt.ui.scorekeeper.entered_hands import EnteredHands
from thirteen_qt.ui.scorekeeper.page import Advice, EntryPage

_LONGEST_TEXT = 4000
"""This is room for a pasted round of eight, as the lines of an exported table."""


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
        # The table may have shrunk since the cards were entered.
        if excess := self.deck.first_excess(self.entry.used):
            names = self.names(self.entry.holders(excess))
            return Advice(tr("entry.too_often", card=card_name(excess), names=names), is_fault=True)
        for seat, hand in enumerate(self.entry.hands):
            if foul := self.entry.foul(seat, rules):
                reason = foul_reason(foul, hand, rules.ranking)
                # The line has no room for both the note about a joker and the price.
                price = "" if joker_note(foul, hand, rules.ranking) else f" {foul_price(rules.pricing_fouls())}"
                return Advice(f"{self.name(seat)} · {reason}{price}", is_fault=True)
        if gap is None:
            return Advice(tr("entry.ready"))
        key = "entry.next" if self.deck.is_standard else "entry.next_with_copies"
        return Advice(tr(key, name=self.name(gap[0]), row=row_name(gap[1]).lower()))

    def build(self, column: QVBoxLayout) -> None:
        panel = self.panel
        self._hands = EnteredHands(self, self._pick, self._aim_at)
        self._keys = CardKeys(self, self.deck, self._pick_face)
        if self.is_big_table:
            across = panel.line(spacing=0)
            across.addLayout(panel.column(self._hands.layout, None, spacing=0))
            across.addStretch()
            across.addLayout(panel.column(self._keys.layout, None, spacing=0))
            column.addLayout(across)
        else:
            column.addLayout(self._hands.layout)
            column.addSpacing(panel.px(2))
            column.addLayout(panel.line(None, self._keys.layout, None))

    def tools(self) -> list[QWidget]:
        self._typed = QLineEdit(self.typed, maxLength=_LONGEST_TEXT, placeholderText=tr("entry.type"))
        self._typed.setObjectName("typed")
        self._typed.setAccessibleName(tr("entry.type"))
        self._typed.textChanged.connect(self._keep_typed)
        self._swap = self.panel.button("swap", tr("entry.swap"), self._toggle_swapping)
        self._swap.setCheckable(True)
        return [self._typed, self._swap]

    def take_key(self, event: QKeyEvent) -> bool:
        key = key_of(event)
        if event.matches(QKeySequence.StandardKey.Paste):
            self._typed.setFocus()
            self._typed.paste()
        elif action_for(event) is Action.ADVANCE and self._typed.hasFocus() and self._typed.text().strip():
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
        gap = self.entry.next_gap(self._aim)
        self._aim = gap or self._aim
        self._keys.show(self.entry, self._held)
        self._hands.show(self.entry, gap, self._held)
        self._swap.setChecked(self._is_swapping)

    def _aim_at(self, place: Place) -> None:
        self._aim = place
        self.apply(self.entry)

    def _pick_face(self, face: Card) -> None:
        """Picks a copy that is left, or else the one that was entered. Of several, the key cannot say which."""
        spare, entered = self.entry.spare_copy(face, self.deck), self.entry.entered_copies(face)
        if spare or len(entered) == 1:
            self._pick(spare or entered[0])
        else:
            self._refuse_held(face)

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

    def _keep_typed(self, text: str) -> None:
        self.typed = text
        self.changed()

    def _refuse(self, why: str) -> None:
        self.refusal = why
        self.changed()

    def _refuse_held(self, card: Card) -> None:
        key = "entry.held" if self.deck.count(card) == 1 else "entry.copies_held"
        self._refuse(tr(key, card=card_name(card), name=self.names(self.entry.holders(card))))

    def _take_typed(self) -> None:
        names = list(map(plain_name, self.table.players))
        try:
            entry = with_typed(self.entry, self._typed.text(), self._aim, names, self.table.rules)
        except HeldError as error:
            self._refuse_held(error.card)
        except ValueError as error:
            self._refuse(tr("entry.unread", cause=error))
        else:
            self._typed.clear()
            self.apply(entry)
