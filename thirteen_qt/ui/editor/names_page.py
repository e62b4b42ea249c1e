"""Shows every photo with a field under it, so that a family can be named without touching the mouse."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from thirteen_qt.render.geometry import ASPECT
from thirteen_qt.studio import dealing, places
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor.controls import LiveField
from thirteen_qt.ui.editor.page import EditorPage
from thirteen_qt.ui.editor.tiles import Shelf
from thirteen_qt.ui.editor.words import place_name

_CELL_WIDTH, _IN_A_LINE = 118, 6
_ORDER = ("image", *places.RANKS.values(), "number", *places.SIDES)


class NamesPage(EditorPage):
    def build(self) -> QLayout:
        panel = self.panel
        self._fields: list[LiveField] = []
        self._places = self._to_be_named()
        self.controls.keep_true(self._make_room)
        if not self._places:
            hint = panel.label(tr("names.none_yet"))
            hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
            choose = partial(self.taker.choose, self.taker.deal, several=True)
            self.first_focus = "add_photos"
            add = panel.button("add_photos", tr("deck.add_photos"), choose)
            return panel.column(None, hint, panel.line(None, add, None), None)
        self.first_focus = f"name:{self.state.place if self.state.place in self._places else self._places[0]}"
        cells = [self._cell(place) for place in self._places]
        least = max(panel.px(_CELL_WIDTH), panel.width() // (_IN_A_LINE + 1))
        shelf = Shelf(cells, least, lambda width: (0.82 * width - panel.px(4)) / ASPECT + panel.px(50))
        self._area = self.controls.scrolling(panel.column(shelf, None))
        return panel.column(panel.label(tr("names.hint"), "note"), self._area, spacing=4)

    def take_key(self, event: QKeyEvent) -> bool:
        """Moves to the next name on Enter, and after the last to Save."""
        focused = self.panel.focusWidget()
        if action_for(event) is not Action.ADVANCE or focused not in self._fields:
            return False
        self.panel.focusNextChild()
        if (field := self.panel.focusWidget()) in self._fields and (cell := field.parentWidget()):
            self._area.ensureWidgetVisible(cell, 0, 0)
        elif save := self.panel.named("primary"):
            save.setFocus()
        return True

    def _make_room(self) -> None:
        """Rebuilds the page if photos were dropped on it, or an undo took some away."""
        faces = self.state.design.faces
        if set(self._to_be_named()) - set(self._places) or set(self._places) - set(faces):
            self.panel.rebuild_soon()

    def _to_be_named(self) -> list[str]:
        faces = self.state.design.faces
        return [place for place in _ORDER if place in faces and (faces[place].photo or faces[place].name)]

    def _cell(self, place: str) -> QWidget:
        state, cell, tile = self.state, QWidget(), self.tile(place)
        field = self.controls.field(
            f"name:{place}",
            place_name(place),
            lambda: state.design.face(place).name,
            lambda text: state.change(dealing.with_name(state.design, place, text), ("name", place)),
        )
        field.setAlignment(Qt.AlignmentFlag.AlignCenter)
        field.setStyleSheet(f"QLineEdit {{ padding: 0; font-size: {self.panel.px(14)}px; }}")
        if field.objectName() == self.first_focus:
            field.selectAll()
        self._fields.append(field)
        tile.setAccessibleName(place_name(place))
        tile.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        tile.clicked.connect(lambda: field.setFocus(Qt.FocusReason.TabFocusReason))
        column = self.panel.column(tile, field, spacing=1)
        column.setContentsMargins(*map(self.panel.px, (3, 0, 3, 5)))
        cell.setLayout(column)
        return cell
