"""A grid of thumbnails. It opens with none, and fills in those in view one at a time."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QListView, QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.packs.parts import Part, Suits
from thirteen_qt.text.language import tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.thumbnails import SHAPE, has_thumbnail, thumbnail

COLUMNS, CELL_WIDTH, CELL_HEIGHT, SCROLL_BAR = 4, 112, 114, 12
_PAUSE = 60
"""The thumbnails wait this many milliseconds, so that the preview is drawn first."""


class GalleryEntry(NamedTuple):
    name: str
    part: Part | None
    """The part to show, or None to show the outfit as a whole."""
    outfit: Outfit
    price: int = 0


class Gallery(QListWidget):
    picked = Signal(int)

    def __init__(self, scale: float, warm_up: Callable[[Outfit], Iterator[None]]) -> None:
        """`warm_up` readies the preview of an entry in view, in steps, so that a click on it is instant."""
        super().__init__()
        self._warm_up = warm_up
        self.entries: Sequence[GalleryEntry] = ()
        self.scale = scale
        self.balance, self.if_empty = 0, ""
        self.setObjectName("gallery")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_Cell(self))
        self.setFixedWidth(COLUMNS * round(CELL_WIDTH * scale) + round(SCROLL_BAR * scale))
        self._wanted: list[GalleryEntry] = []
        self._warming: list[Iterator[None]] = []
        # Without this, every repaint would start with the table under the panel.
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._fill = QTimer(self, singleShot=True)
        self._fill.timeout.connect(self._draw_one)
        self.currentRowChanged.connect(self._report)

    @property
    def thumbnail_width(self) -> int:
        return round(SHAPE.width() * self.scale * self.devicePixelRatioF())

    def show_entries(self, entries: Sequence[GalleryEntry], current: int, balance: int) -> None:
        self.blockSignals(True)
        if [entry.name for entry in entries] != [entry.name for entry in self.entries]:
            self.clear()
            self._warming.clear()
            self.addItems([entry.name for entry in entries])
        for place, entry in enumerate(entries):
            price = tr("designer.unlock_for", n=entry.price) if entry.price else ""
            self.item(place).setData(Qt.ItemDataRole.AccessibleDescriptionRole, price)
        self.entries, self.balance = entries, balance
        if current != self.currentRow():
            self.setCurrentRow(current)
        self.blockSignals(False)
        self._wanted.clear()
        self._fill.start(_PAUSE)
        self.viewport().update()

    def want(self, entry: GalleryEntry) -> None:
        if entry not in self._wanted:
            self._wanted.append(entry)
        if not self._fill.isActive():
            self._fill.start(_PAUSE)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            if not self.entries:
                look.draw_text(
                    painter,
                    QRectF(self.rect()).adjusted(8, 0, -8, 0),
                    self.if_empty,
                    round(13 * self.scale),
                    look.MUTED,
                )
        super().paintEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(Qt.Key(event.key()))
        if step and self.count():
            self.setCurrentRow((self.currentRow() + step) % self.count())
        elif event.text().isalnum():
            event.ignore()
        else:
            super().keyPressEvent(event)

    def _report(self, place: int) -> None:
        if place >= 0:
            self.picked.emit(place)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Only repaints. A plain list would pick its first item on getting the focus."""
        self.viewport().update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.viewport().update()

    def changeEvent(self, event: QEvent) -> None:
        """Goes on drawing thumbnails once the panel that covered the gallery has closed."""
        super().changeEvent(event)
        if event.type() is QEvent.Type.EnabledChange and self.isEnabled():
            self._fill.start(_PAUSE)

    def _draw_one(self) -> None:
        if not self.isEnabled():
            return
        if self._wanted:
            entry = self._wanted.pop(0)
            thumbnail(entry.part, entry.outfit, self.thumbnail_width)
            self._warming.append(self._warm_up(entry.outfit))
            self.viewport().update()
        elif not self._warming:
            return
        elif next(self._warming[0], StopIteration) is StopIteration:
            del self._warming[0]
        self._fill.start(1)


class _Cell(QStyledItemDelegate):
    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(round(CELL_WIDTH * self._gallery.scale), round(CELL_HEIGHT * self._gallery.scale))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        gallery, entry = self._gallery, self._gallery.entries[index.row()]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(option.rect.topLeft())
        painter.scale(gallery.scale, gallery.scale)
        cell, chosen = QRectF(1.5, 1.5, CELL_WIDTH - 3, CELL_HEIGHT - 3), index.row() == gallery.currentRow()
        if chosen:
            look.draw_plate(painter, cell, 9, QColor(look.GOLD), None)
            if gallery.hasFocus():
                look.draw_plate(painter, cell, 9, QColor(0, 0, 0, 0), look.FOCUS, 3)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            look.draw_plate(painter, cell, 9, QColor(255, 255, 255, 26), None)
        picture = SHAPE.translated(6, 6)
        if has_thumbnail(entry.part, entry.outfit, gallery.thumbnail_width):
            look.draw_sharp(painter, picture, thumbnail(entry.part, entry.outfit, gallery.thumbnail_width))
        else:
            look.draw_plate(painter, picture, 5, QColor(0, 0, 0, 70), None)
            gallery.want(entry)
        name = QRectF(6, 89, SHAPE.width(), 21)
        if entry.price:
            tag = QRectF(0, 0, 28 + look.text_width(str(entry.price), 12, bold=True), 19)
            tag.moveBottomLeft(picture.bottomLeft() + QPointF(-2, 2))
            if isinstance(entry.part, Suits):
                # A pip lies in each corner, so the price stands beside the name.
                tag.moveTop(name.top() + 1)
                name.setLeft(tag.right() + 3)
            self._draw_price(painter, tag, entry.price)
        look.draw_text(painter, name, entry.name, 12, look.INK if chosen else look.CREAM, bold=chosen)
        painter.restore()

    def _draw_price(self, painter: QPainter, tag: QRectF, price: int) -> None:
        within_reach = price <= self._gallery.balance
        ink = look.INK if within_reach else look.GOLD_LIGHT
        look.draw_plate(
            painter, tag, 9.5, QColor(look.GOLD_LIGHT) if within_reach else look.SOLID_GLASS, look.GOLD_DEEP
        )
        look.draw_icon(
            painter, QRectF(tag.left() + 6, tag.top() + 3.5, 12, 12), "coin" if within_reach else "lock", ink
        )
        look.draw_text(painter, tag.adjusted(20, 0, -5, 0), str(price), 12, ink, bold=True)
