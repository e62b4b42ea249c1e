"""Starts another copy of this program, from source or packaged, and keeps its settings from other programs."""

import os
import sys

from thirteen_qt.system.paths import IS_PACKAGED, PACKAGE

RUN_MODULE = "--run-module"
"""The packaged app's `python -m`."""
_THEIRS = "THIRTEEN_THEIR_"
"""The prefix of the variables that keep the values from before the game changed them, even across a restart."""


def command_for(module: str, *arguments: str) -> list[str]:
    # -P keeps whatever lies in the current folder from being imported.
    return [sys.executable, *([RUN_MODULE] if IS_PACKAGED else ["-P", "-m"]), module, *arguments]


def environment() -> dict[str, str]:
    if IS_PACKAGED:
        return dict(os.environ)
    package_root = str(PACKAGE.parent)
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), package_root)))}


def set_for_the_game(name: str, value: str) -> None:
    """Changes the environment of the game alone. An empty value removes the variable."""
    if (theirs := os.environ.get(name, "")) == value:
        return
    os.environ.setdefault(_THEIRS + name, f"={theirs}")
    if value:
        os.environ[name] = value
    else:
        del os.environ[name]


def environment_for_others() -> dict[str, str]:
    """Returns the environment as it was before the game changed it, for a program such as the file manager."""
    found = {name: value for name, value in os.environ.items() if not name.startswith((_THEIRS, "_PYI_"))}
    theirs = {name.removeprefix(_THEIRS): value[1:] for name, value in os.environ.items() if name.startswith(_THEIRS)}
    return {name: value for name, value in (found | theirs).items() if value or name not in theirs}
