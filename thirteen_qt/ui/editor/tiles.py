"""Defines buttons that show a card. They are drawn one at a time, between frames, so that a page opens at once."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace

from PySide6.QtCore import QObject, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.render.card import cut_out
from thirteen_qt.render.pending import news
from thirteen_qt.studio import paint, places
from thirteen_qt.studio.design import Design
from thirteen_qt.ui.editor.state import EditorState
from thirteen_qt.ui.style import look


class TileRenderer(QObject):
    """Draws and caches the tiles' small pictures. It outlives the pages."""

    def __init__(self, parent: QObject, state: EditorState) -> None:
        super().__init__(parent)
        self._state, self._images = state, ImageCache(12 * MEGABYTE)
        self._waiting: dict[CardTile, None] = {}
        self._timer = QTimer(self, singleShot=True, interval=1)
        self._timer.timeout.connect(self._draw_one)

    def ask(self, tile: "CardTile") -> None:
        if self._key(tile) in self._images:
            tile.image = self._image(tile)
        else:
            self._waiting[tile] = None
            self._timer.start()

    def forget_tiles(self) -> None:
        self._waiting.clear()

    def close(self) -> None:
        self.forget_tiles()
        self._images.clear()

    def _draw_one(self) -> None:
        if self._waiting:
            del self._waiting[tile := next(iter(self._waiting))]
            tile.image = self._image(tile)
            tile.update()
            self._timer.start()

    def _image(self, tile: "CardTile") -> QImage:
        def draw() -> QImage:
            sheet = paint.draw_place(tile.design, tile.place, tile.pixels, self._state.mix_for(tile.design))
            image = blank(sheet.width(), sheet.height())
            with painting(image) as painter:
                cut_out(painter, sheet)
            return image

        return self._images.get(self._key(tile), draw)

    def _key(self, tile: "CardTile") -> Hashable:
        """Makes a cache key of only what shows on the tile, so that a change to one card redraws no other."""
        design = tile.design
        faces = tuple(design.faces.get(place) for place in (*places.chain(tile.place), *places.SUITS))
        return replace(design, name="", faces=faces), tile.place, tile.pixels  # type: ignore[arg-type]


class CardTile(QAbstractButton):
    def __init__(self, renderer: TileRenderer, design: Design, place: str, scale: float, caption: str = "") -> None:
        super().__init__()
        self._renderer, self.design, self.place, self._scale, self._caption = renderer, design, place, scale, caption
        self.image: QImage | None = None
        """This is the last picture drawn, which stands in until the next is ready."""
        self.tag = ""
        """This word is shown across the foot of the card."""
        self.is_warned = self.is_lifted = self.is_target = False
        self.setAccessibleName(caption)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        news.arrived.connect(self._art_arrived)

    @property
    def card(self) -> QRectF:
        margin, sheet = 3 * self._scale, places.size_of(self.place)
        caption_height = 19 * self._scale if self._caption else 0
        room = QRectF(self.rect()).adjusted(margin, margin, -margin, -margin - caption_height)
        card = QRectF(room.topLeft(), sheet.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        card.moveCenter(room.center())
        return card

    @property
    def pixels(self) -> int:
        return max(8, int(self.card.height() * self.devicePixelRatioF()))

    def show_design(self, design: Design) -> None:
        if design is not self.design:
            self.design = design
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._renderer.ask(self)
        unit, card = self._scale, self.card
        radius = card.width() / 14
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            has_keys = self.hasFocus() and self.property("keys")
            if has_keys or self.isChecked() or self.is_target or (self.underMouse() and self.isEnabled()):
                ring = look.FOCUS if has_keys or self.is_target else look.GOLD
                around, strength = 3 * unit, 255 if has_keys or self.isChecked() or self.is_target else 110
                halo = card.adjusted(-around, -around, around, around)
                look.draw_plate(painter, halo, radius + around, look.faded(ring, strength), None)
            painter.setOpacity(0.35 if self.is_lifted else 1)
            if self.image is None:
                look.draw_plate(painter, card, radius, QColor(self.design.paper), None)
            elif self.image.height() == self.pixels:
                look.draw_sharp(painter, card, self.image)
            else:
                painter.drawImage(card, self.image)
            painter.setOpacity(1)
            self._draw_marks(painter, card)

    def _draw_marks(self, painter: QPainter, card: QRectF) -> None:
        unit = self._scale
        if self._caption:
            line = QRectF(0, card.bottom() + 3 * unit, self.width(), 19 * unit)
            ink = look.GOLD_LIGHT if self.isChecked() else look.CREAM
            look.draw_text(painter, line, self._caption, round(12 * unit), ink, bold=self.isChecked())
        if self.tag:
            plate = QRectF(card.left() + 2 * unit, card.bottom() - 18 * unit, card.width() - 4 * unit, 16 * unit)
            look.draw_plate(painter, plate, 4 * unit, look.SOLID_GLASS, None)
            look.draw_text(painter, plate, self.tag, round(11 * unit), look.GOLD_LIGHT, bold=True)
        badge = QRectF(card.right() - 18 * unit, card.top() - 2 * unit, 20 * unit, 20 * unit)
        if self.is_warned or (self.isChecked() and self._caption):
            fill, inset = QColor(look.HORSE if self.is_warned else look.GOLD), 3.5 * unit
            look.draw_plate(painter, badge, 10 * unit, fill, look.INK)
            icon = "foul" if self.is_warned else "check"
            look.draw_icon(painter, badge.adjusted(inset, inset, -inset, -inset), icon, look.INK)

    def _art_arrived(self) -> None:
        self.update()


class Shelf(QWidget):
    """Lays its cells out in as many columns as fit, and is as tall as they need."""

    def __init__(self, cells: Sequence[QWidget], least_width: int, height_for: Callable[[int], float]) -> None:
        super().__init__()
        self._cells, self._least_width, self._height_for = cells, least_width, height_for
        for cell in cells:
            cell.setParent(self)

    def sizeHint(self) -> QSize:
        return QSize(self._least_width, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        columns = max(1, self.width() // self._least_width)
        width = self.width() // columns
        height = round(self._height_for(width))
        for number, cell in enumerate(self._cells):
            line, column = divmod(number, columns)
            cell.setGeometry(column * width, line * height, width, height)
        self.setFixedHeight(-(-len(self._cells) // columns) * height)
