"""The player's choices, as they are kept in the save file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from thirteen_qt.core import fields as check
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.fields import Reader
from thirteen_qt.core.records import DEFAULT_ROUNDS, MAX_ROUNDS, MatchPlan
from thirteen_qt.presets import DEFAULT_RULES, preset
from thirteen_qt.themes.outfit import WORN_KINDS, Choice
from thirteen_qt.ui.language import LANGUAGES
from thirteen_qt.ui.table.motion import SPEEDS


def _choice(value: Any) -> Choice:
    return check.read_table(value, dict.fromkeys(WORN_KINDS, check.text), [])


_READERS: dict[str, Reader[Any]] = {
    "welcomed": check.flag,
    "language": check.one_of(*LANGUAGES),
    "speed": check.one_of(*SPEEDS),
    "muted": check.flag,
    "outfit": _choice,
    "sort_by_suit": check.flag,
    "window": check.text,
    "rules": check.one_of("classic", "classic-flush"),
    "players": check.whole(MIN_PLAYERS, MAX_PLAYERS),
    "rounds": check.whole(0, MAX_ROUNDS),
}


@dataclass(frozen=True)
class Preferences:
    welcomed: bool = False
    language: str | None = None
    """None follows the system."""
    speed: str = "normal"
    muted: bool = False
    outfit: Choice = field(default_factory=dict)
    sort_by_suit: bool = False
    window: str = ""
    rules: str = DEFAULT_RULES
    players: int = MAX_PLAYERS
    rounds: int = DEFAULT_ROUNDS
    """0 for no end."""

    @staticmethod
    def read(stored: Mapping[str, Any]) -> "Preferences":
        """A value that makes no sense gives way to its default."""
        return Preferences(**check.read_table(dict(stored), _READERS, []))

    @property
    def plan(self) -> MatchPlan:
        return MatchPlan(preset(self.rules), self.players, self.rounds or None)
