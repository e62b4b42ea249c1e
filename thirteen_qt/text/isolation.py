"""Keeps a name that somebody typed from changing the words around it."""

import re
import unicodedata

_DIRECTION_CONTROLS = re.compile("[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]")
# These count as letters or symbols, and have no ink.
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"
_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def plain(name: str) -> str:
    """On one line and with no controls of direction; empty if nothing of it would show."""
    kept = _DIRECTION_CONTROLS.sub("", name)
    line = " ".join("".join(" " if unicodedata.category(one) in ("Cc", "Cs") else one for one in kept).split())
    return line if any(map(_has_ink, line)) else ""


def isolated(name: str, longest: int | None = None) -> str:
    """For the screen: a name that runs from right to left takes no neighbouring figure or word with it.

    Cut it with `longest`: a slice of the result would lose the mark that ends it.
    """
    line = plain(name)[:longest]
    runs_leftward = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in line)
    return f"{_ISOLATE}{line}{_END_ISOLATE}" if runs_leftward else line


def _has_ink(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Zs") and letter not in _FILLERS
