"""The hooks, and all that a plugin may rely on. See docs/bots.md."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from os import PathLike
from random import Random
from typing import TYPE_CHECKING

import pluggy

from thirteen_qt.core.cards import Card, Cards, Suit
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.naturals import Natural
from thirteen_qt.core.rules import Rules, Sweep
from thirteen_qt.core.setting import Declaration, Foul, Play, Row, Setting, find_foul
from thirteen_qt.core.strength import Category, Ranking, Strengths, category_of, strength

if TYPE_CHECKING:
    from thirteen_qt.ai.coach import best_play
    from thirteen_qt.ai.estimate import Estimator, Prospect
    from thirteen_qt.ai.obvious import back_first
    from thirteen_qt.ai.splits import Split, sensible_splits
    from thirteen_qt.ai.valuation import Assessment, Option

__all__ = [
    "Answer",
    "Assessment",
    "Bot",
    "Card",
    "Cards",
    "Category",
    "Declaration",
    "Estimator",
    "Foul",
    "Natural",
    "Option",
    "Play",
    "Prospect",
    "Ranking",
    "Row",
    "Rules",
    "SeatView",
    "Setting",
    "Split",
    "Strengths",
    "Suit",
    "Sweep",
    "back_first",
    "best_play",
    "category_of",
    "estimator_for",
    "find_foul",
    "hookimpl",
    "ranked_options",
    "sensible_splits",
    "strength",
]

_FROM_AI = {
    "Assessment": "valuation",
    "Estimator": "estimate",
    "Option": "valuation",
    "Prospect": "estimate",
    "Split": "splits",
    "back_first": "obvious",
    "best_play": "coach",
    "sensible_splits": "splits",
}
"""Each with its module, which is imported when it is first asked for: the first frame needs only the hooks."""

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


def ranked_options(view: SeatView) -> "list[Option]":
    """The hand's sensible settings with their expected points, best first. None of them fouls."""
    from thirteen_qt.ai.master import valuer_for

    return valuer_for(view.rules).options(view.hand, view.players, view.is_banker)


def estimator_for(view: SeatView) -> "Estimator":
    """Quick guesses at each row's chances, which ignore the cards held."""
    from thirteen_qt.ai.master import valuer_for

    return valuer_for(view.rules).estimator_for(is_banker=view.is_banker)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _FROM_AI:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"thirteen_qt.ai.{_FROM_AI[name]}"), name)


class Hooks:
    @_hookspec
    def thirteen_bots(self) -> Iterable[Bot]:
        """Computer players."""
        raise NotImplementedError

    @_hookspec
    def thirteen_theme_packs(self) -> Iterable[str | PathLike[str]]:
        """Folders that hold a pack.toml."""
        raise NotImplementedError
