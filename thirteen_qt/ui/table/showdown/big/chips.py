"""Draws a few short labels side by side, on as many lines as they need."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from thirteen_qt.ui.style import look

_TEXT, _SMALL_TEXT, _HEIGHT, _PADDING, _GAP = 14, 12, 26, 6, 3
_LOWEST = 16
SLATE = "#2a2d31"


class Chip(NamedTuple):
    words: str
    fill: str = ""
    """The colour of its plate. Without one it is a quiet note."""


def draw_chips(painter: QPainter, room: QRectF, chips: Sequence[Chip]) -> None:
    room = room.adjusted(10, 3, -3, -3)
    if not chips:
        return
    if len(chips) == 1 and _width(chips[0], _SMALL_TEXT) > room.width():
        look.draw_plate(painter, room, 6, QColor(chips[0].fill or SLATE))
        look.draw_paragraph(painter, room.adjusted(5, 1, -5, -1), chips[0].words, _TEXT)
        return
    lines = _lines(chips, room.width(), int(room.height() / _LOWEST))
    height = min(_HEIGHT, room.height() / len(lines))
    size = _TEXT if height == _HEIGHT else _SMALL_TEXT
    for number, line in enumerate(lines):
        top, left = room.center().y() + height * (number - len(lines) / 2), room.left()
        squeeze = min(1, room.width() / sum(_width(chip, size) for chip in line))
        for chip in line:
            plate = QRectF(left, top + 1, _width(chip, size) * squeeze - _GAP, height - 2)
            look.draw_plate(painter, plate, 6, QColor(chip.fill or SLATE))
            look.draw_text(painter, plate.adjusted(3, 0, -3, 0), chip.words, size, bold=True)
            left = plate.right() + _GAP


def _width(chip: Chip, size: int) -> float:
    return look.text_width(chip.words, size, bold=True) + 2 * _PADDING + _GAP


def _lines(chips: Sequence[Chip], width: float, most: int) -> list[Sequence[Chip]]:
    """Shares the chips evenly among the fewest lines that hold them, but no more than `most`."""
    lines = [chips]
    for count in range(2, most + 1):
        if all(sum(_width(chip, _SMALL_TEXT) for chip in line) <= width for line in lines):
            break
        each = -(-len(chips) // count)
        lines = [chips[start : start + each] for start in range(0, len(chips), each)]
    return lines
