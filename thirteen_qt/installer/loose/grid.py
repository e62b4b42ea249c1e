"""Finds the cells of a sheet that holds a whole deck, and tells such a sheet from a photo."""

from itertools import pairwise, product
from statistics import median

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage

from thirteen_qt.core.cards import DECK
from thirteen_qt.installer.loose.pixels import Mask, on_white, pixels_of, spans

Cell = tuple[float, float, float, float]
Cuts = list[tuple[float, float]]
"""Where each cell starts and ends along one side."""

SEARCH_SIDE = 1600
_COUNTS, _MOST_CELLS, _SHAPES, _NARROWEST = range(4, 17), 80, (0.53, 0.86), 12
_LIKE_THE_GROUND = 24
_LEAST_REPETITION = 0.06
"""Half of it will do where there are gutters both ways."""


def find_grid(sheet: QImage) -> list[list[Cell | None]]:
    """Line by line, as shares of the sheet, with None for a cell that is bare. Empty if it is no grid of cards."""
    pixels = pixels_of(sheet)
    drawn = np.abs(pixels - pixels[0, 0]).max(axis=2) > _LIKE_THE_GROUND
    if min(drawn.shape) < 4 * _NARROWEST or not drawn.any():
        return []
    grey = on_white(pixels).mean(axis=2, dtype=np.float32)
    edges = np.minimum(np.hypot(*np.gradient(grey)), 24)
    sides = drawn.any(axis=0), drawn.any(axis=1)
    gutters, even = [_between_gutters(side) for side in sides], [_evenly(side) for side in sides]
    first_try = gutters[0] or even[0], gutters[1] or even[1], _LEAST_REPETITION / (2 if all(gutters) else 1)
    for across, down, least in (first_try, (even[0], even[1], _LEAST_REPETITION)):
        ways = [(_repetition(edges, *way), way) for way in product(across, down) if _could_be_a_deck(*way)]
        repetition, (columns, lines) = max(ways, default=(0.0, ([], [])))
        # Wallpaper repeats too, but its cells are all the same.
        if repetition > least and _repetition(grey, columns, lines) < 0.97:
            return [[_cell(drawn, column, line) for column in columns] for line in lines]
    return []


def _between_gutters(drawn: Mask) -> list[Cuts]:
    """Narrow things between the cards, such as captions, are passed over."""
    found = spans(drawn)
    widest = max(end - start for start, end in found)
    cuts: Cuts = [(start, end) for start, end in found if end - start > 0.6 * widest]
    usual = median(end - start for start, end in cuts)
    is_regular = all(abs(end - start - usual) <= 0.06 * usual + 1 for start, end in cuts)
    return [cuts] if is_regular and len(cuts) in _COUNTS else []


def _evenly(drawn: Mask) -> list[Cuts]:
    """Over the whole side, and over what is drawn on."""
    found = spans(drawn)
    extents = dict.fromkeys([(0, len(drawn)), (found[0][0], found[-1][1])])
    return [list(pairwise(np.linspace(*extent, count + 1).tolist())) for extent in extents for count in _COUNTS]


def _could_be_a_deck(columns: Cuts, lines: Cuts) -> bool:
    width, height = (cuts[0][1] - cuts[0][0] for cuts in (columns, lines))
    is_card = width >= _NARROWEST and _SHAPES[0] < width / height < _SHAPES[1]
    return is_card and len(DECK) <= len(columns) * len(lines) <= _MOST_CELLS


def _repetition(values: NDArray[np.float32], columns: Cuts, lines: Cuts) -> float:
    """How alike the cells are, both across and down: 0 by chance, and 1 if they are the same. Grain does not count."""

    def samples(cuts: Cuts, count: int) -> NDArray[np.intp]:
        return np.concatenate([np.linspace(start, end - 1, count) for start, end in cuts]).round().astype(np.intp)

    cells = values[np.ix_(samples(lines, 56), samples(columns, 40))].reshape(len(lines), 56, len(columns), 40)
    coarse = cells.reshape(len(lines), 14, 4, len(columns), 10, 4).mean(axis=(2, 5))
    # A horizon repeats across, and a tree trunk down, but neither does both.
    shared = [coarse.mean(axis=axes).var() / (coarse.var() + 1e-6) for axes in (0, 2, (0, 2))]
    counts = len(lines), len(columns), len(lines) * len(columns)
    return min(float(count * share - 1) / (count - 1) for count, share in zip(counts, shared, strict=True))


def _cell(drawn: Mask, column: tuple[float, float], line: tuple[float, float]) -> Cell | None:
    (left, right), (top, bottom), (height, width) = column, line, drawn.shape
    if drawn[round(top) + 2 : round(bottom) - 2, round(left) + 2 : round(right) - 2].mean() < 0.002:
        return None
    return left / width, top / height, (right - left) / width, (bottom - top) / height
