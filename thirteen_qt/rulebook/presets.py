"""The rules that ship with the game."""

from functools import cache

from thirteen_qt.core.rules import Rules
from thirteen_qt.system.paths import RESOURCES, shipped_table

DEFAULT_RULES = "classic"
_RULES = RESOURCES / "rules"


def preset_ids() -> list[str]:
    return sorted(path.stem for path in _RULES.glob("*.toml"))


@cache
def preset(rules_id: str) -> Rules:
    if rules_id not in preset_ids():
        raise KeyError(rules_id)
    return Rules.from_table(shipped_table(_RULES / f"{rules_id}.toml"))


def classic(*, flush: bool) -> Rules:
    return preset("classic-flush" if flush else "classic")
