"""Lists a face's layers from the top down, and then the face itself. It is also how a screen reader meets them."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy

from thirteen_qt.text.language import tr
from thirteen_qt.ui.editor.state import EditorState
from thirteen_qt.ui.editor.words import layer_kind, layer_name
from thirteen_qt.ui.style import look


class LayerList(QListWidget):
    def __init__(self, state: EditorState, icon_side: int) -> None:
        super().__init__()
        self._state = state
        self._shown: list[tuple[str, str]] = []
        self.setObjectName("lines")
        self.setAccessibleName(tr("card.layers"))
        self.setIconSize(QSize(icon_side, icon_side))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.currentRowChanged.connect(
            lambda row: state.select(self.count() - 2 - row if 0 <= row < self.count() - 1 else None)
        )

    def follow(self) -> None:
        state = self._state
        wanted = [(layer_kind(layer), layer_name(layer)) for layer in reversed(state.face.layers)]
        row = len(wanted) - (0 if state.selected is None else 1 + state.selected)
        wanted.append(("cards", tr(f"card.{state.tab}_itself")))
        with QSignalBlocker(self):
            if wanted != self._shown:
                self._shown = wanted
                self.clear()
                icons = {kind: self._icon(kind) for kind in dict(wanted)}
                for kind, name in wanted:
                    self.addItem(QListWidgetItem(icons[kind], name))
            if row != self.currentRow():
                self.setCurrentRow(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Handles only the keys that move through the list, and leaves the others to the page."""
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Home, Qt.Key.Key_End):
            super().keyPressEvent(event)
        else:
            event.ignore()

    def _icon(self, kind: str) -> QIcon:
        icon = QIcon()
        for mode, colour in ((QIcon.Mode.Normal, look.CREAM), (QIcon.Mode.Selected, look.INK)):
            icon.addPixmap(QPixmap.fromImage(look.icon_image(kind, 3 * self.iconSize().width(), colour)), mode)
        return icon
