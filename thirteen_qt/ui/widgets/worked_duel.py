"""Draws a duel of two hands with its points worked out, line by line."""

from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.core.cards import format_cards
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.scoring import Payment, Reason
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import strength
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.rulebook.examples import Topic, rows_of, worked_duel
from thirteen_qt.text.language import tr
from thirteen_qt.text.payments import payment_name
from thirteen_qt.text.phrasing import card_name, natural_name, row_name, signed, strength_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas, draw_cards

WIDTH, HEIGHT = 304, 430
_MARGIN, _CARD, _FAN, _FIRST_ROW, _ROW_STEP, _LINE = 12, 54, 15.5, 58, 82, 23
_HAND = _CARD * ASPECT + 4 * _FAN
_INNER = WIDTH - 2 * _MARGIN


class _Line(NamedTuple):
    words: str
    points: int


class WorkedDuel(Canvas):
    def __init__(self, rules: Rules, topic: Topic, mix: Mix, scale: float) -> None:
        super().__init__(WIDTH, HEIGHT, scale, self._draw_duel)
        self._mix = mix
        self.setObjectName("duel")
        self.work_out(rules, topic)

    def work_out(self, rules: Rules, topic: Topic) -> None:
        self._rules, self._topic = rules, topic
        self.duel = duel = worked_duel(rules, topic)
        self._extras = [_Line(self._reason(paid), paid.for_seat(0)) for paid in duel.payments if paid.row is None]
        if isinstance(topic, Natural) and not duel.payments:
            self._extras = [_Line(tr("duel.not_played", name=natural_name(topic)), 0)]
        self._what_ifs = [] if duel.in_home_run is None else [_Line(tr("duel.in_home_run"), duel.in_home_run)]
        if rules.horse and duel.with_horse is not None:
            self._what_ifs.append(_Line(tr("duel.with_horse", card=card_name(rules.horse)), duel.with_horse))
        rows = [_Line(self._caption(row), duel.in_row(row)) for row in Row if self._compares_rows]
        lines = [*rows, *self._extras, _Line(tr("duel.total"), duel.total), *self._what_ifs]
        self.setAccessibleName(". ".join([tr("duel.title"), *(f"{words} {signed(points)}" for words, points in lines)]))
        self.update()

    @property
    def _compares_rows(self) -> bool:
        return not isinstance(self._topic, Natural) and not (self.duel.they_foul and isinstance(self._rules.foul, int))

    def _reason(self, paid: Payment) -> str:
        if paid.reason is Reason.HORSE and self._rules.horse:
            return tr("duel.horse", card=card_name(self._rules.horse))
        if paid.reason is Reason.CAP:
            return tr("duel.cap", n=self._rules.cap)
        return tr("duel.foul") if paid.reason is Reason.FOUL else payment_name(paid, self._rules)

    def _caption(self, row: Row) -> str:
        """Names the hand that won the row."""
        ranking, hands = self._rules.ranking, (self.duel.mine, self.duel.theirs or ())
        mine, theirs = (strength(rows_of(hand)[row], ranking) for hand in hands)
        won_with = strength_name(mine if self.duel.in_row(row) > 0 else theirs).lower()
        tie = tr("duel.bankers_tie" if self._rules.banker_wins_ties else "duel.tie")
        return tr("how.row_bonuses", row=row_name(row), bonuses=tie if mine == theirs else won_with)

    def _draw_duel(self, painter: QPainter) -> None:
        look.draw_plate(painter, QRectF(1, 1, WIDTH - 2, HEIGHT - 2), 10, look.WELL)
        look.draw_text(painter, QRectF(_MARGIN, 8, _INNER, 22), tr("duel.title"), 14, look.GOLD, bold=True)
        names = QRectF(_MARGIN, 34, _INNER / 2, 20)
        look.draw_text(painter, names, tr("duel.banker" if self._rules.banker else "duel.you"), 13, align=look.LEFT)
        them, ink = (tr("duel.fouler"), look.LOSS) if self.duel.they_foul else (tr("duel.rival"), look.CREAM)
        look.draw_text(painter, names.translated(_INNER / 2, 0), them, 13, ink, look.RIGHT)
        for row in Row:
            self._draw_row(painter, row, _FIRST_ROW + _ROW_STEP * row)
        top: float = _FIRST_ROW + 3 * _ROW_STEP - 2
        for line in self._extras:
            top = self._draw_line(painter, line, top, 13, look.CREAM)
        if self._extras:
            painter.fillRect(QRectF(_MARGIN, top + 2, _INNER, 1), look.HAIRLINE)
        top = self._draw_line(painter, _Line(tr("duel.total"), self.duel.total), top + 5, 16, look.GOLD)
        for line in self._what_ifs:
            top = self._draw_line(painter, line, top, 12, look.MUTED)

    def _draw_row(self, painter: QPainter, row: Row, top: float) -> None:
        duel, right = self.duel, WIDTH - _MARGIN - _HAND + _FAN * (5 - row.size)
        ranking = self._rules.ranking
        draw_cards(painter, self._mix, format_cards(rows_of(duel.mine)[row]), _MARGIN, top, _CARD, _FAN, ranking)
        if duel.theirs:
            draw_cards(painter, self._mix, format_cards(rows_of(duel.theirs)[row]), right, top, _CARD, _FAN)
        else:
            back = card_image(self._mix, None, round(_CARD * look.device_scale(painter)))
            for place in range(row.size):
                look.draw_sharp(painter, QRectF(right + _FAN * place, top, _CARD * ASPECT, _CARD), back)
        if self._compares_rows:
            painter.fillRect(QRectF(_MARGIN, top + _ROW_STEP - 5, _INNER, 1), look.HAIRLINE)
            points, between = duel.in_row(row), QRectF(_MARGIN + _HAND + 4, top, _INNER - 2 * _HAND - 8, _CARD)
            look.draw_text(painter, between, signed(points), 20, look.points_colour(points), bold=True)
            ink = look.GOLD_LIGHT if isinstance(self._topic, tuple) and self._topic[0] is row else look.MUTED
            look.draw_text(painter, QRectF(_MARGIN, top + _CARD + 2, _INNER, 17), self._caption(row), 12, ink)

    def _draw_line(self, painter: QPainter, line: _Line, top: float, size: int, ink: str) -> float:
        """Draws one line of the sum, and returns the top of the next."""
        words, points = QRectF(_MARGIN, top, _INNER - 78, _LINE), QRectF(WIDTH - _MARGIN - 74, top, 74, _LINE)
        look.draw_text(painter, words, line.words, size, ink, look.LEFT, bold=ink == look.GOLD)
        colour = ink if ink == look.MUTED else look.points_colour(line.points)
        look.draw_text(painter, points, signed(line.points), size + 1, colour, look.RIGHT, bold=True)
        return top + _LINE
