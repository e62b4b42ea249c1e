"""Keeps a name that somebody typed from changing the words around it."""

import re
import unicodedata

_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# These count as letters or symbols, but are invisible.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def plain_line(name: str) -> str:
    """Returns a name on one line, without the characters that change text's direction. Empty if none would show."""
    kept = _DIRECTION_CONTROLS.sub("", name)
    line = " ".join("".join(" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in kept).split())
    return line if any(map(_is_visible, line)) else ""


def isolated(name: str, longest: int | None = None) -> str:
    """Returns a name to show, marked so that one written from right to left cannot reorder the text beside it.

    Shorten it with `longest`, since slicing the result would cut off the closing mark.
    """
    line = plain_line(name)[:longest]
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in line)
    return f"{_ISOLATE}{line}{_END_ISOLATE}" if is_right_to_left else line


def _is_visible(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Zs") and letter not in _FILLERS
