"""Keeps a name that somebody typed from changing the words around it."""

import unicodedata

from thirteen_qt.formats.typed_names import clean_name

_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"


def isolated(name: str, longest: int | None = None) -> str:
    """Returns a name to show, marked so that one written from right to left cannot reorder the text beside it.

    Shorten it with `longest`, since slicing the result would cut off the closing mark.
    """
    line = clean_name(name)[:longest]
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL", "AN") for letter in line)
    return f"{_ISOLATE}{line}{_END_ISOLATE}" if is_right_to_left else line
