"""Clicking and dragging the player's cards."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.setting import Row
from thirteen_qt.ui.table.own_hand import OwnHand

_DRAG_DISTANCE = 7


@dataclass
class Drag:
    cards: Cards
    at: QPointF
    """The centre of the first card."""
    row: Row | None = None
    onto: Card | None = None


@dataclass
class _Press:
    point: QPointF
    card: Card | None
    grip: QPointF


class Pointer:
    def __init__(self, stage: OwnHand) -> None:
        self._stage = stage
        self._press: _Press | None = None
        self.drag: Drag | None = None
        self.hovered: Card | None = None

    @property
    def is_pressed(self) -> bool:
        return self._press is not None

    def press(self, point: QPointF, *, secondary: bool, double: bool) -> None:
        stage, editor = self._stage, self._stage.editor
        self.cancel()
        card = stage.card_at(point)
        in_row = card is not None and editor.draft.row_of(card) is not None
        # The first half of a double click selects a card, unless it was busy placing one.
        if card and in_row and (secondary or (double and editor.selected == {card})):
            stage.send([card], None)
        elif secondary:
            editor.select(())
        else:
            grip = stage.resting_pose(card).rect.center() - point if card else QPointF()
            self._press = _Press(point, card, grip)

    def move(self, point: QPointF, *, held: bool) -> bool:
        """Returns whether the table should look different."""
        stage, press = self._stage, self._press
        if not held or press is None:
            before = (self.drag, self.hovered)
            self.cancel()
            self.hovered = stage.card_at(point)
            return before != (None, self.hovered)
        if press.card is None:
            return False
        if self.drag is None and (point - press.point).manhattanLength() < _DRAG_DISTANCE:
            return False
        selected = stage.editor.selected if press.card in stage.editor.selected else set()
        cards = (press.card, *(card for card in stage.editor.draft.order if card in selected - {press.card}))
        onto = stage.card_at(point) if len(cards) == 1 else None
        self.drag = Drag(cards, point + press.grip, stage.row_at(point), None if onto in cards else onto)
        return True

    def release(self, point: QPointF) -> None:
        self.move(point, held=True)
        press, drag = self._press, self.drag
        self.cancel()
        if drag and self._stage.table.sceneRect().contains(point):
            self._drop(drag)
        elif press and not drag:
            self._click(press)

    def cancel(self) -> None:
        self._press = self.drag = self.hovered = None

    def _drop(self, drag: Drag) -> None:
        stage = self._stage
        stays_in_hand = drag.row is None and not drag.onto and set(drag.cards) <= set(stage.editor.draft.loose)
        if not stays_in_hand:
            stage.send(drag.cards, drag.row, drag.onto)
        elif len(drag.cards) == 1 and stage.layout.hand.contains(drag.at):
            # A click with a shaky hand.
            stage.editor.toggle(drag.cards[0])

    def _click(self, press: _Press) -> None:
        stage, editor = self._stage, self._stage.editor
        row = stage.row_at(press.point)
        arriving = [card for card in editor.selected if editor.draft.row_of(card) is not row]
        if row is not None and arriving:
            is_full = len(editor.draft.rows[row]) == row.size
            stage.send(editor.selected, row, press.card if is_full else None)
        elif press.card:
            editor.toggle(press.card)
        elif row is not None and not editor.selected:
            stage.notice = "arrange.pick_first"
        elif arriving and stage.layout.hand.contains(press.point):
            stage.send(editor.selected, None)
        else:
            editor.select(())
