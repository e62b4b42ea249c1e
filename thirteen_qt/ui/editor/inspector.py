"""Makes the settings of the selected layer, or of the brush, or else of the face itself."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLayout, QPushButton, QWidget

from thirteen_qt.studio import dealing, lettering, places
from thirteen_qt.studio.layers import (
    MASKS,
    SHAPES,
    WINDOW,
    PhotoLayer,
    ShapeLayer,
    StampLayer,
    StrokeLayer,
    TextLayer,
    is_in_window,
    stamps,
)
from thirteen_qt.studio.photos import Photo
from thirteen_qt.text.language import tr
from thirteen_qt.ui.editor import handles
from thirteen_qt.ui.editor.adding_photos import PhotoTaker
from thirteen_qt.ui.editor.controls import Controls, two_state_icon
from thirteen_qt.ui.editor.state import PAINTING, EditorState, Tab, Tool
from thirteen_qt.ui.editor.words import layer_kind, template_names
from thirteen_qt.ui.style import look

Parts = Iterator[QWidget | QLayout]
_STAMPS_IN_LINE, _THICKNESS = 6, (1, 40)


def subject_of(state: EditorState) -> object:
    """Returns a value that changes whenever the inspector needs other widgets."""
    selected = state.layer
    kind = selected and (layer_kind(selected), type(selected), is_in_window(selected))
    return state.place, state.selected, kind, state.tool in PAINTING


class Inspector:
    def __init__(self, controls: Controls, taker: PhotoTaker) -> None:
        self._controls, self._taker, self._panel, self._state = controls, taker, controls.panel, controls.state

    def parts(self) -> Parts:
        selected = self._state.layer
        if selected is None:
            yield from self._brush() if self._state.tool in PAINTING else self._face()
            return
        yield self._panel.label(tr(f"layer.{layer_kind(selected)}"), "heading")
        match selected:
            case PhotoLayer(is_drawing=False):
                yield from self._photo(selected)
            case TextLayer():
                yield from self._text()
            case StampLayer():
                yield from self._stamp()
            case ShapeLayer():
                yield from self._shape()
            case StrokeLayer():
                yield from [] if selected.erases else [self._palette()]
                yield self._slider("thickness", _THICKNESS)
        yield from self._placing()

    def _face(self) -> Parts:
        state, panel, controls = self._state, self._panel, self._controls
        yield panel.label(tr(f"card.{state.tab}_hint"), "note")
        if state.tab is Tab.CARD:
            title = tr("card.template")

            def use(template: str | None) -> None:
                state.change(dealing.with_template(state.design, state.place, template))

            def name(text: str) -> None:
                state.change(dealing.with_name(state.design, state.place, text), "name")

            yield controls.titled(
                title, controls.drop_down("template", title, template_names(), lambda: state.face.template, use)
            )
            yield controls.titled(
                tr("card.name"), controls.field("name", tr("card.name"), lambda: state.face.name, name)
            )
            if state.place != places.BACK:
                yield self._face_switch("pips")
            yield (base := self._face_switch("keeps_base"))
            controls.keep_true(lambda: base.setEnabled(not state.face.template))
        elif state.place == places.TABLE:
            title = tr("card.table_colour")
            swatch = controls.swatch(
                "table_colour",
                title,
                lambda: state.design.table_colour,
                lambda colour: state.change(replace(state.design, table_colour=colour)),
            )
            yield controls.titled(title, swatch, None)
        clear = panel.small_button("clear", tr("card.clear"), "trash", partial(state.change_face, None))
        controls.keep_true(lambda: clear.setEnabled(state.place in state.design.faces))
        yield clear

    def _face_switch(self, name: str) -> QPushButton:
        state = self._state
        return self._controls.switch(
            name,
            tr(f"card.{name}"),
            lambda: getattr(state.face, name),
            lambda is_on: state.change_face(replace(state.face, **{name: is_on})),  # type: ignore[arg-type]
        )

    def _brush(self) -> Parts:
        state, panel, controls = self._state, self._panel, self._controls
        yield panel.label(tr("card.add_brush"), "heading")
        tools = {
            tool: panel.small_button(f"tool:{tool}", tr(f"tool.{tool}"), tool, partial(state.take, tool))
            for tool in PAINTING
        }
        line = panel.line(*tools.values(), spacing=3)
        controls.one_of(tools, lambda: state.tool, line)
        yield line

        def dip(colour: str) -> None:
            state.brush.colour = colour
            state.take(Tool.BRUSH if state.tool is Tool.ERASER else state.tool)

        yield controls.palette(lambda: state.brush.colour, dip)
        thicken = partial(setattr, state.brush, "thickness")
        yield controls.slider("thickness", tr("layer.thickness"), _THICKNESS, lambda: state.brush.thickness, thicken)
        hint = panel.label("", "note")
        controls.keep_true(lambda: hint.setText(tr(f"tool.{state.tool}_hint")))
        yield hint
        yield panel.small_button("done_drawing", tr("tool.done"), "check", partial(state.take, Tool.SELECT))

    def _photo(self, selected: PhotoLayer) -> Parts:
        state, panel, controls = self._state, self._panel, self._controls
        yield panel.small_button(
            "replace", tr("layer.replace"), "photo", partial(self._taker.choose, self._replace_photo)
        )
        warning = panel.label(tr("layer.too_small"), "error")
        yield warning
        controls.keep_true(lambda: warning.setHidden(state.tab is not Tab.CARD or not self._read("is_too_small")()))
        if is_in_window(selected):
            yield panel.label(tr("layer.window_hint"), "note")
            return
        yield self._titled_list("mask", [mask for mask in MASKS if mask != WINDOW])
        yield controls.switch(
            "pan",
            tr("layer.pan"),
            lambda: state.tool is Tool.PAN,
            lambda is_on: state.take(Tool.PAN if is_on else Tool.SELECT),
        )

        def zoom_to(step: int) -> None:
            if isinstance(photo := state.layer, PhotoLayer):
                state.change_layer(handles.zoomed(photo, _from_steps(step)), "zoom")

        zoom = self._read("zoom")
        yield controls.slider(
            "zoom", tr("layer.zoom"), (0, _in_steps(handles.MOST_ZOOM)), lambda: _in_steps(zoom()), zoom_to
        )
        yield self._slider("tilt", (-180, 180))

    def _replace_photo(self, photos: Sequence[Photo]) -> None:
        state = self._state
        if (old := state.layer) is state.face.photo:
            state.change(dealing.with_photo(state.design, state.place, photos[0], state.face.template))
        elif isinstance(old, PhotoLayer):
            state.set(photo=photos[0], zoom=1, focus=(0.5, 0.5), tilt=0)

    def _text(self) -> Parts:
        yield self._controls.field("words", tr("layer.words"), self._read("text"), self._write("text", "text"))
        yield self._palette()
        yield self._titled_list("typeface", lettering.TYPEFACES)
        banners = self._titled_list("banner", (None, *lettering.BANNERS))
        banners.addWidget(self._swatch("banner_colour"))
        yield banners
        yield self._controls.titled(tr("layer.outline"), self._swatch("outline", tr("layer.no_outline")), None)

    def _stamp(self) -> Parts:
        grid, side, buttons = QGridLayout(), self._panel.px(21), {}
        grid.setSpacing(self._panel.px(3))
        for number, file in enumerate(stamps()):
            choose = partial(self._write("stamp"), file.stem)
            button = self._controls.icon_button(f"stamp:{file.stem}", tr(f"stamp.{file.stem}"), "", choose)
            button.setIcon(two_state_icon(file, file, look.INK))
            button.setIconSize(QSize(side, side))
            button.setProperty("bare", True)
            grid.addWidget(button, *divmod(number, _STAMPS_IN_LINE))
            buttons[file.stem] = button
        self._controls.one_of(buttons, self._read("stamp"), grid, _STAMPS_IN_LINE)
        yield grid
        yield self._palette()

    def _shape(self) -> Parts:
        yield self._titled_list("shape", SHAPES)
        yield self._palette()
        yield self._switch("filled")
        yield self._slider("thickness", _THICKNESS)

    def _placing(self) -> Parts:
        """Makes sliders for all that the handles do, for those who cannot drag them."""
        state = self._state

        def longest() -> float:
            return max(state.layer.width, state.layer.height) if state.layer else 1

        def resize(step: int) -> None:
            if selected := state.layer:
                state.change_layer(handles.scaled(selected, _from_steps(step) / longest(), state.pivot), "size")

        def turn(angle: int) -> None:
            if selected := state.layer:
                state.change_layer(
                    replace(handles.turned(selected, angle - selected.angle, state.pivot), angle=angle), "angle"
                )

        span = (_in_steps(2 * handles.SMALLEST), _in_steps(handles.LARGEST / 2))
        yield self._controls.slider("size", tr("layer.size"), span, lambda: _in_steps(longest()), resize)
        yield self._controls.slider("angle", tr("layer.angle"), (-180, 180), self._read("angle"), turn)
        yield self._slider("opacity", (10, 100), 100)
        if state.tab is Tab.CARD and state.layer and not is_in_window(state.layer):
            yield self._switch("twin")

    def _read(self, field: str) -> Callable[[], Any]:
        return lambda: getattr(self._state.layer, field)

    def _write(self, field: str, gesture: str | None = None) -> Callable[[Any], None]:
        return lambda value: self._state.set(gesture, **{field: value}) if hasattr(self._state.layer, field) else None

    def _slider(self, field: str, span: tuple[int, int], steps: int = 1) -> QHBoxLayout:
        read, write = self._read(field), self._write(field, field)
        return self._controls.slider(
            field, tr(f"layer.{field}"), span, lambda: read() * steps, lambda value: write(value / steps)
        )

    def _switch(self, field: str) -> QPushButton:
        return self._controls.switch(field, tr(f"layer.{field}"), self._read(field), self._write(field))

    def _swatch(self, field: str, none: str = "") -> QWidget:
        return self._controls.swatch(field, tr(f"layer.{field}"), self._read(field), self._write(field), none)

    def _palette(self) -> QHBoxLayout:
        return self._controls.palette(self._read("colour"), self._write("colour"))

    def _titled_list(self, field: str, values: Sequence[str | None]) -> QHBoxLayout:
        title, options = tr(f"layer.{field}"), {value: tr(f"{field}.{value or 'none'}") for value in values}
        return self._controls.titled(
            title, self._controls.drop_down(field, title, options, self._read(field), self._write(field))
        )


def _in_steps(size: float) -> int:
    """Converts a size to a slider's steps, each of which is the same share larger than the last."""
    return round(24 * math.log2(size))


def _from_steps(steps: int) -> float:
    return float(2 ** (steps / 24))
