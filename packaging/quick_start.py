"""Takes out of PySide's start-up the work that the game has no use for. It relies on the pinned versions."""

import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


def skip_stub_generator() -> None:
    """PySide imports its writer of type stubs at every start."""
    name = "shibokensupport.signature.lib.pyi_generator"
    sys.modules[name] = stand_in = ModuleType(name)
    stand_in.__spec__ = ModuleSpec(name, None)
