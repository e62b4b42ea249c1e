"""A shown hand's labels, the grid of points, and the account of one of its cells."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.core.cards import Cards
from thirteen_qt.core.naturals import Natural, as_shown
from thirteen_qt.core.scoring import Payment, Reason, Result
from thirteen_qt.core.setting import Row, Setting
from thirteen_qt.core.strength import Category
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.layout import ShowdownLayout
from thirteen_qt.ui.table.seat_item import SeatItem
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import player_name
from thirteen_qt.ui.text.phrasing import (
    cards_in_words,
    category_name,
    duel_in_row,
    made_by,
    natural_name,
    reason_name,
    row_name,
    signed,
)

Cell = tuple[int, Row | None]
"""A seat and a row; None for what is paid besides the rows."""

_EDGES_WITH_EXTRAS = (0, 0.19, 0.345, 0.5, 0.655, 0.855, 1)


def made_in(result: Result, seat: int, row: Row) -> Category | None:
    """None for a natural."""
    play = result.plays[seat]
    return made_by(play.rows[row], result.rules.ranking) if isinstance(play, Setting) else None


def natural_of(result: Result, seat: int) -> tuple[Natural, int] | None:
    play = result.plays[seat]
    return None if isinstance(play, Setting) else result.rules.best_natural(play.cards)


def shown_cards(result: Result, seat: int) -> Cards:
    natural = natural_of(result, seat)
    return as_shown(result.plays[seat].cards, natural[0]) if natural else result.plays[seat].cards


def column_name(row: Row | None) -> str:
    return tr("showdown.extra") if row is None else row_name(row)


def calls_sweeps(result: Result) -> bool:
    """A majority is won in nearly every duel, so it is only itemised."""
    return result.rules.sweep is not None and result.rules.sweep.needs != "majority"


def leads_row(result: Result, seat: int, row: Row) -> bool:
    """Beats somebody in that row, and loses to nobody."""
    involved = _involving(result, seat, row)
    return bool(involved) and all(paid.winner == seat for paid in involved)


def seal_words(result: Result, seat: int) -> str:
    """Names the whole of what a seat won or paid besides the rows."""
    extras = _involving(result, seat, None)
    reasons = {paid.reason for paid in extras}
    if result.has_fouled(seat):
        return tr("showdown.foul")
    if reasons & {Reason.FOUL, Reason.CAP, Reason.HORSE}:
        return reason_name(extras[0], result.rules) if len(reasons) == 1 else tr("showdown.extra")
    if all(paid.winner == seat for paid in extras):
        return reason_name(extras[-1], result.rules)
    if calls_sweeps(result) and all(paid.winner != seat and not natural_of(result, paid.winner) for paid in extras):
        return tr("showdown.swept")
    return tr("showdown.extra")


def _involving(result: Result, seat: int, row: Row | None) -> list[Payment]:
    return [paid for paid in result.payments if paid.row is row and paid.for_seat(seat)]


def _against(result: Result, seat: int, row: Row | None) -> dict[int, int]:
    others = [other for other in range(len(result.plays)) if other != seat and result.is_paid_between(seat, other)]
    return {other: sum(paid.for_seat(seat) for paid in result.between(seat, other, row)) for other in others}


class HandPlate(Box):
    def __init__(self, result: Result, seat: int, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seat, self._seats = result, seat, seats
        self.rows_shown = 0
        self.is_sealed = self.shows_total = False
        """Its sweeps or its natural have been called; the round is over."""

    @property
    def spoken(self) -> str:
        result, seat = self._result, self._seat
        if not self.shows_total:
            return ""
        play, natural = result.plays[seat], natural_of(result, seat)
        lines = [f"{natural_name(natural[0])}: {cards_in_words(play.cards)}."] if natural else []
        for row, cards in zip(Row, play.rows, strict=True) if isinstance(play, Setting) else ():
            made = category_name(made_by(cards, result.rules.ranking))
            words = tr("spoken.row", row=row_name(row), made=made, cards=cards_in_words(cards))
            lines.append(f"{words} {signed(result.in_row(seat, row))}.")
        foul = [f"{tr('showdown.foul')}."] * result.has_fouled(seat)
        return " ".join([f"{player_name(self._seats[seat].player)}.", *foul, *lines])

    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 11)
        width, step = ShowdownLayout.LABEL_WIDTH, ShowdownLayout.ROW_STEP
        self._draw_seal(painter)
        for row in list(Row)[: self.rows_shown]:
            if (made := made_in(self._result, self._seat, row)) is None:
                continue
            label = QRectF(self.rect.right() - width, 7 + step * row, width - 5, step - 3)
            points, leads = self._result.in_row(self._seat, row), leads_row(self._result, self._seat, row)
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
        if self.shows_total:
            line = QRectF(self.rect.right() - width + 6, self.rect.bottom() - 37, width - 16, 30)
            look.draw_plate(painter, QRectF(line.left(), line.top() - 1, line.width(), 1), 0, look.HAIRLINE, None)
            total = self._result.totals[self._seat]
            look.draw_text(painter, line.adjusted(0, 0, -40, 0), tr("showdown.total"), 12, look.MUTED, look.LEFT)
            look.draw_text(
                painter, line.adjusted(40, 0, 0, 0), signed(total), 18, look.points_colour(total), look.RIGHT, bold=True
            )

    def _draw_seal(self, painter: QPainter) -> None:
        """A natural's lies where the rows' labels would, and a sweep's in the room that the short front leaves."""
        result, seat, left = self._result, self._seat, self.rect.right() - ShowdownLayout.LABEL_WIDTH
        points = result.in_row(seat, None)
        if natural := natural_of(result, seat):
            seal = QRectF(left, 7, ShowdownLayout.LABEL_WIDTH - 5, 3 * ShowdownLayout.ROW_STEP - 3)
            words = natural_name(natural[0]) if self.is_sealed else tr("showdown.natural_call")
        elif self.is_sealed and (_involving(result, seat, None) or result.has_fouled(seat)):
            seal, words = QRectF(left - 54, 9, 50, 36), seal_words(result, seat)
        else:
            return
        is_proud = bool(natural) or points > 0
        look.draw_plate(painter, seal, 8, *((QColor("#8c1622"), look.GOLD) if is_proud else (look.SOLID_GLASS,)))
        lines = words.split(" ", 2) if natural else [words]
        lines += [signed(points)] * (self.is_sealed and bool(natural or _involving(result, seat, None)))
        height, colour = (
            22 if natural else 15,
            look.GOLD_LIGHT if is_proud else look.points_colour(points or -result.has_fouled(seat)),
        )
        line = QRectF(seal.left() + 3, seal.center().y() - height * len(lines) / 2, seal.width() - 6, height)
        for text in lines:
            look.draw_text(painter, line, text, 15 if natural else 11, colour, bold=True)
            line.translate(0, height)


class Grid(Box):
    """Player against row. Under each figure are its parts, one for each opponent."""

    _HEADER, _PADDING = 26, 6

    def __init__(self, result: Result, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seats = result, seats
        self.cell: Cell = (0, Row.FRONT)
        self.columns: list[Row | None] = [*Row, *[None] * any(paid.row is None for paid in result.payments)]

    @property
    def spoken(self) -> str:
        totals = zip(self._seats, self._result.totals, strict=True)
        lines = [tr("spoken.seat", name=player_name(item.player), points=signed(total)) for item, total in totals]
        return " ".join([tr("spoken.result"), *lines]) if self.opacity() else ""

    def cell_at(self, point: QPointF) -> Cell | None:
        cells = [(seat, row) for seat in range(len(self._seats)) for row in self.columns]
        return next((cell for cell in cells if self.cell_frame(cell).contains(point)), None)

    def cell_frame(self, cell: Cell) -> QRectF:
        return self._box(cell[0], 1 + self.columns.index(cell[1])).translated(self.pos())

    def draw(self, painter: QPainter) -> None:
        result = self._result
        look.draw_plate(painter, self.rect, 12, look.SOLID_GLASS, look.faded(look.GOLD, 170))
        for column, title in enumerate([*map(column_name, self.columns), tr("showdown.total")], start=1):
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
            for row in self.columns:
                self._draw_cell(painter, seat, row)
            total = result.totals[seat]
            box = self._box(seat, len(self.columns) + 1)
            look.draw_text(painter, box, signed(total), 20, look.points_colour(total), bold=True)

    def _draw_cell(self, painter: QPainter, seat: int, row: Row | None) -> None:
        box, points = self._box(seat, 1 + self.columns.index(row)), self._result.in_row(seat, row)
        if (seat, row) == self.cell:
            look.draw_plate(painter, box.adjusted(0, 3, 0, -2), 7, QColor(255, 255, 255, 20), look.GOLD)
        parts = list(_against(self._result, seat, row).values())
        line = QRectF(box.left() + 2, box.center().y() - 10, box.width() - 4, 20)
        if len(parts) > 1:
            gap = " " * (1 + (box.width() > 56) + (box.width() >= 68))
            look.draw_text(painter, line.translated(0, 10), gap.join(map(signed, parts)), 10, look.MUTED)
            line.translate(0, -6)
        look.draw_text(painter, line, signed(points), 16, look.points_colour(points), bold=True)

    def _box(self, seat: int, column: int) -> QRectF:
        inner = self.rect.adjusted(self._PADDING, self._HEADER, -self._PADDING, -4)
        shares = (0, 0.25, 0.445, 0.64, 0.835, 1) if len(self.columns) == len(Row) else _EDGES_WITH_EXTRAS
        edges = [inner.left() + share * inner.width() for share in shares]
        height = inner.height() / len(self._seats)
        return QRectF(edges[column], inner.top() + seat * height, edges[column + 1] - edges[column], height)


class Account(Box):
    """Says whom each point of a cell came from, and why."""

    def __init__(self, result: Result, seats: Sequence[SeatItem]) -> None:
        super().__init__()
        self._result, self._seats = result, seats
        self.cell: Cell = (0, Row.FRONT)

    @property
    def spoken(self) -> str:
        (seat, row), names = self.cell, [player_name(item.player) for item in self._seats]
        duels = [
            f"{tr('showdown.versus', name=names[other])}: {duel_in_row(self._result, seat, other, row)}."
            for other in _against(self._result, seat, row)
        ]
        return " ".join([f"{names[seat]}, {column_name(row)}.", *duels]) if self.opacity() else ""

    def draw(self, painter: QPainter) -> None:
        result, (seat, row) = self._result, self.cell
        against = _against(result, seat, row)
        look.draw_plate(painter, QRectF(0, 0, self.rect.width(), 40 + 24 * len(against)), 11)
        line = QRectF(12, 7, self.rect.width() - 24, 24)
        made = None if row is None else made_in(result, seat, row)
        held = column_name(row) if made is None else f"{column_name(row)} · {category_name(made)}"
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
            verdict_width = min(look.text_width(verdict, 12) + 1, 0.68 * line.width())
            versus = tr("showdown.versus", name=player_name(self._seats[other].player))
            look.draw_text(painter, line.adjusted(0, 0, -verdict_width - 8, 0), versus, 12, align=look.LEFT)
            colour = look.points_colour(against[other])
            look.draw_text(
                painter, line.adjusted(line.width() - verdict_width, 0, 0, 0), verdict, 12, colour, look.RIGHT
            )
