"""Finds the cells of a sheet that holds a whole deck, and tells such a sheet from a photo."""

from collections.abc import Sequence
from itertools import chain, pairwise, product
from operator import mul
from statistics import median

from PySide6.QtGui import QColor, QImage, QPainter

from thirteen_qt.core.cards import FACES
from thirteen_qt.installer.loose.pixels import Mask, area, channels, on_white, sides_of, spans, unlike
from thirteen_qt.render.canvas import PIXELS, SMOOTH, painting
from thirteen_qt.render.reading import Cell

Cuts = list[tuple[float, float]]
"""This is where each cell starts and ends along one side."""

SEARCH_SIDE = 1600
_COUNTS, _MOST_CELLS, _SHAPES, _NARROWEST = range(4, 17), 80, (0.53, 0.86), 12
_LIKE_THE_GROUND, _CLEAR_EDGE = 24, 48
_LEAST_REPETITION = 0.06
"""A sheet's cells must be this alike for it to be a grid. Half of it will do where there are gutters both ways."""


def find_grid(sheet: QImage) -> list[list[Cell | None]]:
    """Returns the cells line by line, as shares of the sheet, with None for an empty one. A photo gives no lines."""
    planes = channels(sheet)
    drawn = unlike(planes, [plane[0] for plane in planes], _LIKE_THE_GROUND, sheet.width())
    if min(sheet.width(), sheet.height()) < 4 * _NARROWEST or not area(drawn):
        return []
    grey = on_white(sheet).convertToFormat(QImage.Format.Format_Grayscale8).convertToFormat(PIXELS)
    edges, sides = _edges(grey), sides_of(drawn)
    gutters, even = [_between_gutters(side) for side in sides], [_evenly(side) for side in sides]
    first_try = gutters[0] or even[0], gutters[1] or even[1], _LEAST_REPETITION / (2 if all(gutters) else 1)
    tries = [first_try, (even[0], even[1], _LEAST_REPETITION)] if any(gutters) else [first_try]
    for across, down, least in tries:
        ways = [(_repetition(edges, *way), way) for way in product(across, down) if _could_be_a_deck(*way)]
        repetition, (columns, lines) = max(ways, default=(0.0, ([], [])))
        # Wallpaper repeats too, but its cells are all the same.
        if repetition > least and _repetition(grey, columns, lines) < 0.97:
            cells = [[_cell(drawn, column, line) for column in columns] for line in lines]
            return cells if len(list(filter(None, chain(*cells)))) >= len(FACES) else []
    return []


def _edges(grey: QImage) -> QImage:
    """Returns an image that is light where a pixel differs from its neighbours, as much for a faint line as a black
    one.
    """
    edges, modes = grey.copy(), QPainter.CompositionMode
    with painting(edges) as painter:
        painter.setCompositionMode(modes.CompositionMode_Difference)
        painter.drawImage(1, 1, grey)
        painter.setCompositionMode(modes.CompositionMode_Darken)
        painter.fillRect(edges.rect(), QColor(*[_CLEAR_EDGE] * 3))
        # The first line and column have nothing to differ from.
        painter.fillRect(0, 0, edges.width(), 1, QColor("black"))
        painter.fillRect(0, 0, 1, edges.height(), QColor("black"))
    return edges


def _between_gutters(drawn: bytes) -> list[Cuts]:
    """Cuts one side at its gutters, if they are regular. Narrow things such as captions are passed over."""
    found = spans(drawn)
    widest = max(end - start for start, end in found)
    cuts: Cuts = [(start, end) for start, end in found if end - start > 0.6 * widest]
    usual = median(end - start for start, end in cuts)
    is_regular = all(abs(end - start - usual) <= 0.06 * usual + 1 for start, end in cuts)
    return [cuts] if is_regular and len(cuts) in _COUNTS else []


def _evenly(drawn: bytes) -> list[Cuts]:
    """Returns the ways to cut one side into equal parts, both over its whole length and over what is drawn on."""
    extents = dict.fromkeys([(0, len(drawn)), (drawn.find(1), drawn.rfind(1) + 1)])
    return [
        list(pairwise(start + (end - start) * cut / count for cut in range(count + 1)))
        for (start, end), count in product(extents, _COUNTS)
    ]


def _could_be_a_deck(columns: Cuts, lines: Cuts) -> bool:
    width, height = (cuts[0][1] - cuts[0][0] for cuts in (columns, lines))
    is_card = width >= _NARROWEST and _SHAPES[0] < width / height < _SHAPES[1]
    return is_card and len(FACES) <= len(columns) * len(lines) <= _MOST_CELLS


def _repetition(grey: QImage, columns: Cuts, lines: Cuts) -> float:
    """Measures how alike the cells are, across and down: 0 by chance, and 1 if they are the same.

    Grain does not count.
    """

    def coarse(left: float, right: float, top: float, bottom: float) -> bytes:
        cell = grey.copy(round(left), round(top), round(right - left), round(bottom - top))
        return channels(cell.scaled(10, 14, mode=SMOOTH))[0]

    def shared(groups: Sequence[Sequence[bytes]]) -> float:
        count = len(groups[0])
        means = [sum(values) / count for group in groups for values in zip(*group, strict=True)]
        return (count * _variance(means) / whole - 1) / (count - 1)

    cells = [[coarse(*column, *line) for column in columns] for line in lines]
    every = list(chain(*cells))
    whole = _variance(b"".join(every)) + 1e-6
    # A horizon repeats across, and a tree trunk down, but neither does both.
    return min(shared(cells), shared(list(zip(*cells, strict=True))), shared([every]))


def _variance(values: Sequence[float]) -> float:
    """Returns the variance. `statistics.pvariance` is exact, and many times slower."""
    return float(sum(map(mul, values, values)) / len(values) - (sum(values) / len(values)) ** 2)


def _cell(drawn: Mask, column: tuple[float, float], line: tuple[float, float]) -> Cell | None:
    (left, right), (top, bottom), height, width = column, line, len(drawn), len(drawn[0])
    inside = (flags[round(left) + 2 : round(right) - 2] for flags in drawn[round(top) + 2 : round(bottom) - 2])
    if area(inside) < 0.002 * (right - left) * (bottom - top):
        return None
    return left / width, top / height, (right - left) / width, (bottom - top) / height
