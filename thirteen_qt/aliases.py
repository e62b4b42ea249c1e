"""Keeps the modules of earlier releases importable under their old names."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MOVED = {
    "thirteen_qt.core.bank": "thirteen_qt.ai.bank",
    "thirteen_qt.core.coins": "thirteen_qt.career.coins",
    "thirteen_qt.core.daily": "thirteen_qt.career.daily",
    "thirteen_qt.core.estimate": "thirteen_qt.ai.estimate",
    "thirteen_qt.core.field": "thirteen_qt.ai.opponents",
    "thirteen_qt.core.fields": "thirteen_qt.core.validate",
    "thirteen_qt.core.history": "thirteen_qt.core.undo",
    "thirteen_qt.core.lessons": "thirteen_qt.ai.lessons",
    "thirteen_qt.core.obvious": "thirteen_qt.ai.obvious",
    "thirteen_qt.core.odds": "thirteen_qt.ai.odds",
    "thirteen_qt.core.progress": "thirteen_qt.career.purse",
    "thirteen_qt.core.search": "thirteen_qt.ai.search",
    "thirteen_qt.core.solver": "thirteen_qt.ai.solver",
    "thirteen_qt.core.splits": "thirteen_qt.ai.splits",
    "thirteen_qt.core.tally": "thirteen_qt.career.tally",
    "thirteen_qt.core.valuation": "thirteen_qt.ai.valuation",
}


class _MovedModules:
    """A finder and loader for Python's import system."""

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in MOVED else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Python's blank one will do, as it is about to be replaced."""

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever it then finds under the name, so both names give the very same module.
        sys.modules[module.__name__] = import_module(MOVED[module.__name__])


def install() -> None:
    sys.meta_path.append(_MovedModules())
