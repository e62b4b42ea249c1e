"""Shows every point of a round in a grid, and explains one of its cells."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.match import highlights
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.payments import duel_in_row, payment_name, reason_name
from thirteen_qt.text.phrasing import row_made_name, row_name, signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.seat_item import SeatItem

Column = Row | Reason
"""A row, or one kind of thing that is paid besides the rows."""
Cell = tuple[int, Column]


def paid_in(result: Result, column: Column) -> list[Payment]:
    return [paid for paid in result.payments if (paid.reason if paid.row is None else paid.row) is column]


def _column_name(result: Result, column: Column) -> str:
    if isinstance(column, Row):
        return row_name(column)
    return reason_name(column, result.rules)


def _duels(result: Result, cell: Cell) -> dict[int, list[Payment]]:
    """Returns the payments that make up a cell, by the opponent's seat."""
    seat, payments = cell[0], paid_in(result, cell[1])
    return {
        other: [paid for paid in highlights.duel(result, seat, other) if paid in payments]
        for other in highlights.opponents(result, seat)
    }


class Grid(Box):
    """A table of players against rows. Under each figure are its parts, one for each opponent."""

    _HEADER, _PADDING, _NAMES = 38, 10, 130

    def __init__(self, result: Result, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seats = result, seats
        self.cell: Cell = (0, Row.FRONT)
        self.columns: list[Column] = [*Row, *(reason for reason in Reason if paid_in(result, reason))]

    def cell_at(self, point: QPointF) -> Cell | None:
        cells = [(seat, column) for seat in range(len(self._seats)) for column in self.columns]
        return next((cell for cell in cells if self.cell_frame(cell).contains(point)), None)

    def cell_frame(self, cell: Cell) -> QRectF:
        return self._box(cell[0], self.columns.index(cell[1])).translated(self.pos())

    def draw(self, painter: QPainter) -> None:
        result = self._result
        look.draw_plate(painter, self.rect, 12, QColor(self.colours.well), look.faded(look.GOLD, 170))
        for place, title in enumerate([*(_column_name(result, one) for one in self.columns), tr("showdown.total")]):
            box = self._box(0, place)
            look.draw_text(
                painter, QRectF(box.left(), 4, box.width(), self._HEADER - 4), title, 15, look.GOLD, bold=True
            )
        for seat, item in enumerate(self._seats):
            box, total = self._box(seat, len(self.columns)), result.totals[seat]
            line = QRectF(self._PADDING, box.top(), self.rect.width() - 2 * self._PADDING, 1)
            painter.fillRect(line, look.HAIRLINE)
            name = QRectF(self._PADDING + 6, box.top(), self._NAMES - 10, box.height())
            look.draw_text(painter, name, player_name(item.player), 16, align=look.LEFT, bold=True)
            for column in self.columns:
                self._draw_cell(painter, (seat, column))
            look.draw_text(painter, box, signed(total), 22, look.points_colour(total), bold=True)

    def _draw_cell(self, painter: QPainter, cell: Cell) -> None:
        box = self._box(cell[0], self.columns.index(cell[1]))
        if cell == self.cell:
            look.draw_plate(painter, box.adjusted(-3, 4, 3, -3), 7, QColor(255, 255, 255, 20), look.GOLD)
        parts = [highlights.net(payments, cell[0]) for payments in _duels(self._result, cell).values()]
        line, words = QRectF(box.left(), box.center().y() - 14, box.width(), 28), "   ".join(map(signed, parts))
        # Parts too long to read here are still in the account.
        if len(parts) > 1 and any(parts) and look.text_width(words, 10) / look.text_scale() < box.width():
            look.draw_text(painter, line.adjusted(0, 25, 0, 13), words, 12, look.MUTED)
            line.translate(0, -8)
        look.draw_text(painter, line, signed(sum(parts)), 19, look.points_colour(sum(parts)), bold=True)

    def _box(self, seat: int, place: int) -> QRectF:
        """Returns a cell's rectangle, with a gutter on each side so that long figures never run together."""
        inner = self.rect.adjusted(self._PADDING + self._NAMES, self._HEADER, -self._PADDING, -6)
        width, height = inner.width() / (len(self.columns) + 1.3), inner.height() / len(self._seats)
        own = width * (1.3 if place == len(self.columns) else 1)
        return QRectF(inner.left() + place * width + 5, inner.top() + seat * height, own - 10, height)


class Account(Box):
    """Says whom each point of a cell came from, and why."""

    def __init__(self, result: Result, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seats = result, seats
        self.cell: Cell = (0, Row.FRONT)

    @property
    def spoken(self) -> str:
        return " ".join([f"{self._title}.", *(f"{whom}: {words}." for whom, words, _ in self._lines)])

    @property
    def _title(self) -> str:
        seat, column = self.cell
        name = player_name(self._seats[seat].player)
        return self._with_hand(f"{name} · {_column_name(self._result, column)}", seat)

    @property
    def _lines(self) -> list[tuple[str, str, int]]:
        result, (seat, column), lines = self._result, self.cell, []
        for other, payments in _duels(result, self.cell).items():
            points = highlights.net(payments, seat)
            if isinstance(column, Row):
                words = duel_in_row(result, seat, other, column)
            else:
                words = " ".join([*(payment_name(paid, result.rules) for paid in payments), signed(points)])
            versus = tr("showdown.versus", name=player_name(self._seats[other].player))
            lines.append((self._with_hand(versus, other), words, points))
        return lines

    def _with_hand(self, words: str, seat: int) -> str:
        column, play = self.cell[1], self._result.plays[seat]
        if isinstance(column, Row) and isinstance(play, Setting):
            return f"{words} · {row_made_name(play.rows[column], self._result.rules.ranking)}"
        return words

    def draw(self, painter: QPainter) -> None:
        lines = self._lines
        look.draw_plate(painter, QRectF(0, 0, self.rect.width(), 52 + 33 * len(lines)), 12, QColor(self.colours.well))
        line = QRectF(16, 9, self.rect.width() - 32, 33)
        look.draw_text(painter, line, self._title, 16, look.GOLD, look.LEFT, bold=True)
        for whom, words, points in lines:
            line.translate(0, 33)
            left, right = line.adjusted(0, 0, -line.width() / 2 - 8, 0), line.adjusted(line.width() / 2, 0, 0, 0)
            look.draw_text(painter, left, whom, 15, align=look.LEFT)
            look.draw_text(painter, right, words, 15, look.points_colour(points), look.LEFT)
