"""Draws the things that are on a big table only while its showdown is told."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from thirteen_qt.core.setting import Row
from thirteen_qt.formats.typed_names import clean_name
from thirteen_qt.match.moods import Mood
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import row_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.seat_item import draw_bank_badge
from thirteen_qt.ui.table.showdown.big.layout import RungColumns
from thirteen_qt.ui.table.showdown.scenery import draw_row_pips
from thirteen_qt.ui.table.stickers import Sticker, around


def draw_face(painter: QPainter, face: QRectF, table: TableScene, seat: int, mood: Mood | None) -> None:
    """Draws a player's portrait, with the bank's badge if they hold it."""
    look.draw_portrait(painter, face, table.seats[seat].player, table.catalogue, mood=mood)
    if table.seats[seat].is_banker:
        draw_bank_badge(painter, QRectF(face.right() - 17, face.bottom() - 19, 21, 21))


def draw_name(painter: QPainter, room: QRectF, name: str, size: int, ink: str) -> None:
    """Draws a name on one line, or on two if it is long. It is broken at a space, if it has one."""
    if look.text_width(name, round(0.8 * size), bold=True) / look.text_scale() <= room.width():
        look.draw_text(painter, room, name, size, ink, look.LEFT, bold=True)
        return
    name = clean_name(name)
    spaces = [place for place, character in enumerate(name) if character == " "]
    cut = min(spaces, key=lambda place: abs(2 * place - len(name)), default=(len(name) + 1) // 2)
    for line, words in enumerate((name[:cut], name[cut:].lstrip())):
        frame = QRectF(room.left(), room.center().y() + size * (line - 1), room.width(), size)
        look.draw_text(painter, frame, isolated(words), size - 3, ink, look.LEFT, bold=True)


def lane_fill(lane: Box, *, is_lit: bool) -> QColor:
    """Returns the opaque colour of a lane. That of the player at this screen is lit, so that they find it at once."""
    return QColor(lane.colours.hovered if is_lit else lane.colours.well)


class RungItem(Box):
    """One player's lane on the ladder: their place, face and name, room for a row's cards, and what the row makes."""

    bleed = 2.0

    def __init__(self, table: TableScene, seat: int, *, is_you: bool) -> None:
        super().__init__()
        self._table, self._seat, self._is_you = table, seat, is_you
        self.place_text = self.made = self.note = ""
        self.plate = ""
        """The colour of a plate under what the row makes, if that is something special."""
        self.wins = False
        self.mood: Mood | None = None

    def draw(self, painter: QPainter) -> None:
        rect, parts = self.rect, RungColumns.of(self.rect)
        fill: QColor | QLinearGradient = look.gold_fill(rect) if self.wins else lane_fill(self, is_lit=self._is_you)
        edge = look.GOLD_LIGHT if self.wins or self._is_you else look.faded(look.GOLD, 70)
        look.draw_plate(painter, rect, 12, fill, edge, 2 if self._is_you else 1)
        ink, is_tall = look.INK if self.wins else look.CREAM, self.wins and rect.height() > 80
        if self.wins:
            look.draw_icon(painter, around(parts.place.center(), 30), "crown", look.INK)
        else:
            look.draw_text(painter, parts.place, self.place_text, 22, look.GOLD, bold=True)
        face = around(parts.face.center(), min(rect.height() - 6, parts.face.width() - 4))
        draw_face(painter, face, self._table, self._seat, self.mood)
        name = player_name(self._table.seats[self._seat].player)
        draw_name(painter, parts.name.adjusted(4, 0, -2, 0), name, 20, ink)
        look.draw_text(painter, parts.cards, self.note, 19, look.GOLD_LIGHT)
        made = around(parts.made.center(), parts.made.width() - 12, 38)
        if self.plate:
            look.draw_plate(painter, made, 9, QColor(self.plate), look.GOLD_LIGHT, 1.5)
            made, ink = made.adjusted(8, 0, -8, 0), look.GOLD_LIGHT
        look.draw_text(painter, made, self.made, 23 if is_tall else 20, ink, bold=self.wins or bool(self.plate))


class RowBanner(Sticker):
    """Names the row that is being compared, and then calls out who or what won it."""

    def __init__(self, row: Row) -> None:
        super().__init__()
        self._row = row
        self.call = ""

    def draw(self, painter: QPainter) -> None:
        rect, name = self.rect.adjusted(0, 2, 0, -2), row_name(self._row)
        look.draw_plate(painter, rect, rect.height() / 2, self.colours.solid_glass, look.GOLD, 2)
        named = min(look.text_width(name, 28, bold=True) + 2, 0.3 * rect.width())
        called = min(look.text_width(self.call, 22, bold=True) + 22, rect.width() - named - 88) if self.call else 0
        left = rect.center().x() - (50 + named + called) / 2
        draw_row_pips(painter, QPointF(left + 19, rect.center().y() - 10), self._row)
        title = QRectF(left + 50, rect.top(), named, rect.height())
        look.draw_text(painter, title, name, 28, look.GOLD_LIGHT, bold=True)
        if self.call:
            call = QRectF(title.right() + 20, rect.top(), called - 20, rect.height())
            look.draw_text(painter, call, self.call, 22, bold=True)
