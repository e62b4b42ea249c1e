"""Works out where things lie on the winner's screen.

Up to four players, the winner is on top, with the standings and the best hand side by side below. A bigger table's
standings take the left half, and the winner is above the best hand in the right half.
"""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.ui.table.layout import SEAT_HEIGHT, Layout
from thirteen_qt.ui.table.stickers import around

_RANK, _SEAT, _SHARE, _BEST = 32, 250, 150, 274
_CLEAR_OF_PURSE = 146
_TALL_TOP, _TALL_HEIGHT = 62, 390
"""A big table's standings lie between the menus and the purse."""
_MOST_FOR_FACES = 276


@dataclass(frozen=True)
class FinaleLayout(Layout):
    winners: int
    is_lost: bool
    has_prize: bool
    has_shares: bool
    has_best: bool

    @property
    def rays(self) -> QRectF:
        return around(self._centre, 520)

    @property
    def confetti(self) -> QRectF:
        """The confetti stays clear of the standings and the cards, which would be painted again for each frame."""
        return self._line(-20, 305, 800)

    def face(self, place: int) -> QRectF:
        side = 116 if self.winners == 1 and not self.is_lost else 84
        if self.is_big:
            side = min(side, 100, _MOST_FOR_FACES // self.winners - 8)
        return around(self._centre + QPointF((side + 8) * (place - (self.winners - 1) / 2), 0), side)

    def crown(self, place: int) -> QRectF:
        face = self.face(place)
        share = min(1, face.width() / 52)
        return QRectF(face.center().x() - 26 * share, face.top() - 47 * share, 52 * share, 47 * share)

    @property
    def speaker(self) -> QRectF:
        """The face of a character who speaks and has not won."""
        x = min(self.face(self.winners - 1).right() + 110, self.edge - 32)
        return around(QPointF(x, self._centre.y() + (18 if self.is_big else 26)), 64)

    @property
    def title(self) -> QRectF:
        return self._line(205, 44, 860) if self.is_big else self._line(182, 50, 860)

    @property
    def note(self) -> QRectF:
        return self._line(self.title.bottom(), 26, 800)

    @property
    def prize(self) -> QRectF:
        return self._line(self.note.bottom() + 6, 32, 340)

    def rank(self, place: int) -> QRectF:
        seat = self.seat(place)
        return QRectF(self._left, seat.top(), 26, seat.height())

    def seat(self, place: int) -> QRectF:
        """Returns the seat in that place of the standings, counted from 0."""
        if not self.is_big:
            top = self._results_top + (SEAT_HEIGHT + 7) * (place + (4 - self.players) / 2)
            return QRectF(self._left + _RANK, top, _SEAT, SEAT_HEIGHT)
        step = min(SEAT_HEIGHT + 10, _TALL_HEIGHT / self.players)
        top = _TALL_TOP + _TALL_HEIGHT / 2 + step * (place - self.players / 2)
        return QRectF(self._left + _RANK, top, _SEAT, min(SEAT_HEIGHT, step - 4))

    def share(self, place: int) -> QRectF:
        seat = self.seat(place)
        return QRectF(seat.right() + 4, seat.top(), _SHARE + 2, seat.height())

    @property
    def best(self) -> QRectF:
        left = self._centre.x() - _BEST / 2 if self.is_big else self._left + self._results_width - _BEST
        return QRectF(left, self._results_top, _BEST, 205)

    @property
    def _centre(self) -> QPointF:
        """The middle of the winners' faces."""
        return QPointF(self.edge - self._column / 2, 154) if self.is_big else QPointF(0, 118)

    @property
    def _column(self) -> float:
        """The width of the winner's half at a big table."""
        return self.edge - 6

    def _line(self, top: float, height: float, width: float) -> QRectF:
        width = min(width, self._column) if self.is_big else width
        return QRectF(self._centre.x() - width / 2, top, width, height)

    @property
    def _standings_width(self) -> float:
        return _RANK + _SEAT + (_SHARE if self.has_shares else 0)

    @property
    def _results_width(self) -> float:
        return self._standings_width + (_BEST + 14 if self.has_best else 0)

    @property
    def _results_top(self) -> float:
        if self.is_big:
            return (self.prize if self.has_prize else self.note).bottom() + 10
        return 312 if self.has_prize else 292

    @property
    def _left(self) -> float:
        if self.is_big:
            return -(self.edge + self._standings_width) / 2
        return max(-self._results_width / 2, -self.edge + _CLEAR_OF_PURSE)
