"""Says where everything lies, in table units. The table is 600 tall and at least 900 wide, with x = 0 in the middle."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from thirteen_qt.core.setting import Row
from thirteen_qt.render.geometry import ASPECT

MIN_WIDTH, HEIGHT = 900, 600
_MAX_WIDTH = 1140
_MARGIN = 12
SEAT_WIDTH, SEAT_HEIGHT = 136, 46


class Pose(NamedTuple):
    """A card's centre, height and tilt."""

    x: float
    y: float
    height: float
    angle: float = 0

    @property
    def rect(self) -> QRectF:
        """The card's rectangle before it is tilted."""
        width = self.height * ASPECT
        return QRectF(self.x - width / 2, self.y - self.height / 2, width, self.height)

    def contains(self, point: QPointF) -> bool:
        untilt = QTransform().translate(self.x, self.y).rotate(-self.angle).translate(-self.x, -self.y)
        return self.rect.contains(untilt.map(point))

    def raised(self, by: float) -> "Pose":
        return self._replace(y=self.y - by)


DECK_POSE = Pose(0, 222, 90)
PLACES = [(row, place) for row in Row for place in range(row.size)]
"""The 13 places of a setting, in order."""


class Side(Enum):
    """Says where a seat lies at a table of up to four.

    Only the layouts know of sides. Stages ask a layout for a seat's place, so a larger table needs only new layouts.
    """

    BOTTOM = auto()
    LEFT = auto()
    TOP = auto()
    RIGHT = auto()


_SIDES = {1: (Side.BOTTOM,), 2: (Side.BOTTOM, Side.TOP), 3: (Side.BOTTOM, Side.LEFT, Side.RIGHT), 4: tuple(Side)}


@dataclass(frozen=True)
class Layout:
    """The measures that all stages share, for a table of that width and number of players."""

    width: float
    players: int

    @property
    def edge(self) -> float:
        """Says how far from the middle things may lie."""
        return min(self.width, _MAX_WIDTH) / 2 - _MARGIN

    @property
    def spare(self) -> float:
        """The room on each side beyond that of the narrowest window."""
        return self.edge + _MARGIN - MIN_WIDTH / 2

    def side(self, seat: int) -> Side:
        return _SIDES[self.players][seat]

    def left_column(self, top: float, height: float, width: float = SEAT_WIDTH) -> QRectF:
        return QRectF(-self.edge, top, width, height)

    def right_column(self, top: float, height: float, width: float = SEAT_WIDTH) -> QRectF:
        return QRectF(self.edge - width, top, width, height)

    @property
    def main_button(self) -> QRectF:
        return self.right_column(542, 46)


@dataclass(frozen=True)
class ArrangingLayout(Layout):
    is_set: bool = False
    """This says whether no card is left in the hand, so that the rows can use its room."""

    _SMALL_CARD, _LARGE_CARD, _LABEL = 98, 128, 106

    @property
    def _half(self) -> float:
        return 292 + self.spare * 0.55

    def seat(self, seat: int) -> QRectF:
        return {
            Side.BOTTOM: self.left_column(542, SEAT_HEIGHT),
            Side.LEFT: self.left_column(74, SEAT_HEIGHT),
            Side.TOP: QRectF(-164, 12, SEAT_WIDTH, SEAT_HEIGHT),
            Side.RIGHT: self.right_column(74, SEAT_HEIGHT),
        }[self.side(seat)]

    def hidden_card(self, seat: int, row: Row, place: int) -> Pose:
        badge = self.seat(seat)
        if self.side(seat) is Side.TOP:
            return Pose(badge.right() + 24 + (0, 55, 128)[row] + 9 * place, badge.center().y(), 40)
        return Pose(badge.center().x() + 17 * (place - (row.size - 1) / 2), badge.bottom() + 27 + 16 * row, 40)

    def row(self, row: Row) -> QRectF:
        height, gap = (self._LARGE_CARD + 14, 5) if self.is_set else (self._SMALL_CARD + 6, 3)
        return QRectF(-self._half, 64 + (height + gap) * row, 2 * self._half, height)

    @property
    def cards_width(self) -> float:
        """The width of a row of five cards, which overlap if the window is narrow."""
        return min(5 * self._row_card * ASPECT + 20, 2 * (self._half - self._LABEL))

    @property
    def _row_card(self) -> float:
        return self._LARGE_CARD if self.is_set else self._SMALL_CARD

    def slot(self, row: Row, place: int) -> Pose:
        step = (self.cards_width - self._row_card * ASPECT) / 4
        return Pose(step * (place - (row.size - 1) / 2), self.row(row).center().y(), self._row_card)

    def clear_button(self, row: Row) -> QRectF:
        return QRectF(self.row(row).right() - 28, self.row(row).top() + 5, 22, 22)

    def fan(self, place: int, count: int) -> Pose:
        """Returns the pose of one of the `count` cards that are still in the hand."""
        step = min(56, (2 * self._half - 104) / max(1, count - 1))
        x = step * (place - (count - 1) / 2)
        radius = 14 * self._half
        return Pose(x, 520 + x * x / (2 * radius), self._LARGE_CARD, 57.3 * x / radius)

    @property
    def hand(self) -> QRectF:
        top = self.row(Row.BACK).bottom() + 2 if self.is_set else 442
        return QRectF(-self._half, top, 2 * self._half, HEIGHT - top)

    @property
    def message(self) -> QRectF:
        return QRectF(-self._half, 512 if self.is_set else 384, 2 * self._half, 26)

    @property
    def second_message(self) -> QRectF:
        """A second line for messages, which has room only once the hand is set."""
        return QRectF(-self._half, 544, 2 * self._half, 26)

    @property
    def categories(self) -> QRectF:
        return QRectF(-self._half, 411, 2 * self._half, 30)

    def tool(self, place: int) -> QRectF:
        """Returns the frame of a tool's button. They are counted from the bottom up."""
        return self.left_column(419 - 37 * place, 31)

    def suggestion(self, place: int, count: int = 1) -> QRectF:
        """Returns the frame of one of `count` suggestions, which are stacked above the Arrange button."""
        step = min(72, 270 / max(1, count))
        return self.right_column(497 - step * (count - place), step - 4)

    @property
    def hint_button(self) -> QRectF:
        return self.right_column(449, 44)

    @property
    def horse(self) -> QRectF:
        return self.left_column(209, 46)

    @property
    def leave_button(self) -> QRectF:
        return self.right_column(74, 46)

    @property
    def natural(self) -> QRectF:
        return QRectF(-180, 142, 360, 160)

    def suggestions_title(self, count: int) -> QRectF:
        return self.right_column(self.suggestion(0, count).top() - 22, 20)

    @property
    def arrange_button(self) -> QRectF:
        return self.right_column(500, 35)
