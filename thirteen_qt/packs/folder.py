"""What lies in the plugins folder: theme packs, which are only data, and Python plugins."""

from pathlib import Path

from thirteen_qt.packs.file_names import listing
from thirteen_qt.packs.manifest import manifest_in
from thirteen_qt.system.paths import plugins_folder

_NOT_PACKS = (".txt", ".md", ".part", ".crdownload", ".download", ".pyc")


def is_code(path: Path) -> bool:
    """A folder with a manifest is a pack, and so only data, whatever else lies in it."""
    if path.is_dir():
        return (path / "__init__.py").is_file() and not manifest_in(path)
    return path.suffix.lower() == ".py"


def pack_sources() -> list[Path]:
    return [path for path in listing(plugins_folder()) if not is_code(path) and path.suffix.lower() not in _NOT_PACKS]
