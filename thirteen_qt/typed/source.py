"""The numbered lines of a text, the players found in them, and the error that names a line."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple
from unicodedata import normalize

from thirteen_qt.core.setting import IllegalError, MalformedError
from thirteen_qt.typed.line import TypedLine

MAX_LINE = 1000
_LINE_END = re.compile("\r*\n|[\r\u2028\u2029\x85\x0b\x0c]")


class InputError(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}" if line else cause)
        self.line = line


class Line(NamedTuple):
    number: int
    text: str


class Entry(NamedTuple):
    """One player's cards in the text, or words that stand where a player's cards might."""

    line: Line
    read: Callable[[], TypedLine] | None
    """The function that reads the cards and may raise MalformedError, or None where there are only words."""
    name: str = ""
    """The player's name, as far as it is known before the cards are read."""
    round: tuple[str, ...] = ()
    """The cells of a table's columns that say which round this belongs to."""
    rules: str = ""


def numbered_lines(text: str) -> list[Line]:
    """Splits a text into its lines. Raises InputError for one that is too long."""
    lines = []
    for number, line in enumerate(_LINE_END.split(text), start=1):
        if len(line) > MAX_LINE:
            raise InputError(number, f"the line is longer than {MAX_LINE:,} characters")
        # macOS may store an accent apart from its letter, which would make two players of one name.
        lines.append(Line(number, normalize("NFC", line)))
    return lines


@contextmanager
def blaming(line: Line) -> Iterator[None]:
    """Turns an error about cards into an InputError that names this line."""
    try:
        yield
    except (MalformedError, IllegalError) as error:
        raise InputError(line.number, str(error)) from error
