"""Offers the three ways to play together."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from thirteen_qt.text.language import tr
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel

_ICONS = {"host": "phone", "join": "link", "take_turns": "swap"}
_SIDE = 84


class WaysPanel(Panel):
    sheet_width = 760
    closes_on_outside_click = True

    def __init__(self, ways: Mapping[str, Callable[[], object]]) -> None:
        """`ways` maps the name of each way to what starts it. Enter takes the first."""
        super().__init__()
        self._ways = ways

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("home.together"), "title"))
        grid = QGridLayout()
        grid.setHorizontalSpacing(self.px(22))
        grid.setVerticalSpacing(self.px(10))
        for place, name in enumerate(self._ways):
            button = self.button(name if place else "primary", tr(f"together.{name}"), partial(self._take, name))
            note = self.label(tr(f"together.{name}_note"))
            note.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            button.setAccessibleDescription(note.text())
            picture = Canvas(_SIDE, _SIDE, self.scale, partial(_draw_sign, _ICONS[name]))
            grid.addWidget(picture, 0, place, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(button, 1, place)
            grid.addWidget(note, 2, place)
            grid.setColumnStretch(place, 1)
        column.addLayout(grid)
        column.addLayout(self.line(None, self.cancel_button()))

    def _take(self, name: str) -> None:
        self.dismiss()
        self._ways[name]()


def _draw_sign(icon: str, painter: QPainter) -> None:
    disc = QRectF(2, 2, _SIDE - 4, _SIDE - 4)
    look.draw_plate(painter, disc, disc.width() / 2, look.WELL, look.GOLD, 1.5)
    look.draw_icon(painter, disc.adjusted(18, 18, -18, -18), icon, look.GOLD_LIGHT)
