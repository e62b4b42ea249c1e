"""Presents an evening's result and who pays whom, as text and as a picture for a group chat."""

from collections.abc import Sequence
from decimal import Decimal

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.settlement import settle
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import local_time, rules_name, signed
from thirteen_qt.ui.style import look

WIDTH = 780
_HEAD, _FOOT, _PIXELS_A_UNIT = 96, 18, 2


class SettlementSheet:
    def __init__(self, record: MatchRecord, players: Sequence[Player], catalogue: Catalogue) -> None:
        self._record, self._players, self._catalogue = record, players, catalogue
        self._standings = sorted(range(len(players)), key=lambda seat: -record.totals[seat])
        self.transfers = settle(record.totals)
        self.stake: Decimal | None = None
        self._line = min(48, 288 // len(players))
        self.height = _HEAD + self._line * len(players) + _FOOT

    @property
    def text(self) -> str:
        totals = self._record.totals
        standings = [f"{self._rank(seat)}. {self._name(seat)}  {signed(totals[seat])}" for seat in self._standings]
        payments = [
            tr("settle.pays", payer=self._name(payer), payee=self._name(payee), amount=self._amount(points))
            for payer, payee, points in self.transfers
        ]
        parts = ([tr("app.title"), self._subtitle], standings, [self._worth, *(payments or [tr("settle.even")])])
        return "\n\n".join("\n".join(part) for part in parts)

    def picture(self) -> QImage:
        image = blank(WIDTH * _PIXELS_A_UNIT, self.height * _PIXELS_A_UNIT)
        # Chat apps show a transparent corner as black or white.
        image.fill(QColor("#5c0d16"))
        with painting(image) as painter:
            painter.scale(_PIXELS_A_UNIT, _PIXELS_A_UNIT)
            self.draw(painter)
        return image

    def draw(self, painter: QPainter) -> None:
        whole, red = QRectF(0, 0, WIDTH, self.height), QLinearGradient(0, 0, 0, self.height)
        red.setColorAt(0, QColor("#93182a"))
        red.setColorAt(1, QColor("#5c0d16"))
        look.draw_plate(painter, whole, 12, red, None)
        look.draw_plate(painter, whole.adjusted(6, 6, -6, -6), 8, QColor(0, 0, 0, 0), look.faded(look.GOLD, 170), 1.2)
        look.draw_text(
            painter,
            QRectF(24, 16, 300, 36),
            tr("app.title").replace("●", "・"),
            26,
            look.GOLD_LIGHT,
            look.LEFT,
            bold=True,
        )
        look.draw_text(painter, QRectF(330, 24, WIDTH - 354, 22), self._subtitle, 14, align=look.RIGHT)
        look.draw_plate(painter, QRectF(24, 58, WIDTH - 48, 1), 0, look.faded(look.GOLD, 120), None)
        look.draw_text(painter, QRectF(24, 68, 300, 20), tr("stats.points"), 14, look.GOLD, look.LEFT, bold=True)
        look.draw_text(painter, QRectF(372, 68, WIDTH - 396, 20), self._worth, 14, look.GOLD, look.LEFT, bold=True)
        for place, seat in enumerate(self._standings):
            line, total = self._plate(painter, 24, 324, place), self._record.totals[seat]
            side = line.height() - 6
            look.draw_text(
                painter,
                QRectF(line.left() + 4, line.top() + 6, 24, side - 6),
                str(self._rank(seat)),
                15,
                look.GOLD,
                bold=True,
            )
            look.draw_portrait(
                painter, QRectF(line.left() + 30, line.top() + 3, side, side), self._players[seat], self._catalogue
            )
            look.draw_text(
                painter, line.adjusted(side + 40, 6, -92, -6), self._name(seat), 17, align=look.LEFT, bold=True
            )
            look.draw_text(
                painter,
                line.adjusted(236, 4, -10, -4),
                signed(total),
                21,
                look.points_colour(total),
                look.RIGHT,
                bold=True,
            )
        for place, (payer, payee, points) in enumerate(self.transfers):
            line = self._plate(painter, 372, WIDTH - 396, place)
            look.draw_text(painter, line.adjusted(12, 6, -262, -6), self._name(payer), 17, align=look.LEFT)
            look.draw_icon(painter, QRectF(line.left() + 126, line.center().y() - 9, 18, 18), "next", look.GOLD)
            look.draw_text(painter, line.adjusted(154, 6, -120, -6), self._name(payee), 17, align=look.LEFT)
            look.draw_text(
                painter,
                line.adjusted(266, 4, -10, -4),
                self._amount(points),
                20,
                look.GOLD_LIGHT,
                look.RIGHT,
                bold=True,
            )
        if not self.transfers:
            look.draw_text(painter, self._plate(painter, 372, WIDTH - 396, 0), tr("settle.even"), 16)

    @property
    def _subtitle(self) -> str:
        record = self._record
        return " · ".join((local_time(record.started), tr("finale.after", n=record.played), rules_name(record.rules)))

    @property
    def _worth(self) -> str:
        return tr("settle.at_stake", stake=_money(self.stake)) if self.stake else tr("settle.in_points")

    def _plate(self, painter: QPainter, left: float, width: float, place: int) -> QRectF:
        line = QRectF(left, _HEAD + self._line * place, width, self._line - 4)
        look.draw_plate(painter, line, 8, QColor(0, 0, 0, 80), None)
        return line

    def _name(self, seat: int) -> str:
        return player_name(self._players[seat])

    def _rank(self, seat: int) -> int:
        return 1 + sum(total > self._record.totals[seat] for total in self._record.totals)

    def _amount(self, points: int) -> str:
        return _money(self.stake * points) if self.stake else tr("settle.points", n=points)


def _money(amount: Decimal) -> str:
    return f"{amount:,.0f}" if amount == amount.to_integral_value() else f"{amount:,.2f}"
