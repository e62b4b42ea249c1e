"""Shows every face of a mix, its joker and its back, with one of them large."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.core.cards import ACE, JOKER, SUITS_AS_SHOWN, Card
from thirteen_qt.render.cache import MEGABYTE, ImageCache
from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import card_name
from thirteen_qt.ui.actions import ARROWS, action_for
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

DrawSide = Callable[[Card | None, int], QImage]
_LINES: list[list[Card | None]] = [[Card(rank, suit) for rank in range(ACE, 1, -1)] for suit in SUITS_AS_SHOWN]
_LINES.append([None, JOKER])
_SMALL, _LARGE, _ACROSS, _DOWN = 80, 440, 35, 88
_FRAME_SECONDS = 0.03


class AllCardsPanel(Panel):
    sheet_width = 868
    closes_on_outside_click = True
    first_focus = "sides"

    def __init__(self, draw: DrawSide, side: Card | None) -> None:
        super().__init__()
        self.side, self._draw = side, draw
        self._small = ImageCache(96 * MEGABYTE)
        self.closed.connect(self._small.clear)

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("designer.all_cards"), "title"))
        sides = _Sides(self, self._draw_sides)
        column.addLayout(self.line(sides, None, Canvas(_LARGE * ASPECT + 1, _LARGE + 1, self.scale, self._draw_large)))
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def show_side(self, side: Card | None) -> None:
        self.side = side
        if sides := self.named("sides"):
            sides.setAccessibleName(card_name(side) if side else tr("place.back"))
        self.update()

    def _draw_sides(self, painter: QPainter) -> None:
        """Draws the small cards. Those that there is no time for follow in the next frame."""
        deadline, height = time.monotonic() + _FRAME_SECONDS, round(_SMALL * look.device_scale(painter))
        is_late = False
        for side, rect in side_rects().items():
            if side == self.side:
                look.draw_plate(painter, rect.adjusted(-3, -3, 3, 3), 7, QColor(look.FOCUS), None)
            key = (side, height)
            if image := self._small.peek(key) if is_late else self._small.get(key, partial(self._draw, *key)):
                look.draw_sharp(painter, rect, image)
            is_late = time.monotonic() > deadline
        if is_late:
            QTimer.singleShot(1, self, self.update)

    def _draw_large(self, painter: QPainter) -> None:
        large = self._draw(self.side, round(_LARGE * look.device_scale(painter)))
        look.draw_sharp(painter, QRectF(0.5, 0.5, _LARGE * ASPECT, _LARGE), large)


def side_rects() -> dict[Card | None, QRectF]:
    return {
        side: QRectF(4 + _ACROSS * place * (2 if side == JOKER else 1), 4 + _DOWN * line, _SMALL * ASPECT, _SMALL)
        for line, sides in enumerate(_LINES)
        for place, side in enumerate(sides)
    }


class _Sides(Canvas):
    def __init__(self, panel: AllCardsPanel, draw: Callable[[QPainter], object]) -> None:
        super().__init__(12 * _ACROSS + _SMALL * ASPECT + 8, 5 * _DOWN, panel.scale, draw)
        self._panel = panel
        self.setObjectName("sides")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position() / self._panel.scale
        if under := [side for side, rect in side_rects().items() if rect.contains(point)]:
            self._panel.show_side(under[-1])

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (step := ARROWS.get(action_for(event))):
            event.ignore()
            return
        line = next(number for number, sides in enumerate(_LINES) if self._panel.side in sides)
        sides = _LINES[(line + step[1]) % len(_LINES)]
        self._panel.show_side(sides[(_LINES[line].index(self._panel.side) + step[0]) % len(sides)])
