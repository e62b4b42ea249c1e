"""A set of rules, as a value that round-trips through the table of a rules file."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal
from unicodedata import normalize

from thirteen_qt.core import validate as check
from thirteen_qt.core.cards import Card
from thirteen_qt.core.naturals import Natural, naturals_in
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import WHEELS, Category, Ranking
from thirteen_qt.core.validate import FieldErrors, Reader

FORMAT = 2
"""The format in which rules are written. Every earlier one is read too."""
POINTS, MULTIPLIERS, FOUL_PRICES, CAPS = (0, 1000), (1, 10), (1, 1000), (1, 9999)
"""The least and the most."""
_POINTS, _MULTIPLIER = check.whole(*POINTS), check.whole(*MULTIPLIERS)
_SUIT_LETTERS = str.maketrans("♠♥♦♣", "shdc", " \ufe0f")
FRONT_CATEGORIES = (Category.HIGH_CARD, Category.PAIR, Category.THREE_OF_A_KIND)

FoulPrice = Literal["rows"] | int
"""What a foul pays each legal setting: all three rows, or a sum."""


@dataclass(frozen=True)
class Sweep:
    """What a duel pays beyond its rows."""

    needs: str
    """`all` three rows; `unbeaten`: a row won and none lost; or a `majority`: more won than lost."""
    points: int = 0
    multiplier: int = 1
    home_run_multiplier: int = 1
    home_run_points: int = 0
    """Added to each duel of a home run, after its multiplier."""

    @property
    def pays_home_runs(self) -> bool:
        return self.home_run_multiplier > 1 or self.home_run_points > 0

    def is_made(self, won: int, lost: int) -> bool:
        return {"all": won == 3, "unbeaten": won > 0 and lost == 0, "majority": won > lost}[self.needs]

    def extra(self, from_rows: float) -> float:
        return from_rows * (self.multiplier - 1) + self.points

    def home_run_extra(self, from_duel: float) -> float:
        return from_duel * (self.home_run_multiplier - 1) + self.home_run_points


@dataclass(frozen=True)
class Rules:
    id: str
    names: tuple[tuple[str, str], ...]
    ranking: Ranking
    bonuses: tuple[tuple[int, ...], ...]
    """By row, then by category."""
    sweep: Sweep | None = None
    naturals: tuple[tuple[Natural, int], ...] = ()
    foul: FoulPrice | None = None
    """With None, a foul is refused."""
    banker: bool = False
    """Only the banker's duels are paid."""
    banker_wins_ties: bool = False
    cap: int | None = None
    """The most that one duel pays, naturals aside."""
    horse: Card | None = None
    """Each duel of its holder is doubled."""

    @property
    def substance(self) -> tuple[object, ...]:
        """All but the id and the names."""
        extras = self.foul, self.banker, self.banker_wins_ties, self.cap, self.horse
        return self.ranking, self.bonuses, self.sweep, self.naturals, *extras

    def pricing_fouls(self) -> "Rules":
        """For real cards, where a foul has already happened and must be paid for."""
        return self if self.foul else replace(self, foul="rows")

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
            "wheel": self.ranking.wheel,
            "bonus": {
                row.key: {kind.key: self.bonus(row, kind) for kind in Category if self.bonus(row, kind)} for row in Row
            },
            "naturals": {natural.value: points for natural, points in self.naturals},
        }
        if self.sweep:
            table["sweep"] = asdict(self.sweep)
        extras = {
            "foul": self.foul and {"pays": self.foul},
            "banker": self.banker,
            "ties": self.banker_wins_ties and "banker",
            "cap": self.cap,
            "horse": self.horse and str(self.horse),
        }
        return table | {key: value for key, value in extras.items() if value}

    @staticmethod
    def from_table(table: Any) -> "Rules":
        """Raises FieldErrors with every field that is wrong."""
        faults: list[str] = []
        readers: dict[str, Reader[Any]] = {
            "format": check.file_format(FORMAT),
            "id": check.identifier,
            "name": check.names,
            "flush": check.flag,
            "wheel": check.one_of(*WHEELS),
            "banker": check.flag,
            "ties": check.one_of("banker", "nobody"),
            "cap": check.whole(*CAPS),
            "horse": _card,
            **dict.fromkeys(("bonus", "sweep", "naturals", "foul"), check.anything),
        }
        top = check.read_table(table, readers, faults, required=("format", "id", "flush"))
        bonuses = _read_bonuses(top.get("bonus", {}), faults)
        sweep = _read_sweep(top["sweep"], faults) if "sweep" in top else None
        paid = check.read_table(
            top.get("naturals", {}), {kind.value: _POINTS for kind in Natural}, faults, where="naturals"
        )
        foul = _read_foul(top["foul"], faults) if "foul" in top else None
        if top.get("ties") == "banker" and not top.get("banker"):
            faults.append('ties: "banker" needs banker = true')
        if faults:
            raise FieldErrors(faults)
        return Rules(
            id=top["id"],
            names=tuple(sorted(top.get("name", {"en": top["id"]}).items())),
            ranking=Ranking(top["flush"], top.get("wheel", "lowest")),
            bonuses=bonuses,
            sweep=Sweep(**sweep) if sweep else None,
            naturals=tuple((kind, paid[kind]) for kind in Natural if paid.get(kind)),
            foul=foul,
            banker=top.get("banker", False),
            banker_wins_ties=top.get("ties") == "banker",
            cap=top.get("cap"),
            horse=top.get("horse"),
        )


def _card(value: Any) -> Card:
    """Also takes 10 for T, a suit's symbol, and the suit before the rank."""
    with suppress(ValueError):
        written = normalize("NFKC", check.text(value)).lower().translate(_SUIT_LETTERS).replace("10", "t")
        rank, suit = sorted(written, key=lambda letter: letter in "shdc")
        return Card.parse(rank.upper() + suit)
    raise ValueError('must be one card in quotes, such as "Ah" or "Ts"')


def _read_foul(table: Any, faults: list[str]) -> FoulPrice | None:
    def price(value: Any) -> str | int:
        try:
            return check.one_of("rows")(value) if isinstance(value, str) else check.whole(*FOUL_PRICES)(value)
        except ValueError:
            raise ValueError('must be "rows", or a whole number from {} to {}'.format(*FOUL_PRICES)) from None

    if not isinstance(table, dict):
        faults.append('foul: must be a table, as in foul.pays = "rows" or foul.pays = 6')
        return None
    return check.read_table(table, {"pays": price}, faults, where="foul", required=("pays",)).get("pays")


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
        "home_run_points": _POINTS,
    }
    return check.read_table(table, readers, faults, where="sweep", required=("needs",))
