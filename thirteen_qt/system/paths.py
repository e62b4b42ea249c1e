"""Says where the game's own files and the player's data are."""

import os
import sys
from pathlib import Path
from typing import Any

IS_PACKAGED: bool = getattr(sys, "frozen", False)
"""This says whether this is the app that players install, with a Python of its own."""

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the two top-level folders inside the package; a checkout has them beside it.
_SHIPPED = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent

# A macOS app reaches its data through links.
RESOURCES = (_SHIPPED / "resources").resolve()
LICENCES = _SHIPPED / "LICENSES.txt" if IS_PACKAGED else _SHIPPED / "LICENSE"
BUILTIN_PLUGINS = _SHIPPED / "plugins"


def shipped_table(file: Path) -> dict[str, Any]:
    """Reads one of the game's own TOML files. The packaged app has each as JSON too, which reads much faster."""
    if IS_PACKAGED:
        import json

        return dict(json.loads(file.with_suffix(".json").read_bytes()))
    import tomllib

    return tomllib.loads(file.read_text(encoding="utf-8"))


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


def swap_journal() -> Path:
    """The file in which `system.swap` lists its changes. It exists only during a swap, or after one was killed."""
    return data_folder() / "swap.journal"


def logs_folder() -> Path:
    return data_folder() / "logs"


def cache_folder() -> Path:
    """Returns the folder of files that the game can make again, and that are safe to delete."""
    return data_folder() / "cache"
