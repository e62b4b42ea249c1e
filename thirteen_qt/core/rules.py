"""A set of rules, as a value that round-trips through the table of a rules file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from thirteen_qt.core import validate as check
from thirteen_qt.core.cards import Card
from thirteen_qt.core.naturals import Natural, naturals_in
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.core.validate import FieldErrors, Reader

FORMAT = 1
POINTS, MULTIPLIERS = (0, 1000), (1, 10)
"""The least and the most."""
_POINTS, _MULTIPLIER = check.whole(*POINTS), check.whole(*MULTIPLIERS)
FRONT_CATEGORIES = (Category.HIGH_CARD, Category.PAIR, Category.THREE_OF_A_KIND)


@dataclass(frozen=True)
class Sweep:
    """What a duel pays beyond its rows."""

    needs: str
    """`all` three rows; `unbeaten`: a row won and none lost; or a `majority`: more won than lost."""
    points: int = 0
    multiplier: int = 1
    home_run_multiplier: int = 1

    def is_made(self, won: int, lost: int) -> bool:
        return {"all": won == 3, "unbeaten": won > 0 and lost == 0, "majority": won > lost}[self.needs]

    def extra(self, from_rows: float) -> float:
        return from_rows * (self.multiplier - 1) + self.points


@dataclass(frozen=True)
class Rules:
    id: str
    names: tuple[tuple[str, str], ...]
    ranking: Ranking
    bonuses: tuple[tuple[int, ...], ...]
    """By row, then by category."""
    sweep: Sweep | None = None
    naturals: tuple[tuple[Natural, int], ...] = ()

    @property
    def substance(self) -> tuple[object, ...]:
        """All but the id and the names."""
        return self.ranking, self.bonuses, self.sweep, self.naturals

    def name(self, language: str = "en") -> str:
        return check.name_in(dict(self.names), language)

    def bonus(self, row: Row, category: Category) -> int:
        return self.bonuses[row][category]

    def best_natural(self, hand: Sequence[Card]) -> tuple[Natural, int] | None:
        """The natural that pays this hand most, with its points."""
        fits = naturals_in(hand) if self.naturals else []
        return max((paid for paid in self.naturals if paid[0] in fits), key=lambda paid: paid[1], default=None)

    def to_table(self) -> dict[str, Any]:
        table: dict[str, Any] = {
            "format": FORMAT,
            "id": self.id,
            "name": dict(self.names),
            "flush": self.ranking.flush,
            "wheel": "second" if self.ranking.wheel_second else "lowest",
            "bonus": {
                row.key: {kind.key: self.bonus(row, kind) for kind in Category if self.bonus(row, kind)} for row in Row
            },
            "naturals": {natural.value: points for natural, points in self.naturals},
        }
        if self.sweep:
            table["sweep"] = asdict(self.sweep)
        return table

    @staticmethod
    def from_table(table: Any) -> "Rules":
        """Raises FieldErrors with every field that is wrong."""
        faults: list[str] = []
        readers: dict[str, Reader[Any]] = {
            "format": check.file_format(FORMAT),
            "id": check.identifier,
            "name": check.names,
            "flush": check.flag,
            "wheel": check.one_of("lowest", "second"),
            **dict.fromkeys(("bonus", "sweep", "naturals"), check.anything),
        }
        top = check.read_table(table, readers, faults, required=("format", "id", "flush"))
        bonuses = _read_bonuses(top.get("bonus", {}), faults)
        sweep = _read_sweep(top["sweep"], faults) if "sweep" in top else None
        paid = check.read_table(
            top.get("naturals", {}), {kind.value: _POINTS for kind in Natural}, faults, where="naturals"
        )
        if faults:
            raise FieldErrors(faults)
        return Rules(
            id=top["id"],
            names=tuple(sorted(top.get("name", {"en": top["id"]}).items())),
            ranking=Ranking(flush=top["flush"], wheel_second=top.get("wheel") == "second"),
            bonuses=bonuses,
            sweep=Sweep(**sweep) if sweep else None,
            naturals=tuple((kind, paid[kind]) for kind in Natural if paid.get(kind)),
        )


def _read_bonuses(table: Any, faults: list[str]) -> tuple[tuple[int, ...], ...]:
    rows = check.read_table(table, {row.key: check.anything for row in Row}, faults, where="bonus")
    bonuses = []
    for row in Row:
        readers = {kind.key: _POINTS for kind in (FRONT_CATEGORIES if row is Row.FRONT else Category)}
        paid = check.read_table(rows.get(row.key, {}), readers, faults, where=f"bonus.{row.key}")
        bonuses.append(tuple(paid.get(kind.key, 0) for kind in Category))
    return tuple(bonuses)


def _read_sweep(table: Any, faults: list[str]) -> dict[str, Any]:
    readers: dict[str, Reader[Any]] = {
        "needs": check.one_of("all", "unbeaten", "majority"),
        "points": _POINTS,
        "multiplier": _MULTIPLIER,
        "home_run_multiplier": _MULTIPLIER,
    }
    return check.read_table(table, readers, faults, where="sweep", required=("needs",))
