"""A round of real cards that is partly entered. Each part belongs to a person, so it outlasts a change of who plays."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from thirteen_qt.core.cards import faces, without
from thirteen_qt.core.deck import Deck
from thirteen_qt.core.entry import Entry, told_apart_from
from thirteen_qt.core.order_entry import OrderEntry, Standing, horse_copies
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.rules import Rules
from thirteen_qt.core.setting import Row, parse_play
from thirteen_qt.match.entries import AnyEntry, Way, entry_text, parse_entry, way_of
from thirteen_qt.match.handed_in import HandedIn

_NO_POINTS, _NO_ORDER, _NO_CARDS = PointsEntry(()), OrderEntry(()), Entry(())
_Places = list[list[Standing]]
"""The order in one row, strongest first. Those who tie share an inner list."""


@dataclass(frozen=True)
class HalfEntry:
    """Holds what has been entered so far in each of the three ways, also for people who have since been benched."""

    players: tuple[int, ...] = ()
    """The ids of the people that the seats of the three entries stand for."""
    points: PointsEntry = _NO_POINTS
    order: OrderEntry = _NO_ORDER
    cards: Entry = _NO_CARDS
    way: Way | None = None
    """The way that was last on show."""
    banker: int | None = None
    """The id of the person who was named as the banker, in place of the one whose turn it is."""
    typed: str = ""
    """Cards that were typed and not yet placed."""
    handed_in: tuple[HandedIn, ...] = ()
    """The whole hands that were entered one by one. They are secret until the showdown, so no view holds them."""

    @staticmethod
    def of(entry: AnyEntry, players: Sequence[int]) -> "HalfEntry":
        """Returns a half entry that holds only that entry, whose seats are those players'."""
        return HalfEntry()._only(entry, players).for_players(sorted(players))

    @property
    def is_blank(self) -> bool:
        """Says whether nothing has been entered in any way."""
        blank = HalfEntry().for_players(self.players)
        return not self.typed and all(self.entry(way) == blank.entry(way) for way in Way)

    def entry(self, way: Way) -> AnyEntry:
        """Returns what was entered in that way, with a seat for each of `players`."""
        entries: dict[Way, AnyEntry] = {Way.POINTS: self.points, Way.ORDER: self.order, Way.CARDS: self.cards}
        return entries[way]

    def for_players(self, players: Sequence[int]) -> "HalfEntry":
        """Returns only the parts of those people, seated in that order. A newcomer's parts are empty."""
        old_seats = [self.players.index(player) if player in self.players else None for player in players]
        new_seat = {old: new for new, old in enumerate(old_seats) if old is not None}
        points = PointsEntry(tuple(None if old is None else self.points.points[old] for old in old_seats))
        order = OrderEntry(
            specials=tuple(None if old is None else self.order.specials[old] for old in old_seats),
            rows=tuple(_reseated(row, new_seat) for row in self.order.rows),
            horses=tuple(sorted(new_seat[old] for old in self.order.horses if old in new_seat)),
            horse_undealt=self.order.horse_undealt,
        )
        cards = Entry(
            hands=tuple(((), (), ()) if old is None else self.cards.hands[old] for old in old_seats),
            declared=frozenset(new_seat[old] for old in self.cards.declared if old in new_seat),
        )
        handed_in = tuple(hand for hand in self.handed_in if hand.player in players)
        return replace(self, players=tuple(players), points=points, order=order, cards=cards, handed_in=handed_in)

    def with_hand(self, hand: HandedIn) -> "HalfEntry":
        """Stores a whole hand, in place of any that its player had."""
        return self.with_hands([*self.without_hand(hand.player).handed_in, hand])

    def without_hand(self, player: int) -> "HalfEntry":
        return replace(self, handed_in=tuple(hand for hand in self.handed_in if hand.player != player))

    def with_hands(self, hands: Sequence[HandedIn]) -> "HalfEntry":
        """Returns the same entry with exactly those whole hands."""
        newcomers = {hand.player for hand in hands}.difference(self.players)
        half = self.for_players(sorted([*self.players, *newcomers])) if newcomers else self
        return replace(half, handed_in=tuple(sorted(hands, key=lambda hand: hand.player)))

    def with_entry(self, entry: AnyEntry, players: Sequence[int], rules: Rules) -> "HalfEntry":
        """Stores `entry` for those players. Other people's parts, and what was entered in the other ways, stay."""
        way, everyone = way_of(entry), sorted({*self.players, *players})
        old, new = self.for_players(everyone), self._only(entry, players).for_players(everyone)
        benched = [seat for seat, player in enumerate(everyone) if player not in players]
        if self.for_players(players).entry(way) == entry:
            return replace(old, way=way)
        if way is Way.POINTS:
            return replace(old, way=way, points=_merged_points(old.points, new.points, benched))
        if way is Way.ORDER:
            order = _merged_order(old.order, new.order, benched, horse_copies(rules, len(players)))
            return replace(old, way=way, order=order)
        return replace(old, way=way, cards=_merged_cards(old.cards, new.cards, benched, rules.deck(len(players))))

    def _only(self, entry: AnyEntry, players: Sequence[int]) -> "HalfEntry":
        """Returns only the parts of those people, with `entry` in place of what they had in its way."""
        changes: dict[str, Any] = {way_of(entry).value: entry}
        return replace(self.for_players(players), way=way_of(entry), **changes)

    def renumbered(self, new_id: Callable[[int], int]) -> "HalfEntry":
        """Returns the same entry with each person under their new id."""
        players, banker = tuple(map(new_id, self.players)), None if self.banker is None else new_id(self.banker)
        hands = [HandedIn(new_id(player), play, by and new_id(by)) for player, play, by in self.handed_in]
        return replace(self, players=players, banker=banker).for_players(sorted(players)).with_hands(hands)

    def to_json(self) -> dict[str, Any]:
        entries = {way.value: entry_text(self.entry(way)) for way in Way}
        hands = [(player, str(play), by) for player, play, by in self.handed_in]
        rest = {"way": self.way, "banker": self.banker, "typed": self.typed, "handed_in": hands}
        return {"players": self.players, **entries, **rest}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "HalfEntry":
        """Reads what `to_json` gave. A way that cannot be read is left empty; other nonsense raises."""
        players = tuple(dict.fromkeys(map(int, stored["players"])))
        half = HalfEntry().for_players(players)
        for way in Way:
            if entry := parse_entry(stored[way], len(players)):
                half = half._only(entry, players)
        hands = [
            HandedIn(int(player), parse_play(play), None if by is None else int(by))
            for player, play, by in stored.get("handed_in", ())
        ]
        return replace(
            half.with_hands(hands),
            way=Way(stored["way"]) if stored["way"] else None,
            banker=None if stored["banker"] is None else int(stored["banker"]),
            typed=str(stored["typed"]),
        )


def _merged_points(old: PointsEntry, new: PointsEntry, benched: Sequence[int]) -> PointsEntry:
    return PointsEntry(tuple((old if seat in benched else new).points[seat] for seat in range(len(new.points))))


def _merged_cards(old: Entry, new: Entry, benched: Sequence[int], deck: Deck) -> Entry:
    """Combines the benched people's old hands with the others' new ones.

    A card that has just been entered leaves a benched hand if the deck has no copy for both.
    """
    before = [card for seat in range(len(old.hands)) if seat not in benched for card in old.cards(seat)]
    old = replace(old, hands=tuple(hand if seat in benched else ((), (), ()) for seat, hand in enumerate(old.hands)))
    for face in set(without(faces(new.used), faces(before))):
        for card in old.entered_copies(face)[max(0, deck.count(face) - len(new.entered_copies(face))) :]:
            old = old.removed(card)
    for card in [card for card in old.used if card in new.used]:
        old = old.swapped(card, told_apart_from([*old.used, *new.used], [card])[0])
    hands = tuple((old if seat in benched else new).hands[seat] for seat in range(len(new.hands)))
    return Entry(hands, new.declared | old.declared.intersection(benched))


def _merged_order(old: OrderEntry, new: OrderEntry, benched: Sequence[int], copies: int) -> OrderEntry:
    """Combines the two orders. A benched person keeps the horse unless its last copy has just gone to another."""
    kept = [seat for seat in old.horses if seat in benched and not new.horse_undealt]
    if not set(new.horses) <= set(old.horses):
        del kept[max(0, copies - len(new.horses)) :]
    return OrderEntry(
        specials=tuple((old if seat in benched else new).specials[seat] for seat in range(len(new.specials))),
        rows=tuple(_merged_row(old.rows[row], new.rows[row], benched) for row in Row),
        horses=tuple(sorted([*kept, *new.horses])),
        horse_undealt=new.horse_undealt,
    )


def _merged_row(old: Sequence[Standing], new: Sequence[Standing], benched: Sequence[int]) -> tuple[Standing, ...]:
    """Puts the benched people back into a row's new order.

    Each stays level with those they tied with, or else comes just behind whoever was ahead of them.
    """
    places, next_place = _places(new), 0
    for tied in _places(old):
        seats, kept = [one.seat for one in tied], [one for one in tied if one.seat in benched]
        found = next((n for n in range(next_place, len(places)) if any(one.seat in seats for one in places[n])), None)
        if found is not None:
            for one in kept:
                ahead = seats[: seats.index(one.seat)]
                places[found].insert(sum(other.seat in ahead for other in places[found]), one)
            next_place = found + 1
        elif kept:
            places.insert(next_place, kept)
            next_place += 1
    return _row(places)


def _reseated(row: Sequence[Standing], new_seat: dict[int, int]) -> tuple[Standing, ...]:
    return _row(
        [[one._replace(seat=new_seat[one.seat]) for one in tied if one.seat in new_seat] for tied in _places(row)]
    )


def _places(row: Sequence[Standing]) -> _Places:
    places: _Places = []
    for one in row:
        if one.ties and places:
            places[-1].append(one)
        else:
            places.append([one])
    return places


def _row(places: _Places) -> tuple[Standing, ...]:
    return tuple(one._replace(ties=number > 0) for tied in places for number, one in enumerate(tied))
