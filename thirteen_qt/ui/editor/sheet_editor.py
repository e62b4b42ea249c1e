"""Lets the player edit a sheet by mouse, by touch and by keys."""

from PySide6 import QtGui
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QTouchEvent, QWheelEvent

from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor import handles
from thirteen_qt.ui.editor.gestures import KNOB
from thirteen_qt.ui.editor.sheet_view import SheetView
from thirteen_qt.ui.editor.state import PAINTING, EditorState, Tool
from thirteen_qt.ui.editor.words import layer_whereabouts
from thirteen_qt.ui.keyboard import key_of

Key, Held, Cursor = Qt.Key, Qt.KeyboardModifier, Qt.CursorShape
_POINTER_REACH, _FINGER_REACH = 10, 22
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_GROWS: dict[int, float] = {Key.Key_Plus: 1.05, Key.Key_Equal: 1.05, Key.Key_Minus: 1 / 1.05}
_TURNS: dict[int, float] = {Key.Key_Comma: -5, Key.Key_Period: 5, Key.Key_Less: -1, Key.Key_Greater: 1}
_PULLS = (Cursor.SizeHorCursor, Cursor.SizeFDiagCursor, Cursor.SizeVerCursor, Cursor.SizeBDiagCursor)


class SheetEditor(SheetView):
    opened = Signal()
    """This is sent when the selected layer is double-clicked."""

    def __init__(self, state: EditorState, scale: float) -> None:
        super().__init__(state, scale)
        self._sliding: QPointF | None = None
        self._fingers: QLineF | None = None
        self.setObjectName("canvas")
        self.setAccessibleName(tr("card.canvas"))
        self.setAccessibleDescription(tr("card.keys"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QTouchEvent):
            self._touch(event)
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._press(event.position(), _POINTER_REACH)
        elif event.buttons() == event.button():
            self._sliding = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self._drag(event.position(), snaps=not event.modifiers() & (Held.AltModifier | Held.ShiftModifier))
        else:
            self.setCursor(self._cursor_at(self.on_sheet(event.position())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._lift()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.state.layer:
            self.opened.emit()
        else:
            self.mousePressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        point, factor = self.on_sheet(event.position()), 1.001 ** event.angleDelta().y()
        layer = self.state.layer
        if layer and handles.is_inside(layer, point) and not event.modifiers() & Held.ControlModifier:
            self.gestures.grow(factor, point)
        else:
            self.zoom_to(self.zoom * factor, point)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, is_command = key_of(event), bool(event.modifiers() & Held.ControlModifier)
        way = QPointF(*_ARROWS.get(key, (0, 0))) * (1 if event.modifiers() & Held.ShiftModifier else 5)
        if self.state.tool in PAINTING and (way or action_for(event) is Action.SELECT):
            self._work_pen(way)
        elif action_for(event) is Action.SELECT:
            self._select_next()
        elif way and not self.state.layer:
            self.slide(way * -6)
        elif way:
            (self.gestures.stretch if is_command else self.gestures.nudge)(way)
        elif key in _GROWS and not is_command:
            self.gestures.grow(_GROWS[key])
        elif key in _TURNS:
            self.gestures.turn(_TURNS[key])
        else:
            event.ignore()
            return
        if layer := self.state.layer:
            self.keep_in_view(handles.centre(layer))
            if QtGui.QAccessible.isActive():
                said = QtGui.QAccessibleAnnouncementEvent(self, layer_whereabouts(layer))
                QtGui.QAccessible.updateAccessibility(said)
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._lift()

    def _press(self, point: QPointF, reach: float) -> None:
        self.pen = None
        self.gestures.lift()
        self._sliding = None if self.gestures.press(self.on_sheet(point), reach) else point
        self.update()

    def _drag(self, point: QPointF, *, snaps: bool = True) -> None:
        if self._sliding is None:
            self.gestures.drag(self.on_sheet(point), snaps=snaps)
        else:
            self.slide(point - self._sliding)
            self._sliding = point
        self.update()

    def _lift(self) -> None:
        self._sliding = self._fingers = None
        self.gestures.lift()
        self.update()

    def _touch(self, event: QTouchEvent) -> None:
        points = [point.position() for point in event.points()]
        if event.type() in (QEvent.Type.TouchEnd, QEvent.Type.TouchCancel):
            self._lift()
        elif len(points) > 1:
            self._pinch(QLineF(*points[:2]))
        elif event.type() is QEvent.Type.TouchBegin:
            self.setFocus()
            self._press(points[0], _FINGER_REACH)
        elif self._fingers is None:
            self._drag(points[0])

    def _pinch(self, fingers: QLineF) -> None:
        """Applies two fingers to the selected layer, or zooms the view if no layer is selected."""
        before, self._fingers = self._fingers, fingers
        if not self.gestures.pinch(self.placing.inverted()[0].map(fingers)) and before is not None:
            self.zoom_to(self.zoom * fingers.length() / max(1, before.length()), self.on_sheet(before.center()))
            self.slide(fingers.center() - before.center())

    def _select_next(self) -> None:
        """Selects the next layer down, and the top one after the last."""
        state = self.state
        if count := len(state.face.layers):
            state.select(((state.selected or 0) - 1) % count)

    def _work_pen(self, way: QPointF) -> None:
        """Draws by keys: the arrows move the pen, and Space puts it down and lifts it."""
        sheet = QRectF(QPointF(), self.state.sheet)
        to = (sheet.center() if self.pen is None else self.pen) + way
        self.pen = QPointF(handles.within(to.x(), 1, sheet.right() - 1), handles.within(to.y(), 1, sheet.bottom() - 1))
        self.keep_in_view(self.pen)
        if way:
            self.gestures.drag(self.pen)
        elif self.gestures.stroke:
            self.gestures.lift()
        else:
            self.gestures.press(self.pen, 0)

    def _cursor_at(self, point: QPointF) -> Qt.CursorShape:
        layer, grip = self.state.layer, self.gestures.grip_at(point, _POINTER_REACH)
        if self.state.tool in PAINTING:
            return Cursor.CrossCursor
        if grip == KNOB:
            return Cursor.PointingHandCursor
        if layer and grip:
            return _PULLS[round((handles.bearing(QPointF(*grip)) + layer.angle) / 45) % len(_PULLS)]
        if layer and handles.is_inside(layer, point):
            return Cursor.OpenHandCursor if self.state.tool is Tool.PAN else Cursor.SizeAllCursor
        return Cursor.OpenHandCursor if self.zoom > 1 else Cursor.ArrowCursor
