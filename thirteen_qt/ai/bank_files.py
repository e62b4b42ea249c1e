"""The files that hold the master's banks: one shipped for each preset, and one tuned for each set of custom rules."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from thirteen_qt.ai.bank import Bank
from thirteen_qt.core.rules import Rules, newer_fields
from thirteen_qt.system.paths import RESOURCES, cache_folder

SHIPPED = RESOURCES / "tables"
_FORMAT = 1
"""Raise it when tuned tables should be made anew."""


def shipped(rules_id: str) -> Path:
    return SHIPPED / f"{rules_id}.bank"


def tuned(rules: Rules) -> Path:
    """Named after what the rules say, so that renaming them loses nothing and editing them misleads no one."""
    digest = hashlib.sha256(_spelled(rules).encode()).hexdigest()
    return cache_folder() / "tables" / f"{digest[:24]}.bank"


def _spelled(rules: Rules) -> str:
    """For rules of format 1 it must never change, or their tuned tables would be lost."""
    # The master never fouls, so the price of a foul changes no table.
    table = replace(rules, foul=None).to_table()
    ranking = f"Ranking(flush={rules.ranking.flush}, wheel_second={rules.ranking.wheel_second})"
    fields = ", ".join(f"{key}={value!r}" for key, value in table.get("sweep", {}).items())
    sweep = f"Sweep({fields})" if fields else None
    return f"({_FORMAT}, ({ranking}, {rules.bonuses}, {sweep}, {rules.naturals})){newer_fields(table) or ''}"


def version(file: Path) -> tuple[Path, int, int] | None:
    """Changes when the file does; None if there is none."""
    try:
        status = file.stat()
    except OSError:
        return None
    return file, status.st_mtime_ns, status.st_size


def read(file: Path) -> Bank | None:
    """None if it is missing or damaged."""
    try:
        return Bank.from_bytes(file.read_bytes())
    except (OSError, ValueError):
        return None


def write(file: Path, bank: Bank) -> None:
    """A reader finds all of it or none."""
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_suffix(f".{os.getpid()}.part")
    try:
        unfinished.write_bytes(bank.to_bytes())
        unfinished.replace(file)
    finally:
        unfinished.unlink(missing_ok=True)
