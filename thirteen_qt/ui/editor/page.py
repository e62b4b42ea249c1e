"""Defines the base class of the card editor's pages."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from thirteen_qt.ui.editor.adding_photos import PhotoTaker, Put
from thirteen_qt.ui.editor.controls import Controls
from thirteen_qt.ui.editor.tiles import CardTile, TileRenderer


class EditorPage:
    """One page of the editor. It is rebuilt with the panel, so all that must last is kept in the state."""

    first_focus = ""

    def __init__(self, controls: Controls, renderer: TileRenderer, taker: PhotoTaker) -> None:
        self.controls, self.renderer, self.taker = controls, renderer, taker
        self.panel, self.state = controls.panel, controls.state

    def build(self) -> QLayout:
        raise NotImplementedError

    def put_for(self, under: QWidget | None) -> Put:
        """Returns the function that takes photos which are dropped on that widget, or pasted with the focus in it."""
        return self.taker.deal

    def take_key(self, event: QKeyEvent) -> bool:
        """Handles a key that the focused widget had no use for, and says whether it did."""
        return False

    def tile(self, place: str, caption: str = "") -> CardTile:
        """Makes a card tile that follows changes to the design."""
        tile = CardTile(self.renderer, self.state.design, place, self.panel.scale, caption)
        self.controls.keep_true(lambda: tile.show_design(self.state.design))
        return tile
