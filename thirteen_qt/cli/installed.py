"""Loads the installed plugins and theme packs for the commands that need them."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.text import printable, warn
from thirteen_qt.core.deck import Deck
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.packs.folder import pack_sources
from thirteen_qt.plugin_api import Bot
from thirteen_qt.plugin_host.bots import BotFault, Cause, deck_refusal
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.store import Store
from thirteen_qt.system import linux_needs
from thirteen_qt.system.paths import save_file

_REMEDIES = {
    Cause.NO_COPIES: "seat four or fewer with no extra_suits, or give its Bot plays_copies=True",
    Cause.NO_JOKERS: "choose rules without them, or give its Bot plays_jokers=True",
}


@contextmanager
def open_plugins(arguments: Namespace) -> Iterator[Plugins]:
    """Opens the plugins, each switched on or off as the player set it in the window."""
    switches = Switches()
    with suppress(StoreError):
        if save_file().exists():
            with closing(Store(save_file(), read_only=True)) as store:
                switches = Switches.read(store.preferences())
    switches.none |= arguments.no_plugins
    with closing(Plugins(switches)) as plugins:
        yield plugins


def require_bot(plugins: Plugins, bot_id: str, deck: Deck) -> Bot:
    """Returns the bot with that id. Raises BadInput if there is none, or if it does not play with that deck."""
    if bot := plugins.find_bot(bot_id):
        check_can_play(bot, deck)
        return bot
    failed = [f"{plugin.source.name}: {fault}" for plugin in plugins.outside() for fault in plugin.faults]
    if any(plugin.traceback for plugin in plugins.outside()):
        failed.append("for the whole error, run: thirteen list --traceback")
    raise BadInput(f'there is no bot called "{bot_id}"; there is {", ".join(plugins.all_bots())}', *failed)


def check_can_play(bot: Bot, deck: Deck) -> None:
    """Raises BadInput if the bot does not play with that deck, and says what its author would have to set."""
    if cause := deck_refusal(bot, deck):
        raise BadInput(f'the bot "{bot.id}" {BotFault(cause)}; {_REMEDIES[cause]}')


def fill_catalogue(plugins: Plugins, *, tracebacks: bool = False) -> None:
    """Adds every working theme pack to the catalogue, and reports broken packs and plugins on standard error."""
    installed = InstalledPacks(plugins.catalogue, plugins.switches)
    installed.offered = [folder for plugin in plugins.outside() for folder in plugin.packs]
    if installed.offered or pack_sources():
        start_qt()
    installed.scan()
    faults = {plugin.source.name: plugin.faults for plugin in plugins.outside()}
    for entry in installed.entries:
        faults[entry.source.name] = (*entry.faults, *installed.base_faults(entry))
    for name, found in faults.items():
        if found:
            warn(f"{name}: {'; '.join(found)}")
    for plugin in plugins.outside():
        if tracebacks and plugin.traceback:
            print(
                "",
                *map(printable, [f"{plugin.source.name}:", *plugin.traceback.split("\n")]),
                sep="\n",
                file=sys.stderr,
            )


@cache
def start_qt() -> object:
    """Starts Qt without a display. Fonts, and text in an SVG, need a running application."""
    if missing := linux_needs.missing_libraries("offscreen"):
        raise BadInput(" ".join(linux_needs.advice(missing).split()))
    from PySide6.QtCore import QLoggingCategory
    from PySide6.QtGui import QGuiApplication

    QLoggingCategory.setFilterRules("qt.*=false")
    return QGuiApplication.instance() or QGuiApplication(["thirteen", "-platform", "offscreen"])
