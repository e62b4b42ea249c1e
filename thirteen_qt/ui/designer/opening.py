"""The ways into the designer. It is imported when it is first opened, so that a launch does not pay for it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.core.validate import name_in
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.outfit import WORN_KINDS, Outfit
from thirteen_qt.packs.parts import Part
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import current_language

if TYPE_CHECKING:
    from thirteen_qt.ui.designer.panel import DesignerPanel

_LONGEST_NAME = 60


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

    def offer(self, *packs: Pack) -> None:
        """The first of each kind that they bring: on show in the designer, or in a question over another panel."""
        from thirteen_qt.ui.designer.offer import OfferPanel

        firsts = {part.kind: part for pack in packs for part in reversed(pack.parts)}
        parts = [firsts[kind] for kind in WORN_KINDS if kind in firsts]
        if parts and (panel := self._reach()):
            panel.show_parts(*parts)
        elif parts:
            choice = {**self._collection.choice, **{part.kind: part.id for part in parts}}
            name = name_in(next(pack for pack in packs if pack.id == parts[0].pack).name, current_language())
            outfit = Outfit.of(choice, self._collection.catalogue)
            self._window.open(
                OfferPanel(name[:_LONGEST_NAME], parts[0], outfit, partial(self._collection.wear, choice))
            )

    def _reach(self) -> "DesignerPanel | None":
        """Opens it if need be; None while the player is busy with another panel."""
        from thirteen_qt.ui.designer.panel import DesignerPanel

        if not self._window.panels:
            self.open()
        top = self._window.panels[-1]
        return top if isinstance(top, DesignerPanel) else None
