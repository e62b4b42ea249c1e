"""Holds what was chosen for the last match, which the next one starts from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.formats.saved_settings import Allowed, is_allowed, usable_settings
from thirteen_qt.match.players import FIRST_OPPONENTS, FIRST_PERSON
from thirteen_qt.match.records import DEFAULT_ROUNDS, MAX_ROUNDS
from thirteen_qt.rulebook.presets import DEFAULT_RULES

_ALLOWED: dict[str, Allowed] = {
    "rules": str,
    "players": range(MIN_PLAYERS, MAX_PLAYERS + 1),
    "rounds": range(MAX_ROUNDS + 1),
}
_PLAYER_IDS = range(1, 10**9 + 1)


class LastChoices(NamedTuple):
    rules: str = DEFAULT_RULES
    players: int = USUAL_PLAYERS
    rounds: int = DEFAULT_ROUNDS
    """The length of the match, or 0 for a match with no end."""
    people: tuple[int, ...] = (FIRST_PERSON,)
    opponents: tuple[int, ...] = FIRST_OPPONENTS

    @staticmethod
    def read(stored: Mapping[str, Any]) -> "LastChoices":
        """Reads the saved preferences. A value that makes no sense gives way to its default."""
        last = usable_settings(stored, _ALLOWED)
        for key, ids in usable_settings(stored, {"people": list, "opponents": list}).items():
            if all(is_allowed(player, _PLAYER_IDS) for player in ids):
                last[key] = tuple(dict.fromkeys(ids))
        return LastChoices(**last)
