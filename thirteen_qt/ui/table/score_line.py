"""Draws one person's line on the scoreboard: their place, face, name and points."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable
from thirteen_qt.ui.table.seat_item import draw_bank_badge, draw_tick

_STATUS_COLOURS = {
    "evening.plays": look.WIN,
    "evening.up_next": look.GOLD_LIGHT,
    "own_hand.is_in": look.WIN,
    "own_hand.clashes": look.LOSS,
    "own_hand.enter_here": look.GOLD_LIGHT,
}


class ScoreLine(Clickable):
    def __init__(self, player: Player, catalogue: Catalogue, clicked: Callable[[], object]) -> None:
        super().__init__(clicked)
        self.player, self._catalogue = player, catalogue
        self.score, self.rank = 0, 1
        self.gain: int | None = None
        """This is what the player won in the last round, or None if they sat it out."""
        self.status = ""
        """The key of the phrase that says whether the player plays, or an empty text."""
        self.is_banker = self.is_leading = self.is_out = self.is_phone_off = False

    @property
    def spoken(self) -> str:
        words = tr("spoken.seat", name=player_name(self.player), points=signed(self.score))
        return " ".join(filter(None, (words, self._notes(), tr("table.has_bank") if self.is_banker else "")))

    def draw(self, painter: QPainter) -> None:
        rect, unit = (
            self.rect,
            min(self.rect.height() / (110 if self.rect.height() > 80 else 88), self.rect.width() / 470),
        )
        edge = look.GOLD if self.is_leading or self.hovered else look.faded(look.GOLD, 70)
        fill = look.faded(self.colours.hovered, 235) if self.status == "evening.plays" else self.colours.solid_glass
        look.draw_plate(painter, rect, 18 * unit, fill, edge, 2.5 if self.is_leading else 1)
        middle, side = rect.center().y(), 80 * unit
        mark = QRectF(10 * unit, middle - 16 * unit, 32 * unit, 32 * unit)
        if self.is_leading:
            look.draw_icon(painter, mark, "crown", look.GOLD_LIGHT)
        else:
            look.draw_text(painter, mark, str(self.rank), round(26 * unit), look.MUTED, bold=True)
        portrait = QRectF(48 * unit, middle - side / 2, side, side)
        look.draw_portrait(painter, portrait, self.player, self._catalogue)
        if self.is_out:
            look.draw_plate(painter, portrait, side / 2, QColor(0, 0, 0, 140), None)
        if self.status == "own_hand.is_in":
            draw_tick(painter, QRectF(portrait.right() - 26 * unit, portrait.top() - 2 * unit, 34 * unit, 34 * unit))
        if self.is_banker:
            draw_bank_badge(
                painter, QRectF(portrait.right() - 26 * unit, portrait.bottom() - 28 * unit, 32 * unit, 32 * unit)
            )
        size = round((84 if rect.width() > 600 else 68) * unit)
        width = min(0.32 * rect.width(), look.text_width(signed(self.score), size, bold=True) + 2)
        score = QRectF(rect.right() - 20 * unit - width, middle - size / 2 - 2 * unit, width, size)
        look.draw_text(painter, score, signed(self.score), size, look.points_colour(self.score), look.RIGHT, bold=True)
        left, notes = portrait.right() + 16 * unit, self._notes()
        name = QRectF(left, middle - (38 if notes else 24) * unit, score.left() - 10 * unit - left, 46 * unit)
        look.draw_text(painter, name, player_name(self.player), round(38 * unit), align=look.LEFT, bold=True)
        under = QRectF(left, name.bottom() + 2 * unit, name.width(), 24 * unit)
        colour = _STATUS_COLOURS.get(self.status, look.LOSS if self.is_phone_off else look.MUTED)
        look.draw_text(painter, under, notes, round(20 * unit), colour, look.LEFT, bold=colour != look.MUTED)

    def _notes(self) -> str:
        gain = "" if self.gain is None else tr("evening.last_round", points=signed(self.gain))
        marks = [tr(self.status)] if self.status else []
        if self.is_phone_off:
            # A phone that is off is why its cards are still awaited.
            marks = [*(marks if self.status != "own_hand.awaited" else ()), tr("together.phone_is_off")]
        return " · ".join(marks if marks and self.rect.width() < 600 else filter(None, (*marks, gain)))
