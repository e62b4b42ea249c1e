"""Picks the usable settings out of those that the game saved.

The first frame waits for these, so they do without msgspec, which takes longer to import than all of them to read.
"""

from collections.abc import Container, Mapping
from typing import Any

Allowed = type | Container[object]
"""A type, a range of whole numbers, or the texts that a setting may be."""


def is_allowed(value: object, allowed: Allowed) -> bool:
    if isinstance(allowed, type):
        return isinstance(value, allowed)
    # Looking for a text in a range would go through all of it.
    return type(value) is (int if isinstance(allowed, range) else str) and value in allowed


def usable_settings(saved: Mapping[str, Any], allowed: Mapping[str, Allowed]) -> dict[str, Any]:
    """Returns those of the settings in `allowed` that are saved with an allowed value."""
    return {key: saved[key] for key in allowed if is_allowed(saved.get(key), allowed[key])}
