"""Describes an error in a plugin for its author: the line of their own code, and the traceback."""

import sys
import traceback
from pathlib import Path

from thirteen_qt.plugin_host.hooks import OfferError

_NOT_AUTHORS = {"__main__", "thirteen_qt", "pluggy", *sys.stdlib_module_names}
_LONGEST_CAUSE, _LONGEST_TRACEBACK = 300, 30_000


def summary_of(error: BaseException) -> str:
    """Describes the error in one line, with its place in the plugin's code if that is known."""
    cause = " ".join((error.msg if isinstance(error, SyntaxError) and error.msg else str(error)).split())
    if not isinstance(error, OfferError):
        cause = f"{type(error).__name__}: {cause}".removesuffix(": ")
    place = _authors_line(error)
    return cause[:_LONGEST_CAUSE] + (f" ({Path(place[0]).name}, line {place[1]})" if place else "")


def traceback_of(error: BaseException) -> str:
    whole = "".join(traceback.format_exception(error)).strip()
    half = _LONGEST_TRACEBACK // 2
    return whole if len(whole) <= _LONGEST_TRACEBACK else f"{whole[:half]}\n…\n{whole[-half:]}"


def _authors_line(error: BaseException) -> tuple[str, int] | None:
    """Returns the file and line of the error in the plugin's own code, never in a library that the plugin uses."""
    if isinstance(error, OfferError):
        code = getattr(error.hook, "__code__", None)
        return (code.co_filename, code.co_firstlineno) if code else None
    if isinstance(error, SyntaxError) and error.filename and not error.filename.startswith("<"):
        return error.filename, error.lineno or 1
    lines: dict[str, tuple[str, int]] = {}
    for frame, line in traceback.walk_tb(error.__traceback__):
        package = str(frame.f_globals.get("__name__")).partition(".")[0]
        if package not in _NOT_AUTHORS and not frame.f_code.co_filename.startswith("<"):
            lines[package] = frame.f_code.co_filename, line
    return next(iter(lines.values()), None)
