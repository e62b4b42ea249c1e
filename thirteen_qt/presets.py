"""The rules, tables of play and prices that ship with the game."""

import json
from functools import cache, lru_cache

from thirteen_qt.core.progress import Ware
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.valuation import Valuer
from thirteen_qt.paths import RESOURCES, shipped_table

DEFAULT_RULES = "classic"
FIELDS = RESOURCES / "fields"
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


@lru_cache(maxsize=8)
def valuer_for(rules: Rules) -> Valuer:
    """Any rules meet the field of the classic preset that agrees with them on flushes."""
    field = FIELDS / f"{classic(flush=rules.ranking.flush).id}.json"
    return Valuer(rules, json.loads(field.read_text(encoding="utf-8")))


@cache
def prices() -> dict[Ware, int]:
    """The game sets them, not the pack: whatever is not listed is free."""
    tables = shipped_table(RESOURCES / "prices.toml")
    return {Ware(kind, f"builtin/{part}"): price for kind, table in tables.items() for part, price in table.items()}
