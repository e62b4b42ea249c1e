"""Reads and writes the files in which players share their own rules."""

import secrets
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import tomli_w

from thirteen_qt.core.rules import Rules
from thirteen_qt.formats.encoding import decode
from thirteen_qt.formats.field_errors import FieldErrors
from thirteen_qt.formats.typed_toml import parse_toml
from thirteen_qt.system.files import numbered_name, write_whole

MAX_KILOBYTES, MAX_NAME = 64, 40


def named_copy(rules: Rules, name: str) -> Rules:
    """Copies the rules under a new name. The id is random, so that no two friends' rules share one."""
    return replace(rules, id=f"own-{secrets.token_hex(4)}", names=(("en", name),))


def read_file(path: Path) -> Rules:
    """Reads a rules file. It raises FieldErrors with every field that is wrong."""
    try:
        with path.open("rb") as file:
            data = file.read((MAX_KILOBYTES << 10) + 1)
        if len(data) > MAX_KILOBYTES << 10:
            raise ValueError(f"it is over {MAX_KILOBYTES} KB, the limit for rules")
        return Rules.from_table(parse_toml(decode(data)))
    except FieldErrors:
        raise
    except (OSError, ValueError) as error:
        raise FieldErrors([getattr(error, "strerror", None) or str(error)]) from error


def write_file(rules: Rules, path: Path) -> None:
    """Saves the rules as a TOML file. It may raise OSError."""
    write_whole(path, tomli_w.dumps(rules.to_table()).encode())


def as_newcomer(rules: Rules, known: Mapping[str, Rules], language: str) -> Rules:
    """Gives imported rules an id and a name that clash with none of the `known`, or returns the known copy of them."""
    for other in known.values():
        if replace(other, id=rules.id) == rules:
            return other
    taken = {other.name(language) for other in known.values()}
    name = numbered_name(" ".join(rules.name(language).split())[:MAX_NAME], taken.__contains__)
    return rules if rules.id not in known and name == rules.name(language) else named_copy(rules, name)
