"""Draws one player of a shared table, large enough to be read from across a room, and the bubble of their thoughts."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.match.moods import Mood
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box, Clickable
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.seat_item import SeatItem, draw_bank_badge, draw_tick
from thirteen_qt.ui.table.stickers import CRIMSON, around
from thirteen_qt.ui.together.marks import draw_emote
from thirteen_qt.ui.together.watching_layout import TileParts

_THOUGHTS = (1, 2, 3, "?", 1, 2, 3, 1, 2, 3, "!")
"""A bubble fills with dots, and now and then shows a doubt or an idea. None of it depends on the player's cards."""


class PlayerTile(Clickable):
    def __init__(self, table: TableScene, seat: SeatItem, *, is_low: bool, has_cards: bool) -> None:
        super().__init__(seat.clicked)
        self._table, self._seat, self._is_low, self._has_cards = table, seat, is_low, has_cards
        self.player, self.status, self.emote = seat.player, ("", look.MUTED), ""
        self.is_ready = self.is_away = False
        self.thought = Thought()
        self.thought.setParentItem(self)

    @property
    def spoken(self) -> str:
        return f"{self._seat.spoken} {self.status[0]}"

    @property
    def is_thinking(self) -> bool:
        return self._has_cards and not (self.is_ready or self.is_away or self.emote)

    def place(self, frame: QRectF) -> None:
        super().place(frame)
        portrait = self._parts.portrait
        width = 0.5 * portrait.width()
        self.thought.place(QRectF(portrait.right() - 0.62 * width, 3, width, 0.84 * width))

    def draw(self, painter: QPainter) -> None:
        rect, seat, (words, colour) = self.rect, self._seat, self.status
        edge = look.WIN if self.is_ready else look.faded(look.GOLD, 220 if self.hovered else 80)
        look.draw_plate(painter, rect, 16, self.colours.glass, edge, 2 if self.is_ready else 1)
        portrait, name, score, pill, _ = self._parts
        mood, badge = Mood.PLEASED if self.is_ready and self._has_cards else None, max(24, portrait.width() / 3)
        look.draw_portrait(painter, portrait, self.player, self._table.catalogue, mood=mood)
        if self.is_away:
            look.draw_plate(painter, portrait, portrait.width() / 2, look.GLASS, colour, 3)
        if self.emote:
            draw_emote(painter, portrait, self.emote)
        if self.is_ready:
            draw_tick(painter, QRectF(portrait.right() + 4 - badge, portrait.bottom() + 2 - badge, badge, badge))
        if seat.is_banker:
            draw_bank_badge(painter, QRectF(portrait.left() - 3, portrait.bottom() + 2 - badge, badge, badge))
        if seat.leading:
            crown = QRectF(4, 3, 20, 20) if self._is_low else QRectF(9, 8, 26, 26)
            look.draw_icon(painter, crown, "crown", look.GOLD_LIGHT)
        look.draw_text(painter, name, player_name(self.player), 20, bold=True)
        look.draw_text(painter, score, signed(seat.score), 21 if self._is_low else 24, look.GOLD, bold=True)
        look.draw_plate(painter, pill, 15, QColor(colour) if self.is_away else look.WELL, None)
        ink = look.INK if self.is_away else colour
        look.draw_text(painter, pill.adjusted(4, 0, -4, 0), words, 14 if self._is_low else 15, ink, bold=True)

    @property
    def _parts(self) -> TileParts:
        return TileParts.of(self.rect, is_low=self._is_low, has_cards=self._has_cards)


class Thought(Box):
    """A thought bubble. It is an item of its own, so that a new thought redraws only this little."""

    bleed = 1.0

    def __init__(self) -> None:
        super().__init__()
        self.beat = 2

    def draw(self, painter: QPainter) -> None:
        width, cream = self.rect.width(), QColor(look.CREAM)
        cloud = QRectF(0, 0, width, 0.62 * width)
        for x, y, side in ((0.2, 0.68, 0.16), (0.08, 0.79, 0.09)):
            look.draw_plate(painter, around(QPointF(x, y) * width, side * width), side * width / 2, cream, None)
        look.draw_plate(painter, cloud, cloud.height() / 2, cream, look.GOLD_DEEP)
        thought = _THOUGHTS[self.beat % len(_THOUGHTS)]
        if isinstance(thought, int):
            for dot in range(thought):
                spot = around(cloud.center() + QPointF(0.23 * width * (dot - 1), 0), 0.14 * width)
                look.draw_plate(painter, spot, spot.width() / 2, QColor(look.INK), None)
        else:
            look.draw_text(painter, cloud, thought, round(0.48 * width), CRIMSON, bold=True)
