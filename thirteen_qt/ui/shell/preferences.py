"""The player's choices, as they are kept in the save file."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from thirteen_qt.core import validate as check
from thirteen_qt.core.validate import Reader
from thirteen_qt.match.players import FIRST_PERSON
from thirteen_qt.packs.outfit import WORN_KINDS, Choice
from thirteen_qt.text.language import LANGUAGES
from thirteen_qt.ui.shell.sounds import LOUDEST, QUIETEST
from thirteen_qt.ui.style.look import TEXT_SIZES
from thirteen_qt.ui.table.motion import SPEEDS

COACHING = ("always", "ask", "off")
"""When suggestions are shown. With "off", rounds are not reviewed on the table either."""


def _choice(value: Any) -> Choice:
    return check.read_table(value, dict.fromkeys(WORN_KINDS, check.text), [])


def outfit_key(person: int) -> str:
    return "outfit" if person == FIRST_PERSON else f"outfit:{person}"


def outfit_of(person: int, stored: Mapping[str, Any]) -> Choice:
    return _choice(stored.get(outfit_key(person)))


_READERS: dict[str, Reader[Any]] = {
    "welcomed": check.flag,
    "language": check.one_of(*LANGUAGES),
    "speed": check.one_of(*SPEEDS),
    "muted": check.flag,
    "volume": check.whole(QUIETEST, LOUDEST),
    "lines": check.flag,
    "coach": check.one_of(*COACHING),
    "text_size": check.one_of(*TEXT_SIZES),
    "sort_by_suit": check.flag,
    "window": check.text,
    "stake": check.text,
}


@dataclass(frozen=True)
class Preferences:
    welcomed: bool = False
    language: str | None = None
    """None follows the system."""
    speed: str = "normal"
    muted: bool = False
    volume: int = LOUDEST
    lines: bool = True
    """The characters speak."""
    coach: str = "ask"
    text_size: str = "normal"
    sort_by_suit: bool = False
    window: str = ""
    stake: str = ""
    """What a point was last said to be worth, as it was typed."""

    @staticmethod
    def read(stored: Mapping[str, Any]) -> "Preferences":
        """A value that makes no sense gives way to its default."""
        return Preferences(**check.read_table({key: stored[key] for key in _READERS if key in stored}, _READERS, []))
