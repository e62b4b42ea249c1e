"""The ways into the designer. It is imported when it is first opened, so that a launch does not pay for it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.outfit import WORN_KINDS
from thirteen_qt.packs.parts import Part
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.window import Window

if TYPE_CHECKING:
    from thirteen_qt.ui.designer.panel import DesignerPanel


class Designer:
    def __init__(self, window: Window, collection: CardCollection, addons: Addons) -> None:
        self._window, self._collection, self._addons = window, collection, addons

    def open(self, showing: Part | None = None) -> None:
        from thirteen_qt.ui.designer.panel import DesignerPanel

        self._addons.refresh()
        self._window.open(DesignerPanel(self._window, self._collection, self._addons, showing))

    def take_photos(self, photos: Sequence[Path]) -> bool:
        """Starts a picture of them, unless the player is busy with another panel."""
        if panel := self._reach():
            panel.make_from(photos)
        return bool(panel)

    def offer(self, pack: Pack) -> None:
        firsts = {part.kind: part for part in reversed(pack.parts) if part.kind in WORN_KINDS}
        if firsts and (panel := self._reach()):
            panel.show_parts(*(firsts[kind] for kind in WORN_KINDS if kind in firsts))

    def _reach(self) -> "DesignerPanel | None":
        """Opens it if need be; None while the player is busy with another panel."""
        from thirteen_qt.ui.designer.panel import DesignerPanel

        if not self._window.panels:
            self.open()
        top = self._window.panels[-1]
        return top if isinstance(top, DesignerPanel) else None
