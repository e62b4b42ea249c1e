"""Presents who pays whom at the end of an evening, as text and as a part of its poster."""

import math
from collections.abc import Sequence
from decimal import Decimal

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from thirteen_qt.match.players import Player
from thirteen_qt.match.settlement import Transfer
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.runner.roster import Roster
from thirteen_qt.text.evenings import amount, worth
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.poster import PLATE, cells
from thirteen_qt.ui.table.stickers import around

_HEADING, _NOTE, _LINE, _IN_A_COLUMN = 36, 26, 54, 6


class Payments:
    def __init__(
        self, transfers: Sequence[Transfer], roster: Roster | Sequence[Player], catalogue: Catalogue, *, has_bots: bool
    ) -> None:
        self._transfers, self._roster, self._catalogue = transfers, roster, catalogue
        self._note = tr("ledger.without_bots") if has_bots else ""
        self.stake: Decimal | None = None

    @property
    def text(self) -> str:
        lines = [
            tr("settle.pays", payer=self._name(payer), payee=self._name(payee), amount=amount(points, self.stake))
            for payer, payee, points in self._transfers
        ]
        return "\n".join([worth(self.stake), *(lines or [tr("settle.even")]), self._note]).strip()

    @property
    def height(self) -> float:
        """The height at which each payment has a line of a comfortable size."""
        count = max(1, len(self._transfers))
        return _HEADING + _LINE * (count if count <= _IN_A_COLUMN else math.ceil(count / 2)) + 14 + self._note_height

    def draw(self, painter: QPainter, area: QRectF) -> None:
        heading = QRectF(area.left(), area.top(), area.width(), _HEADING - 6)
        look.draw_text(painter, heading, worth(self.stake), 21, look.GOLD, look.LEFT, bold=True)
        rest = area.adjusted(0, _HEADING, 0, -self._note_height)
        if self._note:
            look.draw_text(
                painter, QRectF(area.left(), rest.bottom() + 6, area.width(), 22), self._note, 15, align=look.LEFT
            )
        if not self._transfers:
            look.draw_text(painter, rest, tr("settle.even"), 28)
        for transfer, cell in zip(self._transfers, cells(rest, len(self._transfers)), strict=True):
            self._draw_payment(painter, cell, transfer)

    @property
    def _note_height(self) -> int:
        return _NOTE if self._note else 0

    def _draw_payment(self, painter: QPainter, cell: QRectF, transfer: Transfer) -> None:
        look.draw_plate(painter, cell, 10, PLATE, None)
        is_wide, inner = cell.width() > 500, cell.adjusted(12, 0, -14, 0)
        size = min(30 if is_wide else 22, round(0.62 * cell.height()))
        side, arrow = cell.height() - 10 if is_wide else 0, 56 if is_wide else 30
        room = (0.71 * inner.width() - arrow) / 2
        for player, left in ((transfer.payer, inner.left()), (transfer.payee, inner.left() + room + arrow)):
            name = QRectF(left, cell.top(), room, cell.height())
            if is_wide:
                face = around(QPointF(left + side / 2, cell.center().y()), side)
                look.draw_portrait(painter, face, self._roster[player], self._catalogue)
                name.setLeft(face.right() + 12)
            look.draw_text(painter, name, self._name(player), size, align=look.LEFT, bold=True)
        middle = QPointF(inner.left() + room + 0.4 * arrow, cell.center().y())
        look.draw_icon(painter, around(middle, size), "next", look.GOLD)
        paid, words = inner.adjusted(0.72 * inner.width(), 0, 0, 0), amount(transfer.points, self.stake)
        look.draw_text(painter, paid, words, size + 3, look.GOLD_LIGHT, look.RIGHT, bold=True)

    def _name(self, player: int) -> str:
        return player_name(self._roster[player])
