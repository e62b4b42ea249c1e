"""The files that hold the master's banks: those shipped for the presets, and those tuned for custom rules."""

import os
from dataclasses import replace
from pathlib import Path

from thirteen_qt.ai.bank import Bank
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.system.paths import RESOURCES, cache_folder

SHIPPED = RESOURCES / "tables"
_FORMAT = 1
"""Raise it when tuned tables should be made anew."""


def shipped(rules_id: str, added_suits: int = 0) -> Path:
    """Returns where a preset's bank for that many added suits would be. Only some presets have those with any."""
    return SHIPPED / (f"{rules_id}+{added_suits}.bank" if added_suits else f"{rules_id}.bank")


def tuned(rules: Rules, deck: Deck) -> Path:
    """Returns the file of these rules' tuned bank. Renaming the rules keeps the file, and editing them changes it."""
    # The master never fouls, so the price of a foul changes no table.
    # It loads OpenSSL, which a launch under a preset need not wait for.
    import hashlib

    played = replace(rules, foul=None, extra_suits=deck.added_suits)
    digest = hashlib.sha256(repr((_FORMAT, played.substance)).encode()).hexdigest()
    return cache_folder() / "tables" / f"{digest[:24]}.bank"


def version(file: Path) -> tuple[Path, int, int] | None:
    """Returns a value that changes when the file does, or None if there is no such file."""
    try:
        status = file.stat()
    except OSError:
        return None
    return file, status.st_mtime_ns, status.st_size


def read(file: Path, deck: Deck) -> Bank | None:
    """Reads a bank, or returns None if its file is missing or damaged."""
    try:
        return Bank.from_bytes(file.read_bytes(), deck)
    except (OSError, ValueError):
        return None


def write(file: Path, bank: Bank) -> None:
    """Writes a bank so that a reader finds all of it or none."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_suffix(f".{os.getpid()}.part")
    try:
        unfinished.write_bytes(bank.to_bytes())
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
