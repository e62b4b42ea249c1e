"""Takes the files that are dropped on the window, or chosen on the plugins page."""

from collections.abc import Callable, Sequence
from pathlib import Path

from thirteen_qt.packs.manifest import Pack
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window

_PHOTOS = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".avif")


class Drops:
    """The installer and the page are imported when they are first needed, so that a launch does not pay for them."""

    def __init__(
        self,
        window: Window,
        addons: Addons,
        take_file: Callable[[Path], bool],
        take_photos: Callable[[Sequence[Path]], bool],
        offer: Callable[[Pack], object],
    ) -> None:
        """The `take` callbacks say whether they took what they were given. `offer` is told what was installed."""
        self._window, self._addons = window, addons
        self._take_file, self._take_photos, self._offer = take_file, take_photos, offer
        window.dropped.connect(self.add)

    def add(self, paths: Sequence[Path]) -> None:
        from thirteen_qt.ui.plugins.adding import add_all

        if not (paths := [path for path in paths if not self._take_file(path)]):
            return
        if not (all(path.suffix.lower() in _PHOTOS for path in paths) and self._take_photos(paths)):
            add_all(self._window, self._addons, paths, self._offer)

    def open_page(self, saving: Saving) -> None:
        from thirteen_qt.ui.plugins.panel import PluginsPanel

        def switched() -> None:
            switches = self._addons.plugins.switches.as_preferences()
            saving.attempt(lambda: saving.store.set_preferences(**switches))
            self._addons.refresh()

        self._addons.refresh()
        self._window.open(PluginsPanel(self._window, self._addons, self.add, switched))
