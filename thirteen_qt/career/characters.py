"""Lists the opponents that ship with the game. Each is one built-in bot, with its own avatar and way of playing."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from thirteen_qt.formats.names import Names, names
from thirteen_qt.system.paths import RESOURCES, shipped_table


@dataclass(frozen=True)
class Character:
    id: str
    """This is also the id of the bot that plays the character."""
    names: Names
    level: int
    """This is how strongly the character plays, from 1 to 5."""


@cache
def characters() -> Mapping[str, Character]:
    """Returns the characters by id, from the weakest to the strongest."""
    listed = shipped_table(RESOURCES / "characters.toml")
    return {key: Character(key, names(entry["name"]), entry["level"]) for key, entry in listed.items()}
