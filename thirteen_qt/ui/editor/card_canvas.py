"""The large card that is worked on with the pointer."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QWheelEvent

from thirteen_qt.render import geometry
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.studio import paint
from thirteen_qt.studio.design import MAX_ZOOM, MIN_ZOOM, WHOLE_CARD, Drawing, clear_canvas
from thirteen_qt.ui.actions import ARROWS, Action, action_for
from thirteen_qt.ui.editor.state import EditorState
from thirteen_qt.ui.style import look
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.widgets.canvas import Canvas

_HEIGHT = 462
_SMALLEST_CROP = 12
_CARD = QRectF(*WHOLE_CARD)


class CardCanvas(Canvas):
    released = Signal()

    def __init__(self, state: EditorState, scale: float) -> None:
        self._unit = scale * _HEIGHT / geometry.HEIGHT
        super().__init__(geometry.WIDTH, geometry.HEIGHT, self._unit, self._draw_card)
        self._state = state
        self._points: list[QPointF] = []
        self._wet: QImage | None = None
        """The drawing with the stroke that is under way."""
        self._gesture = object()
        self.setObjectName("canvas")
        self.setAccessibleName(tr("editor.canvas"))
        self.setToolTip(tr("editor.canvas"))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.OpenHandCursor if state.tool == "move" else Qt.CursorShape.CrossCursor)

    @property
    def is_pressed(self) -> bool:
        return bool(self._points)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._state.pen = None
            self._press(event.position() / self._unit)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._drag(event.position() / self._unit)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._lift()

    def _press(self, point: QPointF) -> None:
        self._points, self._gesture = [point], object()
        self._drag(point)

    def _drag(self, point: QPointF) -> None:
        if not self._points:
            return
        state = self._state
        self._points.append(point)
        if state.tool == "move":
            self._shift(point - self._points[-2], self._gesture)
        elif state.tool == "crop":
            self.update()
        elif state.tool != "fill" and (state.tool != "text" or state.brush.text.strip()):
            self._wet = self._dry_copy()
            paint.mark(self._wet, state.tool, self._points, state.brush, look.font(12, bold=True))
            self.update()

    def _lift(self) -> None:
        state = self._state
        if self._points and state.tool == "fill":
            self._wet = self._dry_copy()
            paint.fill(
                self._wet, state.artwork.paint(state.design.paper, PRINT_HEIGHT), self._points[0], state.brush.colour
            )
        if box := self._crop_box():
            state.change(state.design.with_art(state.place, state.artwork.enlarged(box)))
        wet, self._wet, self._points = self._wet, None, []
        if wet is not None and wet != self._dry_copy():
            state.change_art(drawing=Drawing.of(wet))
        self.released.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if (artwork := self._state.artwork).photo:
            zoom = artwork.zoom * 1.001 ** event.angleDelta().y()
            self._state.change_art("zoom", zoom=min(max(MIN_ZOOM, zoom), MAX_ZOOM))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The arrows move the photo or a pen, and Space puts the pen down and lifts it."""
        action, state = action_for(event), self._state
        step, pen = ARROWS.get(action), state.pen or _CARD.center()
        if step and state.tool == "move":
            self._shift(QPointF(*step) * 4, "nudge")
        elif step:
            pen += QPointF(*step) * (1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 6)
            state.pen = QPointF(min(max(1, pen.x()), _CARD.right() - 1), min(max(1, pen.y()), _CARD.bottom() - 1))
            self._drag(state.pen)
        elif action == Action.SELECT and state.tool != "move":
            state.pen, was_down = pen, self.is_pressed
            if not was_down:
                self._press(pen)
            if was_down or state.tool in ("fill", "stamp", "text"):
                self._lift()
        else:
            event.ignore()
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._state.pen and self.is_pressed:
            self._lift()
        self.update()

    def _shift(self, by: QPointF, gesture: object) -> None:
        if (artwork := self._state.artwork).photo and not by.isNull():
            self._state.change_art(gesture, x=artwork.x + by.x(), y=artwork.y + by.y())

    def _crop_box(self) -> QRectF | None:
        """The card-shaped box that is being dragged out over the photo."""
        if not (self._points and self._state.tool == "crop" and self._state.artwork.photo):
            return None
        start, way = self._points[0], self._points[-1] - self._points[0]
        height = max(abs(way.y()), abs(way.x()) / geometry.ASPECT)
        corner = QPointF(math.copysign(height * geometry.ASPECT, way.x()), math.copysign(height, way.y()))
        return QRectF(start, start + corner).normalized() if height >= _SMALLEST_CROP else None

    def _dry_copy(self) -> QImage:
        drawing = self._state.artwork.drawing
        return drawing.image.copy() if drawing else clear_canvas()

    def _draw_card(self, painter: QPainter) -> None:
        state = self._state
        look.draw_sharp(painter, _CARD, state.draw_place(int(geometry.HEIGHT * look.device_scale(painter)), self._wet))
        if box := self._crop_box():
            outside = QPainterPath()
            outside.addRect(_CARD.united(box))
            outside.addRect(box)
            painter.fillPath(outside, look.GLASS)
            look.draw_plate(painter, box, 0, QColor(0, 0, 0, 0), look.GOLD, 1.5)
        if self.hasFocus():
            look.draw_plate(painter, _CARD.adjusted(1, 1, -1, -1), 13, QColor(0, 0, 0, 0), look.FOCUS, 2)
        if state.pen and self.hasFocus() and state.tool != "move":
            nib, fill = QRectF(state.pen.x() - 5, state.pen.y() - 5, 10, 10), QColor(0, 0, 0, 160 * self.is_pressed)
            look.draw_plate(painter, nib, 5, fill, look.INK, 3)
            look.draw_plate(painter, nib, 5, QColor(0, 0, 0, 0), look.FOCUS, 1.5)
        elif not (state.artwork.photo or state.artwork.drawing or self._wet):
            plate = QRectF(30, 132, 190, 86)
            look.draw_plate(painter, plate, 10, look.SOLID_GLASS, look.GOLD)
            look.draw_icon(painter, QRectF(111, 138, 28, 28), "photo", look.GOLD)
            look.draw_text(painter, QRectF(38, 170, 174, 20), tr("editor.drop_here"), 12, bold=True)
            look.draw_text(painter, QRectF(38, 190, 174, 20), tr("editor.or_draw"), 10, look.MUTED)
