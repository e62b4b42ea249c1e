"""Says where everything lies while this screen waits for the players."""

from dataclasses import dataclass
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.ui.table.layout import Layout, Pose
from thirteen_qt.ui.table.stickers import around

_TITLE, _TOP, _BOTTOM, _GAP = 60, 104, 588, 10
_SIDE, _CODE, _BENCH, _NEWS = 212, 226, 66, 38
_WIDEST, _TALLEST, _TALLEST_OF_TWO = 250, 350, 176
_BUTTON, _UNDER = 32, 4


class TileParts(NamedTuple):
    """The frames within one player's tile."""

    portrait: QRectF
    name: QRectF
    score: QRectF
    status: QRectF
    cards: QRectF

    @staticmethod
    def of(tile: QRectF, *, is_low: bool, has_cards: bool) -> "TileParts":
        width, height = tile.width(), tile.height()
        if is_low:
            # The cards lie to the right of the portrait.
            side = min(height - 72, 0.42 * width if has_cards else width)
            portrait = QRectF(width / 2 - side - 2 if has_cards else (width - side) / 2, 10, side, side)
            name, score = QRectF(8, height - 62, width - 16, 26), QRectF(4, height - 34, 0.33 * width - 4, 28)
            status = QRectF(score.right() + 2, score.top(), width - score.right() - 8, 28)
            parts = portrait, name, score, status, portrait.translated(side + 6, 0)
        else:
            side = min(112, 0.64 * width, 0.31 * height if has_cards else height)
            portrait, status = QRectF((width - side) / 2, 14, side, side), QRectF(8, height - 38, width - 16, 30)
            name = QRectF(8, portrait.bottom() + 3, width - 16, 27)
            score = name.translated(0, 26)
            parts = portrait, name, score, status, QRectF(score.bottomLeft(), status.topRight())
        return TileParts(*(part.translated(tile.topLeft()) for part in parts))


@dataclass(frozen=True)
class WatchingLayout(Layout):
    """The players are on the left, over the bench and the last round. The card art and the code are on the right."""

    has_cards: bool = True
    has_bench: bool = False
    has_news: bool = False
    has_code: bool = False

    @property
    def title(self) -> QRectF:
        return self._band(self.tiles[0].top() - _TOP + _TITLE, _TOP - _TITLE - 4)

    @property
    def news(self) -> QRectF:
        return self._band(_BOTTOM - _NEWS, _NEWS)

    @property
    def bench(self) -> QRectF:
        return self._band(self._above_the_news - _BENCH, _BENCH)

    @property
    def code(self) -> QRectF:
        return self.right_column(_BOTTOM - _CODE, _CODE, _SIDE)

    @property
    def art(self) -> QRectF:
        """The frame of the card that is on show."""
        bottom = self.code.top() if self.has_code else _BOTTOM
        return Pose(self.edge - _SIDE / 2, (_TITLE + bottom) / 2 - 11, 260).rect

    @property
    def art_title(self) -> QRectF:
        return self.right_column(self.art.bottom() + 5, 20, _SIDE)

    @property
    def tiles(self) -> list[QRectF]:
        """The frames of the players. Five or more go in two lines."""
        room = self._above_the_news - (_BENCH + _GAP if self.has_bench else 0) - _TOP
        lower = self.players // 2 if self.is_big else 0
        upper, lines = self.players - lower, 2 if self.is_big else 1
        under = _BUTTON + 2 * _UNDER if self.is_big else 2 * (_BUTTON + _UNDER) + _UNDER
        tallest = _TALLEST_OF_TWO if self.is_big else _TALLEST if self.has_cards else _TALLEST - 120
        height = min(tallest, room / lines - under)
        top, band = _TOP + (room - lines * (height + under)) / 2, self._band(0, 0)
        width = min(_WIDEST, (band.width() + _GAP) / upper - _GAP)
        return [
            around(
                QPointF(band.center().x() + (width + _GAP) * (place - (count - 1) / 2), y + height / 2), width, height
            )
            for count, y in ((upper, top), (lower, top + height + under))
            for place in range(count)
        ]

    def buttons(self, tile: QRectF) -> list[QRectF]:
        """Returns where the two buttons that hurry a player go, under their tile."""
        line = QRectF(tile.left(), tile.bottom() + _UNDER, tile.width(), _BUTTON)
        if not self.is_big:
            return [line, line.translated(0, _BUTTON + _UNDER)]
        first = line.adjusted(0, 0, -0.66 * tile.width(), 0)
        return [first, line.adjusted(first.width() + 3, 0, 0, 0)]

    def parts(self, tile: QRectF) -> TileParts:
        return TileParts.of(tile, is_low=self.is_big, has_cards=self.has_cards)

    @property
    def _above_the_news(self) -> float:
        return _BOTTOM - (_NEWS + _GAP if self.has_news else 0)

    def _band(self, top: float, height: float) -> QRectF:
        return self.left_column(top, height, 2 * self.edge - _SIDE - _GAP)
