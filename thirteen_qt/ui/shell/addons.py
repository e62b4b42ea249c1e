"""Watches the plugins folder, and says when what is installed has changed."""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.render.art import forget_files
from thirteen_qt.system.paths import plugins_folder
from thirteen_qt.ui.shell.watcher import Watcher

_SETTLE, _CHECK_PAUSE = 200, 20


class Addons(QObject):
    changed = Signal()
    broke = Signal(str, list)
    """Carries the name of a pack that has just stopped working, and its faults."""
    _plugin_ready = Signal()

    def __init__(self, plugins: Plugins, parent: QObject, in_use: Callable[[], Iterable[str]]) -> None:
        """`in_use` gives the ids of the parts that the table needs."""
        super().__init__(parent)
        self.plugins, self._in_use = plugins, in_use
        self.installed = InstalledPacks(plugins.catalogue, plugins.switches, waits=False)
        self._seen = self.installed.entries
        """The packs as the window last knew them. They can fall behind, since the installer also calls `scan`."""
        self._watcher = Watcher(self)
        self._watched_code: list[Path] = []
        # An editor saves, and a file manager copies, in several steps.
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE)
        self._soon.timeout.connect(self.refresh)
        self._checking = QTimer(self, interval=_CHECK_PAUSE)
        self._checking.timeout.connect(self._check_a_little)
        self._watcher.changed.connect(self._soon.start)
        self._plugin_ready.connect(self._on_plugin_ready, Qt.ConnectionType.QueuedConnection)

    def load_in_use(self) -> None:
        self.installed.load_for(self._in_use())
        self._seen = self.installed.entries
        if self.installed.is_checking:
            self._checking.start()

    def start(self) -> None:
        """Starts the work that can wait until after launch: watching the folder, loading plugins and tidying up."""
        from thirteen_qt.installer.scratch import clear_leftovers

        with suppress(OSError):
            plugins_folder().mkdir(parents=True, exist_ok=True)
        self._watch()
        self.plugins.look_again(self._report_plugin)
        threading.Thread(target=clear_leftovers, name="leftovers", daemon=True).start()

    def refresh(self) -> None:
        self.plugins.look_again(self._report_plugin)
        self._scan()

    def close(self) -> None:
        self._soon.stop()
        self._checking.stop()
        self.installed.stop_checking()
        self._watcher.close()
        self.plugins.close()

    def _scan(self) -> None:
        self._announce_changes(self.installed.scan())
        self._watch()
        if self.installed.is_checking:
            self._checking.start()

    def _check_a_little(self) -> None:
        if self.installed.check_a_little():
            self._announce_changes(changed=False)
        if not self.installed.is_checking:
            self._checking.stop()

    def _announce_changes(self, changed: bool) -> None:
        before, self._seen = self._seen, self.installed.entries
        worked = {entry.source for entry in before if entry.pack}
        if changed or before != self._seen:
            if {entry.signature for entry in before} - {entry.signature for entry in self._seen}:
                forget_files()
            self.changed.emit()
        for entry in self.installed.entries:
            if entry.faults and entry.source in worked and entry.source.exists():
                self.broke.emit(entry.source.name, list(entry.faults))

    def _report_plugin(self) -> None:
        """Signals that a plugin has loaded. It is called on another thread, perhaps after the window has gone."""
        with suppress(RuntimeError):
            self._plugin_ready.emit()

    def _on_plugin_ready(self) -> None:
        offered = [folder for plugin in self.plugins.outside(wait=False) for folder in plugin.packs]
        if offered != (self.installed.offered or []) or not self.plugins.is_looking:
            was, self.installed.offered = self.installed.offered, offered
            if offered != (was or []) or any(
                entry.source.parent != plugins_folder() for entry in self.installed.entries
            ):
                self._scan()
        if self._code_paths() != self._watched_code:
            self._watch()
        self.changed.emit()

    def _code_paths(self) -> list[Path]:
        return [plugin.source.path for plugin in self.plugins.outside(wait=False) if plugin.source.path]

    def _watch(self) -> None:
        """Watches the files of all packs and plugins. Packs in use come first, in case there are too many files."""
        used = {part_id.partition("/")[0] for part_id in self._in_use()}
        entries = sorted(self.installed.entries, key=lambda entry: not (entry.pack and entry.pack.id in used))
        self._watched_code = code = self._code_paths()
        self._watcher.watch((*(entry.source for entry in entries), *code))
