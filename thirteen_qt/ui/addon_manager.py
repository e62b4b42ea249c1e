"""Ties what is installed to the table: drops, the plugins page, the designer, and word of what changed."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.match.records import Player
from thirteen_qt.packs.catalogue import BUILT_IN
from thirteen_qt.packs.manifest import Pack
from thirteen_qt.packs.outfit import WORN_KINDS
from thirteen_qt.packs.parts import Part
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.runner import players_of
from thirteen_qt.store.database import StoreError
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import part_name

if TYPE_CHECKING:
    from thirteen_qt.ui.designer.panel import DesignerPanel

_PHOTOS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif")
_LONGEST_FAULT = 200


class AddonManager:
    """Its panels are imported when they are first opened, so that a launch does not pay for them."""

    def __init__(
        self,
        window: Window,
        plugins: Plugins,
        saving: Saving,
        collection: CardCollection,
        take_file: Callable[[Path], bool],
    ) -> None:
        """`take_file` is offered each dropped file first, and says whether it took it."""
        self._take_file = take_file
        self._window, self._saving, self._collection = window, saving, collection
        self.addons = Addons(plugins, window, self._parts_in_use)
        self.addons.changed.connect(self._follow)
        self.addons.broke.connect(self._report_broken)
        window.dropped.connect(self.add)

    def add(self, paths: Sequence[Path]) -> None:
        from thirteen_qt.ui.plugins.adding import add_all

        if not (paths := [path for path in paths if not self._take_file(path)]):
            return
        if all(path.suffix.lower() in _PHOTOS for path in paths) and (designer := self._reach_designer()):
            designer.make_from(paths)
        else:
            add_all(self._window, self.addons, paths, self._try_on)

    def open_designer(self, showing: Part | None = None) -> None:
        from thirteen_qt.ui.designer.panel import DesignerPanel

        self.addons.refresh()
        self._window.open(DesignerPanel(self._window, self._collection, self.addons, showing))

    def open_page(self) -> None:
        from thirteen_qt.ui.plugins.panel import PluginsPanel

        def switched() -> None:
            switches = self.addons.plugins.switches.as_preferences()
            self._saving.attempt(lambda: self._saving.store.set_preferences(**switches))
            self.addons.refresh()

        self.addons.refresh()
        self._window.open(PluginsPanel(self._window, self.addons, self.add, switched))

    def _reach_designer(self) -> "DesignerPanel | None":
        """Opens it if need be; None while the player is busy with another panel."""
        from thirteen_qt.ui.designer.panel import DesignerPanel

        if not self._window.panels:
            self.open_designer()
        top = self._window.panels[-1]
        return top if isinstance(top, DesignerPanel) else None

    def _try_on(self, pack: Pack) -> None:
        firsts = {part.kind: part for part in reversed(pack.parts) if part.kind in WORN_KINDS}
        if firsts and (designer := self._reach_designer()):
            designer.show_parts(*(firsts[kind] for kind in WORN_KINDS if kind in firsts))

    def _parts_in_use(self) -> list[str]:
        players: Iterable[Player] = ()
        with suppress(StoreError):
            players = players_of(self._saving.store).values()
        return [*self._collection.choice.values(), *(player.avatar for player in players)]

    def _follow(self) -> None:
        art = self._window.table.art
        before = art.mix.picture
        self._collection.show()
        if before.pack != BUILT_IN and art.mix.picture.id not in (before.id, self._collection.choice.get("pictures")):
            self._window.toast.say(tr("addons.gone", name=part_name(before)))

    def _report_broken(self, name: str, faults: list[str]) -> None:
        self._window.toast.say(tr("addons.broke", name=name, fault=faults[0][:_LONGEST_FAULT]))
