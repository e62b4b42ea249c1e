"""The ways to celebrate. Each puts a particle somewhere in a square from -1 to 1, at a progress from 0 to 1."""

import math
from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from thirteen_qt.packs.parts import Animation
from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.motion import EASINGS

_SHELLS, _SPOKES = 5, 13
_ROUND = ("swirl", "fireworks")
_GOLDEN = (math.sqrt(5) - 1) / 2


class Seed(NamedTuple):
    """Three numbers from 0 to 1 that make one particle unlike the next."""

    a: float
    b: float
    c: float


class Spot(NamedTuple):
    x: float
    y: float
    angle: float = 0
    size: float = 1
    width: float = 1
    """The share of its width that shows, which is less than 1 while it is turning over."""
    opacity: float = 1
    group: int | None = None
    """Particles of one group share a colour."""


def _own_time(progress: float, late: float, share: float) -> float:
    """Returns one particle's own progress. It lives for `share` of the celebration, and `late` delays its start."""
    return min(1, max(0, (progress - late * (1 - share)) / share))


def _fading(time: float) -> float:
    return min(1, 12 * time, 4 * (1 - time))


def _burst(seed: Seed, time: float) -> Spot:
    reach, turn = (1 - (1 - time) ** 3) * math.sqrt(0.08 + 0.92 * seed.b), math.tau * seed.a
    twinkle = (0.45 + 0.55 * seed.c) * (0.75 + 0.25 * math.sin(20 * time + 7 * turn))
    return Spot(reach * math.cos(turn), 0.7 * reach * math.sin(turn) + 0.3 * time**2, 0, twinkle, 1, _fading(time))


def _fountain(seed: Seed, progress: float) -> Spot:
    time = _own_time(progress, seed.c, 0.65)
    rise = 7.6 * (0.5 + 0.5 * seed.b) * time * (1 - time)
    return Spot((2 * seed.a - 1) * time, 1 - rise, 720 * time * (seed.a - 0.5) + 360 * seed.b, 1, 1, _fading(time))


def _swirl(seed: Seed, progress: float) -> Spot:
    time, arm = _own_time(progress, seed.c, 0.55), int(3 * seed.a)
    turn, reach = math.tau * arm / 3 + 3 * progress + 3.2 * time + 0.25 * seed.b, 0.1 + 0.9 * time
    return Spot(reach * math.cos(turn), reach * math.sin(turn), 400 * time, 0.4 + 0.7 * time, 1, _fading(time), arm)


def _fan(seed: Seed, time: float) -> Spot:
    opened, tier = 1 - (1 - min(1, 1.8 * time)) ** 3, 2 - int(3 * seed.c)
    turn = math.radians(-84 + opened * 168 * int(_SPOKES * seed.a) / (_SPOKES - 1))
    reach = 0.42 + 0.26 * tier
    x, y = reach * math.sin(turn), 0.6 - 1.5 * reach * math.cos(turn)
    return Spot(x, y, math.degrees(turn), 0.7 + 0.2 * tier, 1, _fading(time), tier)


def _bounce(seed: Seed, progress: float) -> Spot:
    time = _own_time(progress, seed.c, 0.7)
    drop = EASINGS["bounce"].valueForProgress(time)
    x = (2 * seed.a - 1) * (0.6 + 0.4 * time)
    return Spot(x, -1 + (1.6 + 0.4 * seed.b) * drop, 0, 0.6 + 0.5 * seed.b, 1, _fading(time))


def _fall(seed: Seed, progress: float) -> Spot:
    time = _own_time(progress, seed.c, 0.7)
    swing = 7 * time + math.tau * seed.b
    x = 0.85 * (2 * seed.a - 1) + 0.08 * math.sin(swing) + 0.14 * (time - 0.5)
    width = 0.65 + 0.35 * math.cos(1.3 * swing)
    return Spot(x, 2 * time - 1, 40 * math.cos(swing) + 360 * seed.b, 0.6 + 0.5 * seed.b, width, _fading(time))


def _fireworks(seed: Seed, progress: float) -> Spot:
    shell = int(_SHELLS * seed.c)
    time = _own_time(progress, shell / (_SHELLS - 1), 0.6)
    x, y = 0.72 * math.sin(2.4 * shell), -0.2 + 0.3 * math.cos(3.9 * shell + 2)
    if time < 0.25:
        climb = max(0, 4 * time - 0.15 * seed.b)
        return Spot(x * climb, 1 + (y - 1) * climb, 0, 0.4, 1, _fading(time), shell)
    spread = (time - 0.25) / 0.75
    reach, turn = (0.5 if seed.b > 0.3 else 0.28) * (1 - (1 - spread) ** 3), math.tau * seed.a
    y += reach * math.sin(turn) + 0.18 * spread**2
    return Spot(x + reach * math.cos(turn), y, 0, 1.7 - 0.8 * spread, 1, _fading(time), shell)


def _shower(seed: Seed, progress: float) -> Spot:
    time = _own_time(progress, seed.c, 0.5)
    width = max(0.12, abs(math.cos(9 * time + math.tau * seed.b)))
    y = -1 + 2 * time * (0.35 + 0.65 * time)
    return Spot(2 * seed.a - 1, y, 70 * (seed.b - 0.5), 0.7 + 0.4 * seed.b, width, _fading(time))


CELEBRATIONS: dict[str, Callable[[Seed, float], Spot]] = {
    "burst": _burst,
    "fountain": _fountain,
    "swirl": _swirl,
    "fan": _fan,
    "bounce": _bounce,
    "fall": _fall,
    "fireworks": _fireworks,
    "shower": _shower,
}


def draw_particles(
    painter: QPainter, area: QRectF, style: Animation, way: str, progress: float, count: int, scale: float = 1
) -> None:
    if not style.particle:
        return
    side, colours = style.particle_size * scale, style.particle_colours
    pixels = max(2, round(side * look.device_scale(painter)))
    images = [layer(style.particle, pixels, pixels, colour, CONTAIN) for colour in colours]
    inner, upright = area.adjusted(side, side, -side, -side), painter.worldTransform()
    # What is meant to be round stays so in a wide area.
    across = min(inner.width(), 1.1 * inner.height()) if way in _ROUND else inner.width()
    centre, scale_by = upright.map(inner.center()), upright.m22()
    left, top, reach_x, reach_y = centre.x(), centre.y(), scale_by * across / 2, scale_by * inner.height() / 2
    whole, unit, spot_of = QRectF(-pixels / 2, -pixels / 2, pixels, pixels), scale_by * side / pixels, CELEBRATIONS[way]
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    for number, seed in enumerate(_seeds(count)):
        x, y, angle, size, width, opacity, group = spot_of(seed, progress)
        if opacity <= 0:
            continue
        cos, sin = unit * size * math.cos(math.radians(angle)), unit * size * math.sin(math.radians(angle))
        painter.setWorldTransform(
            QTransform(cos * width, sin * width, -sin, cos, left + x * reach_x, top + y * reach_y)
        )
        painter.setOpacity(opacity)
        painter.drawImage(whole, images[(number if group is None else group) % len(images)])
    painter.restore()


@lru_cache(maxsize=16)
def _seeds(count: int) -> list[Seed]:
    """Returns a seed for each particle, spread more evenly than by chance so that rings and fans have no gaps."""
    rng = Random(count)
    return [Seed(number * _GOLDEN % 1, rng.random(), number / count) for number in range(count)]
