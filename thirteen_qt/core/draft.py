"""A hand while it is being set. Every move gives a new draft that still holds each card once."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from thirteen_qt.core.cards import SUITS_AS_SHOWN, Card, Cards, first_repeat, format_cards, parse_cards
from thirteen_qt.core.setting import MalformedError, Row, Setting, check_hand
from thirteen_qt.core.strength import in_reading_order


class NoRoomError(ValueError):
    def __init__(self, row: Row, room: int) -> None:
        super().__init__(f"the {row.key} has room for {room}")
        self.row, self.room = row, room


@dataclass(frozen=True)
class Draft:
    order: Cards
    """All 13 cards, in the order that the fan shows those still in the hand."""
    rows: tuple[Cards, ...] = ((), (), ())

    def __post_init__(self) -> None:
        check_hand(self.order)
        placed = [card for row in self.rows for card in row]
        fits = all(len(cards) <= row.size for row, cards in zip(Row, self.rows, strict=True))
        if not fits or first_repeat(placed) or not set(placed) <= set(self.order):
            raise MalformedError("the rows do not fit the hand")

    @staticmethod
    def dealt(hand: Sequence[Card], *, by_suit: bool = False) -> "Draft":
        return Draft(tuple(hand)).sorted(by_suit=by_suit)

    @staticmethod
    def parse(text: str) -> "Draft":
        order, *rows = map(parse_cards, text.split("|"))
        return Draft(order, tuple(rows))

    def __str__(self) -> str:
        return " | ".join(map(format_cards, (self.order, *self.rows)))

    @property
    def loose(self) -> Cards:
        """The cards still in the hand."""
        placed = set().union(*self.rows)
        return tuple([card for card in self.order if card not in placed])

    @property
    def setting(self) -> Setting | None:
        """None until every row is full. It may be a foul."""
        return None if self.loose else Setting(*self.rows)

    @property
    def is_by_suit(self) -> bool:
        return self == self.sorted(by_suit=True) != self.sorted(by_suit=False)

    def row_of(self, card: Card) -> Row | None:
        return next((Row(place) for place, cards in enumerate(self.rows) if card in cards), None)

    def next_open_row(self, count: int = 1) -> Row | None:
        """With room for that many cards: one that is begun, else an empty one, and of those the furthest back."""
        roomy = [row for row in Row if len(self.rows[row]) + count <= row.size]
        return max(roomy, key=lambda row: (bool(self.rows[row]), row), default=None)

    def sorted(self, *, by_suit: bool) -> "Draft":
        def place(card: Card) -> tuple[int, int]:
            suit = SUITS_AS_SHOWN.index(card.suit)
            return (suit, -card.rank) if by_suit else (-card.rank, suit)

        return replace(self, order=tuple(sorted(self.order, key=place)))

    def placed(self, cards: Collection[Card], row: Row) -> "Draft":
        """Adds `cards` to the row; a whole row's worth changes places with what is there."""
        arriving = [card for card in self.order if card in cards and card not in self.rows[row]]
        room = row.size - len(self.rows[row])
        if len(arriving) > room and len(cards) != row.size:
            raise NoRoomError(row, room)
        if not arriving:
            return self
        draft = self
        if len(arriving) > room:
            leaving = [card for card in self.rows[row] if card not in cards]
            for one, other in zip(arriving, leaving, strict=False):
                draft = draft.swapped(one, other)
        rows = list(draft.returned(arriving).rows)
        rows[row] += tuple(arriving)
        return self._with_rows(rows)._last_row_filled()

    def returned(self, cards: Collection[Card]) -> "Draft":
        return self._with_rows([[card for card in row if card not in cards] for row in self.rows])

    def swapped(self, one: Card, other: Card) -> "Draft":
        def exchanged(cards: Cards) -> Cards:
            return tuple(other if card == one else one if card == other else card for card in cards)

        if self.row_of(one) is None and self.row_of(other) is None:
            return replace(self, order=exchanged(self.order))
        return self._with_rows([exchanged(row) for row in self.rows])

    def with_middle_and_back_swapped(self) -> "Draft":
        front, middle, back = self.rows
        return self._with_rows([front, back, middle])

    def set_as(self, setting: Setting) -> "Draft":
        return self._with_rows(setting.rows)

    def _with_rows(self, rows: Sequence[Sequence[Card]]) -> "Draft":
        return replace(self, rows=tuple(map(in_reading_order, rows)))

    def _last_row_filled(self) -> "Draft":
        unfilled = [row for row in Row if len(self.rows[row]) < row.size]
        if len(unfilled) != 1:
            return self
        return self._with_rows([self.rows[row] + (self.loose if row in unfilled else ()) for row in Row])
