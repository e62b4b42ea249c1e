"""The player's choices, as they are kept in the save file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from thirteen_qt.formats.saved_settings import Allowed, usable_settings
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.packs.outfit import WORN_KINDS, Choice
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.shell.sounds import LOUDEST, QUIETEST
from thirteen_qt.ui.style.look import TEXT_SIZES
from thirteen_qt.ui.table.motion import SPEEDS

COACHING = ("always", "ask", "off")
"""The choices of when suggestions are shown. With "off", rounds are not reviewed on the table either."""


def outfit_key(person: int) -> str:
    """Returns the name of the preference that holds a person's choice of cards and background."""
    return "outfit" if person == FIRST_PERSON else f"outfit:{person}"


def outfit_of(person: int, stored: Mapping[str, Any]) -> Choice:
    """Returns the ids of the parts that a person has chosen, by kind."""
    choice = stored.get(outfit_key(person))
    return usable_settings(choice, dict.fromkeys(WORN_KINDS, str)) if isinstance(choice, dict) else {}


_ALLOWED: dict[str, Allowed] = {
    "welcomed": bool,
    "language": LANGUAGES,
    "speed": SPEEDS,
    "muted": bool,
    "volume": range(QUIETEST, LOUDEST + 1),
    "lines": bool,
    "coach": COACHING,
    "text_size": TEXT_SIZES,
    "sort_by_suit": bool,
    "window": str,
}


@dataclass(frozen=True)
class Preferences:
    welcomed: bool = False
    language: str | None = None
    """The window's language, or None to follow the system."""
    speed: str = "normal"
    muted: bool = False
    volume: int = LOUDEST
    lines: bool = True
    """This says whether the opponents speak their lines."""
    coach: str = "ask"
    text_size: str = "normal"
    sort_by_suit: bool = False
    window: str = ""

    @staticmethod
    def read(stored: Mapping[str, Any]) -> "Preferences":
        """Reads the saved preferences. A value that makes no sense gives way to its default."""
        return Preferences(**usable_settings(stored, _ALLOWED))
