"""How an animation's numbers move a card and turn it over, as functions of progress from 0 to 1."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QTransform

from thirteen_qt.packs.parts import Animation
from thirteen_qt.ui.table.layout import Pose


def origin(style: Animation, deck: Pose, destination: Pose, room: QRectF, order: int) -> Pose:
    """Returns where a dealt card starts from: the deck, or a place just outside `room`."""
    beyond = destination.height
    return {
        "deck": deck,
        "above": destination._replace(y=room.top() - beyond, angle=0),
        "below": destination._replace(x=room.center().x(), y=room.bottom() + beyond, angle=0),
        "sides": destination._replace(x=room.right() + beyond if order % 2 else room.left() - beyond, y=deck.y),
    }[style.origin]


def between(start: Pose, end: Pose, progress: float) -> Pose:
    (x, y, height, angle), (to_x, to_y, to_height, to_angle) = start, end
    return Pose(
        x + (to_x - x) * progress,
        y + (to_y - y) * progress,
        height + (to_height - height) * progress,
        angle + (to_angle - angle) * progress,
    )


def in_flight(style: Animation, start: Pose, end: Pose, progress: float) -> Pose:
    x, y, height, angle = between(start, end, progress)
    swell = math.sin(math.pi * progress)
    drift = math.sin(3 * math.pi * progress + end.x) * swell * style.sway
    bow = style.arc * swell
    return Pose(
        x + bow * (end.y - start.y) + drift,
        y - bow * (end.x - start.x),
        height * (1 + style.lift * swell),
        angle + style.spin * progress + drift / 2,
    )


def turning(reveal: str, progress: float, height: float) -> tuple[QTransform, bool]:
    """Returns the transform, about its centre, of a card that is turning over, and whether its face shows."""
    swell = math.sin(math.pi * progress)
    side = math.cos((3 if reveal == "tumble" else 1) * math.pi * progress)
    shape = QTransform()
    if reveal in ("hop", "tumble"):
        shape.translate(0, -0.38 * height * swell)
    elif reveal == "twirl":
        shape.rotate(360 * progress)
    elif reveal == "lean":
        shape.translate(0, height / 2).rotate(-28 * swell).translate(0, -height / 2)
    elif reveal == "flutter":
        shape.translate(0, -0.15 * height * swell).rotate(22 * swell * math.sin(4 * math.pi * progress))
    elif reveal == "pop":
        shape.scale(1 + 0.45 * swell, 1 + 0.45 * swell)
    # The card is never quite flat, since a transform with no area cannot be inverted.
    squeeze = max(0.01, abs(side))
    across, down = {"tumble": (1.0, squeeze), "flash": (squeeze, squeeze)}.get(reveal, (squeeze, 1.0))
    return shape.scale(across, down), side < 0
