"""What the editor's pages share."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QWidget

from thirteen_qt.ui.editor.adding_photos import PhotoTaker, Put
from thirteen_qt.ui.editor.controls import Controls
from thirteen_qt.ui.editor.tiles import CardTile, Sketcher


class EditorPage:
    """Built anew with the panel; all that must last is in the state."""

    first_focus = ""

    def __init__(self, controls: Controls, sketcher: Sketcher, taker: PhotoTaker) -> None:
        self.controls, self.sketcher, self.taker = controls, sketcher, taker
        self.panel, self.state = controls.panel, controls.state

    def build(self) -> QLayout:
        raise NotImplementedError

    def put_for(self, under: QWidget | None) -> Put:
        """Where photos go that are dropped on that widget, or pasted with the focus in it."""
        return self.taker.deal

    def take_key(self, event: QKeyEvent) -> bool:
        """For keys that the widget with the focus had no use for."""
        return False

    def tile(self, place: str, caption: str = "") -> CardTile:
        """One that follows the design."""
        tile = CardTile(self.sketcher, self.state.design, place, self.panel.scale, caption)
        self.controls.keep_true(lambda: tile.show_design(self.state.design))
        return tile
