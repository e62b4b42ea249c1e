"""Tells apart what lies in the plugins folder: theme packs, which are only data, and Python plugins."""

from pathlib import Path

from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.manifest import manifest_in
from thirteen_qt.system.paths import plugins_folder

SCRATCH_PREFIX = ".installing-"
"""Starts the name of a hidden folder in which a pack is put together."""
WRAPPERS = 4
"""This many levels of folders are searched for a pack."""
_NOT_PACKS = (".txt", ".md", ".part", ".crdownload", ".download", ".pyc")


def is_code(path: Path) -> bool:
    """Says whether `path` is a Python plugin. A folder with a manifest is a pack, whatever else lies in it."""
    if path.is_dir():
        return (path / "__init__.py").is_file() and not manifest_in(path)
    return path.suffix.lower() == ".py"


def pack_folders_in(folder: Path) -> list[Path]:
    """Returns the folders with a manifest that lie least deep in `folder`, as downloads wrap a pack in others."""
    level = [folder]
    for _ in range(WRAPPERS):
        if packs := [one for one in level if manifest_in(one)]:
            return packs
        level = [child for one in level for child in listing(one) if child.is_dir() and not child.is_symlink()][:50]
    return []


def pack_sources() -> list[Path]:
    return [path for path in listing(plugins_folder()) if not is_code(path) and path.suffix.lower() not in _NOT_PACKS]
