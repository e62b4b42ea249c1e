"""A large button of the home screen, with a picture, a title and a line of status."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath

from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.items import Clickable

Picture = Callable[[QPainter, QRectF], object]
_RADIUS = 14


class Tile(Clickable):
    bleed = 5.0

    def __init__(self, clicked: Callable[[], object], colour: str) -> None:
        super().__init__(clicked)
        self._colour = QColor(colour)
        self.title = self.note = ""
        self.picture: Picture | None = None
        self.is_main = False
        """Whether this is the main tile, which is drawn in gold and which Enter opens."""
        self.takes_double_click = False

    @property
    def spoken(self) -> str:
        return f"{self.title}. {self.note}"

    def draw(self, painter: QPainter) -> None:
        rect, is_large = self.rect.translated(0, self.pressed), self.rect.height() > 200
        label = QRectF(rect.left(), rect.bottom() - (66 if is_large else 56), rect.width(), 66 if is_large else 56)
        ground, shape = QLinearGradient(rect.topLeft(), label.topLeft()), QPainterPath()
        ground.setColorAt(0, self._colour.lighter(150 if self.hovered else 130))
        ground.setColorAt(1, self._colour.darker(100 if self.hovered else 118))
        look.draw_plate(painter, self.rect.translated(0, 3), _RADIUS, QColor(0, 0, 0, 90), None)
        look.draw_plate(painter, rect, _RADIUS, ground, None)
        shape.addRoundedRect(rect, _RADIUS, _RADIUS)
        painter.save()
        painter.setClipPath(shape)
        if self.picture:
            self.picture(painter, QRectF(rect.topLeft(), label.topRight()))
        look.draw_plate(
            painter,
            label,
            0,
            look.gold_fill(label, bright=self.hovered) if self.is_main else self._colour.darker(290),
            None,
        )
        painter.restore()
        edge = look.GOLD_LIGHT if self.hovered or self.is_main else look.faded(look.GOLD, 170)
        look.draw_plate(painter, rect, _RADIUS, QColor(0, 0, 0, 0), edge, 2)
        line = QRectF(label.left() + 8, label.top() + 5, label.width() - 16, label.height() - 28)
        look.draw_text(
            painter, line, self.title, 24 if is_large else 19, look.INK if self.is_main else look.GOLD_LIGHT, bold=True
        )
        under = QRectF(line.left(), line.bottom(), line.width(), 17)
        look.draw_text(painter, under, self.note, 13 if is_large else 12, "#4a350a" if self.is_main else look.CREAM)
