"""Loads plugins, and asks each for its bots and theme packs."""

import importlib.util
import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import pluggy

from thirteen_qt.core.fields import FieldErrors
from thirteen_qt.paths import BUILTIN_PLUGINS, plugins_folder
from thirteen_qt.plugin_api import PROJECT, Bot, Hooks
from thirteen_qt.themes.catalogue import Catalogue
from thirteen_qt.themes.manifest import MANIFEST, Pack, load_pack

T = TypeVar("T")
STRONGEST_BOT = "expert"


class Plugins:
    """A plugin that fails costs only what it brings; `problems` says why."""

    def __init__(self, files: Iterable[Path] | None = None) -> None:
        self.problems: list[str] = []
        self._manager = pluggy.PluginManager(PROJECT)
        self._manager.add_hookspecs(Hooks)
        for file in builtin_plugin_files() if files is None else files:
            try:
                self._manager.register(_import_file(file), name=file.stem)
            except Exception as error:
                self.problems.append(f"{file.stem}: {error}")

    @cached_property
    def bots(self) -> dict[str, Bot]:
        return dict(self._collect(self._manager.hook.thirteen_bots, lambda bot: (bot.id, bot)))

    @cached_property
    def catalogue(self) -> Catalogue:
        hook = self._manager.hook.thirteen_theme_packs
        return Catalogue([*self._collect(hook, lambda folder: load_pack(Path(folder))), *self._players_packs()])

    def _players_packs(self) -> list[Pack]:
        packs = []
        for manifest in sorted(plugins_folder().glob(f"*/{MANIFEST}")):
            try:
                packs.append(load_pack(manifest.parent))
            except FieldErrors as error:
                self.problems.append(f"{manifest.parent.name}: {error}")
        return packs

    def _collect(self, hook: pluggy.HookCaller, read: Callable[[Any], T]) -> list[T]:
        found: list[T] = []
        # One by one: a plugin that raises would fail pluggy's call to all of them.
        for implementation in hook.get_hookimpls():
            try:
                offered: Any = implementation.function()
                found.extend([read(item) for item in offered or ()])
            except Exception as error:
                self.problems.append(f"{implementation.plugin_name}: {error}")
        return found


def builtin_plugin_files() -> list[Path]:
    return sorted(BUILTIN_PLUGINS.glob("builtin_*.py"))


def _import_file(file: Path) -> ModuleType:
    spec = importlib.util.spec_from_file_location(f"thirteen_plugin_{file.stem}", file)
    if spec is None or spec.loader is None:
        raise ImportError(f"{file.name} is not a Python file")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
