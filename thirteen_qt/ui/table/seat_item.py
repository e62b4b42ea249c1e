"""Draws a player's avatar, name and score."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.match.moods import Mood
from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable

_HELD_CARDS = 40


def draw_bank_badge(painter: QPainter, rect: QRectF) -> None:
    look.draw_plate(painter, rect, rect.height() / 2, QColor("#b3202c"), look.GOLD_LIGHT, rect.height() / 15)
    look.draw_text(painter, rect.adjusted(3, 3, -3, -3), tr("table.bank_badge"), round(rect.height() * 0.6), bold=True)


def draw_tick(painter: QPainter, rect: QRectF) -> None:
    look.draw_plate(painter, rect, rect.height() / 2, QColor("#1f8a4c"), look.CREAM, rect.height() / 15)
    margin = rect.height() / 5
    look.draw_icon(painter, rect.adjusted(margin, margin, -margin, -margin), "check")


class SeatItem(Clickable):
    def __init__(self, player: Player, catalogue: Catalogue, clicked: Callable[[], object]) -> None:
        super().__init__(clicked)
        self.player, self._catalogue = player, catalogue
        self.score = 0
        self.gain: int | None = None
        """This round's points, while they are on show."""
        self.leading = self.is_banker = False
        self.holds_cards = False
        """This says whether the player's cards lie on the end of the seat, which is then left free."""
        self.has_had_turn = False
        """This says whether the seat is ticked, as one of several people who take turns."""
        self.mood: Mood | None = None

    @property
    def spoken(self) -> str:
        words = tr("spoken.seat", name=player_name(self.player), points=signed(self.score))
        if self.is_banker:
            words = f"{words} {tr('table.has_bank')}"
        return f"{words} {tr('together.ready')}" if self.has_had_turn else words

    def draw(self, painter: QPainter) -> None:
        rect, side = self.rect, self.rect.height()
        look.draw_plate(painter, rect, side / 2, look.GLASS, look.faded(look.GOLD, 220 if self.hovered else 80))
        portrait = QRectF(2, 2, side - 4, side - 4)
        look.draw_portrait(painter, portrait, self.player, self._catalogue, mood=self.mood)
        if self.hovered:
            look.draw_plate(painter, portrait, side / 2, QColor(0, 0, 0, 130), None)
            look.draw_icon(painter, portrait.adjusted(11, 11, -11, -11), "pencil")
        if self.is_banker:
            draw_bank_badge(painter, QRectF(side - 19, side - 20, 21, 21))
        if self.has_had_turn:
            draw_tick(painter, QRectF(-1.5, -1.5, 20, 20))

        text = rect.adjusted(side + 5, 4, -11, -4)
        name, score = text.adjusted(0, 0, 0, -text.height() / 2), text.adjusted(0, text.height() / 2, 0, 0)
        if rect.width() > 5 * side:
            width = max(62, look.text_width(signed(self.score), 20, bold=True))
            name, score = text.adjusted(4, 0, -width - 14, 0), text.adjusted(text.width() - width - 8, 0, -8, 0)
            look.draw_text(painter, name, player_name(self.player), 16, align=look.LEFT, bold=True)
            look.draw_text(painter, score, signed(self.score), 20, look.GOLD, look.RIGHT, bold=True)
            return
        look.draw_text(painter, name, player_name(self.player), 13, align=look.LEFT, bold=True)
        if self.holds_cards:
            score.setRight(rect.right() - _HELD_CARDS)
        # The score comes first: what stands beside it gives way.
        spare = score.width() - look.text_width(signed(self.score), 13, bold=True) / look.text_scale()
        if self.gain is not None and spare >= 34:
            gain = QRectF(score.right() - 32, score.top(), 32, score.height())
            look.draw_text(painter, gain, f"({signed(self.gain)})", 11, look.points_colour(self.gain), look.RIGHT)
            score.setRight(gain.left() - 2)
        elif self.leading and spare >= 20:
            look.draw_icon(painter, QRectF(score.right() - 17, score.top() + 1, 15, 15), "crown", look.GOLD)
            score.setRight(score.right() - 20)
        look.draw_text(painter, score, signed(self.score), 16, look.GOLD, look.LEFT, bold=True)
