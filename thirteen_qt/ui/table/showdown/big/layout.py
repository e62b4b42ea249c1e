"""Works out where the lanes of a big table's showdown lie, and what lies where within one."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QRectF

from thirteen_qt.core.setting import Row
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.ui.table.layout import MENUS_WIDTH, Layout, Pose

_TOP, _BOTTOM, _GAP, _HEADINGS = 62, 537, 3, 18
_PADDING = 4
POCKET = 16
"""The height of the label that a row of the result is tucked behind."""
_SEEN_SHARE = 0.51
"""The share of a card's height that holds its index, and the card that a joker stands for."""


def _column(lane: QRectF, left: float, right: float) -> QRectF:
    return QRectF(lane.left() + left, lane.top(), right - left, lane.height())


class RungColumns(NamedTuple):
    """The parts of a lane while one row is compared."""

    place: QRectF
    face: QRectF
    name: QRectF
    cards: QRectF
    made: QRectF
    points: QRectF

    @staticmethod
    def of(lane: QRectF) -> "RungColumns":
        width = lane.width()
        edges = (6, 46, 112, 0.275 * width, 0.675 * width, width - 104, width - 4)
        return RungColumns(*(_column(lane, left, right) for left, right in pairwise(edges)))


class HandColumns(NamedTuple):
    """The parts of a lane in the result."""

    place: QRectF
    face: QRectF
    name: QRectF
    cards: QRectF
    notes: QRectF
    round: QRectF
    match: QRectF

    @staticmethod
    def of(lane: QRectF) -> "HandColumns":
        width = lane.width()
        edges = (4, 42, 92, 0.205 * width, 0.675 * width, 0.825 * width, 0.92 * width, width - 4)
        return HandColumns(*(_column(lane, left, right) for left, right in pairwise(edges)))

    def row(self, row: Row, card_height: float) -> QRectF:
        """Returns the room of one row, whose cards overlap as much as those of the others."""
        card, gap = card_height * ASPECT, 7
        step = (self.cards.width() - 3 * card - 2 * gap) / 10
        left = sum(card + step * (ahead.size - 1) + gap for ahead in Row if ahead < row)
        return _column(self.cards, left, left + card + step * (row.size - 1)).adjusted(0, 3, 0, -2)


class BigLayout(Layout):
    @property
    def banner(self) -> QRectF:
        """The room in the top bar, which names each row and then gives the verdict."""
        left = MENUS_WIDTH + 4 - self.edge
        return QRectF(left, 4, self.scores_button.left() - 8 - left, 54)

    @property
    def ladder_card(self) -> float:
        """The height of a card while the rows are compared."""
        return 156 - 8 * self.players

    @property
    def result_card(self) -> float:
        return min(88, round((self.hand(0).height() - POCKET - 3) / _SEEN_SHARE))

    def rungs(self, winners: int = 0) -> list[QRectF]:
        """Returns the lanes of a ladder from the top. The first `winners` share the room that shows one row whole."""
        whole = self.ladder_card + 2 * _PADDING + _GAP
        extra = whole - (_BOTTOM + _GAP - _TOP - whole) / (self.players - 1) if winners else 0
        plain = (_BOTTOM + _GAP - _TOP - extra) / self.players
        return self._lanes(_TOP, [plain + (extra / winners if place < winners else 0) for place in range(self.players)])

    def card_on(self, rung: QRectF, row: Row, place: int) -> Pose:
        """Places a card on a lane. Only a tall lane has room for all of it."""
        room, height = RungColumns.of(rung).cards, self.ladder_card
        step = min(height * ASPECT + 5, (room.width() - 8 - height * ASPECT) / (row.size - 1))
        return Pose(room.center().x() + step * (place - (row.size - 1) / 2), rung.top() + _PADDING + height / 2, height)

    @property
    def headings(self) -> QRectF:
        return QRectF(-self.edge, _TOP - 1, 2 * self.edge, _HEADINGS)

    def hand(self, place: int) -> QRectF:
        """Returns a lane of the result, counted from the top."""
        top = _TOP + _HEADINGS
        return self._lanes(top, [(_BOTTOM + _GAP - top) / self.players] * self.players)[place]

    @property
    def purse(self) -> QRectF:
        return self.left_column(542, 46, 124)

    @property
    def details_button(self) -> QRectF:
        return self.main_button.translated(-self.main_button.width() - 6, 0)

    def tools(self, shares: Sequence[float]) -> list[QRectF]:
        """Parts the room between the purse and the buttons in those proportions."""
        left, frames = self.purse.right() + 6, []
        unit = (self.details_button.left() - left) / sum(shares)
        for share in shares:
            frames.append(QRectF(left, 542, unit * share - 6, 46))
            left += unit * share
        return frames

    def _lanes(self, top: float, heights: Sequence[float]) -> list[QRectF]:
        tops = [top + sum(heights[:place]) for place in range(len(heights))]
        return [QRectF(-self.edge, y, 2 * self.edge, height - _GAP) for y, height in zip(tops, heights, strict=True)]
