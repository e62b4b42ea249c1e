"""Asks one plugin what it offers, through pluggy."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import pluggy

from thirteen_qt.formats.names import Names, names
from thirteen_qt.plugin_api import PROJECT, Bot, Hooks

_BOTS, _PACKS = "thirteen_bots", "thirteen_theme_packs"


class OfferError(ValueError):
    """A mistake that the game finds, so that no traceback leads to it: it lies in `hook`, if that is known."""

    def __init__(self, mistake: str, hook: object) -> None:
        super().__init__(mistake)
        self.hook = hook


class PluginOffer(NamedTuple):
    bots: list[Bot]
    packs: list[Path]


def description_of(bot: Bot) -> Names | str:
    """Returns a bot's description by language, or an empty text. Raises ValueError."""
    return "" if bot.description in ("", {}) else names(bot.description)


def offer_of(plugin: object) -> PluginOffer:
    """Calls a plugin's hooks, and checks what they return. Raises OfferError, or whatever the plugin raises.

    Each plugin has a manager of its own, since one that raises would fail a shared call.
    """
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(Hooks)
    marked = {
        options.get("specname") or name: getattr(plugin, name)
        for name in dir(plugin)
        if (options := manager.parse_hookimpl_opts(plugin, name)) is not None
        and (hasattr(Hooks, options.get("specname") or name) or not options.get("optionalhook"))
    }
    for name, hook in marked.items():
        if not hasattr(Hooks, name):
            raise OfferError(f"{name} is not a hook; the hooks are {_BOTS} and {_PACKS}", hook)
    try:
        manager.register(plugin)
    except pluggy.PluginValidationError as error:
        refused = next((hook for name, hook in marked.items() if name in str(error)), None)
        raise OfferError("a hook must be a plain function with no arguments", refused) from error
    if not manager.get_hookcallers(plugin):
        unmarked = getattr(plugin, _BOTS, None) or getattr(plugin, _PACKS, None)
        raise OfferError(f"it has no @hookimpl function {_BOTS} or {_PACKS}", unmarked)
    bots = _listed(manager.hook.thirteen_bots(), marked.get(_BOTS))
    if mistake := next(filter(None, map(_mistake_in, bots)), None):
        raise OfferError(mistake, marked.get(_BOTS))
    folders = _listed(manager.hook.thirteen_theme_packs(), marked.get(_PACKS))
    try:
        return PluginOffer(bots, [Path(folder).absolute() for folder in folders])
    except TypeError:
        raise OfferError(f"{_PACKS} gave {folders!r}, not a list of folders", marked.get(_PACKS)) from None


def _listed(answers: list[Any], hook: object) -> list[Any]:
    for answer in answers:
        if isinstance(answer, str) or not isinstance(answer, Iterable):
            raise OfferError(f"a hook must return a list, not one {type(answer).__name__}", hook)
    return [offered for answer in answers for offered in answer]


def _mistake_in(bot: object) -> str | None:
    if not isinstance(bot, Bot) or not callable(bot.arrange):
        return f"{_BOTS} gave {bot!r}, not a Bot(id, name, arrange)"
    try:
        names({"en": bot.id})
        names(bot.name)
    except ValueError:
        return f"a bot's id and name must be text, not {bot.id!r} and {bot.name!r}"
    try:
        description_of(bot)
    except ValueError:
        return f"a bot's description must be text, not {bot.description!r}"
    if not isinstance(bot.avatar, str):
        return f'a bot\'s avatar must be an id such as "builtin/owl", not {bot.avatar!r}'
    for field in "plays_copies", "plays_jokers":
        if not isinstance(said := getattr(bot, field), bool):
            return f"a bot's {field} must be True or False, not {said!r}"
    return None
