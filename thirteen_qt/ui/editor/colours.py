"""Swatches, and a panel to choose any colour."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QLineEdit, QVBoxLayout

from thirteen_qt.packs.parts import Picture
from thirteen_qt.render.colour import luminance
from thirteen_qt.studio.layers import INK
from thirteen_qt.text.language import tr
from thirteen_qt.ui.editor.words import colour_name
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.card_buttons import ArrowGrid
from thirteen_qt.ui.widgets.panel import Panel

QUICK = ("#1b1d26", "#ffffff", "#d8342f", "#f7cf3c", "#2f9e5b", "#2676d2", "#f28bb0")
_HUES = (355, 20, 42, 85, 145, 178, 208, 235, 275, 322)
_SHADES = ((0.75, 0.94), (0.72, 0.8), (0.72, 0.58), (0.74, 0.42), (0.62, 0.26), (0.45, 0.13))
_GREYS = ("#fffdf7", "#d5d3cc", "#9b9b99", "#66686d", "#3a3c45", "#1b1d26")


class Swatch(QAbstractButton):
    def __init__(self, colour: str | None, side: int, clicked: Callable[[], object], *, chosen: bool = False) -> None:
        """A `colour` of None shows that there is no colour."""
        super().__init__()
        self._colour, self._chosen = colour, chosen
        self.setObjectName(f"colour:{colour}")
        self.setAccessibleName(colour_name(colour))
        self.setToolTip(colour_name(colour))
        self.setFixedSize(side, side)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.clicked.connect(lambda: clicked())

    def show_colour(self, colour: str | None, *, chosen: bool = False) -> None:
        if (colour, chosen) != (self._colour, self._chosen):
            self._colour, self._chosen = colour, chosen
            self.setAccessibleDescription(tr("colour.chosen") if chosen else "")
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            rect, side = QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), self.width()
            focused = self.hasFocus() and self.property("keys")
            colour = QColor(Picture.black if self._colour == INK else self._colour) if self._colour else look.WELL
            fill = _both_inks(rect) if self._colour == INK else colour
            look.draw_plate(painter, rect, side / 5, fill, look.FOCUS if focused else "#89857a", 3 if focused else 1)
            if self._chosen or not self._colour:
                ink, inset = look.INK if luminance(colour) > 0.2 else look.CREAM, side / 6
                look.draw_icon(
                    painter, rect.adjusted(inset, inset, -inset, -inset), "check" if self._colour else "close", ink
                )


class ColourPanel(Panel):
    sheet_width = 470
    closes_on_outside_click = True

    def __init__(self, title: str, colour: str | None, chosen: Callable[[Any], object], none: str = "") -> None:
        """With `none`, a button of that name chooses None."""
        super().__init__()
        self._title, self._colour, self._chosen, self._none = title, colour, chosen, none
        self._typed, self._is_bad = "" if colour == INK else colour or "", False

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(self._title, "title"))
        grid = QGridLayout()
        grid.setSpacing(self.px(2))
        lines = [
            [Swatch(one, self.px(36), partial(self._choose, one), chosen=one == self._colour) for one in colours]
            for colours in _palette()
        ]
        for line, swatches in enumerate(lines):
            for place, swatch in enumerate(swatches):
                grid.addWidget(swatch, line, place)
        ArrowGrid(grid, lines)
        column.addLayout(grid)
        code = QLineEdit(self._typed)
        code.setObjectName("code")
        code.setPlaceholderText("#c9a24a")
        code.textChanged.connect(partial(setattr, self, "_typed"))
        column.addLayout(self.field(tr("colour.code"), code))
        if self._is_bad:
            column.addWidget(self.label(tr("colour.bad_code"), "error"))
        none = [self.button("none", self._none, partial(self._choose, None))] if self._none else []
        column.addLayout(self.footer(tr("common.done"), self._take_code, *none, None, self.cancel_button()))

    def _take_code(self) -> None:
        if code := re.fullmatch(r"\s*[#＃]?((?:[0-9a-fA-F]{3}){1,2})\s*", self._typed):
            self._choose(QColor(f"#{code[1]}").name())
        elif not self._typed.strip():
            self.dismiss()
        else:
            self._is_bad = True
            self.rebuild()

    def _choose(self, colour: str | None) -> None:
        self.dismiss()
        self._chosen(colour)


def _palette() -> list[Sequence[str]]:
    return [
        [grey, *(QColor.fromHslF(hue / 360, *shade).name() for hue in _HUES)]
        for grey, shade in zip(_GREYS, _SHADES, strict=True)
    ]


def _both_inks(rect: QRectF) -> QLinearGradient:
    fill = QLinearGradient(rect.topLeft(), rect.bottomRight())
    fill.setColorAt(0.49, QColor(Picture.black))
    fill.setColorAt(0.51, QColor(Picture.red))
    return fill
