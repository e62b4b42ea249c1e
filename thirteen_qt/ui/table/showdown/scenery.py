"""Draws the things that are on the table only during the showdown's animation."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QRadialGradient

from thirteen_qt.core.setting import Row
from thirteen_qt.match.moods import Mood
from thirteen_qt.match.players import Player
from thirteen_qt.render.art import rasterise
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import row_name, signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.seat_item import draw_bank_badge
from thirteen_qt.ui.table.stickers import CRIMSON, DEEP_CRIMSON, PROPS, Sticker, around, draw_rays

NAVY = "#101a4a"


def draw_row_pips(painter: QPainter, front: QPointF, lit: Row) -> None:
    """Draws a hand as thirteen pips, with one row lit. `front` is the middle of its first line."""
    for row in Row:
        for place in range(row.size):
            pip = around(front + QPointF(8 * (place - (row.size - 1) / 2), 10 * row), 6, 8)
            look.draw_plate(painter, pip, 1, look.faded(look.GOLD, 255 if row is lit else 60), None)


def points_fill(points: int) -> str:
    """Returns the colour of a plate that shows a gain, a loss or nothing."""
    return "#12683c" if points > 0 else "#8f2320" if points < 0 else "#3c3c40"


class RowMedal(Sticker):
    """Names the row that is being compared, and shows where it lies in a hand."""

    def __init__(self, row: Row) -> None:
        super().__init__()
        self._row = row

    def draw(self, painter: QPainter) -> None:
        centre, radius = self.rect.center(), self.rect.height() / 2
        look.draw_plate(painter, self.rect, radius, self.colours.solid_glass, look.GOLD, 2)
        look.draw_plate(painter, self.rect.adjusted(5, 5, -5, -5), radius - 5, QColor(0, 0, 0, 0), look.HAIRLINE)
        name = around(centre - QPointF(0, 13), self.rect.width() - 24, 30)
        look.draw_text(painter, name, row_name(self._row), 23, look.GOLD_LIGHT, bold=True)
        draw_row_pips(painter, centre + QPointF(0, 11), self._row)


class RowTag(Box):
    """Labels a row with its player, then with its category once it is turned, and with their mood once it is paid."""

    bleed = 10.0

    def __init__(self, table: TableScene, seat: int) -> None:
        super().__init__()
        self._table, self._seat = table, seat
        self.made = ""
        self.leads = False
        self.mood: Mood | None = None

    def draw(self, painter: QPainter) -> None:
        rect, side, seat = self.rect, self.rect.height(), self._table.seats[self._seat]
        fill = look.gold_fill(rect) if self.leads else QColor(self.colours.well)
        look.draw_plate(painter, rect, side / 2, fill, look.GOLD_LIGHT if self.leads else look.faded(look.GOLD, 130))
        face = QRectF(-7, -7, side + 14, side + 14)
        look.draw_portrait(painter, face, seat.player, self._table.catalogue, mood=self.mood)
        if seat.is_banker:
            draw_bank_badge(painter, QRectF(face.right() - 17, face.bottom() - 19, 20, 20))
        ink = look.INK if self.leads else look.CREAM if self.made else look.MUTED
        words = self.made or player_name(seat.player)
        look.draw_text(painter, rect.adjusted(side + 13, 0, -30, 0), words, 17, ink, bold=bool(self.made))
        if self.leads:
            look.draw_icon(painter, around(QPointF(rect.right() - 19, side / 2), 18), "crown", look.INK)


class Shade(Box):
    """Lies over a row that has been beaten."""

    bleed = 1.0

    def __init__(self, cards: list[QRectF]) -> None:
        super().__init__()
        self._cards = cards if cards[0].right() < cards[1].left() else [cards[0].united(cards[-1])]
        self.place(cards[0].united(cards[-1]))

    def draw(self, painter: QPainter) -> None:
        for card in self._cards:
            look.draw_plate(painter, card.translated(-self.pos()), 7, QColor(6, 12, 24, 62), None)


class Points(Sticker):
    def __init__(self, points: int) -> None:
        super().__init__()
        self.points = points

    @staticmethod
    def room(points: int, centre: QPointF) -> QRectF:
        return around(centre, 42 + 16 * len(str(abs(points))), 52)

    def draw(self, painter: QPainter) -> None:
        fill, radius = points_fill(self.points), self.rect.height() / 2
        look.draw_plate(painter, self.rect.translated(0, 3), radius, QColor(0, 0, 0, 90), None)
        look.draw_plate(painter, self.rect, radius, QColor(fill), look.CREAM, 2.5)
        look.draw_text(painter, self.rect.adjusted(6, 0, -6, -1), signed(self.points), 28, "#ffffff", bold=True)


class Hero(Sticker):
    """The large face of a player who has a part in a highlight."""

    def __init__(self, table: TableScene, who: int | Player, mood: Mood | None = Mood.PLEASED) -> None:
        """`who` is a seat of the table, or a player who has none."""
        super().__init__()
        self._table, self._who, self.mood = table, who, mood

    def draw(self, painter: QPainter) -> None:
        player = self._who if isinstance(self._who, Player) else self._table.seats[self._who].player
        look.draw_portrait(painter, self.rect, player, self._table.catalogue, mood=self.mood)


class Pellet(Sticker):
    bleed = 2.0

    def __init__(self, colour: str) -> None:
        super().__init__()
        self._colour = colour

    def draw(self, painter: QPainter) -> None:
        side = self.rect.height()
        look.draw_plate(painter, self.rect, side / 2, QColor(self._colour), "#2b1230", side / 12)
        look.draw_plate(painter, QRectF(side / 4, side / 5, side / 4, side / 4), side / 8, QColor("#ffffff"), None)


class Backdrop(Box):
    """Covers the whole table with red silk for a natural, or with a ballpark at night for a home run."""

    bleed = 0.0

    def __init__(self, *, is_ballpark: bool) -> None:
        super().__init__()
        self._is_ballpark = is_ballpark

    def draw(self, painter: QPainter) -> None:
        rect = self.rect
        if self._is_ballpark:
            size = (rect.size() * look.device_scale(painter)).toSize()
            look.draw_sharp(painter, rect, rasterise(PROPS / "stadium.svg", size.width(), size.height()))
            return
        silk = QRadialGradient(rect.center(), rect.width() * 0.6)
        silk.setColorAt(0, QColor("#c62a30"))
        silk.setColorAt(1, QColor(DEEP_CRIMSON))
        painter.fillRect(rect, silk)
        draw_rays(painter, rect.center() + QPointF(0, 60), rect.width() * 0.62, 90, 28)
        for inset, line in ((12, 2.5), (19, 1)):
            look.draw_plate(
                painter, rect.adjusted(inset, inset, -inset, -inset), 14, QColor(0, 0, 0, 0), look.GOLD, line
            )


class Dye(NamedTuple):
    ends: str
    middle: str
    hem: str


PROUD = Dye(DEEP_CRIMSON, CRIMSON, look.GOLD)
WATERY = Dye("#0c1f3d", "#1d4f8a", look.FOCUS)
DUSK = Dye("#140c33", "#45206e", look.GOLD)
JADE = Dye("#06302e", "#0f766e", look.HORSE)


class Sash(Box):
    """A band across the table, for one row, one hand or one card."""

    bleed = 0.0

    def __init__(self, dye: Dye) -> None:
        super().__init__()
        self._dye = dye

    def draw(self, painter: QPainter) -> None:
        rect, fill = self.rect, QLinearGradient(self.rect.topLeft(), self.rect.topRight())
        ends, middle, hem = self._dye
        for share, colour in ((0, ends), (0.5, middle), (1, ends)):
            fill.setColorAt(share, QColor(colour))
        painter.fillRect(rect, fill)
        if self._dye is PROUD:
            draw_rays(painter, rect.center(), 520, 100, 24)
        for top, line in ((0, 3), (7, 1), (rect.height() - 8, 1), (rect.height() - 3, 3)):
            painter.fillRect(QRectF(0, top, rect.width(), line), QColor(hem))
