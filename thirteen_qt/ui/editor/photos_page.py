"""The editor's first page, on which photos are dealt onto the deck and moved about in it."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QLayout, QWidget

from thirteen_qt.match.players import MAX_NAME
from thirteen_qt.studio import dealing, places
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action, action_for
from thirteen_qt.ui.editor.adding_photos import Put
from thirteen_qt.ui.editor.deck_grid import DeckGrid
from thirteen_qt.ui.editor.page import EditorPage
from thirteen_qt.ui.editor.state import Tab
from thirteen_qt.ui.editor.tiles import CardTile
from thirteen_qt.ui.editor.words import place_contents, place_name


class PhotosPage(EditorPage):
    first_focus = "add_photos"
    _swapping: str | None = None
    """The place that waits for the player to choose its partner."""

    def build(self) -> QLayout:
        panel = self.panel
        top = self._sources()
        self._hint = panel.label("", "note", wrap=False)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.grid = DeckGrid(panel, self.tile)
        self.grid.reached.connect(self.state.go_to)
        self.grid.clicked.connect(self._clicked)
        self.grid.opened.connect(self._decorate)
        self.grid.dragged.connect(self._exchange)
        column = panel.column(top, self.grid, self._hint, self._commands(), spacing=5)
        column.setStretchFactor(self.grid, 1)
        self.controls.keep_true(self._follow)
        return column

    def put_for(self, under: QWidget | None) -> Put:
        place = self.grid.place_of(under)
        return partial(self.taker.put_on, place) if place else self.taker.deal

    def take_key(self, event: QKeyEvent) -> bool:
        action, place = action_for(event), self.grid.place_of(self.panel.focusWidget())
        if action is Action.DESELECT and self._swapping:
            self._start_swap(is_on=False)
        elif place and action is Action.ADVANCE:
            (self._clicked if self._swapping else self._decorate)(place)
        elif place and action is Action.SWAP_CARDS:
            self._clicked(place) if self._swapping else self._start_swap(is_on=True)
        elif place and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._clear()
        else:
            return False
        return True

    def _sources(self) -> QHBoxLayout:
        panel, state, taker = self.panel, self.state, self.taker
        add = panel.button("add_photos", tr("deck.add_photos"), partial(taker.choose, taker.deal, several=True))
        self.controls.keep_true(lambda: panel.restyle(add, "primary", not state.design.faces))
        folder = panel.small_button("add_folder", tr("deck.add_folder"), "folder", taker.choose_folder)
        paste = panel.small_button(
            "paste",
            tr("deck.paste"),
            "paste",
            lambda: taker.take_data(QGuiApplication.clipboard().mimeData(), taker.deal),
        )
        name = self.controls.field(
            "name",
            tr("deck.name"),
            lambda: state.design.name,
            lambda text: state.change(replace(state.design, name=text[:MAX_NAME]), "name"),
        )
        name.setMaxLength(MAX_NAME)
        name.setFixedWidth(panel.px(200))
        return panel.line(
            add, folder, paste, None, panel.label(tr("deck.name"), "heading", wrap=False), name, spacing=6
        )

    def _commands(self) -> QHBoxLayout:
        panel, state = self.panel, self.state
        self._title = panel.label("", "heading", wrap=False)
        photo = panel.small_button(
            "photo", tr("deck.photo"), "photo", lambda: self.taker.choose(partial(self.taker.put_on, state.place))
        )
        decorate = panel.small_button("decorate", tr("deck.decorate"), "pencil", lambda: self._decorate(state.place))
        self._swap = panel.small_button(
            "swap", tr("deck.swap"), "swap", lambda: self._start_swap(is_on=not self._swapping)
        )
        self._swap.setCheckable(True)
        self._for_rank = panel.small_button(
            "for_rank", tr("deck.for_rank"), "cards", lambda: self._exchange(state.place, places.chain(state.place)[1])
        )
        self._reset = panel.small_button("clear", tr("deck.clear"), "trash", self._clear)
        return panel.line(self._title, None, decorate, photo, self._swap, self._for_rank, self._reset, spacing=6)

    def _follow(self) -> None:
        design, chosen = self.state.design, self.state.place
        self.grid.select(chosen)
        self._swap.setChecked(bool(self._swapping))
        for place, cell in self.grid.cells.items():
            cell.setAccessibleName(place_contents(design, place))
            if isinstance(cell, CardTile):
                cell.is_warned = design.face(place).is_too_small
                cell.setToolTip(tr("layer.too_small") if cell.is_warned else "")
        self._title.setText(place_name(chosen))
        self._reset.setEnabled(chosen in design.faces)
        has_rank = chosen in places.SIDES and chosen not in (places.BACK, places.JOKER_CARD)
        self._for_rank.setEnabled(chosen in design.faces and has_rank)
        self._hint.setText(self._advice())

    def _advice(self) -> str:
        design = self.state.design
        if self._swapping:
            return tr("deck.swap_hint", card=place_name(self._swapping))
        if self.state.face.is_too_small:
            return tr("layer.too_small")
        if small := list(filter(places.is_on_cards, dealing.too_small(design))):
            return tr("deck.small_hint", n=len(small))
        return tr("deck.drag_hint" if design.faces else "deck.empty_hint")

    def _clicked(self, place: str) -> None:
        self._exchange(self._swapping or place, place)

    def _start_swap(self, *, is_on: bool) -> None:
        self._swapping = self.state.place if is_on else None
        self.grid.mark(self._swapping)
        self.grid.cells[self.state.place].setFocus()
        self.controls.follow()

    def _exchange(self, one: str, other: str) -> None:
        """Swaps the art of two places of one kind. Between a card and a whole rank, it moves the art instead."""
        state, self._swapping = self.state, None
        self.grid.mark(None)
        if one != other:
            are_alike = (one in places.SIDES) == (other in places.SIDES)
            state.change((dealing.swapped if are_alike else dealing.moved)(state.design, one, other))
        self.grid.cells[other].setFocus()
        state.go_to(other)

    def _clear(self) -> None:
        self.grid.cells[self.state.place].setFocus()
        self.state.change_face(None)

    def _decorate(self, place: str) -> None:
        self.state.place = place
        self.state.open_tab(Tab.CARD)
