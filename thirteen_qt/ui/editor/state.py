"""The editor's state: the design with its undo history, and where the player is in it."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QPointF, QRectF, QSizeF, Signal

from thirteen_qt.core.undo import History
from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.parts import Mix, Picture
from thirteen_qt.studio import places
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.layers import Layer, PhotoLayer, is_in_window
from thirteen_qt.studio.sheet import Sheet
from thirteen_qt.ui.editor.template_style import Style, is_matched, usual_template

_UNDO_STEPS = 200


class Tab(StrEnum):
    PHOTOS = auto()
    STYLE = auto()
    NAMES = auto()
    CARD = auto()
    SUITS = auto()
    TABLE = auto()


class Tool(StrEnum):
    SELECT = auto()
    PAN = auto()
    """This tool slides the selected photo in its frame."""
    BRUSH = auto()
    ERASER = auto()
    FILL = auto()


PAINTING = (Tool.BRUSH, Tool.ERASER, Tool.FILL)


@dataclass
class Brush:
    colour: str = "#d8342f"
    thickness: float = 6


class _Moment(NamedTuple):
    design: Design
    tab: Tab
    place: str
    selected: int | None
    style: Style


class EditorState(QObject):
    changed = Signal()

    def __init__(self, design: Design, mix: Mix, catalogue: Catalogue, bases: Sequence[Picture]) -> None:
        """`bases` are the pictures that the player may start from."""
        super().__init__()
        self.design, self._mix, self.catalogue, self.bases = design, mix, catalogue, bases
        self.tab, self.tool, self.brush = Tab.PHOTOS, Tool.SELECT, Brush()
        self.place = next((place for place in places.SIDES if place in design.faces), places.SIDES[0])
        self.selected: int | None = None
        """The index of the selected layer in the face, or None."""
        is_plain = not design.faces and design.base == catalogue.get(Picture).id
        self.style = Style(usual_template(design), is_plain or is_matched(design))
        self.history: History[_Moment] = History(_UNDO_STEPS)
        self._card = self.place
        self._gesture: Hashable = None

    @property
    def face(self) -> Face:
        return self.design.face(self.place)

    @property
    def layer(self) -> Layer | None:
        return None if self.selected is None else self.face.layers[self.selected]

    @property
    def sheet(self) -> QSizeF:
        return places.size_of(self.place)

    @property
    def pivot(self) -> QPointF | None:
        """The point that the selected layer grows and turns round, or None for its own centre.

        For a photo in a template it is the middle of the window, so that the person's face stays there.
        """
        sheet = Sheet(self.design, self.place, 1)
        if sheet.template and self.layer and is_in_window(self.layer):
            return sheet.template.window(sheet.role).center()
        return None

    def mix_for(self, design: Design) -> Mix:
        return replace(self._mix, picture=self.catalogue.get(Picture, design.base))

    def open_tab(self, tab: Tab) -> None:
        """Opens a tab. The card that was being edited is shown again on coming back from the suits or the table."""
        if self.tab not in (Tab.SUITS, Tab.TABLE):
            self._card = self.place
        self.tab = tab
        self.go_to({Tab.SUITS: places.SUITS[0], Tab.TABLE: places.TABLE}.get(tab, self._card))

    def go_to(self, place: str) -> None:
        self.place = place
        self.select(None)

    def select(self, index: int | None) -> None:
        self.selected = index
        # A photo that fills the sheet has nowhere to go but within its own frame.
        layer, whole = self.layer, QRectF(QPointF(), self.sheet).adjusted(1, 1, -1, -1)
        fills = isinstance(layer, PhotoLayer) and not is_in_window(layer) and layer.bounds.contains(whole)
        self.take(Tool.PAN if fills else Tool.SELECT)

    def take(self, tool: Tool) -> None:
        self.tool, self._gesture = tool, None
        if tool in PAINTING:
            self.selected = None
        self.changed.emit()

    def change(self, design: Design, gesture: Hashable = None) -> None:
        """Makes that the design, as a step to undo. Changes in a row with the same `gesture`, such as a drag, are one
        step.
        """
        if design == self.design:
            return
        if gesture is None or gesture != self._gesture:
            self.history.leave(self._moment())
        self.design, self._gesture = design, gesture
        self._keep_selection_true()
        self.changed.emit()

    def restyle(self, design: Design, style: Style) -> None:
        self.change(design)
        self.style = style
        self.changed.emit()

    def end_gesture(self) -> None:
        self._gesture = None

    def change_face(self, face: Face | None, gesture: Hashable = None) -> None:
        if face != self.face:
            self.change(self.design.with_face(self.place, face), gesture)

    def change_layer(self, layer: Layer, gesture: Hashable = None) -> None:
        if self.selected is not None:
            self.change_face(self.face.replacing(self.selected, layer), gesture)

    def set(self, gesture: Hashable = None, **fields: Any) -> None:
        """Changes fields of the selected layer."""
        if layer := self.layer:
            self.change_layer(replace(layer, **fields), gesture)

    def add(self, layer: Layer) -> None:
        self.change_face(self.face.adding(layer))
        self.select(len(self.face.layers) - 1)

    def duplicate(self) -> None:
        if (index := self.selected) is not None:
            self.change_face(self.face.duplicated(index))
            self.select(index + 1)

    def delete(self) -> None:
        if self.selected is not None:
            self.change_face(self.face.without(self.selected))
            self.select(None)

    def reorder(self, by: int) -> None:
        if (index := self.selected) is not None and 0 <= index + by < len(self.face.layers):
            self.change_face(self.face.reordered(index, index + by))
            self.select(index + by)

    def undo(self) -> None:
        self._return_to(self.history.undo(self._moment()))

    def redo(self) -> None:
        self._return_to(self.history.redo(self._moment()))

    def _moment(self) -> _Moment:
        return _Moment(self.design, self.tab, self.place, self.selected, self.style)

    def _return_to(self, moment: _Moment) -> None:
        """Restores an earlier design, and the page that it was edited on, so that nothing is undone out of sight."""
        self.design, self.tab, self.place, selected, self.style = moment
        if self.tool in PAINTING and selected is None:
            self.take(self.tool)
        else:
            self.select(selected)

    def _keep_selection_true(self) -> None:
        if self.selected is not None and self.selected >= len(self.face.layers):
            self.selected = None
        layer = self.layer
        if self.tool is Tool.PAN and not (isinstance(layer, PhotoLayer) and not is_in_window(layer)):
            self.tool = Tool.SELECT
