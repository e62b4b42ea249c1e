"""Things that appear, move and are gone: flying points, a called bonus, a celebration."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from thirteen_qt.packs.parts import Animation
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.cloth import EFFECTS_Z, Cloth
from thirteen_qt.ui.table.items import Box
from thirteen_qt.ui.table.motion import EASINGS
from thirteen_qt.ui.table.particles import draw_particles
from thirteen_qt.ui.table.stickers import Ribbon, around

_MOST_PARTICLES, _POP = 100, 200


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


class _Particles(Box):
    """All the particles of a celebration, as one item that is redrawn for each frame."""

    def __init__(self, style: Animation, way: str, count: int, scale: float) -> None:
        super().__init__()
        self._style, self._way, self._count, self._scale = style, way, count, scale
        self.progress = 0.0

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        draw_particles(painter, self.rect, self._style, self._way, self.progress, self._count, self._scale)


def fly_points(table: Cloth, points: int, start: QPointF, end: QPointF, duration: float) -> None:
    coin, way = _Coin(points), end - start

    def step(progress: float) -> None:
        # The curved path keeps two coins that cross from hiding each other.
        bow = 0.1 * math.sin(math.pi * progress)
        coin.place(around(start + way * progress + QPointF(way.y(), -way.x()) * bow, 28))
        coin.setOpacity(min(1, 12 * progress, 12 * (1 - progress)))

    for_a_while(table, coin, duration, step, "in-out")


def call_out(table: Cloth, text: str, note: str, centre: QPointF, duration: float) -> None:
    call = Ribbon(text, note)
    call.place(around(centre, 350, 78))

    def step(progress: float) -> None:
        call.pose(zoom=0.5 + 0.5 * EASINGS["back"].valueForProgress(min(1, progress * duration / _POP)))
        call.setOpacity(min(1, 8 * progress, 8 * (1 - progress)))

    for_a_while(table, call, duration, step)


def celebrate(table: Cloth, area: QRectF, duration: float, *, behind: bool = False, way: str = "") -> None:
    """Plays a celebration. `behind` puts it under the other items, and `way` overrides the animation's kind."""
    style = table.animation
    count = round((area.width() + area.height()) * 13 / style.particle_size**1.5)
    particles = _Particles(style, way or style.celebration, min(count, _MOST_PARTICLES), 1)
    _scatter(table, particles, area, duration)
    particles.setZValue(-2 if behind else EFFECTS_Z)


def sparkle(table: Cloth, card: QRectF) -> None:
    _scatter(table, _Particles(table.animation, "burst", 5, 0.7), around(card.center(), 1.7 * card.height()), 600)


def _scatter(table: Cloth, particles: _Particles, area: QRectF, duration: float) -> None:
    particles.place(area)
    for_a_while(table, particles, duration, lambda progress: particles.change(progress=progress))


def for_a_while(
    table: Cloth, item: Box, duration: float, step: Callable[[float], object], easing: str = "linear"
) -> None:
    def step_or_go(progress: float) -> None:
        if progress == 1:
            table.discard(item)
        else:
            step(progress)

    if table.animator.is_skipping:
        return
    step(0)
    item.setZValue(EFFECTS_Z)
    table.addItem(item)
    table.animator.play(item, duration, step_or_go, easing=easing)
