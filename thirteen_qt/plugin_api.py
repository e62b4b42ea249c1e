"""The hooks, and all that a plugin may rely on. See docs/bots.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from random import Random

import pluggy

from thirteen_qt.core.cards import Card, Suit
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Row, Setting, find_foul
from thirteen_qt.core.strength import Category, category_of, strength
from thirteen_qt.core.valuation import Option
from thirteen_qt.presets import valuer_for

__all__ = [
    "Answer",
    "Bot",
    "Card",
    "Category",
    "Declaration",
    "Option",
    "Row",
    "Rules",
    "SeatView",
    "Setting",
    "Suit",
    "category_of",
    "find_foul",
    "hookimpl",
    "ranked_options",
    "strength",
]

PROJECT = "thirteen_qt"
hookimpl = pluggy.HookimplMarker(PROJECT)
_hookspec = pluggy.HookspecMarker(PROJECT)

Answer = Setting | Declaration | Sequence[Sequence[Card | str]]
"""Front, middle and back, as cards or as their text; or a Declaration of a natural."""


@dataclass(frozen=True)
class Bot:
    id: str
    name: str | Mapping[str, str]
    """One name, or one for each language: {"en": ..., "zh_TW": ...}."""
    arrange: Callable[[SeatView, Random], Answer]
    description: str | Mapping[str, str] = ""
    """One line on how it plays; like the name, it may be given for each language."""
    avatar: str = ""
    """The id of an avatar, such as "builtin/owl"."""


def ranked_options(view: SeatView) -> list[Option]:
    """The hand's sensible settings with their expected points, best first. None of them fouls."""
    return valuer_for(view.rules).options(view.hand, view.players)


class Hooks:
    @_hookspec
    def thirteen_bots(self) -> Iterable[Bot]:
        """Computer players."""
        raise NotImplementedError

    @_hookspec
    def thirteen_theme_packs(self) -> Iterable[str | PathLike[str]]:
        """Folders that hold a pack.toml."""
        raise NotImplementedError
