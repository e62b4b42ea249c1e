"""Says when a file changes, in the plugins folder or in a plugin that lies elsewhere."""

import sys
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path
from stat import S_ISLNK

from PySide6.QtCore import QFileSystemWatcher, QObject, Signal

from thirteen_qt.installer.checking import statuses
from thirteen_qt.system.paths import plugins_folder

_MOST_WATCHED = 4000


class Watcher(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._files = QFileSystemWatcher(self)
        self._inodes: dict[str, int] = {}
        self._whole_folder = ExitStack()
        self._folder_inode: int | None = None
        self._files.directoryChanged.connect(self.changed)
        self._files.fileChanged.connect(self.changed)

    def watch(self, sources: Iterable[Path]) -> None:
        """Watches these paths in place of the earlier ones. If there are too many files, the first paths win."""
        separate = list(sources)
        if self._watch_the_whole_folder():
            folder = plugins_folder().resolve()
            separate = [source for source in separate if not source.resolve().is_relative_to(folder)]
        found = (
            (path, status.st_ino)
            for source in separate
            for path, status in statuses(source).items()
            if not S_ISLNK(status.st_mode)
        )
        wanted = {str(plugins_folder()): 0, **dict(islice(found, _MOST_WATCHED))}
        # A watch follows the file that it was set on, even when another takes its name.
        watched = {*self._files.files(), *self._files.directories()}
        kept = {path for path in watched if wanted.get(path, -1) == self._inodes.get(path)}
        if watched - kept:
            self._files.removePaths(list(watched - kept))
        if new := [path for path in wanted if path not in kept]:
            self._files.addPaths(new)
        self._inodes = wanted

    def close(self) -> None:
        self.blockSignals(True)
        if watched := [*self._files.files(), *self._files.directories()]:
            self._files.removePaths(watched)
        self._whole_folder.close()

    def _watch_the_whole_folder(self) -> bool:
        if sys.platform == "win32" and not self.signalsBlocked():
            from thirteen_qt.system.windows_watch import TreeWatch

            with suppress(OSError):
                if (inode := plugins_folder().stat().st_ino) != self._folder_inode:
                    self._whole_folder.close()
                    self._whole_folder.callback(TreeWatch(plugins_folder(), self._report).close)
                    self._folder_inode = inode
                return True
        return False

    def _report(self) -> None:
        """Emits `changed`. It is called on another thread, perhaps after the window has gone."""
        with suppress(RuntimeError):
            self.changed.emit()
