"""Tells the game's own files from the player's, so that no export is written over one of them."""

import errno
import os
import re
from contextlib import suppress
from pathlib import Path

from thirteen_qt.system.paths import BUILTIN_PLUGINS, PACKAGE, RESOURCES, data_folder, plugins_folder

# This matches the two saves with their journals, locks, drafts and kept copies, and the journal of a swap.
_SAVE_NAME = re.compile(r"(thirteen|serve)(-.*)?\.(sqlite3|lock|new)(-wal|-shm|-journal)?|swap\.\w+", re.IGNORECASE)
_JOURNAL_SUFFIX = re.compile(r"-(wal|shm|journal)$", re.IGNORECASE)
_OPEN_FOLDERS = ("plugins", "backups", "replaced", "removed", "logs")
"""Folders of the data folder in which the player may put a new file."""
_CLEARED_FOLDERS = ("cache", "drafts")
"""Folders of the data folder that the game empties by itself, so that an export would not last there."""


class GameFileError(OSError):
    """An export was aimed at a file that belongs to the game."""

    def __init__(self, path: Path) -> None:
        super().__init__(errno.EEXIST, "that is the game's own file; choose another name or folder", str(path))


def check_export_target(path: Path) -> None:
    """Raises OSError unless an export may be written to `path`."""
    if is_game_file(path):
        raise GameFileError(path)
    if path.is_dir():
        raise IsADirectoryError(errno.EISDIR, "that is a folder; give a file's name", str(path))
    # An export takes its place by a rename, which would remove a device or a pipe.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "that is not an ordinary file", str(path))


def is_game_file(path: Path) -> bool:
    """Says whether the game keeps something at `path` or has reserved the name, by whatever links it is reached."""
    link, target = Path(os.path.realpath(path.parent)) / path.name, Path(os.path.realpath(path))
    return any(_is_reserved(place) or _is_stored(place) for place in {link, target})


def _is_reserved(path: Path) -> bool:
    """Says whether `path` is a name that the game may need at any time, even if nothing has it now."""
    data = data_folder()
    if any(_same(path, data / name) for name in _OPEN_FOLDERS):
        return True
    for place in (path, *path.parents):
        if _same(place.parent, data) and _SAVE_NAME.fullmatch(place.name):
            return True
        if any(_same(place, data / name) for name in _CLEARED_FOLDERS):
            return True
    # A save may be a link to another disk, where its journals are then kept too.
    database = path.parent / _JOURNAL_SUFFIX.sub("", path.name)
    return any(_same(database, file) for file in _entries(data) if _SAVE_NAME.fullmatch(file.name))


def _is_stored(path: Path) -> bool:
    """Says whether `path` exists in one of the game's folders, or in a pack that is installed as a link."""
    if not os.path.lexists(path):
        return False
    folders = [data_folder() / name for name in _OPEN_FOLDERS]
    folders += [PACKAGE, RESOURCES, BUILTIN_PLUGINS, *filter(Path.is_symlink, _entries(plugins_folder()))]
    return any(_same(place, folder) for place in (path, *path.parents) for folder in folders)


def _same(one: Path, other: Path) -> bool:
    """Compares by identity where both exist, which sees through hard links and a disk that ignores case."""
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _entries(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.iterdir())
    return []
