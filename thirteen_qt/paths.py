"""Where the game's own files and the player's data are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries the two top-level folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

RESOURCES = _SHIPPED / "resources"
BUILTIN_PLUGINS = _SHIPPED / "plugins"


def data_folder() -> Path:
    """The player's data folder, which may not exist yet."""
    if chosen := os.environ.get("THIRTEEN_HOME"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("poker-thirteen", appauthor=False)


def save_file() -> Path:
    return data_folder() / "thirteen.sqlite3"


def plugins_folder() -> Path:
    return data_folder() / "plugins"


def cache_folder() -> Path:
    """Safe to delete."""
    return data_folder() / "cache"
