"""A round of real cards that is entered as the order of the players in each row, with no cards."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from thirteen_qt.core.cards import HAND_SIZE, Suit
from thirteen_qt.core.combos import playable_categories
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.naturals import OF_ONE_RANK, Natural
from thirteen_qt.core.rules import FRONT_CATEGORIES, Rules
from thirteen_qt.core.scoring import FOULED, Held, Payment, score_hands
from thirteen_qt.core.setting import Row
from thirteen_qt.core.strength import Category, weakest

FOUL: Literal["foul"] = "foul"
Special = Natural | Literal["foul"] | None
"""The natural or the foul for which a seat compares no rows, or None for a seat that does."""


class Standing(NamedTuple):
    """One seat's place in one row."""

    seat: int
    made: Category = Category.HIGH_CARD
    """The row's category. It is only asked for where it can earn a bonus."""
    ties: bool = False
    """Whether the row ties with that of the seat before it."""


class Clash(NamedTuple):
    """What two seats are said to hold does not fit their order in that row."""

    row: Row
    ahead: Standing
    behind: Standing


@dataclass(frozen=True)
class OrderEntry:
    specials: tuple[Special, ...]
    """Each seat's natural or foul, if it has one."""
    rows: tuple[tuple[Standing, ...], ...] = ((), (), ())
    """For each row, the seats that have been given a place, strongest first."""
    horses: tuple[int, ...] = ()
    """The seats that hold the horse card, from the lowest. There can be two if the deck has a copy of it."""
    horse_undealt: bool = False
    """Whether the horse card is said to be among those that were left over."""

    @staticmethod
    def empty(players: int) -> "OrderEntry":
        return OrderEntry((None,) * players)

    @property
    def setters(self) -> list[int]:
        """The seats that compare rows."""
        return [seat for seat, special in enumerate(self.specials) if special is None]

    def order(self, row: Row) -> tuple[Standing, ...]:
        """Returns the seats' order in a row. When only one seat has no place yet, it is given the last."""
        left = [seat for seat in self.setters if all(one.seat != seat for one in self.rows[row])]
        return (*self.rows[row], Standing(left[0])) if len(left) == 1 else self.rows[row]

    def standing(self, row: Row, seat: int) -> Standing | None:
        return next((one for one in self.order(row) if one.seat == seat), None)

    def place(self, row: Row, seat: int) -> int | None:
        """Returns a seat's place in a row, counted from 1, or None if it has none yet. Seats that tie share one."""
        place = 0
        for count, one in enumerate(self.order(row), start=1):
            place = place if one.ties and place else count
            if one.seat == seat:
                return place
        return None

    @property
    def open_row(self) -> Row | None:
        """The first row whose order is unfinished."""
        return next((row for row in Row if len(self.order(row)) < len(self.setters)), None)

    @property
    def clash(self) -> Clash | None:
        for row in Row:
            for ahead, behind in pairwise(self.order(row)):
                if ahead.made < behind.made or (behind.ties and ahead.made != behind.made):
                    return Clash(row, ahead, behind)
        return None

    def lacks_horse(self, rules: Rules) -> bool:
        """Says whether it must still be told who holds the horse, or more hold it than the deck has copies."""
        players = len(self.specials)
        if self.horses:
            return rules.horse is not None and len(self.horses) > horse_copies(rules, players)
        if horse_may_be_undealt(rules, players):
            return not self.horse_undealt
        return horse_copies(rules, players) > _left_over(rules, players)

    def with_horse_toggled(self, seat: int, rules: Rules) -> "OrderEntry":
        """Takes the horse from a seat that has it, or else gives it one. With no copy left, the others lose theirs."""
        others = [other for other in self.horses if other != seat]
        if seat not in self.horses:
            others = [*others, seat] if len(others) < horse_copies(rules, len(self.specials)) else [seat]
        return replace(self, horses=tuple(sorted(others)), horse_undealt=False)

    def with_undealt_toggled(self) -> "OrderEntry":
        """Says that nobody holds the horse, or takes that back."""
        return replace(self, horses=(), horse_undealt=not self.horse_undealt)

    def picked(self, row: Row, seat: int) -> "OrderEntry":
        """Gives the seat the next place. A seat that was given one loses it, as do those after it."""
        seats = [one.seat for one in self.rows[row]]
        if seat in seats:
            return self._with_row(row, self.rows[row][: seats.index(seat)])
        return self._with_row(row, (*self.rows[row], Standing(seat))) if seat in self.setters else self

    def with_standing(self, row: Row, changed: Standing) -> "OrderEntry":
        """Replaces a seat's standing in a row. A seat that has no place yet takes the next."""
        order = self.order(row) if self.standing(row, changed.seat) else (*self.rows[row], changed)
        return self._with_row(row, tuple(changed if one.seat == changed.seat else one for one in order))

    def with_special(self, seat: int, special: Special) -> "OrderEntry":
        """Gives a seat a natural or a foul, which takes it out of every row, or with None takes that back."""
        entry = replace(self, specials=(*self.specials[:seat], special, *self.specials[seat + 1 :]))
        for row in Row if special else ():
            kept: list[Standing] = []
            for before, one in pairwise((None, *self.rows[row])):
                if one and one.seat != seat:
                    # A tie with the seat that goes holds only if that seat tied with the one before it.
                    kept.append(one._replace(ties=one.ties and before.ties) if before and before.seat == seat else one)
            entry = entry._with_row(row, tuple(kept))
        return entry

    def payments(self, rules: Rules, banker: int = 0) -> tuple[Payment, ...] | None:
        """Scores the round, or returns None while anything is missing or clashes."""
        if self.open_row is not None or self.clash or self.lacks_horse(rules):
            return None
        return score_hands([self._held(seat) for seat in range(len(self.specials))], rules, banker, self.horses)

    def _held(self, seat: int) -> Held:
        if special := self.specials[seat]:
            return special if isinstance(special, Natural) else FOULED
        front, middle, back = (
            weakest((self.standing(row, seat) or Standing(seat)).made) + MAX_PLAYERS - (self.place(row, seat) or 0)
            for row in Row
        )
        return front, middle, back

    def _with_row(self, row: Row, order: tuple[Standing, ...]) -> "OrderEntry":
        order = tuple(one._replace(ties=one.ties and place > 0) for place, one in enumerate(order))
        return replace(self, rows=(*self.rows[:row], order, *self.rows[row + 1 :]))


def horse_copies(rules: Rules, players: int) -> int:
    """Counts the horse cards in the deck of that many players."""
    return rules.deck(players).count(rules.horse) if rules.horse else 0


def horse_may_be_undealt(rules: Rules, players: int) -> bool:
    """Says whether the horse can be left over, but so seldom that a round with no holder is likelier to be a slip."""
    return 0 < horse_copies(rules, players) <= _left_over(rules, players) < HAND_SIZE


def hands_to_name(rules: Rules, players: int, row: Row) -> list[Category]:
    """Lists the categories to ask about in a row: the weakest that earns a bonus there, and all above it."""
    playable = playable_categories(rules.ranking, rules.deck(players))
    possible = [kind for kind in playable if row is not Row.FRONT or kind in FRONT_CATEGORIES]
    return [kind for kind in possible if any(rules.bonus(row, lower) for lower in possible if lower <= kind)]


def naturals_to_name(rules: Rules, players: int) -> list[Natural]:
    """Lists the naturals that the rules pay for and the deck of that many players can make."""
    of_one_rank = len(Suit) + rules.deck(players).added_suits
    return [natural for natural, _ in rules.naturals if OF_ONE_RANK.get(natural, 0) <= of_one_rank]


def _left_over(rules: Rules, players: int) -> int:
    return len(rules.deck(players)) - players * HAND_SIZE
