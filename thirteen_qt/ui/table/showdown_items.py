"""A shown hand's labels, the grid of points, and the account of one of its cells."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category
from thirteen_qt.ui import look
from thirteen_qt.ui.language import tr
from thirteen_qt.ui.phrasing import category_name, duel_in_row, made_by, player_name, row_name, signed
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.layout import ShowdownLayout
from thirteen_qt.ui.table.seat_item import SeatItem

Cell = tuple[int, Row]
"""A seat and a row."""


def made_in(result: Result, seat: int, row: Row) -> Category:
    play = result.plays[seat]
    assert isinstance(play, Setting)
    return made_by(play.rows[row], result.rules.ranking)


def leads_row(result: Result, seat: int, row: Row) -> bool:
    """Beats somebody in that row, and loses to nobody."""
    involved = [paid for paid in result.payments if paid.row is row and paid.for_seat(seat)]
    return bool(involved) and all(paid.winner == seat for paid in involved)


def _against(result: Result, seat: int, row: Row) -> dict[int, int]:
    others = [other for other in range(len(result.plays)) if other != seat]
    return {other: sum(paid.for_seat(seat) for paid in result.between(seat, other, row)) for other in others}


class HandPlate(Box):
    def __init__(self, result: Result, seat: int) -> None:
        super().__init__()
        self._result, self._seat = result, seat
        self.rows_shown = 0

    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 11)
        width, step = ShowdownLayout.LABEL_WIDTH, ShowdownLayout.ROW_STEP
        for row in list(Row)[: self.rows_shown]:
            label = QRectF(self.rect.right() - width, 7 + step * row, width - 5, step - 3)
            points, leads = self._result.in_row(self._seat, row), leads_row(self._result, self._seat, row)
            made = made_in(self._result, self._seat, row)
            won = any(paid.row is row and paid.winner == self._seat for paid in self._result.payments)
            if leads:
                look.draw_plate(painter, label, 8, look.gold_fill(label), None)
            if won and (bonus := self._result.rules.bonus(row, made)):
                seal = QRectF(label.right() - 50, label.bottom() - 19, 47, 16)
                look.draw_plate(painter, seal, 8, QColor("#8c1622"), None)
                look.draw_text(painter, seal.adjusted(3, 0, -3, 0), tr("showdown.bonus", n=bonus), 10, look.GOLD_LIGHT)
            elif leads:
                look.draw_icon(painter, QRectF(label.right() - 22, label.bottom() - 19, 15, 15), "crown", look.INK)
            text = QRectF(label.left() + 6, label.top() + 2, label.width() - 9, 19)
            look.draw_text(painter, text, category_name(made), 13, look.INK if leads else look.CREAM, look.LEFT)
            colour = look.INK if leads else look.points_colour(points)
            look.draw_text(painter, text.adjusted(0, 18, -46, 18), signed(points), 16, colour, look.LEFT, bold=True)
        if self.rows_shown == len(Row):
            line = QRectF(self.rect.right() - width + 6, self.rect.bottom() - 37, width - 16, 30)
            look.draw_plate(painter, QRectF(line.left(), line.top() - 1, line.width(), 1), 0, look.HAIRLINE, None)
            total = self._result.totals[self._seat]
            look.draw_text(painter, line.adjusted(0, 0, -40, 0), tr("showdown.total"), 12, look.MUTED, look.LEFT)
            look.draw_text(
                painter, line.adjusted(40, 0, 0, 0), signed(total), 18, look.points_colour(total), look.RIGHT, bold=True
            )


class Grid(Box):
    """Player against row. Under each figure are its parts, one for each opponent."""

    _HEADER, _PADDING = 26, 6

    def __init__(self, result: Result, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seats = result, seats
        self.cell: Cell = (0, Row.FRONT)

    def cell_at(self, point: QPointF) -> Cell | None:
        cells = [(seat, row) for seat in range(len(self._seats)) for row in Row]
        return next((cell for cell in cells if self.cell_frame(cell).contains(point)), None)

    def cell_frame(self, cell: Cell) -> QRectF:
        return self._box(cell[0], 1 + cell[1]).translated(self.pos())

    def draw(self, painter: QPainter) -> None:
        result = self._result
        look.draw_plate(painter, self.rect, 12, look.SOLID_GLASS, look.faded(look.GOLD, 170))
        for column, title in enumerate([*map(row_name, Row), tr("showdown.total")], start=1):
            box = self._box(0, column)
            look.draw_text(
                painter, QRectF(box.left(), 3, box.width(), self._HEADER - 3), title, 12, look.GOLD, bold=True
            )
        for seat, item in enumerate(self._seats):
            name = self._box(seat, 0)
            rule = QRectF(name.left() + 2, name.top(), self.rect.width() - 2 * self._PADDING - 4, 1)
            look.draw_plate(painter, rule, 0, look.HAIRLINE, None)
            look.draw_text(
                painter, name.adjusted(4, 0, -2, 0), player_name(item.player), 13, align=look.LEFT, bold=True
            )
            for row in Row:
                self._draw_cell(painter, seat, row)
            total = result.totals[seat]
            look.draw_text(painter, self._box(seat, 4), signed(total), 20, look.points_colour(total), bold=True)

    def _draw_cell(self, painter: QPainter, seat: int, row: Row) -> None:
        box, points = self._box(seat, 1 + row), self._result.in_row(seat, row)
        if (seat, row) == self.cell:
            look.draw_plate(painter, box.adjusted(0, 3, 0, -2), 7, QColor(255, 255, 255, 20), look.GOLD)
        parts = list(_against(self._result, seat, row).values())
        line = QRectF(box.left() + 2, box.center().y() - 10, box.width() - 4, 20)
        if len(parts) > 1:
            gap = "  " if box.width() < 68 else "   "
            look.draw_text(painter, line.translated(0, 10), gap.join(map(signed, parts)), 10, look.MUTED)
            line.translate(0, -6)
        look.draw_text(painter, line, signed(points), 16, look.points_colour(points), bold=True)

    def _box(self, seat: int, column: int) -> QRectF:
        inner = self.rect.adjusted(self._PADDING, self._HEADER, -self._PADDING, -4)
        edges = [inner.left() + share * inner.width() for share in (0, 0.25, 0.445, 0.64, 0.835, 1)]
        height = inner.height() / len(self._seats)
        return QRectF(edges[column], inner.top() + seat * height, edges[column + 1] - edges[column], height)


class Account(Box):
    """Says whom each point of a cell came from, and why."""

    def __init__(self, result: Result, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seats = result, seats
        self.cell: Cell = (0, Row.FRONT)

    def draw(self, painter: QPainter) -> None:
        result, (seat, row) = self._result, self.cell
        against = _against(result, seat, row)
        look.draw_plate(painter, QRectF(0, 0, self.rect.width(), 40 + 24 * len(against)), 11)
        line = QRectF(12, 7, self.rect.width() - 24, 24)
        held = f"{row_name(row)} · {category_name(made_in(result, seat, row))}"
        held_width = min(look.text_width(held, 13, bold=True) + 1, 0.68 * line.width())
        name = player_name(self._seats[seat].player)
        look.draw_text(painter, line.adjusted(0, 0, -held_width - 8, 0), name, 13, look.GOLD, look.LEFT, bold=True)
        look.draw_text(
            painter, line.adjusted(line.width() - held_width, 0, 0, 0), held, 13, look.GOLD, look.RIGHT, bold=True
        )
        line.translate(0, 2)
        for other in against:
            line.translate(0, 24)
            verdict = duel_in_row(result, seat, other, row)
            verdict_width = min(look.text_width(verdict, 12) + 1, 0.6 * line.width())
            versus = tr("showdown.versus", name=player_name(self._seats[other].player))
            look.draw_text(painter, line.adjusted(0, 0, -verdict_width - 8, 0), versus, 12, align=look.LEFT)
            colour = look.points_colour(against[other])
            look.draw_text(
                painter, line.adjusted(line.width() - verdict_width, 0, 0, 0), verdict, 12, colour, look.RIGHT
            )
