"""A set of rules, as a value that round-trips through the table of a rules file."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from thirteen_qt.core.cards import Card
from thirteen_qt.core.deck import Deck, deck_with
from thirteen_qt.core.naturals import OF_ONE_RANK, Natural, naturals_in
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, Ranking
from thirteen_qt.formats.names import name_in

FORMAT = 3
"""The newest format of a rules file. Every earlier one is read too."""
SEATS_OF_ONE_DECK = 4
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
    """A duel is doubled when one side holds this card and the other does not."""
    extra_suits: int = 0
    """The least number of suits that are added to the deck, whatever the number of players."""
    jokers: int = 0

    @property
    def substance(self) -> tuple[object, ...]:
        """Holds all that decides the points: every field but the id and the names."""
        extras = self.foul, self.banker, self.banker_wins_ties, self.cap, self.horse, self.extra_suits, self.jokers
        return self.ranking, self.bonuses, self.sweep, self.naturals, *extras

    def deck(self, players: int) -> Deck:
        """Returns the deck that a round of that many players is dealt from. Each past the fourth adds a suit."""
        return deck_with(max(self.extra_suits, players - SEATS_OF_ONE_DECK), self.jokers)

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
        """Returns the table of a rules file. It names the newest format only if it has one of that format's fields."""
        bonuses = {row.key: self._bonus_table(row) for row in Row}
        needs_newest = (
            self.extra_suits
            or self.jokers
            or any(natural in OF_ONE_RANK for natural, _ in self.naturals)
            or any(Category.FIVE_OF_A_KIND.key in row for row in bonuses.values())
        )
        table: dict[str, Any] = {
            "format": FORMAT if needs_newest else 2,
            "id": self.id,
            "name": dict(self.names),
            "flush": self.ranking.flush,
            "wheel": self.ranking.wheel,
            "bonus": bonuses,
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
            "extra_suits": self.extra_suits,
            "jokers": self.jokers,
        }
        return table | {key: value for key, value in extras.items() if value}

    def _bonus_table(self, row: Row) -> dict[str, int]:
        """Returns a row's bonuses, without those that `_read_bonuses` would fill in alike."""
        unsaid = {Category.FIVE_OF_A_KIND: self.bonus(row, Category.STRAIGHT_FLUSH)}
        return {kind.key: self.bonus(row, kind) for kind in Category if self.bonus(row, kind) != unsaid.get(kind, 0)}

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
            bonuses=tuple(_read_bonuses(bonuses.get(row.key, {})) for row in Row),
            sweep=Sweep(**given["sweep"]) if "sweep" in given else None,
            naturals=tuple((kind, naturals[kind]) for kind in Natural if naturals.get(kind)),
            foul=given.get("foul", {}).get("pays"),
            banker=given.get("banker", False),
            banker_wins_ties=given.get("ties") == "banker",
            cap=given.get("cap"),
            horse=given.get("horse"),
            extra_suits=given.get("extra_suits", 0),
            jokers=given.get("jokers", 0),
        )


def _read_bonuses(given: dict[str, int]) -> tuple[int, ...]:
    """Returns a row's bonus for each category. Unless it is given, five of a kind earns what a straight flush does."""
    unsaid = {Category.FIVE_OF_A_KIND: given.get(Category.STRAIGHT_FLUSH.key, 0)}
    return tuple(given.get(kind.key, unsaid.get(kind, 0)) for kind in Category)
