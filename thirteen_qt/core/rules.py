"""A set of rules, as a value that round-trips through the table of a rules file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import STANDARD_DECK, Deck
from thirteen_qt.core.naturals import Natural, naturals_in
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.formats.names import name_in

FORMAT = 2
"""The format in which rules are written. Every earlier one is read too."""
FRONT_CATEGORIES = (Category.HIGH_CARD, Category.PAIR, Category.THREE_OF_A_KIND)

FoulPrice = Literal["rows"] | int
"""What a foul pays each legal setting: all three rows, or a sum."""


@dataclass(frozen=True)
class Sweep:
    """What a duel pays beyond its rows."""

    needs: str
    """What makes a sweep: winning `all` three rows, being `unbeaten` with a row won, or winning a `majority`."""
    points: int = 0
    multiplier: int = 1
    home_run_multiplier: int = 1
    home_run_points: int = 0
    """Added to each duel of a home run, after its multiplier."""

    @property
    def pays_home_runs(self) -> bool:
        return self.home_run_multiplier > 1 or self.home_run_points > 0

    def is_made(self, won: int, lost: int) -> bool:
        """Says whether a duel with that many rows won and lost is a sweep."""
        return {"all": won == 3, "unbeaten": won > 0 and lost == 0, "majority": won > lost}[self.needs]

    def extra(self, from_rows: float) -> float:
        """Returns what a sweep adds to the points that its rows won."""
        return from_rows * (self.multiplier - 1) + self.points

    def home_run_extra(self, from_duel: float) -> float:
        """Returns what a home run adds to the points of one of its duels."""
        return from_duel * (self.home_run_multiplier - 1) + self.home_run_points


@dataclass(frozen=True)
class Rules:
    id: str
    names: tuple[tuple[str, str], ...]
    ranking: Ranking
    bonuses: tuple[tuple[int, ...], ...]
    """The extra points for winning a row, indexed by the row and then by the winner's category."""
    sweep: Sweep | None = None
    naturals: tuple[tuple[Natural, int], ...] = ()
    foul: FoulPrice | None = None
    """What a foul pays, or None if a foul cannot be played."""
    banker: bool = False
    """Only the banker's duels are paid."""
    banker_wins_ties: bool = False
    cap: int | None = None
    """The most that one duel pays, naturals aside."""
    horse: Card | None = None
    """Each duel of its holder is doubled."""

    @property
    def substance(self) -> tuple[object, ...]:
        """Holds all that decides the points: every field but the id and the names."""
        extras = self.foul, self.banker, self.banker_wins_ties, self.cap, self.horse
        return self.ranking, self.bonuses, self.sweep, self.naturals, *extras

    def deck(self, players: int) -> Deck:
        """Returns the deck that a round of that many players is dealt from."""
        return STANDARD_DECK

    def pricing_fouls(self) -> "Rules":
        """Returns these rules with a price for fouls, for real cards, where a foul has already happened."""
        return self if self.foul else replace(self, foul="rows")

    def name(self, language: str = "en") -> str:
        return name_in(dict(self.names), language)

    def bonus(self, row: Row, category: Category) -> int:
        return self.bonuses[row][category]

    def best_natural(self, hand: Sequence[Card]) -> tuple[Natural, int] | None:
        """Returns the natural that pays this hand most, with its points."""
        fits = naturals_in(hand) if self.naturals else []
        return max((paid for paid in self.naturals if paid[0] in fits), key=lambda paid: paid[1], default=None)

    def to_table(self) -> dict[str, Any]:
        """Returns the table of a rules file, in the newest format."""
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
        """Reads the table of a rules file. Raises FieldErrors with every field that is wrong."""
        # The first frame needs this module, but reads no rules and should not wait for msgspec.
        from thirteen_qt.core.rules_fields import checked_rules

        given = checked_rules(table, FORMAT)
        bonuses, naturals = given.get("bonus", {}), given["naturals"]
        return Rules(
            id=given["id"],
            names=tuple(sorted(given.get("name", {"en": given["id"]}).items())),
            ranking=Ranking(given["flush"], given.get("wheel", "lowest")),
            bonuses=tuple(tuple(bonuses.get(row.key, {}).get(kind.key, 0) for kind in Category) for row in Row),
            sweep=Sweep(**given["sweep"]) if "sweep" in given else None,
            naturals=tuple((kind, naturals[kind]) for kind in Natural if naturals.get(kind)),
            foul=given.get("foul", {}).get("pays"),
            banker=given.get("banker", False),
            banker_wins_ties=given.get("ties") == "banker",
            cap=given.get("cap"),
            horse=given.get("horse"),
        )
