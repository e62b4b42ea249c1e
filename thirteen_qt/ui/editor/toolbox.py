"""The editor's tools, and the options of the one in hand."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QSlider, QVBoxLayout

from thirteen_qt.render.art import CONTAIN, layer
from thirteen_qt.studio import paint
from thirteen_qt.studio.design import MAX_ZOOM, MIN_ZOOM, WHOLE_CARD
from thirteen_qt.ui.editor.colours import QUICK, Swatch
from thirteen_qt.ui.editor.state import EditorState
from thirteen_qt.ui.style import look
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.widgets.panel import Panel

TOOLS = ("move", "crop", "brush", "eraser", "fill", "line", "rectangle", "ellipse", "text", "stamp")
_CROPS = {"whole": (WHOLE_CARD, False), "box": ((30, 62, 190, 226), False), "oval": ((28, 48, 194, 254), True)}
_MAX_TEXT = 40


class Toolbox:
    """Built anew with the panel, whenever the tool changes."""

    def __init__(
        self,
        panel: Panel,
        state: EditorState,
        column: QVBoxLayout,
        more_colours: Callable[[], object],
        released: Callable[[], object],
    ) -> None:
        self._panel, self._state, self._column, self._more_colours = panel, state, column, more_colours
        self._released = released
        self._sliders: list[QSlider] = []
        self._followers: list[Callable[[], object]] = []
        self._add_tools()
        column.addWidget(panel.label(tr(f"tool.{state.tool}_hint"), "note"))
        if state.tool == "move":
            self._add_placing()
        elif state.tool == "crop":
            self._add_crops()
        else:
            self._add_brush()

    @property
    def is_sliding(self) -> bool:
        return any(slider.isSliderDown() for slider in self._sliders)

    def follow(self) -> None:
        """Keeps the sliders true after a change made elsewhere."""
        for follow in self._followers:
            follow()

    def _add_tools(self) -> None:
        grid = QGridLayout()
        grid.setSpacing(self._panel.px(4))
        for place, tool in enumerate(TOOLS):
            button = self._toggle(f"tool:{tool}", self._state, "tool", tool, icon=tool)
            button.setToolTip(tr(f"tool.{tool}"))
            button.setAccessibleName(tr(f"tool.{tool}"))
            button.setIconSize(QSize(self._panel.px(20), self._panel.px(20)))
            grid.addWidget(button, *divmod(place, 5))
        self._column.addLayout(grid)

    def _toggle(
        self, name: str, owner: object, field: str, value: object, text: str = "", icon: str = ""
    ) -> QPushButton:
        button = self._panel.small_button(name, text, icon, partial(self._set, owner, field, value))
        button.setCheckable(True)
        button.setChecked(getattr(owner, field) == value)
        return button

    def _set(self, owner: object, field: str, value: object) -> None:
        setattr(owner, field, value)
        self._panel.rebuild()

    def _slider(
        self, name: str, span: tuple[int, int], read: Callable[[], float], write: Callable[[int], object]
    ) -> None:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(*span)
        slider.setObjectName(name)
        slider.setAccessibleName(tr(f"editor.{name}"))

        def follow() -> None:
            slider.blockSignals(True)
            slider.setValue(round(read()))
            slider.blockSignals(False)

        follow()
        self._followers.append(follow)
        self._sliders.append(slider)
        slider.valueChanged.connect(write)
        slider.sliderReleased.connect(self._released)
        label = self._panel.label(tr(f"editor.{name}"), "small", wrap=False)
        label.setFixedWidth(self._panel.px(44))
        self._column.addLayout(self._panel.line(label, slider))

    def _add_placing(self) -> None:
        state, panel = self._state, self._panel

        def steps(zoom: float) -> int:
            return round(40 * math.log2(zoom))

        def zoom_to(step: int) -> None:
            state.change_art("zoom", zoom=min(max(MIN_ZOOM, 2 ** (step / 40)), MAX_ZOOM))

        def quarter_turn() -> None:
            state.change_art(angle=(state.artwork.angle + 270) % 360 - 180)

        self._slider("zoom", (steps(MIN_ZOOM), steps(MAX_ZOOM)), lambda: steps(state.artwork.zoom), zoom_to)
        self._slider(
            "turn", (-180, 180), lambda: state.artwork.angle, lambda angle: state.change_art("turn", angle=angle)
        )
        turn = panel.small_button("quarter", "90°", "rotate", quarter_turn)
        remove = panel.small_button("remove_photo", tr("editor.remove_photo"), "trash", state.remove_photo)
        self._column.addLayout(panel.line(turn, remove, spacing=6))

    def _add_crops(self) -> None:
        buttons = [
            self._panel.small_button(
                f"crop:{name}", tr(f"editor.crop_{name}"), "", partial(self._state.change_art, crop=crop, oval=oval)
            )
            for name, (crop, oval) in _CROPS.items()
        ]
        self._column.addLayout(self._panel.line(*buttons, spacing=6))

        def follow() -> None:
            for button, window in zip(buttons, _CROPS.values(), strict=True):
                button.setCheckable(True)
                button.setChecked((self._state.artwork.crop, self._state.artwork.oval) == window)

        follow()
        self._followers.append(follow)
        for button in buttons:
            button.clicked.connect(follow)

    def _add_brush(self) -> None:
        panel, tool, brush = self._panel, self._state.tool, self._state.brush
        if tool != "eraser":
            colours = QUICK if brush.colour in QUICK else (*QUICK[:-1], brush.colour)
            swatches = [
                Swatch(colour, panel.px(27), partial(self._set, brush, "colour", colour), chosen=colour == brush.colour)
                for colour in colours
            ]
            more = panel.small_button("more_colours", "", "plus", self._more_colours)
            more.setToolTip(tr("editor.more_colours"))
            more.setAccessibleName(tr("editor.more_colours"))
            self._column.addLayout(panel.line(*swatches, more, spacing=2))
        if tool != "fill":
            self._slider("size", (1, 30), lambda: brush.size, partial(setattr, brush, "size"))
        if tool in ("rectangle", "ellipse"):
            kinds = {"outline": False, "solid": True}
            toggles = [
                self._toggle(name, brush, "filled", filled, tr(f"editor.{name}")) for name, filled in kinds.items()
            ]
            self._column.addLayout(panel.line(*toggles, spacing=6))
        elif tool == "text":
            words = QLineEdit(brush.text, maxLength=_MAX_TEXT, placeholderText=tr("editor.words"))
            words.setObjectName("words")
            words.setAcceptDrops(False)
            words.textChanged.connect(partial(setattr, brush, "text"))
            self._column.addWidget(words)
        elif tool == "stamp":
            self._add_stamps()

    def _add_stamps(self) -> None:
        grid, side = QGridLayout(), self._panel.px(20)
        grid.setSpacing(self._panel.px(3))
        for place, file in enumerate(paint.stamps()):
            button = self._toggle(f"stamp:{file.stem}", self._state.brush, "stamp", file.stem)
            image = layer(file, 2 * side, 2 * side, look.INK if button.isChecked() else look.CREAM, CONTAIN)
            button.setIcon(QIcon(QPixmap.fromImage(image)))
            button.setIconSize(QSize(side, side))
            grid.addWidget(button, *divmod(place, 6))
        self._column.addLayout(grid)
