"""Shows on a seat that a player at another device is ready or away, and their emotes."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QImage, QPainter

from thirteen_qt.render.art import layer
from thirteen_qt.system.paths import RESOURCES
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.layout import SEAT_HEIGHT, SEAT_WIDTH
from thirteen_qt.ui.table.seat_item import SeatItem, draw_tick
from thirteen_qt.ui.table.showdown.big.hand_lane import HandLane


def emote_image(emote: str, side: int) -> QImage:
    return layer(RESOURCES / "emotes" / f"{emote}.svg", side, side)


def emote_words(emote: str) -> str:
    return tr(f"phone_emote.{emote}")


def draw_emote(painter: QPainter, rect: QRectF, emote: str) -> None:
    """Draws an emote on a disc, in place of a portrait."""
    look.draw_plate(painter, rect, rect.height() / 2, QColor(look.CREAM), look.GOLD, rect.height() / 30)
    look.draw_sharp(painter, rect, emote_image(emote, round(0.8 * rect.height() * look.device_scale(painter))))


class SeatMarks(Box):
    """The marks on one seat. They are a child of what shows its player, so they move with it and need no room."""

    bleed = 9.0

    def __init__(self, seat: SeatItem, holder: SeatItem | HandLane) -> None:
        """`holder` is the seat itself, or its lane in a big table's result, where the seats are hidden."""
        super().__init__()
        self.seat, self.holder, self.is_ready, self.emote = seat, holder, False, ""
        self.absence: tuple[str, str] | None = None
        self.setParentItem(holder)
        self.fit()

    def fit(self) -> None:
        """Lays the marks over the holder's portrait and name."""
        top_left = QPointF()
        if isinstance(self.holder, HandLane):
            top_left = self.holder.portrait.center() - QPointF(SEAT_HEIGHT, SEAT_HEIGHT) / 2
        self.place(QRectF(top_left, QSizeF(SEAT_WIDTH, SEAT_HEIGHT)))

    @property
    def frame(self) -> QRectF:
        return self.rect.translated(self.holder.pos() + self.pos())

    @property
    def spoken(self) -> str:
        words = [tr("together.ready")] if self.is_ready else []
        if self.absence:
            words.append(self.absence[0])
        return f"{player_name(self.seat.player)}: {', '.join(words)}" if words else ""

    def draw(self, painter: QPainter) -> None:
        if self.absence:
            words, colour = self.absence
            look.draw_plate(painter, QRectF(2, 2, SEAT_HEIGHT - 4, SEAT_HEIGHT - 4), 21, look.GLASS, colour, 2)
            strip = QRectF(SEAT_HEIGHT - 4, -9, SEAT_WIDTH - SEAT_HEIGHT + 2, 16)
            look.draw_plate(painter, strip, 8, QColor(colour), None)
            look.draw_text(painter, strip.adjusted(4, 0, -4, 0), words, 11, look.INK, bold=True)
        if self.emote:
            draw_emote(painter, QRectF(-6, -4, SEAT_HEIGHT + 8, SEAT_HEIGHT + 8), self.emote)
        if self.is_ready:
            draw_tick(painter, QRectF(-4, -4, 21, 21))
