"""The rules, tables of play and prices that ship with the game."""

import threading
from functools import cache, lru_cache

from thirteen_qt import tables
from thirteen_qt.core.bank import Bank
from thirteen_qt.core.coins import coins_for
from thirteen_qt.core.progress import Ware
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category
from thirteen_qt.core.valuation import Valuer
from thirteen_qt.paths import RESOURCES, shipped_table

DEFAULT_RULES = "classic"
_RULES = RESOURCES / "rules"
_LOADING = threading.Lock()
"""The seats ask at once, from a thread each; one of them reads the table for all."""


def preset_ids() -> list[str]:
    return sorted(path.stem for path in _RULES.glob("*.toml"))


@cache
def preset(rules_id: str) -> Rules:
    if rules_id not in preset_ids():
        raise KeyError(rules_id)
    return Rules.from_table(shipped_table(_RULES / f"{rules_id}.toml"))


def classic(*, flush: bool) -> Rules:
    return preset("classic-flush" if flush else "classic")


def valuer_for(rules: Rules) -> Valuer:
    """Custom rules borrow the table of the nearest preset, until one has been tuned for them."""
    with _LOADING:
        return _valuer(rules, None if has_shipped_table(rules) else tables.version(tables.tuned(rules)))


def has_shipped_table(rules: Rules) -> bool:
    return _nearest(rules).substance == rules.substance


@lru_cache(maxsize=3)
def _valuer(rules: Rules, tuned_version: object) -> Valuer:
    tuned = tables.read(tables.tuned(rules)) if tuned_version else None
    return Valuer(rules, tuned or Bank.from_bytes(tables.shipped(_nearest(rules).id).read_bytes()))


@lru_cache(maxsize=32)
def _nearest(rules: Rules) -> Rules:
    def distance(other: Rules) -> tuple[bool, bool, float]:
        # Four of a kind and better are too rare to change how the other hands are played.
        apart = sum(
            abs(rules.bonus(row, kind) - other.bonus(row, kind)) * (1 if kind < Category.FOUR_OF_A_KIND else 0.1)
            for row in Row
            for kind in Category
        )
        apart += sum(abs(_sweep_pay(rules, *duel) - _sweep_pay(other, *duel)) for duel in ((3, 0), (2, 1), (2, 0)))
        return other.substance != rules.substance, other.ranking.flush != rules.ranking.flush, apart

    return min(map(preset, preset_ids()), key=distance)


def _sweep_pay(rules: Rules, won: int, lost: int) -> float:
    return rules.sweep.extra(won - lost) if rules.sweep and rules.sweep.is_made(won, lost) else 0


def coins_under(rules: Rules, points: int, players: int) -> int:
    return coins_for(points, rules, preset(DEFAULT_RULES), players)


@cache
def prices() -> dict[Ware, int]:
    """The game sets them, not the pack: whatever is not listed is free."""
    listed = shipped_table(RESOURCES / "prices.toml")
    return {Ware(kind, f"builtin/{part}"): price for kind, table in listed.items() for part, price in table.items()}
