"""Loads the game's own plugins, which run in its process, and outside ones, which never do."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from thirteen_qt.packs.catalogue import Catalogue
from thirteen_qt.packs.manifest import load_shipped_pack
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, absent_bot
from thirteen_qt.plugin_host.hooks import offer_of
from thirteen_qt.plugin_host.sources import PluginSource, Switches, find_sources, import_path
from thirteen_qt.system.paths import BUILTIN_PLUGINS

# A launch imports neither of these, as outside plugins are looked for after it.
if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

    from thirteen_qt.plugin_host.pool import ProcessPool

STRONGEST_BOT = "master"
_ALWAYS_OURS = "expert"
_AT_ONCE = 8

FindBot = Callable[[str], Bot]


@dataclass(frozen=True)
class CodePlugin:
    source: PluginSource
    bots: tuple[Bot, ...] = ()
    packs: tuple[Path, ...] = ()
    faults: tuple[str, ...] = ()
    author: str = ""
    version: str = ""
    traceback: str = ""
    """This is the traceback of the error that kept it from loading."""


_Found = list[tuple[PluginSource, "Future[CodePlugin] | None"]]
"""Pairs each source with what it will turn out to offer, or with None if it is switched off."""


class Plugins:
    def __init__(self, switches: Switches | None = None) -> None:
        self.switches = switches or Switches()
        self._pools: dict[PluginSource, tuple[ProcessPool, Future[CodePlugin]]] = {}
        self._lock = threading.RLock()
        self._found: Future[_Found] | None = None
        self._last: _Found = []
        self._closed = False

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(map(load_shipped_pack, offer_of(import_path(BUILTIN_PLUGINS / "builtin_art.py")).packs))

    @cached_property
    def builtin_bots(self) -> dict[str, Bot]:
        return {bot.id: bot for bot in offer_of(import_path(BUILTIN_PLUGINS / "builtin_bots.py")).bots}

    @cached_property
    def _finder(self) -> ThreadPoolExecutor:
        from concurrent.futures import ThreadPoolExecutor

        return ThreadPoolExecutor(1, "finding plugins")

    @cached_property
    def _importer(self) -> ThreadPoolExecutor:
        return type(self._finder)(_AT_ONCE, "importing plugins")

    @property
    def is_looking(self) -> bool:
        with self._lock:
            return not (self._found and self._found.done() and all(found.done() for _, found in self._pools.values()))

    def look_again(self, each_ready: Callable[[], object] = lambda: None) -> None:
        """Finds and imports outside plugins on other threads, where `each_ready` is called as they become known."""

        def watch(found: Future[_Found]) -> None:
            for described in filter(None, (described for _, described in found.result())):
                described.add_done_callback(lambda _: each_ready())
            each_ready()

        with self._lock:
            self._found = self._finder.submit(self._find)
            self._found.add_done_callback(watch)

    def outside(self, *, wait: bool = True) -> list[CodePlugin]:
        """Lists the outside plugins, or without `wait` what is known of them so far. One that is off offers nothing."""
        plugins, owners = [], dict.fromkeys(self.builtin_bots, "the game")
        for source, described in self._sources(wait=wait):
            plugin = described.result() if described and (wait or described.done()) else CodePlugin(source)
            plugin = replace(plugin, bots=tuple(self._beside_the_games(bot, source) for bot in plugin.bots))
            taken = [bot for bot in plugin.bots if owners.setdefault(bot.id, source.name) != source.name]
            faults = (f'the bot "{bot.id}" is left out: {owners[bot.id]} has one with that id' for bot in taken)
            bots = tuple(bot for bot in plugin.bots if bot not in taken)
            plugins.append(replace(plugin, bots=bots, faults=(*plugin.faults, *faults)))
        return plugins

    def all_bots(self, *, wait: bool = True) -> dict[str, Bot]:
        return self.builtin_bots | {bot.id: bot for plugin in self.outside(wait=wait) for bot in plugin.bots}

    def find_bot(self, bot_id: str) -> Bot | None:
        """Finds a bot by its id. It waits only until some plugin has it, so another's slow import holds nothing up."""
        if bot_id in self.builtin_bots:
            return self.builtin_bots[bot_id]
        from concurrent.futures import as_completed

        for _ in as_completed([described for _, described in self._sources(wait=True) if described]):
            if bot := self.all_bots(wait=False).get(bot_id):
                return bot
        return None

    def known_bot(self, bot_id: str) -> Bot | None:
        """Finds a bot among those already known. It never waits, and starts no search."""
        return self.builtin_bots.get(bot_id) or (self.all_bots(wait=False).get(bot_id) if self._found else None)

    def bot(self, bot_id: str) -> Bot:
        return self.find_bot(bot_id) or absent_bot(bot_id)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for pool, _ in self._pools.values():
                pool.close()

    def _beside_the_games(self, bot: Bot, source: PluginSource) -> Bot:
        """Prefixes a plugin's bot id with the plugin's name if the game has since shipped a bot with the same id."""
        is_shared = bot.id in self.builtin_bots and bot.id != _ALWAYS_OURS
        return replace(bot, id=f"{Path(source.name).stem}/{bot.id}") if is_shared else bot

    def _sources(self, *, wait: bool) -> _Found:
        with self._lock:
            if self._found is None:
                self.look_again()
            found = self._found
        assert found
        return found.result() if wait or found.done() else self._last

    def _find(self) -> _Found:
        from thirteen_qt.plugin_host.pool import ProcessPool

        sources = find_sources()
        with self._lock:
            wanted = [source for source in sources if self.switches.is_on(source.name) and not self._closed]
            for gone in self._pools.keys() - wanted:
                self._pools.pop(gone)[0].close()
            for source in wanted:
                if source not in self._pools:
                    pool = ProcessPool(source)
                    self._pools[source] = pool, self._importer.submit(_describe, pool)
            self._last = [(source, self._pools[source][1] if source in wanted else None) for source in sources]
            return self._last


def _describe(pool: ProcessPool) -> CodePlugin:
    source = pool.source
    try:
        said = pool.describe()
    except BotFault as fault:
        summary, _, traceback = str(fault).partition("\n")
        return CodePlugin(source, faults=(f"while it was imported, it {summary}",), traceback=traceback)
    bots = tuple(Bot(bot_id, name, partial(pool.arrange, bot_id), *more) for bot_id, name, *more in said["bots"])
    author, version = source.author or said["author"], source.version or said["version"]
    return CodePlugin(source, bots, tuple(map(Path, said["packs"])), author=author, version=version)
