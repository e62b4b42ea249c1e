"""Works out where things lie while the rows are compared, and at the verdict."""

from PySide6.QtCore import QPointF, QRectF

from thirteen_qt.core.setting import Row
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.ui.table.layout import SEAT_HEIGHT, SEAT_WIDTH, Layout, Pose, Side

LARGE_CARD, RESTING_CARD = 132, 78
HAND_HEIGHT, ROW_STEP, LABEL_WIDTH = 170, 40, 92
CENTRE = QPointF(0, 296)


def in_hand(plate: QRectF, row: Row, place: int) -> Pose:
    """Places one card of a hand that lies on a plate, leaving room for the labels at the right."""
    width = RESTING_CARD * ASPECT
    step = (plate.width() - LABEL_WIDTH - width - 10) / 4
    return Pose(plate.left() + 6 + width / 2 + step * place, plate.top() + 45 + ROW_STEP * row, RESTING_CARD)


def in_line(centre: QPointF, row: Row, place: int, step: float) -> Pose:
    return Pose(centre.x() + step * (place - (row.size - 1) / 2), centre.y(), LARGE_CARD)


class StoryLayout(Layout):
    """Lays out the comparing of rows. The hands wait small at the edges, and leave the middle to one row of each."""

    def seat(self, seat: int) -> QRectF:
        return {
            Side.BOTTOM: QRectF(-164, 542, SEAT_WIDTH, SEAT_HEIGHT),
            Side.LEFT: self.left_column(74, SEAT_HEIGHT),
            Side.TOP: QRectF(-164, 12, SEAT_WIDTH, SEAT_HEIGHT),
            Side.RIGHT: self.right_column(74, SEAT_HEIGHT),
        }[self.side(seat)]

    def waiting(self, seat: int, row: Row, place: int) -> Pose:
        badge = self.seat(seat)
        if self.side(seat) in (Side.TOP, Side.BOTTOM):
            return Pose(badge.right() + 24 + (0, 55, 128)[row] + 9 * place, badge.center().y(), 40)
        return Pose(badge.center().x() + 17 * (place - (row.size - 1) / 2), badge.bottom() + 27 + 16 * row, 40)

    def compared(self, seat: int, row: Row, place: int) -> Pose:
        across, down = 232 + self.spare / 2, 142 if self.players == 2 else 160
        way = {Side.BOTTOM: (0, down), Side.LEFT: (-across, 0), Side.TOP: (0, -down), Side.RIGHT: (across, 0)}
        step = 100 if self.players == 2 else (56 + self.spare / 5) * (1.4 if row is Row.FRONT else 1)
        return in_line(CENTRE + QPointF(*way[self.side(seat)]), row, place, min(step, 100))

    def row(self, seat: int, row: Row) -> QRectF:
        return self.compared(seat, row, 0).rect.united(self.compared(seat, row, row.size - 1).rect)


class ShowdownLayout(Layout):
    def hand(self, seat: int) -> QRectF:
        width = 254 + min(self.spare, 84) / 2
        return {
            Side.BOTTOM: QRectF(-width / 2, 418, width, HAND_HEIGHT),
            Side.LEFT: self.left_column(215, HAND_HEIGHT, width),
            Side.TOP: QRectF(-width / 2, 12, width, HAND_HEIGHT),
            Side.RIGHT: self.right_column(215, HAND_HEIGHT, width),
        }[self.side(seat)]

    def seat(self, seat: int) -> QRectF:
        beside = self.hand(seat).left() - 8 - SEAT_WIDTH
        return {
            Side.BOTTOM: QRectF(beside, 542, SEAT_WIDTH, SEAT_HEIGHT),
            Side.LEFT: self.left_column(162, SEAT_HEIGHT),
            Side.TOP: QRectF(beside, 68, SEAT_WIDTH, SEAT_HEIGHT),
            Side.RIGHT: self.right_column(162, SEAT_HEIGHT),
        }[self.side(seat)]

    def card(self, seat: int, row: Row, place: int) -> Pose:
        return in_hand(self.hand(seat), row, place)

    def splat(self, seat: int, row: Row, earlier: int) -> QRectF:
        """Places a sweep's mark on the row's last card, clear of its index."""
        card = self.card(seat, row, row.size - 1).rect
        across, down = ((0, 0), (9, 7), (-3, 10))[earlier]
        return QRectF(card.left() + 18 + across, card.top() - 1 + down + (12 if row is Row.BACK else 0), 42, 42)

    @property
    def verdict(self) -> QRectF:
        half = 250 if self.players == 2 else min(250, self.edge - self.hand(0).width() - 7)
        top = 150 if self.players == 3 else 189
        return QRectF(-half, top, 2 * half, 411 - top)

    @property
    def coach(self) -> QRectF:
        return self.right_column(418, 116, self._corner)

    @property
    def details_button(self) -> QRectF:
        main = self.main_button
        return QRectF(main.right() - self._corner, main.top(), self._corner - main.width() - 8, main.height())

    @property
    def grid(self) -> QRectF:
        half = min(self.edge, 480)
        return QRectF(-half, 66 + 31 * (4 - self.players), 2 * half, 46 + 62 * self.players)

    @property
    def account(self) -> QRectF:
        return QRectF(self.grid.left(), self.grid.bottom() + 8, self.grid.width(), 32 + 33 * self.players)

    @property
    def _corner(self) -> float:
        return min(320, self.edge - self.hand(0).right() - 8)
