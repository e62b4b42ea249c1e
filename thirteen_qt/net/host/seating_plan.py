"""The one list of a hosted table's people, together with the lineup that says where they sit."""

import secrets
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta

from thirteen_qt.formats.fields import between
from thirteen_qt.match.lineup import MAX_PEOPLE, Lineup
from thirteen_qt.net.protocol.seats import Role

SavedId = Annotated[int, between(0, 2**62)]
Ascii = Annotated[str, Meta(pattern=r"\A[ -~]*\Z")]


@dataclass(frozen=True)
class Member:
    """Somebody at the table: a guest on another device, a person at the host's screen, or a bot."""

    player: SavedId
    """The id in the save that their rounds count for."""
    role: Role = Role.GUEST
    token: Ascii = field(default="", repr=False)
    device: Ascii = field(default="", repr=False)
    """The hash by which a guest's phone is known, if it sent a key."""
    guest: SavedId = 0
    """A guest's own id. It differs from `player` once the host has said that they are somebody else."""
    since: SavedId = 0
    """The id of the save's newest round when this guest joined. Their own rounds came after it."""
    claim: SavedId | None = None
    """The player whose name this guest typed, until the host has said whether they are the same."""
    takes_turns: bool = False
    has_left: bool = False
    gives_way: bool = False
    """The next to join takes the seat. That is so of a bot that only fills in, and of a seat that was handed back."""
    has_own_screen: bool = False
    """The person at the host's screen has said that nobody else can see it."""

    @property
    def is_filling_in(self) -> bool:
        return self.role is Role.BOT and self.gives_way

    @property
    def is_human(self) -> bool:
        """Says whether this is a guest or a person, who has not left."""
        return self.role is not Role.BOT and not self.has_left


@dataclass(frozen=True)
class SeatingPlan:
    """Each change returns a new plan. A seat is open if its id in the lineup is no member's."""

    members: tuple[Member, ...]
    """Everybody in the order that they came, also those who have left a match and may come back to it."""
    lineup: Lineup

    @cached_property
    def seated(self) -> tuple[int, ...]:
        """The id in each seat."""
        return self.lineup.playing

    @cached_property
    def occupants(self) -> tuple[Member | None, ...]:
        """The member in each seat, or None for an open one."""
        return tuple(map(self.member, self.seated))

    @cached_property
    def present(self) -> list[Member]:
        """Lists those who have a seat or wait for one."""
        return [member for member in self.members if member.player in self.lineup.queue]

    @property
    def humans(self) -> list[Member]:
        return [member for member in self.present if member.is_human]

    @property
    def onlookers(self) -> list[Member]:
        """Lists those who wait for a seat, from the front of the queue."""
        return [member for member in map(self.member, self.lineup.sitting_out) if member and member.is_human]

    @property
    def is_full(self) -> bool:
        return sum(not (member.has_left or member.is_filling_in) for member in self.present) >= MAX_PEOPLE

    @property
    def human_seats(self) -> list[int]:
        """The seats that no bot holds, including the empty ones."""
        return [seat for seat, one in enumerate(self.occupants) if one is None or one.role is not Role.BOT]

    @property
    def empty_seats(self) -> list[int]:
        return [seat for seat, one in enumerate(self.occupants) if one is None or one.has_left]

    @property
    def vacant_seats(self) -> list[int]:
        """The seats that a newcomer may take: the open ones, then those that were left, then those that bots fill."""
        empty = sorted(self.empty_seats, key=lambda seat: self.occupants[seat] is not None)
        return [*empty, *(seat for seat, one in enumerate(self.occupants) if one and one.is_filling_in)]

    @property
    def is_screen_shared(self) -> bool:
        """Says whether others can see the host's screen. They can unless its one player has said that it is theirs."""
        here = self.with_role(Role.HOST)
        return not (len(here) == 1 and here[0].has_own_screen)

    def member(self, player: int | None) -> Member | None:
        return next((member for member in self.members if member.player == player), None)

    def holder_of(self, token: str) -> Member | None:
        return next((one for one in self.members if one.token and secrets.compare_digest(one.token, token)), None)

    def with_role(self, role: Role) -> list[Member]:
        return [member for member in self.present if member.role is role]

    def seat_of(self, player: int) -> int | None:
        return self.seated.index(player) if player in self.seated else None

    def seats_of(self, role: Role) -> tuple[int, ...]:
        return tuple(seat for seat, one in enumerate(self.occupants) if (one.role if one else Role.OPEN) is role)

    def including(self, member: Member, *, is_next: bool = True) -> "SeatingPlan":
        """Adds a member, or puts them in place of the one with their id. Unless they have a seat, they wait for one."""
        members = {one.player: one for one in self.members} | {member.player: member}
        lineup = self.lineup.joined_by(member.player)
        if not is_next:
            lineup = replace(lineup, queue=tuple(dict.fromkeys([*self.lineup.queue, member.player])))
        return SeatingPlan(tuple(members.values()), lineup)

    def changing(self, player: int, **changes: Any) -> "SeatingPlan":
        """Changes those fields of a member."""
        members = (replace(one, **changes) if one.player == player else one for one in self.members)
        return replace(self, members=tuple(members))

    def left_by(self, player: int) -> "SeatingPlan":
        """Notes that a guest has left. They keep their token, and any seat until somebody else takes it."""
        lineup = self.lineup if player in self.seated else _without(self.lineup, player)
        return replace(self.changing(player, has_left=True), lineup=lineup)

    def without(self, *players: int) -> "SeatingPlan":
        """Takes those players off the list, and opens their seats."""
        lineup = self.lineup
        for player in players:
            lineup = lineup.replacing(player, _open_id(lineup)) if player in self.seated else _without(lineup, player)
        return SeatingPlan(tuple(one for one in self.members if one.player not in players), lineup)

    def seating(self, player: int, seat: int) -> "SeatingPlan":
        """Gives a member that seat. Whoever had it takes the member's own, or waits for a turn if they take turns."""
        old, occupant = self.seated[seat], self.occupants[seat]
        if player in self.seated:
            return replace(self, lineup=self.lineup.renumbered(lambda one: {old: player, player: old}.get(one, one)))
        lineup = self.lineup.replacing(old, player)
        seated = sorted(lineup.queue[: lineup.size], key=lambda one: one == player)
        plan = replace(self, lineup=replace(lineup, queue=(*seated, *lineup.sitting_out)))
        if occupant and occupant.has_left:
            return plan
        return plan.including(occupant, is_next=False) if occupant and occupant.takes_turns else plan.without(old)

    def becoming(self, player: int, member: Member) -> "SeatingPlan":
        """Puts that member in the player's place. If both are on the list, the two become one, in the better place."""
        plan, other = self, member.player
        if other != player and (other in self.seated or (other in self.lineup.queue and player not in self.seated)):
            return self.without(player).including(member)
        if other != player:
            plan = self.without(other)
        members = tuple(member if one.player == player else one for one in plan.members)
        return SeatingPlan(members, plan.lineup.renumbered(lambda one: other if one == player else one))

    def only_humans(self) -> "SeatingPlan":
        """Takes the bots and the empty seats out of the lineup, as real cards need."""
        humans, lineup = {one.player for one in self.humans}, self.lineup
        for player in set(lineup.queue) - humans:
            lineup = _without(lineup, player)
        return replace(self, lineup=replace(lineup, size=len(humans.intersection(self.seated))))

    def with_open_seats(self) -> "SeatingPlan":
        """Adds open seats until the table has its chosen size."""
        lineup = self.lineup
        while lineup.size < lineup.seats:
            lineup = replace(lineup.joined_by(_open_id(lineup)), size=lineup.size + 1)
        return replace(self, lineup=lineup)

    def tidied(self) -> "SeatingPlan":
        """Forgets the bots that have lost their seats, and all but the latest of the guests who have left."""
        gone = [one for one in self.members if one.token and one.player not in self.lineup.queue][-MAX_PEOPLE:]
        return replace(self, members=tuple(one for one in self.members if one in self.present or one in gone))


def _open_id(lineup: Lineup) -> int:
    """Returns an id for an open seat. It is below 0 until the seat is in a match, which needs a player for each."""
    return min(0, *lineup.seat_order, *lineup.bank_order) - 1


def _without(lineup: Lineup, player: int) -> Lineup:
    return replace(lineup.left_by(player), seat_order=tuple(one for one in lineup.seat_order if one != player))
