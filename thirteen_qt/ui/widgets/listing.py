"""A table of which one line is chosen. It asks for its lines a page at a time, so it may be of any length."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from thirteen_qt.match.players import Player
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.render.canvas import blank, painting
from thirteen_qt.store.errors import StoreError
from thirteen_qt.text.phrasing import signed
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.panel import Panel

PAGE = 20
_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_DISPLAY, _ALIGNMENT, _COLOUR, _IMAGE = (
    int(role) for role in (_Role.DisplayRole, _Role.TextAlignmentRole, _Role.ForegroundRole, _Role.DecorationRole)
)


class Cell(NamedTuple):
    text: str
    colour: str = look.CREAM
    image: QImage | None = None


Fetch = Callable[[int, int], Sequence[Sequence[Cell]]]
"""Returns a page of lines, given how many to skip and how many are wanted."""


def points_cell(points: int) -> Cell:
    return Cell(signed(points), look.points_colour(points))


def portrait_of(player: Player, catalogue: Catalogue, panel: Panel, side: int = 32) -> QImage:
    pixels = round(panel.px(side) * panel.devicePixelRatioF())
    image = blank(pixels, pixels)
    with painting(image) as painter:
        look.draw_portrait(painter, QRectF(1, 1, pixels - 2, pixels - 2), player, catalogue)
    image.setDevicePixelRatio(panel.devicePixelRatioF())
    return image


class _Lines(QAbstractTableModel):
    def __init__(self, parent: QTableView, titles: Sequence[tuple[str, int]], count: int, fetch: Fetch) -> None:
        super().__init__(parent)
        self._titles, self._count = titles, count
        self._page = lru_cache(maxsize=8)(lambda page: fetch(page * PAGE, PAGE))

    def rowCount(self, parent: _Index | None = None) -> int:
        return self._count

    def columnCount(self, parent: _Index | None = None) -> int:
        return len(self._titles)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        return (
            self._titles[section][0] if role == _DISPLAY else self._alignment(section) if role == _ALIGNMENT else None
        )

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role == _ALIGNMENT:
            return self._alignment(index.column())
        if role not in (_DISPLAY, _COLOUR, _IMAGE):
            return None
        page, line = divmod(index.row(), PAGE)
        try:
            cell = self._page(page)[line][index.column()]
        except (StoreError, IndexError):
            # Choosing the line says what is wrong.
            cell = Cell("?")
        return cell.text if role == _DISPLAY else QColor(cell.colour) if role == _COLOUR else cell.image

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return look.CENTRE if self._titles[column][1] else look.LEFT


class Listing(QTableView):
    chosen = Signal(int)

    def __init__(
        self,
        panel: Panel,
        titles: Sequence[tuple[str, int]],
        count: int,
        fetch: Fetch,
        shown: int,
        line_height: int = 30,
    ) -> None:
        """Each title comes with its column's width. Columns of width 0 share the rest, and are aligned left."""
        super().__init__()
        self.setObjectName("listing")
        self.setAccessibleName(", ".join(title for title, _ in titles))
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(panel.px(line_height))
        self.setModel(_Lines(self, titles, count, fetch))
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        header.setTextElideMode(Qt.TextElideMode.ElideRight)
        header.setFixedHeight(panel.px(30))
        header.setMinimumSectionSize(panel.px(24))
        for place, (_, width) in enumerate(titles):
            header.setSectionResizeMode(
                place, QHeaderView.ResizeMode.Fixed if width else QHeaderView.ResizeMode.Stretch
            )
            header.resizeSection(place, panel.px(width))
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setFixedHeight(panel.px(30) + shown * panel.px(line_height) + 4)
        self.selectionModel().currentRowChanged.connect(lambda now, _: self.chosen.emit(now.row()))

    @staticmethod
    def of(
        panel: Panel, titles: Mapping[str, int], lines: Sequence[Sequence[Cell]], shown: int, line_height: int = 30
    ) -> "Listing":
        return Listing(
            panel, list(titles.items()), len(lines), lambda at, most: lines[at : at + most], shown, line_height
        )

    def choose(self, line: int) -> None:
        self.setCurrentIndex(self.model().index(line, 0))
