"""Asks one plugin what it offers, through pluggy."""

from pathlib import Path
from typing import NamedTuple

import pluggy

from thirteen_qt.core import validate as check
from thirteen_qt.plugin_api import PROJECT, Bot, Hooks


class Offer(NamedTuple):
    bots: list[Bot]
    packs: list[Path]


def description_of(bot: Bot) -> check.Names | str:
    """By language, or empty. Raises ValueError."""
    return "" if bot.description in ("", {}) else check.names(bot.description)


def offer_of(plugin: object) -> Offer:
    """Raises whatever the plugin does. Each has a manager of its own, since one that raises fails a shared call."""
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    manager.register(plugin)
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise ValueError("it has no @hookimpl function thirteen_bots or thirteen_theme_packs")
    bots = [bot for offered in manager.hook.thirteen_bots() for bot in offered]
    for bot in bots:
        if not isinstance(bot, Bot) or not callable(bot.arrange):
            raise TypeError(f"thirteen_bots gave {bot!r}, not a Bot(id, name, arrange)")
        try:
            check.text(bot.id)
            check.names(bot.name)
        except ValueError as error:
            raise ValueError(f"a bot's id and name must be text, not {bot.id!r} and {bot.name!r}") from error
        try:
            description_of(bot)
        except ValueError as error:
            raise ValueError(f"a bot's description must be text, not {bot.description!r}") from error
        if not isinstance(bot.avatar, str):
            raise ValueError(f'a bot\'s avatar must be an id such as "builtin/owl", not {bot.avatar!r}')
    return Offer(
        bots, [Path(folder).absolute() for offered in manager.hook.thirteen_theme_packs() for folder in offered]
    )
