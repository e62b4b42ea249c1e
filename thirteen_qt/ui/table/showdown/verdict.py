"""Shows what one player won or lost in the round against each opponent, and why."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Row
from thirteen_qt.match import highlights
from thirteen_qt.match.moods import round_moods
from thirteen_qt.text import verdict
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import row_name, signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.stickers import Sticker, around

_MARKS = {1: ("check", "#1d8a52"), -1: ("close", "#a5322c"), 0: ("", "#55555a")}
_MARK_WIDTH = 35


class Headline(Sticker):
    """Says whether one player won or lost the round, and by how much."""

    def __init__(self, table: TableScene, result: Result, seat: int, you: int | None) -> None:
        """`you` is the seat that is spoken to and not named."""
        super().__init__()
        self._table, self._result, self._you = table, result, you
        self.seat = seat

    @property
    def spoken(self) -> str:
        return f"{self._headline}, {signed(self._result.totals[self.seat])}."

    @property
    def _names(self) -> list[str]:
        return [player_name(item.player) for item in self._table.seats]

    @property
    def _headline(self) -> str:
        name = None if self.seat == self._you else self._names[self.seat]
        return verdict.headline(self._result.totals[self.seat], name)

    def draw_headline(self, painter: QPainter, head: QRectF) -> None:
        total, tall = self._result.totals[self.seat], head.height() / 62
        fill = look.gold_fill(head) if total > 0 else QLinearGradient(head.topLeft(), head.bottomLeft())
        if total <= 0:
            fill.setColorAt(0, QColor("#7c2a2c" if total else "#4a4d55"))
            fill.setColorAt(1, QColor("#4f181d" if total else "#303238"))
        look.draw_plate(painter, head, 11, fill, None)
        ink, size = look.INK if total > 0 else look.CREAM, round(46 * tall)
        figure = min(look.text_width(signed(total), size, bold=True) / look.text_scale() + 4, 0.42 * head.width())
        inner = head.adjusted(14, 3, -12, -4)
        words = inner.adjusted(0, 0, -figure - 8, 0)
        look.draw_text(painter, inner.adjusted(inner.width() - figure, 0, 0, 0), signed(total), size, ink, bold=True)
        title, note = words.adjusted(0, 0, 0, -20 * tall), words.adjusted(0, words.height() - 21 * tall, 0, 0)
        look.draw_text(painter, title, self._headline, round(24 * tall), ink, look.LEFT, bold=True)
        took = verdict.winners_sentence(self._result, self.seat, self._names)
        look.draw_text(painter, note, took, 13 if tall <= 1 else 15, ink, look.LEFT)


class Verdict(Headline):
    @property
    def spoken(self) -> str:
        result, seat, names = self._result, self.seat, self._names
        duels = [
            f"{tr('showdown.versus', name=names[other])} {signed(self._against(other))}:"
            f" {verdict.duel_summary(result, seat, other)}."
            for other in highlights.opponents(result, seat)
        ]
        return " ".join([super().spoken, *duels])

    def draw(self, painter: QPainter) -> None:
        others = highlights.opponents(self._result, self.seat)
        foot = 30 if len(others) < len(self._result.plays) - 1 else 0
        head = 66 if len(others) == 3 else 92
        line = min(68, (self.rect.height() - head - foot - 3) / len(others))
        sheet = around(self.rect.center(), self.rect.width(), head + line * len(others) + foot + 3)
        look.draw_plate(painter, sheet, 14, self.colours.solid_glass, look.faded(look.GOLD, 190), 1.5)
        self.draw_headline(painter, QRectF(sheet.left(), sheet.top(), sheet.width(), head).adjusted(4, 4, -4, 0))
        for place, other in enumerate(others):
            box = QRectF(sheet.left() + 10, sheet.top() + head + line * place, sheet.width() - 24, line)
            if place:
                painter.fillRect(QRectF(box.left(), box.top(), box.width(), 1), look.HAIRLINE)
            self._draw_duel(painter, box, other)
        if foot:
            note = QRectF(sheet.left() + 12, sheet.bottom() - foot - 4, sheet.width() - 24, foot)
            look.draw_text(painter, note, tr("verdict.bank_only"), 12, look.MUTED)

    def _draw_duel(self, painter: QPainter, box: QRectF, other: int) -> None:
        result, points = self._result, self._against(other)
        portrait = around(QPointF(box.left() + 18, box.center().y()), 34)
        mood = round_moods(result.totals)[other]
        look.draw_portrait(painter, portrait, self._table.seats[other].player, self._table.catalogue, mood=mood)
        figure = 22 + 13 * len(signed(max(abs(self._against(one)) for one in range(len(result.plays)))))
        amount = box.adjusted(box.width() - figure, 0, 0, 0)
        look.draw_text(painter, amount, signed(points), 24, look.points_colour(points), look.RIGHT, bold=True)
        text = box.adjusted(44, (box.height() - 46) / 2, -figure, 0)
        line, outcomes = (
            QRectF(text.left(), text.top(), text.width(), 21),
            verdict.row_outcomes(result, self.seat, other),
        )
        versus = tr("showdown.versus", name=self._names[other])
        named = line.adjusted(0, 0, -_MARK_WIDTH * len(outcomes) - 2, 0)
        versus = (
            versus if look.text_width(versus, 11, bold=True) < named.width() * look.text_scale() else self._names[other]
        )
        look.draw_text(painter, named, versus, 13, align=look.LEFT, bold=True)
        self._draw_marks(painter, line, outcomes)
        reason = QRectF(text.left(), line.bottom(), text.width(), min(34, box.bottom() - line.bottom()))
        look.draw_paragraph(painter, reason, verdict.duel_summary(result, self.seat, other), 12, look.MUTED)

    def _draw_marks(self, painter: QPainter, line: QRectF, outcomes: Sequence[int]) -> None:
        """Draws a won, lost or tied mark for each row, with the row's initial."""
        for row, outcome in zip(Row, outcomes, strict=False):
            mark = QRectF(line.right() - _MARK_WIDTH * (3 - row), line.top() + 2, _MARK_WIDTH - 3, 18)
            (icon, colour), sign = _MARKS[outcome], QRectF(mark.right() - 15, mark.top() + 3, 12, 12)
            look.draw_plate(painter, mark, 5, QColor(colour), None)
            look.draw_text(painter, mark.adjusted(2, 0, -15, 0), row_name(row)[0], 11, "#ffffff", bold=True)
            if icon:
                look.draw_icon(painter, sign, icon, "#ffffff")
            else:
                look.draw_text(painter, sign, "=", 11, "#ffffff", bold=True)

    def _against(self, other: int) -> int:
        return highlights.net(highlights.duel(self._result, self.seat, other), self.seat)
