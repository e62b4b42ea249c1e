"""Looks at an image's pixels a line at a time, which is quick without numpy."""

import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_

from PySide6.QtCore import QRect
from PySide6.QtGui import QColor, QImage

from thirteen_qt.render.canvas import PIXELS, blank, bytes_of, painting

Mask = list[bytes]
"""Line by line, a 1 or a 0 for each pixel."""
_SOLID_SHARE, _LEAST_MARGIN = 0.93, 0.03


def channels(image: QImage) -> list[bytes]:
    """Returns the red, green, blue and alpha planes, premultiplied so that all transparent pixels are equal."""
    data = bytes_of(image.convertToFormat(PIXELS), QImage.Format.Format_RGBA8888_Premultiplied)
    return [data[channel::4] for channel in range(4)]


def on_white(image: QImage) -> QImage:
    paper = blank(image.width(), image.height())
    paper.fill(QColor("white"))
    with painting(paper) as painter:
        painter.drawImage(0, 0, image)
    return paper


def unlike(planes: Sequence[bytes], colour: Sequence[int], tolerance: int, width: int) -> Mask:
    """Marks the pixels that differ from `colour` by more than `tolerance` in any of the planes."""
    tables = (bytes(abs(value - usual) > tolerance for value in range(256)) for usual in colour)
    flags = in_any([plane.translate(table) for plane, table in zip(planes, tables, strict=True)])
    return [flags[start : start + width] for start in range(0, len(flags), width)]


def solid_part(image: QImage) -> Mask:
    return unlike(channels(image)[3:], [0], 200, image.width())


def in_any(lines: Sequence[bytes]) -> bytes:
    return reduce(or_, map(int.from_bytes, lines)).to_bytes(len(lines[0]))


def sides_of(mask: Mask) -> tuple[bytes, bytes]:
    """Returns flags for the columns that have a marked pixel, and for the lines that have one."""
    return in_any(mask), bytes(1 in line for line in mask)


def spans(flags: bytes) -> list[tuple[int, int]]:
    """Returns the start and the end of each run of ones."""
    return [found.span() for found in re.finditer(b"\1+", flags)]


def area(lines: Iterable[bytes]) -> int:
    return sum(line.count(1) for line in lines)


def bounds(mask: Mask) -> QRect:
    columns, lines = sides_of(mask)
    left, top = columns.find(1), lines.find(1)
    return QRect(left, top, columns.rfind(1) - left + 1, lines.rfind(1) - top + 1) if left >= 0 else QRect()


def without_margin(image: QImage) -> QImage:
    """Crops the transparent margin round an opaque card. Any other image, such as bare pips, is left as it is."""
    solid = solid_part(image)
    if (box := bounds(solid)).isEmpty():
        return image
    is_card = area(solid) > _SOLID_SHARE * box.width() * box.height() and 0.55 < box.width() / box.height() < 0.85
    has_margin = min(box.width() / image.width(), box.height() / image.height()) < 1 - _LEAST_MARGIN
    return image.copy(box) if is_card and has_margin else image
