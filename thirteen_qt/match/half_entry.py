"""A round of real cards that is partly entered. Each part belongs to a person, so it outlasts a change of who plays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import OrderEntry, Standing
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.setting import Row
from thirteen_qt.match.entries import AnyEntry, Way, entry_text, parse_entry, way_of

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
            horse=None if self.order.horse is None else new_seat.get(self.order.horse),
        )
        cards = Entry(
            hands=tuple(((), (), ()) if old is None else self.cards.hands[old] for old in old_seats),
            declared=frozenset(new_seat[old] for old in self.cards.declared if old in new_seat),
        )
        return replace(self, players=tuple(players), points=points, order=order, cards=cards)

    def with_entry(self, entry: AnyEntry, players: Sequence[int]) -> "HalfEntry":
        """Stores `entry` for those players. Other people's parts, and what was entered in the other ways, stay."""
        way, everyone = way_of(entry), sorted({*self.players, *players})
        changes: dict[str, Any] = {way.value: entry}
        old, new = self.for_players(everyone), replace(self.for_players(players), **changes).for_players(everyone)
        benched = [seat for seat, player in enumerate(everyone) if player not in players]
        if self.for_players(players).entry(way) == entry:
            return replace(old, way=way)
        if way is Way.POINTS:
            return replace(old, way=way, points=_merged_points(old.points, new.points, benched))
        if way is Way.ORDER:
            return replace(old, way=way, order=_merged_order(old.order, new.order, benched))
        return replace(old, way=way, cards=_merged_cards(old.cards, new.cards, benched))

    def to_json(self) -> dict[str, Any]:
        entries = {way.value: entry_text(self.entry(way)) for way in Way}
        return {"players": self.players, **entries, "way": self.way, "banker": self.banker, "typed": self.typed}

    @staticmethod
    def from_json(stored: dict[str, Any]) -> "HalfEntry":
        """Reads what `to_json` gave. A way that cannot be read is left empty; other nonsense raises."""
        players = tuple(dict.fromkeys(map(int, stored["players"])))
        half = HalfEntry().for_players(players)
        for way in Way:
            if entry := parse_entry(stored[way], len(players)):
                half = half.with_entry(entry, players)
        return replace(
            half,
            way=Way(stored["way"]) if stored["way"] else None,
            banker=None if stored["banker"] is None else int(stored["banker"]),
            typed=str(stored["typed"]),
        )


def _merged_points(old: PointsEntry, new: PointsEntry, benched: Sequence[int]) -> PointsEntry:
    return PointsEntry(tuple((old if seat in benched else new).points[seat] for seat in range(len(new.points))))


def _merged_cards(old: Entry, new: Entry, benched: Sequence[int]) -> Entry:
    """Combines the benched people's old hands with the others' new ones.

    A card that is in both stays in the new hand.
    """
    for card in new.used:
        old = old.removed(card)
    hands = tuple((old if seat in benched else new).hands[seat] for seat in range(len(new.hands)))
    return Entry(hands, new.declared | old.declared.intersection(benched))


def _merged_order(old: OrderEntry, new: OrderEntry, benched: Sequence[int]) -> OrderEntry:
    return OrderEntry(
        specials=tuple((old if seat in benched else new).specials[seat] for seat in range(len(new.specials))),
        rows=tuple(_merged_row(old.rows[row], new.rows[row], benched) for row in Row),
        horse=old.horse if new.horse is None and old.horse in benched else new.horse,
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
