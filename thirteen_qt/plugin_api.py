"""The only public Python module: the two hooks, and all that a plugin may import. See docs/bots.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from random import Random
from typing import TYPE_CHECKING

import pluggy

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.setting import Declaration, Setting, find_foul
from thirteen_qt.core.strength import Category, category_of, strength

if TYPE_CHECKING:
    from thirteen_qt.ai.valuation import Option

__all__ = [
    "Answer",
    "Bot",
    "Card",
    "Category",
    "Declaration",
    "SeatView",
    "Setting",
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
    """A computer player, as the hook `thirteen_bots` returns it."""

    id: str
    name: str | Mapping[str, str]
    """One name, or one for each language: {"en": ..., "zh_TW": ...}."""
    arrange: Callable[[SeatView, Random], Answer]
    description: str | Mapping[str, str] = ""
    """One line on how it plays; like the name, it may be given for each language."""
    avatar: str = ""
    """The id of an avatar, such as "builtin/owl"."""
    plays_copies: bool = False
    """Whether it may be dealt from a deck with added suits, and so may hold two of one card."""
    plays_jokers: bool = False
    """Whether it may be dealt from a deck with jokers, and so may hold up to four."""


def ranked_options(view: SeatView) -> "list[Option]":
    """Returns the hand's sensible settings with their expected points, best first. None of them fouls."""
    from thirteen_qt.ai.master import valuer_for

    return valuer_for(view.rules, view.players).options(view.hand, view.players, view.is_banker)


class Hooks:
    """The hooks that a plugin may implement."""

    @_hookspec
    def thirteen_bots(self) -> Iterable[Bot]:
        """Returns the plugin's computer players."""
        raise NotImplementedError

    @_hookspec
    def thirteen_theme_packs(self) -> Iterable[str | PathLike[str]]:
        """Returns folders that hold a pack.toml."""
        raise NotImplementedError
