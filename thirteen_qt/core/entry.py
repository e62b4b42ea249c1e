"""A round of real cards while it is being entered. Its cards are told apart, as those of a `Draft` are."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from thirteen_qt.core.cards import HAND_SIZE, Card, Cards, faces, format_marked, parse_marked, told_apart, without
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Declaration, Foul, Play, Row, Setting, check_fits, find_foul
from thirteen_qt.core.strength import in_reading_order

Place = tuple[int, Row]
"""A seat and a row."""
_DECLARED = "!"


@dataclass(frozen=True)
class Entry:
    hands: tuple[tuple[Cards, ...], ...]
    """The cards that have been entered, indexed by seat and then by row."""
    declared: frozenset[int] = frozenset()
    """The seats that show a natural."""

    @staticmethod
    def empty(players: int) -> "Entry":
        return Entry((((), (), ()),) * players)

    @staticmethod
    def of(plays: Sequence[Play]) -> "Entry":
        """Returns the entry of a whole round."""
        entry, cards = Entry.empty(len(plays)), told_apart(card for play in plays for card in play.cards)
        for seat, play in enumerate(plays):
            entry = entry._with_hand(seat, cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE], play)
        return entry

    @staticmethod
    def parse(text: str, players: int) -> "Entry":
        """Reads what `str` prints. Anything else gives an empty entry."""
        lines = text.split("\n")
        try:
            hands = tuple(tuple(map(parse_marked, line.removeprefix(_DECLARED).split("|"))) for line in lines)
            fits = all(len(cards) <= row.size for hand in hands for row, cards in zip(Row, hand, strict=True))
        except ValueError:
            return Entry.empty(players)
        entry = Entry(hands, frozenset(seat for seat, line in enumerate(lines) if line.startswith(_DECLARED)))
        is_each_once = len(set(entry.used)) == len(entry.used)
        return entry if fits and len(hands) == players and is_each_once else Entry.empty(players)

    def __str__(self) -> str:
        return "\n".join(
            (_DECLARED if seat in self.declared else "") + " | ".join(map(format_marked, hand))
            for seat, hand in enumerate(self.hands)
        )

    @property
    def used(self) -> Cards:
        return tuple(card for seat in range(len(self.hands)) for card in self.cards(seat))

    def cards(self, seat: int) -> Cards:
        return sum(self.hands[seat], ())

    def place_of(self, card: Card) -> Place | None:
        return next((place for place in self._places() if card in self._row(place)), None)

    def spare_copy(self, card: Card, deck: Deck) -> Card | None:
        """Returns a copy of that card which has not been entered yet, or None if the deck has no more."""
        used = self.used
        if faces(used).count(card.face) >= deck.count(card):
            return None
        return without(deck.copies(card), used)[0]

    def entered_copies(self, card: Card) -> Cards:
        """Returns the copies of that card which have been entered, in the order of their numbers."""
        return tuple(sorted(other for other in self.used if other.face == card.face))

    def holders(self, card: Card) -> list[int]:
        """Lists the seats that hold a copy of that card."""
        return [seat for seat in range(len(self.hands)) if card.face in faces(self.cards(seat))]

    def next_gap(self, start: Place) -> Place | None:
        """Returns the first row with room, looking from `start` onward and round the table."""
        places = self._places()
        gaps = [(seat, row) for seat, row in places if len(self.hands[seat][row]) < row.size]
        return next((gap for gap in gaps if gap >= start), gaps[0] if gaps else None)

    def added(self, card: Card, place: Place, deck: Deck) -> "Entry":
        """Puts a spare copy of the card into the first row with room from `place` on.

        If the whole deck is dealt, and what is then left of it exactly fills the next row, it goes there too.
        """
        spare, gap = self.spare_copy(card, deck), self.next_gap(place)
        if spare is None or gap is None:
            return self
        entry = self._with_row(gap, (*self._row(gap), spare))
        left, last = without(deck.cards, faces(entry.used)), entry.next_gap(gap)
        if last and deck.is_dealt_out(len(self.hands)) and len(entry._row(last)) + len(left) == last[1].size:
            return entry._with_row(last, entry._row(last) + told_apart_from(entry.used, left))
        return entry

    def removed(self, card: Card) -> "Entry":
        """Takes a card back. Its hand is then no longer declared."""
        if (place := self.place_of(card)) is None:
            return self
        entry = self._with_row(place, without(self._row(place), [card]))
        return replace(entry, declared=self.declared - {place[0]})

    def with_play(self, seat: int, play: Play, deck: Deck) -> "Entry":
        """Makes that play a seat's whole hand. Raises MalformedError if the other hands hold a card that it needs."""
        others = [card for card in self.used if card not in self.cards(seat)]
        check_fits([*(card for card in others if card.face in play.cards), *play.cards], deck)
        return self._with_hand(seat, told_apart_from(others, play.cards), play)

    def swapped(self, one: Card, other: Card) -> "Entry":
        """Lets two cards change places. Either may be one that has not been entered."""
        entry, exchange = self, {one: other, other: one}
        for seat, row in self._places():
            entry = entry._with_row((seat, row), tuple(exchange.get(card, card) for card in self.hands[seat][row]))
        return entry

    def with_middle_and_back_swapped(self, seat: int) -> "Entry":
        _, middle, back = self.hands[seat]
        return self._with_row((seat, Row.MIDDLE), back)._with_row((seat, Row.BACK), middle)

    def declaring(self, seat: int, declares: bool) -> "Entry":
        return replace(self, declared=self.declared | {seat} if declares else self.declared - {seat})

    def can_declare(self, seat: int, rules: Rules) -> bool:
        return len(self.cards(seat)) == HAND_SIZE and rules.best_natural(self.cards(seat)) is not None

    def foul(self, seat: int, rules: Rules) -> Foul | None:
        return None if self._declares(seat, rules) else find_foul(self.hands[seat], rules.ranking)

    def plays(self, rules: Rules) -> list[Play] | None:
        """Returns the round's plays, or None until every hand is full and is legal or a foul that has a price."""
        seats = range(len(self.hands))
        if not rules.deck(len(seats)).could_deal([self.cards(seat) for seat in seats]):
            return None
        if not rules.foul and any(self.foul(seat, rules) for seat in seats):
            return None
        return [self.play(seat, rules) for seat in seats]

    def play(self, seat: int, rules: Rules) -> Play:
        """Returns what a seat with all 13 cards has played. Raises MalformedError for one with fewer."""
        if self._declares(seat, rules):
            return Declaration(faces(self.cards(seat)))
        return Setting(*map(faces, self.hands[seat]))

    def _declares(self, seat: int, rules: Rules) -> bool:
        return seat in self.declared and self.can_declare(seat, rules)

    def _places(self) -> list[Place]:
        return [(seat, row) for seat in range(len(self.hands)) for row in Row]

    def _row(self, place: Place) -> Cards:
        return self.hands[place[0]][place[1]]

    def _with_hand(self, seat: int, cards: Cards, play: Play) -> "Entry":
        entry = self
        for row, part in zip(Row, (cards[:3], cards[3:8], cards[8:]), strict=True):
            entry = entry._with_row((seat, row), part)
        return entry.declaring(seat, isinstance(play, Declaration))

    def _with_row(self, place: Place, cards: Cards) -> "Entry":
        hands = [list(hand) for hand in self.hands]
        hands[place[0]][place[1]] = in_reading_order(cards)
        return replace(self, hands=tuple(map(tuple, hands)))


def told_apart_from(used: Sequence[Card], cards: Sequence[Card]) -> Cards:
    """Returns each of the cards as its first copy that is not among `used`, nor among those before it."""
    free: Cards = ()
    for card in cards:
        taken = [other for other in (*used, *free) if other.face == card.face]
        free += without(told_apart([*taken, card]), taken)[:1]
    return free
