"""A picture inside a panel, drawn in the panel's units with the table's own painters."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from thirteen_qt.core.cards import parse_cards
from thirteen_qt.core.strength import Ranking, with_jokers_played
from thirteen_qt.packs.parts import Mix
from thirteen_qt.render.card import card_image
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.ui.style import look


class Canvas(QWidget):
    def __init__(self, width: float, height: float, scale: float, draw: Callable[[QPainter], object]) -> None:
        super().__init__()
        self._scale, self._draw = scale, draw
        self.setFixedSize(round(width * scale), round(height * scale))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.scale(self._scale, self._scale)
            self._draw(painter)


def draw_cards(
    painter: QPainter,
    mix: Mix,
    cards: str,
    x: float,
    y: float,
    height: float,
    step: float,
    as_row: Ranking | None = None,
) -> None:
    """Draws cards side by side. With `as_row` they are a row under that ranking, whose jokers show what they are."""
    pixels, held = round(height * look.device_scale(painter)), parse_cards(cards)
    played = with_jokers_played(held, as_row) if as_row else [None] * len(held)
    for place, (card, stands_for) in enumerate(zip(held, played, strict=True)):
        image = card_image(mix, card, pixels, stands_for)
        look.draw_sharp(painter, QRectF(x + step * place, y, height * ASPECT, height), image)
