"""Things that appear, move and are gone: flying points, a called bonus, a celebration."""

import math
import random
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.themes.parts import Animation
from thirteen_qt.ui import look
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.scene import EFFECTS_Z, TableScene

_PARTICLE = 26


class _Coin(Box):
    def __init__(self, points: int) -> None:
        super().__init__()
        self._points = points

    def draw(self, painter: QPainter) -> None:
        radius = self.rect.height() / 2
        look.draw_plate(painter, self.rect.translated(0, 2), radius, QColor(0, 0, 0, 80), None)
        look.draw_plate(painter, self.rect, radius, look.gold_fill(self.rect), "#8f6417", 1.2)
        look.draw_plate(painter, self.rect.adjusted(3, 3, -3, -3), radius - 3, QColor(0, 0, 0, 0), "#fff3cf")
        look.draw_text(painter, self.rect.adjusted(3, 0, -3, 0), str(self._points), 15, look.INK, bold=True)


class _Call(Box):
    def __init__(self, text: str, note: str) -> None:
        super().__init__()
        self._text, self._note = text, note

    def draw(self, painter: QPainter) -> None:
        look.draw_plate(painter, self.rect, 14, QColor("#8c1622"), look.GOLD, 2)
        look.draw_plate(painter, self.rect.adjusted(5, 5, -5, -5), 10, QColor(0, 0, 0, 0), look.faded(look.GOLD, 110))
        inner = self.rect.adjusted(14, 10, -14, -10)
        look.draw_text(painter, inner.adjusted(0, 0, 0, -24), self._text, 26, look.GOLD_LIGHT, bold=True)
        look.draw_text(painter, inner.adjusted(0, inner.height() - 24, 0, 0), self._note, 14)


class _Burst(Box):
    """All of a celebration's particles, drawn as one item."""

    def __init__(self, style: Animation, count: int) -> None:
        super().__init__()
        self._style = style
        self.progress = 0.0
        rng = random.Random()
        self._particles = [
            (
                rng.uniform(0, math.tau),
                math.sqrt(rng.uniform(0.08, 1)),
                rng.uniform(0.45, 1),
                rng.choice(style.particle_colours),
            )
            for _ in range(count)
        ]

    def draw(self, painter: QPainter) -> None:
        if not self._style.particle:
            return
        pixels = round(_PARTICLE * look.device_scale(painter))
        reach = (self.rect.width() / 2 - _PARTICLE) * (1 - (1 - self.progress) ** 3)
        painter.setOpacity(min(1, 3 * (1 - self.progress)))
        for angle, speed, size, colour in self._particles:
            sag = 0.3 * reach * self.progress**2
            centre = self.rect.center() + QPointF(
                math.cos(angle) * reach * speed, math.sin(angle) * reach * speed * 0.7 + sag
            )
            side = _PARTICLE * size * (0.75 + 0.25 * math.sin(20 * self.progress + 7 * angle))
            painter.drawImage(_square(centre, side), layer(self._style.particle, pixels, pixels, colour, CONTAIN))


def fly_points(table: TableScene, points: int, start: QPointF, end: QPointF, duration: float) -> None:
    coin, way = _Coin(points), end - start

    def step(progress: float) -> None:
        # The bow keeps two coins that cross from hiding each other.
        bow = 0.1 * math.sin(math.pi * progress)
        coin.place(_square(start + way * progress + QPointF(way.y(), -way.x()) * bow, 28))
        coin.setOpacity(min(1, 12 * progress, 12 * (1 - progress)))

    _for_a_while(table, coin, duration, step, "in-out")


def call_out(table: TableScene, text: str, note: str, centre: QPointF, duration: float) -> None:
    call = _Call(text, note)

    def step(progress: float) -> None:
        rise = 14 * (1 - min(1, 6 * progress)) ** 2
        call.place(QRectF(centre.x() - 150, centre.y() - 43 + rise, 300, 86))
        call.setOpacity(min(1, 8 * progress, 8 * (1 - progress)))

    _for_a_while(table, call, duration, step)


def celebrate(table: TableScene, centre: QPointF, reach: float, duration: float) -> None:
    burst = _Burst(table.animation, round(reach / 4))
    burst.place(_square(centre, 2 * reach))
    _for_a_while(table, burst, duration, lambda progress: burst.change(progress=progress))


def _for_a_while(
    table: TableScene, item: Box, duration: float, step: Callable[[float], object], easing: str = "linear"
) -> None:
    def step_or_go(progress: float) -> None:
        if progress == 1:
            table.discard(item)
        else:
            step(progress)

    step(0)
    item.setZValue(EFFECTS_Z)
    table.addItem(item)
    table.animator.play(item, duration, step_or_go, easing=easing)


def _square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
