"""A hand while it is being set. Its cards are told apart, so each of two aces of spades has a place of its own."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from thirteen_qt.core.cards import (
    HAND_SIZE,
    SUITS_AS_SHOWN,
    Card,
    Cards,
    faces,
    format_marked,
    parse_marked,
    told_apart,
    without,
)
from thirteen_qt.core.setting import MalformedError, Row, Setting
from thirteen_qt.core.strength import Ranking, in_reading_order


class NoRoomError(ValueError):
    def __init__(self, row: Row, room: int) -> None:
        super().__init__(f"the {row.key} has room for {room}")
        self.room = room


@dataclass(frozen=True)
class Draft:
    """Every move returns a new draft, in which each of the 13 cards is either in one row or still in the hand."""

    order: Cards
    """All 13 cards, in the order in which the fan shows those that are still in the hand."""
    rows: tuple[Cards, ...] = ((), (), ())

    def __post_init__(self) -> None:
        if len(self.order) != HAND_SIZE or set(self.order) != set(told_apart(self.order)):
            raise MalformedError(f"a draft takes {HAND_SIZE} cards, with any copies told apart")
        fits = all(len(cards) <= row.size for row, cards in zip(Row, self.rows, strict=True))
        if not fits or without((card for row in self.rows for card in row), self.order):
            raise MalformedError("the rows do not fit the hand")

    @staticmethod
    def dealt(hand: Sequence[Card], *, by_suit: bool = False) -> "Draft":
        """Returns the draft of a hand that was just dealt: sorted, and with no card placed."""
        return Draft(told_apart(hand)).sorted(by_suit=by_suit)

    @staticmethod
    def parse(text: str) -> "Draft":
        """Reads what `str(draft)` prints."""
        order, *rows = map(parse_marked, text.split("|"))
        return Draft(order, tuple(rows))

    def __str__(self) -> str:
        return " | ".join(map(format_marked, (self.order, *self.rows)))

    @property
    def loose(self) -> Cards:
        """The cards that are still in the hand."""
        placed = set().union(*self.rows)
        return tuple([card for card in self.order if card not in placed])

    @property
    def setting(self) -> Setting | None:
        """The rows as a play, which may be a foul, or None until every row is full."""
        return None if self.loose else Setting(*map(faces, self.rows))

    @property
    def is_by_suit(self) -> bool:
        """Whether the hand is sorted by suit, and not by rank."""
        return self == self.sorted(by_suit=True) != self.sorted(by_suit=False)

    def row_of(self, card: Card) -> Row | None:
        """Returns the row that holds the card, or None if it is in the hand."""
        return next((Row(place) for place, cards in enumerate(self.rows) if card in cards), None)

    def room(self, row: Row) -> int:
        """Returns how many more cards the row takes."""
        return row.size - len(self.rows[row])

    def next_open_row(self, count: int = 1) -> Row | None:
        """Returns a row with room for that many cards. It prefers one that is begun, and then the furthest back."""
        roomy = [row for row in Row if count <= self.room(row)]
        return max(roomy, key=lambda row: (bool(self.rows[row]), row), default=None)

    def sorted(self, *, by_suit: bool) -> "Draft":
        """Sorts the hand by suit or by rank."""
        return replace(self, order=tuple(sorted(self.order, key=_by_suit if by_suit else _by_rank)))

    def placed(self, cards: Collection[Card], row: Row) -> "Draft":
        """Adds cards to a row. If only one row is then unfilled, it takes the rest of the hand.

        A whole row's worth of cards changes places with what is there, the highest with the highest. Any other cards
        that do not fit raise NoRoomError.
        """
        arriving = [card for card in self.order if card in cards and card not in self.rows[row]]
        if len(arriving) > self.room(row) and len(cards) != row.size:
            raise NoRoomError(row, self.room(row))
        if not arriving:
            return self
        draft = self
        if len(arriving) > self.room(row):
            leaving = without(self.rows[row], cards)
            for one, other in zip(_highest_first(arriving), _highest_first(leaving), strict=False):
                draft = draft.swapped(one, other)
        rows = list(draft.returned(arriving).rows)
        rows[row] += tuple(arriving)
        return self._with_rows(rows)._last_row_filled()

    def returned(self, cards: Collection[Card]) -> "Draft":
        """Takes cards out of their rows, back into the hand."""
        return self._with_rows([[card for card in row if card not in cards] for row in self.rows])

    def swapped(self, one: Card, other: Card) -> "Draft":
        """Lets two cards change places, in the rows or in the hand."""

        def exchanged(cards: Cards) -> Cards:
            return tuple(other if card == one else one if card == other else card for card in cards)

        if self.row_of(one) is None and self.row_of(other) is None:
            return replace(self, order=exchanged(self.order))
        return self._with_rows([exchanged(row) for row in self.rows])

    def with_middle_and_back_swapped(self) -> "Draft":
        front, middle, back = self.rows
        return self._with_rows([front, back, middle])

    def set_as(self, setting: Setting) -> "Draft":
        """Lays the hand out as that setting. A copy that already lies in a row that needs it stays there."""
        rows = [_picked(wanted, cards) for wanted, cards in zip(setting.rows, self.rows, strict=True)]
        for row, wanted in zip(Row, setting.rows, strict=True):
            spare = without(self.order, sum(rows, ()))
            rows[row] += _picked(without(wanted, faces(rows[row])), spare)
        return self._with_rows(rows)

    def read_under(self, ranking: Ranking) -> "Draft":
        """Puts each joker where the card that it stands for would lie, which depends on the ranking."""
        return replace(self, rows=tuple(in_reading_order(row, ranking) for row in self.rows))

    def _with_rows(self, rows: Sequence[Sequence[Card]]) -> "Draft":
        return replace(self, rows=tuple(map(in_reading_order, rows)))

    def _last_row_filled(self) -> "Draft":
        unfilled = [row for row in Row if self.room(row)]
        if len(unfilled) != 1:
            return self
        return self._with_rows([self.rows[row] + (self.loose if row in unfilled else ()) for row in Row])


def _by_rank(card: Card) -> tuple[int, int]:
    return -card.rank, _place_of_suit(card)


def _by_suit(card: Card) -> tuple[int, int]:
    return _place_of_suit(card), -card.rank


def _place_of_suit(card: Card) -> int:
    """Jokers come before every suit, so they are at the same end of the hand however it is sorted."""
    return SUITS_AS_SHOWN.index(card.suit) if card.suit else -1


def _highest_first(cards: Sequence[Card]) -> list[Card]:
    return sorted(sorted(cards), key=_by_rank)


def _picked(wanted: Cards, among: Cards) -> Cards:
    """Returns a card from `among` for each wanted face that is there, earlier copies first."""
    left, found = list(wanted), []
    for card in sorted(among):
        if card.face in left:
            left.remove(card.face)
            found.append(card)
    return tuple(found)
