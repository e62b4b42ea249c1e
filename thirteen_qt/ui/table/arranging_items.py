"""Draws the player's three rows, the suggestions beside them, and the plates of a natural and the horse card."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from thirteen_qt.ai.advice import Suggestion
from thirteen_qt.core.cards import Card, Cards, rank_label
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Ranking
from thirteen_qt.text.coach import chance_in_figures, chance_in_words, expected_points
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import (
    horse_tip,
    natural_name,
    row_in_brief,
    row_in_words,
    row_made_name,
    row_name,
)
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Box, Button

# The variation selector keeps a system from drawing the suits as emoji.
_SIGNS = {"spades": "♠\ufe0e", "hearts": "♥\ufe0e", "diamonds": "♦\ufe0e", "clubs": "♣\ufe0e"}


class RowItem(Box):
    def __init__(self, row: Row, ranking: Ranking) -> None:
        super().__init__()
        self.row, self._ranking = row, ranking
        self.slots: list[QRectF] = []
        """This is where the row's cards lie, measured from the row's centre."""
        self.cards_width = 0.0
        self.chance: float | None = None
        """The chance of winning the row, once the coach has been asked."""
        self.cards: Cards = ()
        self.bonus = 0
        self.full = self.inviting = self.aimed_at = False
        self.fault = ""
        """This is `too_strong` or `too_weak` if the row is part of a foul, and otherwise empty."""

    @property
    def made(self) -> str:
        """The name of what the row's cards make so far, which is empty while it has none."""
        return row_made_name(self.cards, self._ranking) if self.cards else ""

    @property
    def spoken(self) -> str:
        if not self.cards:
            return tr("spoken.empty_row", row=row_name(self.row))
        held = tr("spoken.row", row=row_name(self.row), made=self.made, cards=row_in_words(self.cards, self._ranking))
        return held if self.chance is None else f"{held} {chance_in_words(self.chance)}."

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
        for slot in self.slots[len(self.cards) :]:
            painter.drawRoundedRect(slot.translated(self.rect.center()).adjusted(1, 1, -1, -1), 5, 5)

        width, middle = (self.rect.width() - self.cards_width) / 2 - 14, self.rect.center().y()
        name = QRectF(8, middle - 24, width, 26)
        look.draw_text(painter, name, row_name(self.row), 19, look.GOLD, bold=True)
        look.draw_text(painter, name.translated(0, 24), tr(f"row.{self.row.key}_note"), 11, look.MUTED)
        if self.cards:
            self._draw_verdict(painter, QRectF(self.rect.right() - 8 - width, middle - 13, width, 26))

    def _draw_verdict(self, painter: QPainter, line: QRectF) -> None:
        if self.chance is not None:
            line.translate(0, -11)
            below = line.translated(0, 24).adjusted(0, 0, 0, -8)
            look.draw_text(painter, below, chance_in_words(self.chance), 12, look.GOLD_LIGHT)
            look.draw_meter(painter, QRectF(below.center().x() - 32, below.bottom() + 3, 64, 4), self.chance)
        if self.fault or self.bonus:
            if self.chance is None:
                line.translate(0, -7)
            pill = QRectF(line.center().x() - 46, line.bottom() + (2 if self.chance is None else 32), 92, 20)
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
        look.draw_text(painter, line, self.made, 16, colour, bold=self.full)


class NaturalPlate(Box):
    """Names the natural that the player is declaring. It lies over the rows, which are not needed then."""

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

    def __init__(self, horse: Card, *, is_held: bool, has_copy: bool) -> None:
        super().__init__()
        self._horse, self._is_held, self._has_copy = horse, is_held, has_copy

    @property
    def spoken(self) -> str:
        tip = horse_tip(self._horse, is_held=self._is_held)
        return f"{tip}\n{tr('table.two_horses')}" if self._has_copy else tip

    def draw(self, painter: QPainter) -> None:
        edge = look.HORSE if self._is_held else look.HAIRLINE
        look.draw_plate(painter, self.rect, 9, self.colours.glass, edge, 2 if self._is_held else 1)
        assert self._horse.suit, "a joker is never the horse"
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
    """Shows how a setting compares with the best, and each row with its chance. The figures are in its tooltip."""

    def __init__(self, clicked: Callable[[], object], ranking: Ranking) -> None:
        super().__init__(clicked)
        self._ranking = ranking
        self.option: Suggestion | None = None
        self.standing = ""

    @property
    def in_full(self) -> list[str]:
        if self.option is None:
            return []
        if self.option.standing is None:
            made_in = zip(Row, self._lines(), strict=True)
            return [self.standing, *(f"{row_name(row)} · {made}" for row, (made, _) in made_in)]
        rows = [
            f"{row_name(row)} · {made} · {chance_in_words(chance)} {chance_in_figures(chance)}"
            for row, (made, chance) in zip(Row, self._lines(), strict=True)
        ]
        return [f"{self.standing} · {expected_points(self.option.expected, 2)}", *rows]

    @property
    def spoken(self) -> str:
        return ". ".join(self.in_full)

    def draw(self, painter: QPainter) -> None:
        face = self.draw_face(painter).adjusted(9, 3, -9, -3)
        line = QRectF(face.left(), face.top(), face.width(), face.height() / 4)
        size = 12 if line.height() > 13 else 10
        look.draw_text(painter, line, self.standing, size, look.GOLD, look.LEFT, bold=True)
        for made, chance in self._lines():
            line.translate(0, line.height())
            colour = look.GOLD_LIGHT if self.lit else look.CREAM
            look.draw_text(painter, line.adjusted(0, 0, -28, 0), made, size, colour, look.LEFT)
            if self.option and self.option.standing:
                look.draw_meter(painter, QRectF(line.right() - 25, line.center().y() - 1.5, 25, 4), chance)

    def _lines(self) -> list[tuple[str, float]]:
        rows = zip(self.option.setting.rows, self.option.chances, strict=True) if self.option else ()
        return [(row_in_brief(cards, self._ranking), chance) for cards, chance in rows]
