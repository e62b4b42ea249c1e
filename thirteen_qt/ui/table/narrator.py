"""Gives the table to screen readers, which cannot see into a scene: an unseen widget lies over each thing on it."""

from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGraphicsView, QLabel, QWidget

from thirteen_qt.text.language import tr
from thirteen_qt.ui.table.items import Box, Clickable
from thirteen_qt.ui.table.scene import TableScene

_PAUSE = 60


class _ButtonStandIn(QAbstractButton):
    def paintEvent(self, event: QPaintEvent) -> None:
        """Draws nothing, since the scene draws the real button."""


class Narrator(QObject):
    def __init__(self, view: QGraphicsView, table: TableScene) -> None:
        super().__init__(view)
        self._view, self._table = view, table
        self.stand_ins: dict[object, QWidget] = {}
        self.announced = ""
        self._soon = QTimer(self, singleShot=True, interval=_PAUSE)
        self._soon.timeout.connect(self.describe)

    def follow(self) -> None:
        self._soon.start()

    def describe(self) -> None:
        table = self._table
        self._view.setAccessibleName(tr("spoken.table"))
        self._view.setAccessibleDescription(tr("spoken.table_help"))
        boxes = [item for item in table.items() if isinstance(item, Box) and item.isVisible()]
        things: dict[object, tuple[str, QRectF]] = {box: (box.spoken, box.frame) for box in boxes}
        things |= {card: (table.stage.card_words(card), card.destination.rect) for card in table.all_cards}
        things = {thing: told for thing, told in things.items() if told[0]}
        for gone in self.stand_ins.keys() - things.keys():
            widget = self.stand_ins.pop(gone)
            widget.hide()
            widget.deleteLater()
        for thing, (words, frame) in sorted(things.items(), key=lambda pair: (pair[1][1].y() // 40, pair[1][1].x())):
            widget = self.stand_ins.get(thing) or self._stand_in_for(thing)
            widget.setAccessibleName(words)
            widget.setGeometry(self._view.mapFromScene(frame).boundingRect())
            # Their order as children is the order in which they are read.
            widget.raise_()
        words = (
            table.focused.spoken if table.focused else f"{table.stage.announcement} {table.reactions.spoken}".strip()
        )
        if words != self.announced and words and self._view.isEnabled():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._view, words))
        self.announced = words

    def _stand_in_for(self, thing: object) -> QWidget:
        widget = self.stand_ins[thing] = (
            _ButtonStandIn(self._view) if isinstance(thing, Clickable) else QLabel(self._view)
        )
        if isinstance(widget, QAbstractButton) and isinstance(thing, Clickable):
            widget.clicked.connect(lambda: thing.clicked())
            widget.clicked.connect(self.follow)
        widget.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        widget.show()
        return widget
