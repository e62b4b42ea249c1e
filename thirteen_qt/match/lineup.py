"""Decides who plays a match's next round and in which seat, who sits it out, and who has the bank."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from thirteen_qt.core.deal import MAX_PLAYERS, USUAL_PLAYERS
from thirteen_qt.match.mixing import Mixing

MAX_PEOPLE = 12
"""This is how many people one evening can hold."""


@dataclass(frozen=True)
class Lineup:
    """Holds players by their ids. Each change returns a new lineup."""

    queue: tuple[int, ...]
    """Everybody who is here. The first `size` of them play, and the one who has played longest is first."""
    seat_order: tuple[int, ...]
    """The order round the table. Somebody who has left keeps their place in it, for when they come back."""
    size: int = USUAL_PLAYERS
    rotates: bool = True
    """After each round, those who sat out take the places of those who have played longest.

    A hosted table has this off, and takes its turns when it next deals: see `match/turns.py`.
    """
    bank_order: tuple[int, ...] = ()
    """These players have had the bank, longest ago first. Anybody who is not among them gets the bank before them."""
    seats: int = USUAL_PLAYERS
    """The table's chosen size. Benching somebody takes `size` below it, and seating somebody brings it back up.

    A hosted table that is made smaller keeps its `size` until it next takes turns.
    """
    mixing: Mixing = field(default_factory=Mixing)

    @staticmethod
    def of(players: Sequence[int], seats: int | None = None) -> "Lineup":
        """Seats the players in the order given, by default all of them. Any that do not fit sit out first."""
        if seats is None:
            seats = USUAL_PLAYERS if len(players) <= USUAL_PLAYERS else MAX_PLAYERS
        return Lineup(queue=tuple(players), seat_order=tuple(players), size=seats, seats=seats)

    @property
    def playing(self) -> tuple[int, ...]:
        """The players of the next round, by seat."""
        chosen = self.queue[: self.size]
        return tuple(player for player in self.seat_order if player in chosen)

    @property
    def sitting_out(self) -> tuple[int, ...]:
        return self.queue[self.size :]

    @property
    def banker(self) -> int:
        """The player of the next round who has waited longest for the bank."""
        return min(self.playing, key=self._bank_queue.index)

    @property
    def _bank_queue(self) -> tuple[int, ...]:
        return (*_without(self.seat_order, *self.bank_order), *self.bank_order)

    @property
    def up_next(self) -> tuple[int, ...]:
        """Those who sit the next round out, and play the one after it."""
        return tuple(player for player in self.sitting_out if player in self._next.playing)

    @property
    def _is_mixed(self) -> bool:
        """Says whether so many sit out that, if they only came in by turns, some of them would never meet."""
        return self.rotates and len(self.sitting_out) >= self.size

    @property
    def _changing(self) -> int:
        """The number of players who give up their seats after a round, at a table that is not mixed."""
        return len(self.sitting_out) if self.rotates and not self._is_mixed else 0

    @cached_property
    def _next(self) -> "Lineup":
        leaving, banker, table = self._changing, self.banker, self.queue[: self.size]
        queue, mixing = self.queue[leaving:] + self.queue[:leaving], Mixing() if self.rotates else self.mixing
        bank_order = (*_without(self.bank_order, banker), banker)
        if self._is_mixed:
            mixing, waiting = self.mixing.after(table, banker, self.queue), (*self.sitting_out, *table)
            chosen = mixing.next_table(waiting, self.size)
            queue = (*sorted(chosen, key=self.queue.index), *_without(waiting, *chosen))
            bank_order = tuple(sorted(bank_order, key=mixing.banked.count))
        return replace(self, queue=queue, mixing=mixing, bank_order=bank_order)

    def after_a_round(self) -> "Lineup":
        """Passes the bank on, and gives those who sat out their turn."""
        return self._next

    def before_a_round(self, players: Sequence[int], banker: int | None) -> "Lineup":
        """Gives those players, and that banker, their turn again. If one of them has left since, nothing changes."""
        if not set(players) <= set(self.queue):
            return self
        arrived = self._changing
        mixing = self.mixing.before(players, banker, self.queue) if self._is_mixed else self.mixing
        lineup = replace(self, queue=self.queue[-arrived:] + self.queue[:-arrived], mixing=mixing)
        if set(lineup.playing) != set(players):
            lineup = replace(self, mixing=mixing).choosing(players)
        if banker is None:
            return lineup
        return replace(lineup, bank_order=(banker, *_without(self._bank_queue, banker)))

    def with_banker(self, player: int) -> "Lineup":
        """Gives the bank to that player, from whom it then passes on."""
        if player == self.banker:
            return self
        order = self._bank_queue
        place = order.index(player)
        return replace(self, bank_order=order[place:] + order[:place])

    def joined_by(self, player: int) -> "Lineup":
        """Adds somebody who has arrived, as the next to play."""
        if player in self.queue:
            return self
        queue = (*self.queue[: self.size], player, *self.sitting_out)
        mixing = replace(self.mixing, had_turn=self.mixing.had_turn - {player})
        return replace(self, queue=queue, seat_order=tuple(dict.fromkeys([*self.seat_order, player])), mixing=mixing)

    def left_by(self, player: int) -> "Lineup":
        return replace(self, queue=_without(self.queue, player))

    def seating(self, player: int) -> "Lineup":
        """Gives that player a seat. At a full table, whoever has played longest makes room."""
        if player in self.playing:
            return self
        playing, waiting = self.queue[: self.size], _without(self.sitting_out, player)
        leaving = playing[:1] if len(playing) == self.seats else ()
        size = max(self.size, len(playing) + 1 - len(leaving))
        return replace(self.joined_by(player), queue=(*playing[len(leaving) :], player, *waiting, *leaving), size=size)

    def benching(self, player: int) -> "Lineup":
        """Has that player sit out. The table then has one player fewer, until somebody else is seated."""
        if player in self.sitting_out:
            return self
        queue = (*_without(self.queue, player), player)
        return replace(self.joined_by(player), queue=queue, size=len(_without(self.playing, player)))

    def choosing(self, players: Collection[int]) -> "Lineup":
        """Seats exactly those players, and has everybody else sit out."""
        queue = sorted(self.queue, key=lambda player: player not in players)
        return replace(self, queue=tuple(queue), size=len(players), seats=max(self.seats, len(players)))

    def with_seats(self, seats: int) -> "Lineup":
        """Gives the table that many seats. Those who are next fill it, or those who have played longest make room."""
        leaving = max(0, len(self.playing) - seats)
        return replace(self, queue=self.queue[leaving:] + self.queue[:leaving], size=seats, seats=seats)

    def replacing(self, old: int, new: int) -> "Lineup":
        """Gives the old player's seat, and their turn with the bank, to the new one."""
        queue, seat_order, bank_order = (_without(one, new) for one in (self.queue, self.seat_order, self.bank_order))
        lineup = replace(self, queue=queue, seat_order=seat_order, bank_order=bank_order)
        return lineup.renumbered(lambda player: new if player == old else player)

    def renumbered(self, new_id: Callable[[int], int]) -> "Lineup":
        """Returns the same lineup with each player under their new id."""
        queue, order, bank = (tuple(map(new_id, one)) for one in (self.queue, self.seat_order, self.bank_order))
        return replace(self, queue=queue, seat_order=order, bank_order=bank, mixing=self.mixing.renumbered(new_id))


def _without(order: Sequence[int], *players: int) -> tuple[int, ...]:
    return tuple(player for player in order if player not in players)
