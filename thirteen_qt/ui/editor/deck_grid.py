"""Shows the whole deck as a grid, in which a card is dragged onto another, or onto its rank."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from thirteen_qt.core.cards import ACE, JACK, KING, QUEEN, SUITS_AS_SHOWN, Card, rank_label
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.studio import places
from thirteen_qt.text.language import tr
from thirteen_qt.ui.editor.tiles import CardTile
from thirteen_qt.ui.editor.words import place_name
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid
from thirteen_qt.ui.widgets.panel import Panel

_RANKS = (KING, QUEEN, JACK, ACE, *range(10, 1, -1))
_TAGS = {places.BACK: "back", places.NUMBERS: "number", places.WHOLE_DECK: "image", places.JOKER_CARD: "joker"}
"""The places that stand beside the suits, one to a line, with the phrase that labels each."""
_BESIDE = tuple(_TAGS)
_HEADING, _GAP = 26, 6


class DeckGrid(QWidget):
    reached = Signal(str)
    """This carries the place that has just got the focus."""
    clicked = Signal(str)
    opened = Signal(str)
    dragged = Signal(str, str)

    def __init__(self, panel: Panel, make_tile: Callable[[str], CardTile]) -> None:
        super().__init__()
        self._panel = panel
        self.cells: dict[str, QAbstractButton] = {}
        self._lines = [[places.RANKS[rank] for rank in _RANKS]]
        for rank, place in zip(_RANKS, self._lines[0], strict=True):
            heading = panel.small_button("", rank_label(rank), "", lambda: None)
            heading.setStyleSheet("QPushButton { min-height: 0; padding: 0; }")
            heading.setToolTip(place_name(place))
            self._add(place, heading)
        for number, suit in enumerate(SUITS_AS_SHOWN):
            self._lines.append([*(str(Card(rank, suit)) for rank in _RANKS), *_BESIDE[number : number + 1]])
            for place in self._lines[-1]:
                tile = make_tile(place)
                tile.tag = tr(f"deck.tag_{_TAGS[place]}") if place in _TAGS else ""
                self._add(place, tile)
        self._arrows = ArrowGrid(self, [[self.cells[place] for place in line] for line in self._lines])
        self._places = {cell: place for place, cell in self.cells.items()}
        self._ghost = QLabel(self)
        self._ghost.hide()
        self._ghost.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._pressed_at: QPoint | None = None

    def place_of(self, widget: QWidget | None) -> str | None:
        return self._places.get(widget) if isinstance(widget, QAbstractButton) else None

    def select(self, chosen: str) -> None:
        """Checks that place's cell, and has Tab enter the grid there, so that passing through changes nothing."""
        for place, cell in self.cells.items():
            cell.setChecked(place == chosen)
        self._arrows.stop_at(self.cells[chosen])
        if self.place_of(self._panel.focusWidget()):
            self.cells[chosen].setFocus()

    def mark(self, lifted: str | None, target: str | None = None) -> None:
        for place, cell in self.cells.items():
            marks = place == lifted, place == target != lifted
            if not isinstance(cell, CardTile):
                cell.setChecked(place in (lifted, target))
            elif marks != (cell.is_lifted, cell.is_target):
                cell.is_lifted, cell.is_target = marks
                cell.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        heading, gap, rim = self._panel.px(_HEADING), self._panel.px(_GAP), self._panel.px(6)
        columns, lines = len(_RANKS) + 1, len(SUITS_AS_SHOWN)
        width = min((self.width() - gap) // columns, round(((self.height() - heading) / lines - rim) * ASPECT) + rim)
        height = round((width - rim) / ASPECT) + rim
        left, top = (self.width() - columns * width - gap) // 2, (self.height() - heading - lines * height) // 2
        for line, row in enumerate(self._lines):
            for column, place in enumerate(row):
                x = left + column * width + (gap if place in _BESIDE else 0)
                card = QRect(x, top + heading + (line - 1) * height, width, height)
                self.cells[place].setGeometry(card if line else QRect(x + rim // 2, top, width - rim, heading - 2))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        place = self.place_of(watched) if isinstance(watched, QWidget) else None
        if place and event.type() is QEvent.Type.FocusIn:
            self.reached.emit(place)
        elif place and isinstance(event, QMouseEvent):
            return self._follow_pointer(place, event)
        return False

    def _add(self, place: str, cell: QAbstractButton) -> None:
        self.cells[place] = cell
        cell.setParent(self)
        cell.setObjectName(f"place:{place}")
        cell.setCheckable(True)
        cell.clicked.connect(lambda: self.clicked.emit(place))
        cell.installEventFilter(self)

    def _follow_pointer(self, place: str, event: QMouseEvent) -> bool:
        cell, kind = self.cells[place], event.type()
        point = cell.mapToParent(event.position().toPoint())
        target = self.place_of(self.childAt(point))
        if kind is QEvent.Type.MouseButtonDblClick:
            self.opened.emit(place)
            return True
        if kind is QEvent.Type.MouseButtonPress:
            self._pressed_at = point if event.button() is Qt.MouseButton.LeftButton else None
        elif kind is QEvent.Type.MouseMove and self._pressed_at is not None:
            if (
                self._ghost.isHidden()
                and (point - self._pressed_at).manhattanLength() > QApplication.startDragDistance()
            ):
                self._lift(cell)
            if self._ghost.isVisible():
                self._ghost.move(point - self._ghost.rect().center() / 2)
                self.mark(place, target)
                return True
        elif kind is QEvent.Type.MouseButtonRelease:
            self._pressed_at = None
            if self._ghost.isVisible():
                self._ghost.hide()
                self.mark(None)
                self.dragged.emit(place, target or place)
        return False

    def _lift(self, cell: QAbstractButton) -> None:
        cell.setDown(False)
        picture = QPixmap.fromImage(cell.image) if isinstance(cell, CardTile) and cell.image else cell.grab()
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        self._ghost.setPixmap(picture)
        self._ghost.adjustSize()
        self._ghost.show()
