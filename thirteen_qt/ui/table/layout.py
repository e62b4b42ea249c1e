"""Says where everything lies, in table units. The table is 600 tall and at least 900 wide, with x = 0 in the middle."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.setting import Row
from thirteen_qt.render.geometry import ASPECT

MIN_WIDTH, HEIGHT = 900, 600
_MAX_WIDTH = 1140
_MARGIN = 12
SEAT_WIDTH, SEAT_HEIGHT = 136, 46
MENUS_WIDTH, _WIDEST_SEAT = 260, 176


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
    """Says on which side of the table a seat lies. Only the layouts know of sides: stages ask them for a place."""

    BOTTOM = auto()
    LEFT = auto()
    TOP = auto()
    RIGHT = auto()


_AT_EACH_END = {0: 0, 1: 0, 2: 0, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2}
"""How many sit at the left, and as many at the right, for each number of players. The other opponents sit on top."""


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

    @property
    def is_big(self) -> bool:
        """Says whether there are more players than the table has sides."""
        return self.players > USUAL_PLAYERS

    def side(self, seat: int) -> Side:
        """Returns the side that a seat is on. The seats go round clockwise from the bottom."""
        if seat == 0:
            return Side.BOTTOM
        if seat <= _AT_EACH_END[self.players]:
            return Side.LEFT
        return Side.RIGHT if seat >= self.players - _AT_EACH_END[self.players] else Side.TOP

    def seats_on(self, side: Side) -> list[int]:
        return [seat for seat in range(self.players) if self.side(seat) is side]

    def left_column(self, top: float, height: float, width: float = SEAT_WIDTH) -> QRectF:
        return QRectF(-self.edge, top, width, height)

    def right_column(self, top: float, height: float, width: float = SEAT_WIDTH) -> QRectF:
        return QRectF(self.edge - width, top, width, height)

    @property
    def main_button(self) -> QRectF:
        return self.right_column(542, 46)

    @property
    def scores_button(self) -> QRectF:
        """The button in the top right corner. It gives way to a third seat on top, if the window is narrow."""
        if len(self.seats_on(Side.TOP)) < 3:
            return self.right_column(12, 44, 190)
        return self.right_column(12, 44, min(190, SEAT_WIDTH + self.spare / 2))

    @property
    def shared_corner(self) -> tuple[QRectF, QRectF]:
        """The frames of a second button and of the scores. A big table's bar is full, so there they share one."""
        scores = self.scores_button
        if not self.is_big:
            return QRectF(scores.left() - 69, scores.top(), 64, scores.height()), scores
        return QRectF(scores.left(), scores.top(), 42, scores.height()), scores.adjusted(45, 0, 0, 0)


@dataclass(frozen=True)
class ArrangingLayout(Layout):
    is_set: bool = False
    """This says whether no card is left in the hand, so that the rows can use its room."""

    _SMALL_CARD, _LARGE_CARD, _LABEL = 98, 128, 106

    @property
    def _half(self) -> float:
        return 292 + self.spare * 0.55

    def seat(self, seat: int) -> QRectF:
        if self.is_big and seat:
            return self._opponent_at_big_table(seat)
        return {
            Side.BOTTOM: self.left_column(542, SEAT_HEIGHT),
            Side.LEFT: self.left_column(74, SEAT_HEIGHT),
            Side.TOP: QRectF(-164, 12, SEAT_WIDTH, SEAT_HEIGHT),
            Side.RIGHT: self.right_column(74, SEAT_HEIGHT),
        }[self.side(seat)]

    def hidden_card(self, seat: int, row: Row, place: int) -> Pose:
        badge = self.seat(seat)
        if self.is_big:
            # Each row is one pile, and the three are a small fan under the end of the name.
            return Pose(badge.right() - 22 + 5 * (row - 1), badge.bottom() - 10 + abs(row - 1), 25, 14 * (row - 1))
        if self.side(seat) is Side.TOP:
            return Pose(badge.right() + 24 + (0, 55, 128)[row] + 9 * place, badge.center().y(), 40)
        return Pose(badge.center().x() + 17 * (place - (row.size - 1) / 2), badge.bottom() + 27 + 16 * row, 40)

    def _opponent_at_big_table(self, seat: int) -> QRectF:
        """Returns a seat that is as wide as its share of the top bar, or as the room beside the rows."""
        side = self.side(seat)
        seats = self.seats_on(side)
        if side is Side.TOP:
            left, right = -self.edge + MENUS_WIDTH - 2, self.scores_button.left() - 2
            step = min((right - left) / len(seats), _WIDEST_SEAT + 24)
            width = min(step - 6, _WIDEST_SEAT)
            middle = min(max(0, left + step * len(seats) / 2), right - step * len(seats) / 2)
            x = middle + step * (seats.index(seat) - (len(seats) - 1) / 2)
            return QRectF(x - width / 2, 12, width, SEAT_HEIGHT)
        width = min(self.edge - self._half - 6, _WIDEST_SEAT)
        if side is Side.LEFT:
            return self.left_column(74 + 60 * (seats[-1] - seat), SEAT_HEIGHT, width)
        return self.right_column(74 + 60 * (seat - seats[0]), SEAT_HEIGHT, width)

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

    def deck_plate(self, deck: Deck, *, has_horse: bool) -> QRectF:
        """Returns the frame of the note on the deck, which is under the horse or in its place."""
        height = 42 if deck.added_suits and deck.jokers else 24
        return self.left_column(self.horse.bottom() + 5 if has_horse else self.horse.top(), height)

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
