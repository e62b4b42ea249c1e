"""The drawing tools. Each paints on a print-size canvas; points and sizes are in card units."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter, QPainterPath, QPen

from thirteen_qt.render import geometry
from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.render.canvas import painting
from thirteen_qt.render.geometry import PRINT_HEIGHT
from thirteen_qt.system.paths import RESOURCES

_SCALE = PRINT_HEIGHT / geometry.HEIGHT
_FILL_TOLERANCE = 24


@dataclass
class Brush:
    colour: str = "#d8342f"
    size: float = 8
    filled: bool = False
    text: str = ""
    stamp: str = "heart"


def stamps() -> list[Path]:
    return sorted((RESOURCES / "stamps").glob("*.svg"))


def mark(canvas: QImage, tool: str, points: Sequence[QPointF], brush: Brush, font: QFont) -> None:
    """`points` are those that the pointer has passed since it was pressed."""
    first, last = points[0], points[-1]
    with painting(canvas) as painter:
        painter.scale(_SCALE, _SCALE)
        round_ends = (Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)
        painter.setPen(QPen(QColor(brush.colour), brush.size, *round_ends))
        if tool in ("brush", "eraser", "line"):
            if tool == "eraser":
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.drawPoint(first)
            painter.drawPath(_smooth([first, last] if tool == "line" else points))
        elif tool in ("rectangle", "ellipse"):
            if brush.filled:
                painter.setBrush(QColor(brush.colour))
            (painter.drawRect if tool == "rectangle" else painter.drawEllipse)(QRectF(first, last).normalized())
        elif tool == "text":
            lettering = QFont(font)
            lettering.setPixelSize(round(12 + 2.2 * brush.size))
            painter.setFont(lettering)
            painter.drawText(QRectF(last, last), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, brush.text)
        elif tool == "stamp":
            side = 16 + 5 * brush.size
            pixels = round(side * _SCALE)
            image = layer(RESOURCES / "stamps" / f"{brush.stamp}.svg", pixels, pixels, brush.colour, CONTAIN)
            painter.drawImage(QRectF(last.x() - side / 2, last.y() - side / 2, side, side), image)


def fill(canvas: QImage, seen: QImage, point: QPointF, colour: str) -> None:
    """Paints the patch of one colour that `seen`, the card as it looks, has round `point`."""
    width, height = seen.width(), seen.height()
    x, y = int(point.x() * _SCALE), int(point.y() * _SCALE)
    if not seen.valid(x, y):
        return
    patch = _flood(_alike(seen, seen.pixelColor(x, y)), width, y * width + x)
    image = QImage(patch, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([0, QColor(colour).rgba()])
    image = image.convertToFormat(canvas.format())
    with painting(canvas) as painter:
        # A pixel wider, to cover the soft edge of the line round it.
        for shift in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            painter.drawImage(*shift, image)


def _smooth(points: Sequence[QPointF]) -> QPainterPath:
    path = QPainterPath(points[0])
    for point, following in pairwise(points[1:]):
        path.quadTo(point, (point + following) / 2)
    path.lineTo(points[-1])
    return path


def _alike(seen: QImage, colour: QColor) -> bytearray:
    """A byte for each pixel: 1 where every channel is close to `colour`."""
    pixels = bytes(seen.convertToFormat(QImage.Format.Format_RGBX8888).constBits())
    close = -1
    for channel, wanted in enumerate((colour.red(), colour.green(), colour.blue())):
        table = bytes(abs(level - wanted) <= _FILL_TOLERANCE for level in range(256))
        close &= int.from_bytes(pixels[channel::4].translate(table))
    return bytearray(close.to_bytes(len(pixels) // 4))


def _flood(open_pixels: bytearray, width: int, start: int) -> bytes:
    """Run by run, so that the searching is done in C."""
    patch, seeds = bytearray(len(open_pixels)), [start]
    while seeds:
        seed = seeds.pop()
        if not open_pixels[seed]:
            continue
        line = seed - seed % width
        left = max(line, open_pixels.rfind(0, line, seed) + 1)
        right = open_pixels.find(0, seed, line + width)
        right = line + width if right < 0 else right
        open_pixels[left:right], patch[left:right] = bytes(right - left), b"\1" * (right - left)
        for shift in (-width, width):
            place, end = left + shift, right + shift
            while place >= 0 and (place := open_pixels.find(1, place, end)) >= 0:
                seeds.append(place)
                place = open_pixels.find(0, place, end)
    return bytes(patch)
