"""Turns the mouse's clicks, drags and sideways sweeps into moves of the player's cards."""

from msgspec import Struct
from PySide6.QtCore import QPointF

from thirteen_qt.core.cards import Card, Cards
from thirteen_qt.core.setting import Row
from thirteen_qt.ui.table.own_hand import OwnHand

_DRAG_DISTANCE = 7
_SIDEWAYS, _LEVEL = 0.8, 0.15
"""These are slopes: the steepest at which a sweep starts, and the steepest whose cards can then be dragged away."""
_LEAST_CARRIED_SWEEP = 40


class Drag(Struct):
    cards: Cards
    at: QPointF
    """The centre of the first card."""
    row: Row | None = None
    onto: Card | None = None


class _Press(Struct):
    point: QPointF
    card: Card | None
    grip: QPointF
    selected: frozenset[Card]
    """The cards that were selected when the button went down."""
    carried: frozenset[Card]
    """The selection that a sweep leaves, if it rises out of the hand and becomes a drag."""
    is_double: bool
    is_sweep: bool = False


class Pointer:
    def __init__(self, stage: OwnHand) -> None:
        self._stage = stage
        self._press: _Press | None = None
        self._toggled: Card | None = None
        """The card that the last click toggled. That click may turn out to be half of a double click."""
        self.drag: Drag | None = None
        self.hovered: Card | None = None

    @property
    def is_pressed(self) -> bool:
        return self._press is not None

    def press(self, point: QPointF, *, secondary: bool, double: bool) -> None:
        stage, editor = self._stage, self._stage.editor
        self.cancel()
        card = stage.card_at(point)
        toggled, self._toggled = self._toggled, None
        if secondary and card and editor.draft.row_of(card) is not None:
            stage.send([card], None)
        elif secondary:
            editor.select(())
        else:
            grip = stage.resting_pose(card).rect.center() - point if card else QPointF()
            is_double = double and card is not None and card == toggled
            self._press = _Press(point, card, grip, editor.selected, editor.selected, is_double)

    def move(self, point: QPointF, *, held: bool) -> bool:
        """Follows the pointer to that point, and says whether the table must be redrawn."""
        stage, press = self._stage, self._press
        if not held or press is None:
            before = (self.drag, self.hovered)
            self.cancel()
            self.hovered = stage.card_at(point)
            return before != (None, self.hovered)
        if self.drag is None and not press.is_sweep:
            way = point - press.point
            if way.manhattanLength() < _DRAG_DISTANCE:
                return False
            in_hand = bool(stage.editor.draft.loose) and stage.layout.hand.contains(press.point)
            press.is_sweep = in_hand and abs(way.y()) <= _SIDEWAYS * abs(way.x())
        if press.is_sweep and (press.card is None or point.y() >= stage.layout.hand.top()):
            return self._sweep(press, point)
        if press.card is None:
            return False
        if press.is_sweep:
            press.is_sweep = False
            stage.editor.select(press.carried)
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
        elif press and press.card and press.is_double and not drag and not press.is_sweep:
            self._double_click(press.card)
        elif press and not drag and not press.is_sweep:
            self._click(press)

    def cancel(self) -> None:
        self._press = self.drag = self.hovered = None

    def _sweep(self, press: _Press, point: QPointF) -> bool:
        """Selects the cards that the pointer has passed, or deselects them if the sweep began on a selected card."""
        editor, way = self._stage.editor, point - press.point
        before = editor.selected
        passed = self._stage.cards_between(press.point.x(), point.x()) | ({press.card} if press.card else set())
        if press.card in press.selected:
            editor.select(press.selected - passed)
        else:
            editor.select(press.selected | passed)
            # A drag that only sets off at a slant must not take the neighbours along.
            if abs(way.y()) <= _LEVEL * abs(way.x()):
                press.carried = editor.selected if abs(way.x()) >= _LEAST_CARRIED_SWEEP else press.selected
        return editor.selected != before

    def _double_click(self, card: Card) -> None:
        """Sends a placed card back to the hand, or a loose one and the selection to the next row with room.

        It is called on release, since a click followed by a quick drag starts in the same way.
        """
        stage, draft = self._stage, self._stage.editor.draft
        if draft.row_of(card) is not None:
            stage.send([card], None)
            return
        cards = {card} | (stage.editor.selected & set(draft.loose))
        if (row := draft.next_open_row(len(cards))) is not None:
            stage.send(cards, row)
        else:
            stage.editor.select(cards)
            stage.tell("arrange.no_open_row", n=len(cards))

    def _drop(self, drag: Drag) -> None:
        stage = self._stage
        stays_in_hand = drag.row is None and not drag.onto and set(drag.cards) <= set(stage.editor.draft.loose)
        if not stays_in_hand:
            stage.send(drag.cards, drag.row, drag.onto)
        elif len(drag.cards) == 1 and stage.layout.hand.contains(drag.at):
            # This was a click with a shaky hand, and no drag.
            stage.editor.toggle(drag.cards[0])

    def _click(self, press: _Press) -> None:
        stage, editor = self._stage, self._stage.editor
        row = stage.row_at(press.point)
        arriving = [card for card in editor.selected if editor.draft.row_of(card) is not row]
        if press.card:
            stage.tap(press.card)
            if editor.selected == press.selected ^ {press.card}:
                self._toggled = press.card
        elif row is not None and arriving:
            stage.send(editor.selected, row)
        elif row is not None and not editor.selected:
            stage.notice = "arrange.pick_first"
        elif arriving and stage.layout.hand.contains(press.point):
            stage.send(editor.selected, None)
        else:
            editor.select(())
