"""Finds where Python plugins are, and keeps track of which are switched on."""

import importlib.util
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType
from typing import Any

from thirteen_qt.packs.file_names import files_under, listing
from thirteen_qt.packs.folder import is_code
from thirteen_qt.plugin_api import PROJECT
from thirteen_qt.system.paths import IS_PACKAGED, plugins_folder


@dataclass
class Switches:
    """Says which packs and Python plugins are switched off, by file name or by the name of the entry point."""

    off: set[str] = field(default_factory=set)
    none: bool = False
    """Everything is off."""

    @staticmethod
    def read(preferences: Mapping[str, Any]) -> "Switches":
        off = preferences.get("switched_off")
        return Switches(set(map(str, off)) if isinstance(off, list) else set(), preferences.get("no_plugins") is True)

    def as_preferences(self) -> dict[str, Any]:
        return {"switched_off": sorted(self.off), "no_plugins": self.none}

    def is_on(self, name: str) -> bool:
        return not self.none and name not in self.off


@dataclass(frozen=True)
class PluginSource:
    name: str
    path: Path | None = None
    entry_point: str = ""
    """For a plugin that pip installed, this is its `module:attribute`."""
    author: str = ""
    version: str = ""
    changed: int = 0
    """This is when its files last changed, so that an edited plugin counts as another source."""


def find_sources() -> list[PluginSource]:
    from importlib.metadata import entry_points

    sources = [
        PluginSource(path.name, path, changed=_changed(path)) for path in listing(plugins_folder()) if is_code(path)
    ]
    # Any installed package's broken metadata can fail the whole scan.
    with suppress(Exception):
        for point in entry_points(group=PROJECT):
            about = point.dist.metadata.json if point.dist else {}
            author = about.get("author") or about.get("author_email") or ""
            sources.append(PluginSource(point.name, None, point.value, str(author), str(about.get("version", ""))))
    return sources


def has_any() -> bool:
    """Says whether the player has added a pack or a plugin."""
    return bool(listing(plugins_folder()) or (not IS_PACKAGED and find_sources()))


def import_path(path: Path) -> ModuleType:
    """Imports a plugin's file or folder under a prefixed name, so that one called random.py hides nothing."""
    name = f"thirteen_plugin_{path.stem.replace('.', '_')}"
    spec = importlib.util.spec_from_file_location(name, path / "__init__.py" if path.is_dir() else path)
    if spec is None or spec.loader is None:
        raise ImportError(f"{path.name} is not a Python file")
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def _changed(path: Path) -> int:
    try:
        return max(file.stat().st_mtime_ns for file in (files_under(path) if path.is_dir() else [path]))
    except (OSError, ValueError):
        return 0
