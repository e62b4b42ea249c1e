"""Turns what a mouse, two fingers or the keys do into changes of the layers. Points are in the sheet's units."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QLineF, QPointF

from thirteen_qt.studio import paint
from thirteen_qt.studio.layers import Layer, PhotoLayer, StampLayer, StrokeLayer, is_in_window
from thirteen_qt.ui.editor import handles
from thirteen_qt.ui.editor.handles import Grip, Guides
from thirteen_qt.ui.editor.state import EditorState, Tool

KNOB: Grip = (0, -2)
"""The handle that turns a layer, on a stalk above it."""
_STALK, _SNAP, _SLACK, _ROOM_FOR_SIDES = 20, 5, 3, 44
"""These are in the window's units, whatever the zoom."""
_LONGEST_STROKE = 1500


class Gestures:
    def __init__(self, state: EditorState) -> None:
        self._state = state
        self.unit = 1.0
        """The length on the sheet of one of the window's units."""
        self.guides = Guides()
        self.stroke: StrokeLayer | None = None
        """The stroke that is being drawn, and is not yet in the design."""
        self._drag: Callable[[QPointF], Layer] | None = None
        self._points: list[QPointF] = []
        self._start, self._is_moving, self._snaps = QPointF(), False, True
        self._pinched: tuple[Layer, QLineF] | None = None

    def grips(self) -> dict[Grip, QPointF]:
        """Returns where each handle of the selected layer is."""
        layer = self._state.layer
        if layer is None or self._state.tool is not Tool.SELECT:
            return {}
        stretches = not (isinstance(layer, StampLayer) or is_in_window(layer))
        room = _ROOM_FOR_SIDES * self.unit
        sides = [grip for grip in handles.SIDES if stretches and (layer.width if grip[1] else layer.height) > room / 2]
        found = {grip: handles.grip_point(layer, grip) for grip in (*handles.CORNERS, *sides)}
        return {**found, KNOB: layer.transform.map(QPointF(0, -layer.height / 2 - _STALK * self.unit))}

    def grip_at(self, point: QPointF, reach: float) -> Grip | None:
        distances = {grip: handles.length(point - where) for grip, where in self.grips().items()}
        if not distances or not (layer := self._state.layer):
            return None
        grip = min(distances, key=distances.__getitem__)
        # The inside of a small layer is for moving it, though its handles are within reach.
        is_small = min(layer.width, layer.height) < _ROOM_FOR_SIDES * self.unit
        reach = 5 if is_small and handles.is_inside(layer, point) else reach
        return grip if distances[grip] <= reach * self.unit else None

    def press(self, point: QPointF, reach: float) -> bool:
        """Starts to use the current tool at that point, and says whether there was anything to use it on."""
        state = self._state
        self._start, self._is_moving, self._drag = point, False, None
        state.end_gesture()
        if state.tool is Tool.FILL:
            mix = state.mix_for(state.design)
            if patch := paint.filled(state.design, state.place, point, state.brush.colour, mix):
                state.change_face(state.face.adding(patch))
        elif state.tool in (Tool.BRUSH, Tool.ERASER):
            self._points = []
            self._draw_to(point)
        elif (grip := self.grip_at(point, reach)) and (layer := state.layer):
            self._drag = self._turning(layer) if grip == KNOB else self._pulling(layer, grip)
        else:
            if (index := self._layer_at(point, reach)) != state.selected:
                state.select(index)
            if (layer := state.layer) is None:
                return False
            self._drag = self._moving(layer)
        return True

    def drag(self, point: QPointF, *, snaps: bool = True) -> None:
        self._snaps = snaps
        self._is_moving |= handles.length(point - self._start) > _SLACK * self.unit
        if self.stroke:
            self._draw_to(point)
        elif self._drag and self._is_moving:
            self._state.change_layer(self._drag(point), "drag")

    def lift(self) -> None:
        """Ends the gesture, and adds any stroke to the design."""
        stroke, self.stroke, self._drag, self._pinched, self.guides = self.stroke, None, None, None, Guides()
        if stroke:
            self._state.change_face(self._state.face.adding(stroke))
        self._state.end_gesture()

    def pinch(self, fingers: QLineF) -> bool:
        """Moves, sizes and turns the selected layer with two fingers. Returns False if no layer is selected."""
        self.stroke = self._drag = None
        if (selected := self._state.layer) is None:
            return False
        layer, first = self._pinched = self._pinched or (selected, fingers)
        factor, way = fingers.length() / max(1, first.length()), fingers.center() - first.center()
        layer = self._shifted(self._grown(layer, factor, first.center()), way)
        if self._state.tool is not Tool.PAN:
            layer = replace(layer, angle=handles.snapped_angle(layer.angle - first.angleTo(fingers)))
        self._state.change_layer(layer, "drag")
        return True

    def nudge(self, way: QPointF) -> None:
        if layer := self._state.layer:
            self._state.change_layer(self._shifted(layer, way), "nudge")

    def grow(self, factor: float, about: QPointF | None = None) -> None:
        if layer := self._state.layer:
            self._state.change_layer(self._grown(layer, factor, self._state.pivot if about is None else about), "grow")

    def stretch(self, way: QPointF) -> None:
        """Stretches the selected layer by its right or its lower side."""
        grip = (1, 0) if way.x() else (0, 1)
        if (layer := self._state.layer) and grip in self.grips():
            to = layer.transform.map(QPointF(layer.width / 2, layer.height / 2) + way)
            self._state.change_layer(_pulled(layer, grip, to), "stretch")

    def turn(self, by: float) -> None:
        if layer := self._state.layer:
            self._state.change_layer(handles.turned(layer, by, self._state.pivot), "turn")

    def _layer_at(self, point: QPointF, reach: float) -> int | None:
        """Returns the index of the layer to pick up at that point.

        The selected layer can be picked up even where it is covered, unless it is a photo, which most things cover.
        """
        state = self._state
        top = paint.layer_at(state.design, state.place, point, reach * self.unit / 3)
        is_held = state.layer is not None and handles.is_inside(state.layer, point)
        return state.selected if is_held and (top is None or not isinstance(state.layer, PhotoLayer)) else top

    def _draw_to(self, point: QPointF) -> None:
        if self._points and handles.length(point - self._points[-1]) < self.unit:
            return
        if len(self._points) >= _LONGEST_STROKE:
            self.lift()
            del self._points[:-1]
        self._points.append(point)
        brush, erases = self._state.brush, self._state.tool is Tool.ERASER
        self.stroke = StrokeLayer.through(self._points, brush.colour, brush.thickness, erases=erases)

    def _moving(self, layer: Layer) -> Callable[[QPointF], Layer]:
        state = self._state
        others = [other for other in state.face.layers if other is not layer and not isinstance(other, StrokeLayer)]
        has_edges = state.tool is not Tool.PAN and not is_in_window(layer)

        def drag(point: QPointF) -> Layer:
            moved, self.guides = self._shifted(layer, point - self._start), Guides()
            if self._snaps and has_edges:
                moved, self.guides = handles.snapped(moved, others, state.sheet, _SNAP * self.unit)
            return moved

        return drag

    def _pulling(self, layer: Layer, grip: Grip) -> Callable[[QPointF], Layer]:
        return lambda point: _pulled(layer, grip, handles.grip_point(layer, grip) + point - self._start)

    def _turning(self, layer: Layer) -> Callable[[QPointF], Layer]:
        def drag(point: QPointF) -> Layer:
            middle = handles.centre(layer)
            turned = handles.turned(layer, handles.bearing(point - middle) - handles.bearing(self._start - middle))
            return replace(turned, angle=handles.snapped_angle(turned.angle)) if self._snaps else turned

        return drag

    def _shifted(self, layer: Layer, way: QPointF) -> Layer:
        if self._state.tool is Tool.PAN and isinstance(layer, PhotoLayer):
            return handles.covering(layer.panned(way.x(), way.y()))
        return handles.moved(layer, way, self._state.sheet)

    def _grown(self, layer: Layer, factor: float, about: QPointF | None) -> Layer:
        if self._state.tool is Tool.PAN and isinstance(layer, PhotoLayer):
            return handles.zoomed(layer, layer.zoom * factor)
        return handles.moved(handles.scaled(layer, factor, about), QPointF(), self._state.sheet)


def _pulled(layer: Layer, grip: Grip, to: QPointF) -> Layer:
    """Returns the layer with one handle pulled to that point. Pulling the side of a photo crops it."""
    pulled = handles.pulled(layer, grip, to)
    if isinstance(layer, PhotoLayer) and not layer.is_drawing and grip in handles.SIDES:
        cropped = layer.cropped(pulled)
        return handles.covering(replace(cropped, zoom=max(1, cropped.zoom)))
    return pulled
