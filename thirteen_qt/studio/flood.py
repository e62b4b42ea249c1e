"""The editor's paint bucket, which fills a connected area of one colour."""

from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QColor, QImage

from thirteen_qt.render.canvas import PIXELS, blank, bytes_of, painting

_FILL_TOLERANCE = 24


def patch_at(seen: QImage, point: QPoint, colour: str) -> tuple[QImage, QRect] | None:
    """Returns the area of one colour round `point`, painted in `colour`, and where it lies in the image."""
    if not seen.valid(point):
        return None
    width, height = seen.width(), seen.height()
    patch = _flood(_alike(seen, seen.pixelColor(point)), width, point.y() * width + point.x())
    top, bottom = patch.find(1) // width, patch.rfind(1) // width
    rows = [patch[row * width : (row + 1) * width] for row in range(top, bottom + 1)]
    left, right = min(row.find(1) for row in rows), max(row.rfind(1) for row in rows)
    span = QRect(QPoint(left - 1, top - 1), QPoint(right + 1, bottom + 1))
    shape = QImage(patch, width, height, width, QImage.Format.Format_Indexed8)
    shape.setColorTable([0, QColor(colour).rgba()])
    shape, image = shape.convertToFormat(PIXELS), blank(span.width(), span.height())
    with painting(image) as painter:
        # The patch is made a pixel wider, to cover the soft edge of the line round it.
        for shift in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)):
            painter.drawImage(QPoint(*shift) - span.topLeft(), shape)
    return image, span


def _alike(seen: QImage, colour: QColor) -> bytearray:
    """Returns a byte for each pixel, which is 1 where every channel is close to `colour`."""
    pixels = bytes_of(seen, QImage.Format.Format_RGBX8888)
    close = -1
    for channel, wanted in enumerate((colour.red(), colour.green(), colour.blue())):
        table = bytes(abs(level - wanted) <= _FILL_TOLERANCE for level in range(256))
        close &= int.from_bytes(pixels[channel::4].translate(table))
    return bytearray(close.to_bytes(len(pixels) // 4))


def _flood(open_pixels: bytearray, width: int, start: int) -> bytes:
    """Marks the open pixels connected to `start`. It fills a run at a time, so that the searching is done in C."""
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
