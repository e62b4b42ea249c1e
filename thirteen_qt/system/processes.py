"""Starts another copy of this program, whether it runs from source or as the packaged app."""

import os
import sys

from thirteen_qt.system.paths import IS_PACKAGED, PACKAGE

RUN_MODULE = "--run-module"
"""The packaged app's `python -m`."""


def command_for(module: str, *arguments: str) -> list[str]:
    # -P keeps whatever lies in the current folder from being imported.
    return [sys.executable, *([RUN_MODULE] if IS_PACKAGED else ["-P", "-m"]), module, *arguments]


def environment() -> dict[str, str]:
    if IS_PACKAGED:
        return dict(os.environ)
    package_root = str(PACKAGE.parent)
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, (os.environ.get("PYTHONPATH"), package_root)))}
