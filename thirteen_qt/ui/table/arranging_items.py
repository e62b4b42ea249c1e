"""The player's three rows, and the suggestions beside them."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from thirteen_qt.ai.advice import Suggestion
from thirteen_qt.core.cards import Card, Cards, rank_label
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box, Button
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import (
    card_name,
    cards_in_words,
    category_name,
    made_by,
    natural_name,
    percent,
    row_name,
    signed_fraction,
)

_CARDS_HALF_WIDTH = 178
# The selector keeps a system from drawing them as emoji.
_SIGNS = {"spades": "♠\ufe0e", "hearts": "♥\ufe0e", "diamonds": "♦\ufe0e", "clubs": "♣\ufe0e"}


class RowItem(Box):
    def __init__(self, row: Row) -> None:
        super().__init__()
        self.row = row
        self.slots: list[QRectF] = []
        """On the table."""
        self.made: Category | None = None
        self.cards: Cards = ()
        self.bonus = 0
        self.full = self.inviting = self.aimed_at = False
        self.fault = ""
        """In a foul, `too_strong` or `too_weak`."""

    @property
    def spoken(self) -> str:
        if self.made is None:
            return tr("spoken.empty_row", row=row_name(self.row))
        return tr("spoken.row", row=row_name(self.row), made=category_name(self.made), cards=cards_in_words(self.cards))

    def draw(self, painter: QPainter) -> None:
        if self.fault and not self.aimed_at:
            look.draw_plate(painter, self.rect, 12, QColor(110, 22, 20, 170), look.LOSS, 2)
        elif self.aimed_at or self.inviting:
            fill = QColor(70, 70, 30, 150) if self.aimed_at else QColor(0, 0, 0, 76)
            look.draw_plate(painter, self.rect, 12, fill, look.GOLD, 2.5 if self.aimed_at else 1.3)
        else:
            look.draw_plate(painter, self.rect, 12, QColor(0, 0, 0, 76))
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


class NaturalPlate(Box):
    """Lies over the rows while they are not needed."""

    def __init__(self, natural: Natural, points: int) -> None:
        super().__init__()
        self._natural, self._points = natural, points

    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 16, QColor("#8c1622"), look.GOLD, 2)
        look.draw_plate(painter, self.rect.adjusted(6, 6, -6, -6), 11, QColor(0, 0, 0, 0), look.faded(look.GOLD, 110))
        line = QRectF(20, 18, self.rect.width() - 40, 48)
        look.draw_text(painter, line, natural_name(self._natural), 34, look.GOLD_LIGHT, bold=True)
        look.draw_text(painter, line.adjusted(0, 54, 0, 30), tr(f"natural_means.{self._natural}"), 14)
        worth = tr("arrange.natural_worth", n=self._points)
        look.draw_text(painter, line.adjusted(0, 90, 0, 70), worth, 17, look.GOLD, bold=True)


class HorsePlate(Box):
    """Names the horse card, and says whether the player holds it."""

    def __init__(self, horse: Card, *, is_held: bool) -> None:
        super().__init__()
        self._horse, self._is_held = horse, is_held

    @property
    def spoken(self) -> str:
        return tr("table.horse_held_tip" if self._is_held else "table.horse_tip", card=card_name(self._horse))

    def draw(self, painter: QPainter) -> None:
        edge = look.HORSE if self._is_held else look.HAIRLINE
        look.draw_plate(painter, self.rect, 9, self.colours.glass, edge, 1 + self._is_held)
        chip, suit = QRectF(6, 7, 40, 32), self._horse.suit.name.lower()
        look.draw_plate(painter, chip, 5, QColor(look.CREAM), None)
        ink = "#c21f2c" if suit in ("hearts", "diamonds") else "#1b1b22"
        look.draw_text(
            painter, chip.adjusted(2, 7, -2, -7), rank_label(self._horse.rank) + _SIGNS[suit], 17, ink, bold=True
        )
        line = QRectF(53, 5, self.rect.width() - 59, 19)
        look.draw_text(painter, line, tr("table.horse"), 13, look.GOLD, look.LEFT, bold=True)
        note = tr("table.horse_held" if self._is_held else "table.horse_doubles")
        look.draw_text(
            painter, line.translated(0, 18), note, 11, look.CREAM if self._is_held else look.MUTED, look.LEFT
        )


class SuggestionButton(Button):
    """What a setting is expected to win, and each row with its chance."""

    def __init__(self, clicked: Callable[[], object], ranking: Ranking) -> None:
        super().__init__(clicked)
        self._ranking = ranking
        self.option: Suggestion | None = None

    @property
    def spoken(self) -> str:
        rows = [f"{row_name(row)} {made} {chance}" for row, (made, chance) in zip(Row, self._lines(), strict=False)]
        return ", ".join([self._worth(), *rows])

    def draw(self, painter: QPainter) -> None:
        face = self.draw_face(painter).adjusted(8, 3, -7, -3)
        line = QRectF(face.left(), face.top(), face.width(), face.height() / 4)
        size = 12 if line.height() > 13 else 10
        look.draw_text(painter, line, self._worth(), size, look.GOLD, look.LEFT, bold=True)
        for made, chance in self._lines():
            line.translate(0, line.height())
            colour = look.GOLD_LIGHT if self.lit else look.CREAM
            look.draw_text(painter, line.adjusted(0, 0, -30, 0), made, size, colour, look.LEFT)
            look.draw_text(painter, line.adjusted(line.width() - 30, 0, 0, 0), chance, size - 1, look.MUTED, look.RIGHT)

    def _worth(self) -> str:
        return tr("coach.expect", points=signed_fraction(self.option.expected)) if self.option else ""

    def _lines(self) -> list[tuple[str, str]]:
        rows = zip(self.option.setting.rows, self.option.chances, strict=True) if self.option else ()
        return [
            (f"{category_name(made_by(cards, self._ranking))} {rank_label(cards[0].rank)}", percent(chance))
            for cards, chance in rows
        ]
