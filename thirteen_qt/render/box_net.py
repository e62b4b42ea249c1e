"""The flat shape of a tuck box, in millimetres, seen from outside.

          ╭ tuck ╮
          │ lid  │ flap            flap
     glue │ back │ side │ front │ side
                   flap │ base  │ flap
                        ╰ tuck  ╯

Each lid hangs from one wide wall and tucks in behind the other. The glue tab goes inside the last side.
"""

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

from thirteen_qt.render.geometry import CARD_MM

THICKEST_CARD = 0.33
"""The thickness of a casino's playing card. Card of 300 g/m² is about the same."""
_CLEARANCE = 1.5
WIDTH, HEIGHT, DEPTH = CARD_MM.width() + _CLEARANCE, CARD_MM.height() + _CLEARANCE, 54 * THICKEST_CARD + _CLEARANCE
_GLUE, _TUCK, _FLAP, _NOTCH, _SLIT = 12, 16, 14, 9, 5
_BOARD = 0.5
"""A tuck is this much narrower on each side than the wall that it slides behind."""

BACK = QRectF(0, 0, WIDTH, HEIGHT)
FRONT = BACK.translated(WIDTH + DEPTH, 0)
SIDES = (QRectF(BACK.right(), 0, DEPTH, HEIGHT), QRectF(FRONT.right(), 0, DEPTH, HEIGHT))
LID, BASE = QRectF(BACK.left(), -DEPTH, WIDTH, DEPTH), QRectF(FRONT.left(), HEIGHT, WIDTH, DEPTH)
GLUE = QRectF(-_GLUE, 0, _GLUE, HEIGHT)


def outline() -> QPainterPath:
    path = QPainterPath(QPointF(GLUE.left(), 5))
    path.lineTo(BACK.topLeft())
    _lid(path, BACK.left(), BACK.right(), 0, -1)
    _flap(path, SIDES[0].left(), SIDES[0].right(), 0, -1)
    # This notch is for the thumb that opens the lid.
    path.arcTo(QRectF(FRONT.center().x() - _NOTCH, -_NOTCH, 2 * _NOTCH, 2 * _NOTCH), 180, 180)
    _flap(path, SIDES[1].left(), SIDES[1].right(), 0, -1)
    _flap(path, SIDES[1].right(), SIDES[1].left(), HEIGHT, 1)
    _lid(path, FRONT.right(), FRONT.left(), HEIGHT, 1)
    _flap(path, SIDES[0].right(), SIDES[0].left(), HEIGHT, 1)
    path.lineTo(BACK.bottomLeft())
    path.lineTo(GLUE.left(), HEIGHT - 5)
    path.closeSubpath()
    return path


def slits() -> list[QLineF]:
    """Returns the short cuts at each end of a tuck's fold. The flaps catch in them, and hold the box shut."""
    return [
        QLineF(x, y, x + inward * _SLIT, y)
        for lid, y in ((LID, LID.top()), (BASE, BASE.bottom()))
        for x, inward in ((lid.left(), 1), (lid.right(), -1))
    ]


def folds() -> list[QLineF]:
    upright = [QLineF(wall.topLeft(), wall.bottomLeft()) for wall in (BACK, SIDES[0], FRONT, SIDES[1])]
    hinges = [(BACK, 0), (FRONT, HEIGHT), *((side, y) for side in SIDES for y in (0, HEIGHT))]
    tucks = [(lid.adjusted(_SLIT, 0, -_SLIT, 0), y) for lid, y in ((LID, LID.top()), (BASE, BASE.bottom()))]
    return upright + [QLineF(wall.left(), y, wall.right(), y) for wall, y in hinges + tucks]


def _lid(path: QPainterPath, start: float, end: float, y: float, outward: int) -> None:
    along, fold, tip = (1 if end > start else -1), y + outward * DEPTH, y + outward * (DEPTH + _TUCK)
    first, last, shoulder = start + along * _BOARD, end - along * _BOARD, fold + outward * 4
    for point in ((start, y), (start, fold), (first, fold), (first, shoulder)):
        path.lineTo(*point)
    path.quadTo(first, tip, first + along * 12, tip)
    path.lineTo(last - along * 12, tip)
    path.quadTo(last, tip, last, shoulder)
    for point in ((last, fold), (end, fold), (end, y)):
        path.lineTo(*point)


def _flap(path: QPainterPath, start: float, end: float, y: float, outward: int) -> None:
    """Adds a side flap to the outline: square at its root, where it catches in a slit, and then narrower."""
    along = 1 if end > start else -1
    edge = ((0, 0), (_BOARD, 0.8), (_BOARD, 4), (2.5, 6), (3.5, _FLAP))
    for inset, out in edge:
        path.lineTo(start + along * inset, y + outward * out)
    for inset, out in reversed(edge):
        path.lineTo(end - along * inset, y + outward * out)
