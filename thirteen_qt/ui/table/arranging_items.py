"""The player's three rows, and the suggestions beside them."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from thirteen_qt.core.cards import rank_label
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.core.valuation import Option
from thirteen_qt.ui import look
from thirteen_qt.ui.language import tr
from thirteen_qt.ui.phrasing import category_name, row_name
from thirteen_qt.ui.table.items import Box, Button

_CARDS_HALF_WIDTH = 178


class RowItem(Box):
    def __init__(self, row: Row) -> None:
        super().__init__()
        self.row = row
        self.slots: list[QRectF] = []
        """On the table."""
        self.made: Category | None = None
        self.bonus = 0
        self.full = self.inviting = self.aimed_at = False
        self.fault = ""
        """In a foul, `too_strong` or `too_weak`."""

    def draw(self, painter: QPainter) -> None:
        if self.fault and not self.aimed_at:
            look.draw_plate(painter, self.rect, 12, QColor(110, 22, 20, 170), look.LOSS, 2)
        elif self.aimed_at or self.inviting:
            fill = QColor(70, 70, 30, 150) if self.aimed_at else QColor(6, 16, 16, 84)
            look.draw_plate(painter, self.rect, 12, fill, look.GOLD, 2.5 if self.aimed_at else 1.3)
        else:
            look.draw_plate(painter, self.rect, 12, QColor(6, 16, 16, 84))
        painter.setBrush(QColor(0, 0, 0, 36))
        painter.setPen(QPen(look.faded(look.GOLD, 190 if self.inviting else 84), 1, Qt.PenStyle.DashLine))
        for slot in self.slots:
            painter.drawRoundedRect(slot.translated(-self.pos()).adjusted(1, 1, -1, -1), 5, 5)

        width, middle = self.rect.width() / 2 - _CARDS_HALF_WIDTH - 8, self.rect.center().y()
        name = QRectF(8, middle - 24, width, 26)
        look.draw_text(painter, name, row_name(self.row), 19, look.GOLD, bold=True)
        look.draw_text(painter, name.translated(0, 24), tr(f"row.{self.row.key}_note"), 11, look.MUTED)
        if self.made is not None:
            self._draw_verdict(painter, QRectF(self.rect.right() - 8 - width, middle - 13, width, 26))

    def _draw_verdict(self, painter: QPainter, line: QRectF) -> None:
        assert self.made is not None
        if self.fault or self.bonus:
            line.translate(0, -7)
            pill = QRectF(line.center().x() - 48, line.bottom() + 2, 96, 20)
            if self.fault:
                look.draw_plate(painter, pill, 10, QColor(look.LOSS), None)
                look.draw_icon(painter, QRectF(pill.left() + 7, pill.top() + 3, 13, 13), "foul", look.INK)
                look.draw_text(
                    painter, pill.adjusted(21, 0, -6, 0), tr(f"arrange.{self.fault}"), 12, look.INK, bold=True
                )
            else:
                look.draw_plate(painter, pill, 10, look.gold_fill(pill), None)
                look.draw_text(
                    painter, pill.adjusted(6, 0, -6, 0), tr("arrange.bonus", n=self.bonus), 12, look.INK, bold=True
                )
        colour = look.CREAM if self.full else look.MUTED
        look.draw_text(painter, line, category_name(self.made), 16, colour, bold=self.full)


class SuggestionButton(Button):
    def __init__(self, clicked: Callable[[], object]) -> None:
        super().__init__(clicked)
        self.option: Option | None = None

    def draw(self, painter: QPainter) -> None:
        face = self.draw_face(painter).adjusted(9, 3, -7, -3)
        if self.option is None:
            return
        for row, made, cards in zip(Row, self.option.shape, self.option.setting.rows, strict=True):
            line = QRectF(face.left(), face.top() + row * face.height() / 3, face.width(), face.height() / 3)
            # A small picture of the row: three bars or five.
            for place in range(row.size):
                bar = QRectF(line.left() + 4.5 * (place + (5 - row.size) / 2), line.center().y() - 3.5, 3, 8)
                look.draw_plate(painter, bar, 0.8, look.faded(look.GOLD, 230 if self.lit else 140), None)
            colour = look.GOLD_LIGHT if self.lit else look.CREAM
            look.draw_text(painter, line.adjusted(26, 0, -15, 0), category_name(made), 12, colour, look.LEFT)
            lead = line.adjusted(line.width() - 15, 0, 0, 0)
            look.draw_text(painter, lead, rank_label(cards[0].rank), 11, look.GOLD, bold=True)
