"""A line chart and a bar chart. Every figure in them is also written out, so none is told by colour or length alone."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

MOST_POINTS = 300


class Bar(NamedTuple):
    name: str
    share: float
    """How much of the bar's full length is filled, from 0 to 1."""
    figure: str


def line_chart(
    panel: Panel,
    size: tuple[int, int],
    title: str,
    values: Sequence[float],
    ends: tuple[str, str],
    word: Callable[[int], str],
) -> Canvas:
    """Returns a line chart with `ends` as labels under its two ends. With under two values, it shows `ends[0]`."""

    def draw(painter: QPainter) -> None:
        plot = _frame(painter, size, title).adjusted(44, 8, -4, -20)
        if len(values) < 2:
            look.draw_paragraph(painter, plot, ends[0], 13, look.MUTED)
            return
        marks = _marks(min(values), max(values))

        def height(value: float) -> float:
            return plot.bottom() - plot.height() * (value - marks[0]) / (marks[-1] - marks[0])

        for mark in marks:
            painter.fillRect(
                QRectF(plot.left(), height(mark), plot.width(), 1), look.faded(look.CREAM, 36 if mark else 110)
            )
            look.draw_text(painter, QRectF(4, height(mark) - 8, 46, 16), word(mark), 11, look.MUTED, look.RIGHT)
        step = plot.width() / (len(values) - 1)
        points = [QPointF(plot.left() + step * place, height(value)) for place, value in enumerate(values)]
        painter.setPen(QPen(QColor(look.GOLD), 2, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
        painter.drawPolyline(QPolygonF(points))
        look.draw_plate(painter, QRectF(points[-1].x() - 4, points[-1].y() - 4, 8, 8), 4, QColor(look.GOLD_LIGHT), None)
        below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), 16)
        for text, side in zip(ends, (look.LEFT, look.RIGHT), strict=True):
            look.draw_text(painter, below, text, 11, look.MUTED, side)

    spoken = ", ".join(word(round(value)) for value in thinned(values, 8))
    return _canvas(panel, size, draw, f"{title}: {spoken}")


def bar_chart(panel: Panel, size: tuple[int, int], title: str, bars: Sequence[Bar], name_width: int = 100) -> Canvas:
    def draw(painter: QPainter) -> None:
        inner = _frame(painter, size, title)
        step = min(34, inner.height() / max(1, len(bars)))
        for place, (name, share, figure) in enumerate(bars):
            line = QRectF(inner.left(), inner.top() + step * place, name_width, step)
            look.draw_text(painter, line, name, 12, align=look.LEFT)
            bar = QRectF(line.right() + 6, line.center().y() - 5, inner.width() - name_width - 54, 10)
            look.draw_text(painter, QRectF(bar.right() + 4, line.top(), 44, step), figure, 12, align=look.RIGHT)
            look.draw_plate(painter, bar, 3, look.faded(look.CREAM, 22), None)
            bar.setWidth(bar.width() * share)
            look.draw_plate(painter, bar, 3, QColor(look.GOLD), None)

    return _canvas(panel, size, draw, f"{title}: {', '.join(f'{bar.name} {bar.figure}' for bar in bars)}")


def thinned(values: Sequence[float], most: int = MOST_POINTS) -> Sequence[float]:
    """Returns at most `most` of the values, evenly spaced and with the first and the last."""
    if len(values) <= most:
        return values
    return [values[place * (len(values) - 1) // (most - 1)] for place in range(most)]


def _marks(low: float, high: float) -> range:
    """Returns round numbers for the axis, which enclose the range from `low` to `high`."""
    rough = max(1, (high - low) / 4)
    power = 10 ** int(math.log10(rough))
    step = int(next(power * digit for digit in (1, 2, 5, 10) if power * digit >= rough))
    first = math.floor(low / step) * step
    return range(first, max(first + step, math.ceil(high / step) * step) + 1, step)


def _frame(painter: QPainter, size: tuple[int, int], title: str) -> QRectF:
    look.draw_plate(painter, QRectF(0, 0, *size), 8, look.WELL, None)
    look.draw_text(painter, QRectF(12, 6, size[0] - 24, 22), title, 13, look.GOLD, look.LEFT, bold=True)
    return QRectF(12, 32, size[0] - 24, size[1] - 40)


def _canvas(panel: Panel, size: tuple[int, int], draw: Callable[[QPainter], object], spoken: str) -> Canvas:
    canvas = Canvas(*size, panel.scale, draw)
    canvas.setAccessibleName(spoken)
    return canvas
