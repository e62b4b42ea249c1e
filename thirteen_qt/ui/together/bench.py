"""Shows those who sit a round out, with their points and whose turn is next."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box

_WIDEST, _SIDE_BY_SIDE, _GAP = 200, 118, 5


class Onlooker(NamedTuple):
    player: Player
    points: int
    status: str
    """Says when they are to play."""
    is_next: bool
    is_leading: bool


class Bench(Box):
    bleed = 8.0

    def __init__(self, catalogue: Catalogue) -> None:
        super().__init__()
        self._catalogue = catalogue
        self.onlookers: Sequence[Onlooker] = ()

    @property
    def spoken(self) -> str:
        return " ".join(
            f"{tr('spoken.seat', name=player_name(one.player), points=signed(one.points))} {one.status}."
            for one in self.onlookers
        )

    def draw(self, painter: QPainter) -> None:
        count = len(self.onlookers)
        step = min(_WIDEST, (self.rect.width() + _GAP) / max(1, count))
        left = (self.rect.width() + _GAP - step * count) / 2
        for place, one in enumerate(self.onlookers):
            self._draw_one(painter, QRectF(left + step * place, 0, step - _GAP, self.rect.height()), one)

    def _draw_one(self, painter: QPainter, rect: QRectF, one: Onlooker) -> None:
        edge = look.GOLD if one.is_next else look.faded(look.GOLD, 60)
        look.draw_plate(painter, rect, 12, self.colours.glass, edge, 2 if one.is_next else 1)
        if rect.width() >= _SIDE_BY_SIDE:
            face = QRectF(rect.left() + 7, 12, 46, 46)
            name = QRectF(face.right() + 6, 11, rect.right() - face.right() - 12, 24)
            score, align = name.translated(0, 24), look.LEFT
        else:
            face = QRectF(rect.left() + 4, 11, *[min(30, 0.42 * rect.width())] * 2)
            score = QRectF(face.right() + 1, 13, rect.right() - face.right() - 4, 26)
            name, align = QRectF(rect.left() + 3, 42, rect.width() - 6, 20), look.CENTRE
        look.draw_portrait(painter, face, one.player, self._catalogue)
        look.draw_text(painter, name, player_name(one.player), round(0.72 * name.height()), align=align, bold=True)
        look.draw_text(
            painter, score, signed(one.points), 18 if align == look.LEFT else 15, look.GOLD, align, bold=True
        )
        if one.is_next or rect.width() >= _SIDE_BY_SIDE:
            # A narrow place has room only for the shorter words.
            words = one.status if rect.width() >= _SIDE_BY_SIDE else tr("evening.up_next")
            width = min(rect.width() - 24, look.text_width(words, 12, bold=True) + 14)
            tag = QRectF(rect.right() - width - 3, -8, width, 17)
            look.draw_plate(painter, tag, 8, QColor(look.GOLD if one.is_next else self.colours.well), edge)
            look.draw_text(
                painter, tag.adjusted(3, 0, -3, 0), words, 12, look.INK if one.is_next else look.MUTED, bold=True
            )
        if one.is_leading:
            look.draw_icon(painter, QRectF(rect.left() + 1, -7, 20, 20), "crown", look.GOLD_LIGHT)
