"""Places a photo so that the face is where a template wants it, and the window is covered."""

from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from thirteen_qt.studio.layers import WINDOW, PhotoLayer
from thirteen_qt.studio.photos import Photo
from thirteen_qt.studio.templates import Template

Framed = tuple[PhotoLayer, Template, str]
"""A photo, the template that it is in, and the role that picks one of the template's layouts."""


class _Head(NamedTuple):
    """The middle of the face as shares of the photo, and its length from hair to chin as a share of the height."""

    across: float
    down: float
    size: float


_USUAL_HEAD = _Head(0.5, 0.38, 0.6)
"""Where a face is assumed to be. It is large, so that only a costume's small window zooms in on the photo."""


def filling(photo: Photo, box: QRectF) -> PhotoLayer:
    """Returns a layer in which the photo covers the box. The crop favours the top, where faces are."""
    middle = box.center()
    whole = _covering(photo, box, _USUAL_HEAD, (middle.x(), box.top() + _USUAL_HEAD.down * box.height(), 0), 0)
    return whole.cropped(replace(whole, x=middle.x(), y=middle.y(), width=box.width(), height=box.height()))


def framed(photo: Photo, template: Template, role: str, was: Framed | None = None) -> PhotoLayer:
    """Places a photo in a template's window.

    `was` is its earlier framing. If the player moved it there, the face is taken to be where they put it.
    """
    head, angle = _USUAL_HEAD, 0.0
    if was and not _is_same(was[0], framed(photo, was[1], was[2])):
        layer, (x, y, size) = was[0], was[1].layouts[was[2]].head
        head = _Head(*layer.share_at(QPointF(x, y)), size / (layer.scale * photo.height))
        angle = layer.angle + layer.tilt
    return replace(_covering(photo, template.window(role), head, template.layouts[role].head, angle), mask=WINDOW)


def _covering(photo: Photo, window: QRectF, head: _Head, to: tuple[float, float, float], angle: float) -> PhotoLayer:
    # The sums are done along the photo's own axes, with the origin where the face is to go.
    turn = QTransform().translate(to[0], to[1]).rotate(angle)
    window = turn.inverted()[0].mapRect(window)
    least = max(window.width() / photo.width, window.height() / photo.height)
    scale = max(least, to[2] / (head.size * photo.height))
    width, height = photo.width * scale, photo.height * scale
    left = max(window.right() - width, min(window.left(), -head.across * width))
    top = max(window.bottom() - height, min(window.top(), -head.down * height))
    middle = turn.map(QPointF(left + width / 2, top + height / 2))
    return PhotoLayer(photo=photo, x=middle.x(), y=middle.y(), width=width, height=height, angle=angle)


def _is_same(one: PhotoLayer, other: PhotoLayer) -> bool:
    points = (QPointF(0, 0), QPointF(1, 1))
    here, there = (layer.placement * layer.transform for layer in (one, other))
    return all((here.map(point) - there.map(point)).manhattanLength() < 0.1 for point in points)
