"""Takes the files that are dropped on the window, or chosen on the plugins page."""

from collections.abc import Callable, Sequence
from pathlib import Path

from thirteen_qt.packs.file_names import PHOTOS
from thirteen_qt.ui.shell.addons import Addons
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window

_SURELY_PHOTOS = range(4, 20)
"""This many images are taken to be photos: too many for a sheet of cards with its backs, and too few for a deck."""


class Drops:
    """Hands dropped files on. The installer and the plugins page are imported on first use, to keep launch fast."""

    def __init__(
        self,
        window: Window,
        addons: Addons,
        take_file: Callable[[Path], bool],
        take_photos: Callable[[Sequence[Path]], bool],
        offer: Callable[..., object],
    ) -> None:
        """The `take` callbacks say whether they took the files. `offer` is given the packs that were installed."""
        self._window, self._addons = window, addons
        self._take_file, self._take_photos, self._offer = take_file, take_photos, offer
        window.dropped.connect(self.add)

    def add(self, paths: Sequence[Path]) -> None:
        from thirteen_qt.ui.plugins.adding import Adding

        if not (paths := [path for path in paths if not self._take_file(path)]):
            return
        are_photos = len(paths) in _SURELY_PHOTOS and all(path.suffix.lower() in PHOTOS for path in paths)
        if not (are_photos and self._take_photos(paths)):
            Adding(self._window, self._addons, paths, self._take_photos, self._offer).go_on()

    def open_page(self, saving: Saving) -> None:
        from thirteen_qt.ui.plugins.panel import PluginsPanel

        def switched() -> None:
            switches = self._addons.plugins.switches.as_preferences()
            saving.attempt(lambda: saving.store.set_preferences(**switches))
            self._addons.refresh()

        self._addons.refresh()
        self._window.open(PluginsPanel(self._window, self._addons, self.add, switched))
