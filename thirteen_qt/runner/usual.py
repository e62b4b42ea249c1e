"""What was chosen for the last match, which the next one starts from."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from thirteen_qt.core import validate as check
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.match.players import FIRST_OPPONENTS, FIRST_PERSON
from thirteen_qt.match.records import DEFAULT_ROUNDS, MAX_ROUNDS
from thirteen_qt.rulebook.presets import DEFAULT_RULES


def _ids(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise ValueError("must be a list")
    return tuple(dict.fromkeys(map(check.whole(1, 10**9), value)))


_READERS: dict[str, check.Reader[Any]] = {
    "rules": check.text,
    "players": check.whole(MIN_PLAYERS, MAX_PLAYERS),
    "rounds": check.whole(0, MAX_ROUNDS),
    "people": _ids,
    "opponents": _ids,
}


class Usual(NamedTuple):
    rules: str = DEFAULT_RULES
    players: int = USUAL_PLAYERS
    rounds: int = DEFAULT_ROUNDS
    """0 for no end."""
    people: tuple[int, ...] = (FIRST_PERSON,)
    opponents: tuple[int, ...] = FIRST_OPPONENTS

    @staticmethod
    def read(stored: Mapping[str, Any]) -> "Usual":
        """From the preferences."""
        return Usual(**check.read_table({key: stored[key] for key in _READERS if key in stored}, _READERS, []))
