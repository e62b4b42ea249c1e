"""Checks the tables of a hand-written file against their types, and words every fault for the file's author.

A table is described by a TypedDict. msgspec stops at its first error, so it converts each field on its own. A function
in a field's `Annotated` then tidies the value, or refuses it with a ValueError.
"""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, Required, get_args, get_origin, get_type_hints, is_typeddict

import msgspec
from msgspec import Meta, inspect

from thirteen_qt.formats.names import names

Step = Callable[[Any], Any]
"""Returns a value in its final form, or raises ValueError with what is wrong."""
_MOST_HINTS, _LONGEST_SHOWN = 50, 80


def between(least: float, most: float) -> Meta:
    return Meta(ge=least, le=most)


def one_of(*choices: str) -> Meta:
    """Returns the constraint that a `Word` is one of these, in any case and with any spaces round it."""
    pattern = rf"\A\s*(?ai:{'|'.join(map(re.escape, choices))})\s*\Z"
    return Meta(pattern=pattern, description="one of " + ", ".join(f'"{choice}"' for choice in choices))


def readable_format(newest: int) -> Step:
    """Returns the step that refuses a file of a later format than `newest`."""

    def check(version: int) -> int:
        if version > newest:
            raise ValueError(f"{version} needs a newer Poker Thirteen; this one reads up to {newest}")
        return version

    return check


ID_PATTERN = r"\s*(?!\.)[\w.-]{1,64}\s*"
COLOUR_PATTERN = "#([0-9a-fA-F]{3}){1,2}"
Table = dict[str, Any]
Format = Annotated[int, between(1, 9999)]
Text = Annotated[str, Meta(pattern=r"\S", description="text in quotes, and not empty"), str.strip]
Word = Annotated[str, str.strip, str.lower]
Id = Annotated[
    str,
    Meta(pattern=rf"\A{ID_PATTERN}\Z", description="up to 64 letters, digits, dots, hyphens or underscores, in quotes"),
    str.strip,
]
Name = Annotated[str | Table, Meta(description="text in quotes, or a table of such by language"), names]
Colour = Annotated[str, Meta(pattern=rf"\A{COLOUR_PATTERN}\Z", description='a colour such as "#c01a2b"')]


class Checker:
    """Gathers the faults of one file. Those that only name an unknown field are in `unknown` too."""

    def __init__(self) -> None:
        self.faults: list[str] = []
        self.unknown: list[str] = []

    @property
    def has_errors(self) -> bool:
        """Says whether there is any fault besides unknown fields."""
        return len(self.faults) > len(self.unknown)

    def table(
        self, table: Any, shape: type | Mapping[str, Any], where: str = "", then: Mapping[str, Step] | None = None
    ) -> Table:
        """Returns the good fields of a table, and notes a fault for each of the others.

        `shape` is a TypedDict, or the types of optional fields by their keys. `then` holds a last step for some keys.
        """
        if not isinstance(table, dict):
            self.faults.append(f"{where or 'the file'}: must be a table")
            return {}
        types, required = _fields_of(shape) if isinstance(shape, type) else (shape, [])
        prefix = f"{where}." if where else ""
        self.faults += [f"{prefix}{key}: is missing" for key in required if key not in table]
        good = {}
        for key, value in table.items():
            if key not in types:
                self._note_unknown(prefix, key, types)
            elif is_typeddict(types[key]):
                good[key] = self.table(value, types[key], prefix + key)
            else:
                try:
                    value = converted(value, types[key])
                    good[key] = then[key](value) if then and key in then else value
                except ValueError as error:
                    self.faults.append(f"{prefix}{key}: {error}")
        return good

    def _note_unknown(self, prefix: str, key: str, known: Mapping[str, Any]) -> None:
        import difflib

        shown = key if len(key) <= _LONGEST_SHOWN else key[:_LONGEST_SHOWN] + "…"
        fault = f"{prefix}{shown}: is not a known field"
        if len(self.faults) < _MOST_HINTS and (close := difflib.get_close_matches(shown, list(known), n=1)):
            fault += f" (is it {close[0]}?)"
        self.faults.append(fault)
        self.unknown.append(fault)


def converted(value: Any, wanted: Any) -> Any:
    """Returns the value as the wanted type, after that type's steps. Raises ValueError with what it must be."""
    try:
        result = msgspec.convert(value, wanted)
    except ValueError:
        raise ValueError(_requirement(wanted, value)) from None
    for step in filter(callable, getattr(wanted, "__metadata__", ())):
        result = step(result)
    return result


class _Fields(NamedTuple):
    types: dict[str, Any]
    required: list[str]


@cache
def _fields_of(shape: Any) -> _Fields:
    hints = get_type_hints(shape, include_extras=True)
    types = {key: get_args(hint)[0] if get_origin(hint) is Required else hint for key, hint in hints.items()}
    return _Fields(types, [key for key in hints if key in shape.__required_keys__])


def _requirement(wanted: Any, value: Any) -> str:
    info = inspect.type_info(wanted)
    if isinstance(value, str) and isinstance(info, inspect.BoolType | inspect.IntType | inspect.FloatType):
        return f"must be {_described(info)}, with no quotes"
    return f"must be {_described(info)}"


def _described(info: inspect.Type) -> str:
    match info:
        case inspect.Metadata(extra_json_schema={"description": description}):
            return str(description)
        case inspect.UnionType(types=(first, *_)):
            # The rest only say how to leave it out: null, or false.
            return _described(first)
        case inspect.BoolType():
            return "true or false"
        case inspect.IntType(ge=least, le=most):
            return f"a whole number from {least} to {most}"
        case inspect.FloatType(ge=least, le=most):
            return f"a number from {least:g} to {most:g}"
        case inspect.StrType():
            return "text in quotes"
    return "a table"
