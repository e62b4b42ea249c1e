"""Fits the table to the window, and turns keys into actions."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, QTimer
from PySide6.QtGui import QAccessible, QKeyEvent, QPainter, QResizeEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QFrame, QGraphicsView, QWidget

from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.table.layout import HEIGHT, MIN_WIDTH
from thirteen_qt.ui.table.scene import TableScene

if TYPE_CHECKING:
    from thirteen_qt.ui.table.narrator import Narrator

_RESIZE_PAUSE = 120


def table_scale(size: QSize) -> float:
    """Returns the number of window pixels in a table unit."""
    return max(0.1, min(size.width() / MIN_WIDTH, size.height() / HEIGHT))


class TableView(QGraphicsView):
    def __init__(self, table: TableScene, parent: QWidget) -> None:
        super().__init__(table, parent)
        self._table = table
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.SmartViewportUpdate)
        # Asking for Qt's own viewport would make PySide set up every kind of widget, to find out which it is.
        surface = QWidget()
        self.setViewport(surface)
        surface.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        surface.setAutoFillBackground(False)
        self.setAcceptDrops(False)
        # Nothing is typed here, and an input method would swallow the letter keys.
        for widget in (self, surface):
            widget.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.setMouseTracking(True)
        self._sharpen_soon = QTimer(self, singleShot=True, interval=_RESIZE_PAUSE)
        self._sharpen_soon.timeout.connect(self._sharpen)
        self._has_art = False
        self.narrator: Narrator | None = None
        table.stirred.connect(self._narrate)
        table.animator.stopped.connect(self._narrate)

    def start_narrator(self) -> "Narrator":
        from thirteen_qt.ui.table.narrator import Narrator

        self.narrator = self.narrator or Narrator(self, self._table)
        return self.narrator

    def _narrate(self) -> None:
        if self.narrator or QAccessible.isActive():
            self.start_narrator().follow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        scale = table_scale(self.size())
        width, height = self.width() / scale, self.height() / scale
        self._table.setSceneRect(-width / 2, (HEIGHT - height) / 2, width, height)
        self.setTransform(QTransform.fromScale(scale, scale))
        self._table.refresh()
        if self._has_art:
            self._sharpen_later()
        else:
            self._sharpen()

    def event(self, event: QEvent) -> bool:
        if event.type() is QEvent.Type.DevicePixelRatioChange:
            self._sharpen_later()
        elif event.type() in (QEvent.Type.WindowDeactivate, QEvent.Type.FocusOut):
            self._table.stage.interrupt()
        elif event.type() is QEvent.Type.WindowActivate:
            self._narrate()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        action, focused = action_for(event), self._table.focused
        if action in (Action.UNDO, Action.REDO) and event.isAutoRepeat() and not self._table.stage.undo_repeats:
            return
        if event.key() in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            self._table.move_focus(1 if event.key() == Qt.Key.Key_Tab else -1)
        elif focused and focused.isVisible() and action in (Action.ADVANCE, Action.SELECT):
            focused.clicked()
        elif action:
            self._table.focus_on(None)
            self._table.request(action)
        self._table.stirred.emit()

    def focusNextPrevChild(self, next: bool) -> bool:
        """Keeps Qt from moving the focus, so that Tab reaches `keyPressEvent`."""
        return False

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Ignores the wheel. The table must never scroll, not even by the pixel that rounding can leave."""

    def _sharpen_later(self) -> None:
        self._table.art.is_stretched = table_scale(self.size()) * self.devicePixelRatioF() != self._table.art.scale
        self._sharpen_soon.start()

    def _sharpen(self) -> None:
        ratio = self.devicePixelRatioF()
        self._table.rasterise_for(self.size() * ratio, table_scale(self.size()) * ratio)
        self._has_art = True
