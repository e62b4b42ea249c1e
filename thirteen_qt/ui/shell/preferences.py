"""The player's choices, as they are kept in the save file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from thirteen_qt.core import validate as check
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.validate import Reader
from thirteen_qt.match.records import DEFAULT_ROUNDS, FIRST_PERSON, MAX_ROUNDS, MatchPlan
from thirteen_qt.packs.outfit import WORN_KINDS, Choice
from thirteen_qt.rulebook.presets import DEFAULT_RULES, preset, preset_ids
from thirteen_qt.runner.runner import people_of
from thirteen_qt.store.store import Store
from thirteen_qt.ui.style.look import TEXT_SIZES
from thirteen_qt.ui.table.motion import SPEEDS
from thirteen_qt.ui.text.language import LANGUAGES

COACHING = ("always", "ask", "off")
"""When suggestions are shown. With "off", rounds are not reviewed on the table either."""


def _choice(value: Any) -> Choice:
    return check.read_table(value, dict.fromkeys(WORN_KINDS, check.text), [])


def _people(value: Any) -> tuple[int, ...]:
    if not isinstance(value, list):
        raise ValueError("must be a list")
    return tuple(dict.fromkeys(map(check.whole(1, 10**9), value)))


def outfit_key(person: int) -> str:
    return "outfit" if person == FIRST_PERSON else f"outfit:{person}"


def outfit_of(person: int, stored: Mapping[str, Any]) -> Choice:
    return _choice(stored.get(outfit_key(person)))


_READERS: dict[str, Reader[Any]] = {
    "welcomed": check.flag,
    "language": check.one_of(*LANGUAGES),
    "speed": check.one_of(*SPEEDS),
    "muted": check.flag,
    "coach": check.one_of(*COACHING),
    "text_size": check.one_of(*TEXT_SIZES),
    "people": _people,
    "sort_by_suit": check.flag,
    "window": check.text,
    "rules": check.text,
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
    coach: str = "ask"
    text_size: str = "normal"
    people: tuple[int, ...] = (FIRST_PERSON,)
    sort_by_suit: bool = False
    window: str = ""
    rules: str = DEFAULT_RULES
    players: int = USUAL_PLAYERS
    rounds: int = DEFAULT_ROUNDS
    """0 for no end."""

    @staticmethod
    def read(stored: Mapping[str, Any]) -> "Preferences":
        """A value that makes no sense gives way to its default."""
        return Preferences(**check.read_table({key: stored[key] for key in _READERS if key in stored}, _READERS, []))

    def plan(self, store: Store) -> MatchPlan:
        """That of the last match, without any person or rules that have gone since."""
        here = [person.id for person in people_of(store)] or [FIRST_PERSON]
        people = tuple(person for person in self.people if person in here)[: self.players] or (here[0],)
        rules = preset(self.rules) if self.rules in preset_ids() else store.own_rules().get(self.rules)
        return MatchPlan(rules or preset(DEFAULT_RULES), self.players, self.rounds or None, people)
