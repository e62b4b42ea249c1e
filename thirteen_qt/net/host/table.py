"""A hosted table, and what its host can do to it. It knows no sockets, and lives on one thread."""

from collections.abc import Iterable
from dataclasses import replace

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.match.commands import Refusal, require
from thirteen_qt.net.host.channel import dismiss
from thirteen_qt.net.host.saved_table import Occupant, SavedTable
from thirteen_qt.net.host.table_flow import Flow
from thirteen_qt.net.protocol.messages import Code, Json, encode
from thirteen_qt.net.protocol.seats import LOBBY, Options, Role, new_secret

_OLD_LINKS = 16


class Table(Flow):
    """Any method may raise StoreError or RefusedError."""

    @property
    def is_abandoned(self) -> bool:
        """Whether every guest has left a table that has no host at its screen to clear it."""
        guests = [self.layout.sitters[seat] for seat in self.layout.seats_of(Role.GUEST)]
        return self.options.starts_when_full and self.phase != LOBBY and all(guest.has_left for guest in guests)

    @property
    def is_screen_shared(self) -> bool:
        """Whether others can see the host's screen. That is so unless its one player has said that it is theirs."""
        here = [self.layout.sitters[seat] for seat in self.layout.seats_of(Role.HOST)]
        return not (len(here) == 1 and here[0].has_own_screen)

    def set_options(self, options: Options) -> None:
        """Rules and rounds count from the next match."""
        if options.clock != self.options.clock:
            self.waiting.wind_clock()
        self.change(replace(self.layout, options=options))

    def remember_port(self, port: int) -> None:
        if port != self.port:
            self._seats.save(replace(self.layout, port=port))

    def resize(self, players: int) -> None:
        """Open seats go first, and then bots'."""
        require(self.phase == LOBBY, Refusal.WRONG_PHASE)
        require(players >= MIN_PLAYERS, Refusal.TOO_FEW)
        require(players <= MAX_PLAYERS, Refusal.TOO_MANY)
        layout, extra = self.layout, len(self.layout.sitters) - players
        going = [*reversed(layout.seats_of(Role.OPEN)), *reversed(layout.seats_of(Role.BOT))][: max(0, extra)]
        require(len(going) >= extra, Refusal.TOO_MANY)
        kept = [sitter for seat, sitter in enumerate(layout.sitters) if seat not in going]
        self.change(replace(layout, sitters=(*kept, *[Occupant()] * -extra)))

    def seat_bot(self, seat: int, bot: str) -> None:
        self._check_seat(seat)
        require(not self.is_playing or set(self._people) - {seat}, Refusal.TOO_FEW)
        self.change(self.layout.seating(seat, Occupant(Role.BOT, player=self._seats.opponent(bot, seat))))

    def seat_person(self, seat: int, person: int, *, has_own_screen: bool = False) -> None:
        self._check_person(seat, person)
        self.change(self.layout.seating(seat, Occupant(Role.HOST, person=person, has_own_screen=has_own_screen)))

    def remove(self, seat: int) -> None:
        """In a match, whoever comes next takes over the seat's points and cards."""
        self._check_seat(seat)
        self.change(self.layout.seating(seat, Occupant()))

    def tie(self, seat: int, person: int | None) -> None:
        self._check_guest(seat)
        if person is not None:
            self._check_person(seat, person)
        self.change(self.layout.changing(seat, person=person))

    def hand_back(self, seat: int) -> None:
        self._check_guest(seat)
        self.change(self.layout.changing(seat, is_free=True))

    def new_link(self) -> None:
        older = (*self.layout.old_secrets, self.secret)[-_OLD_LINKS:]
        self.change(replace(self.layout, secret=new_secret(), old_secrets=older))

    def to_lobby(self) -> None:
        """Ends any match. The seats of those who had left it are open again."""
        sitters = tuple(Occupant() if one.has_left or one.is_filling_in else one for one in self.layout.sitters)
        self._leave_match(replace(self.layout, sitters=sitters, match=0))
        self.tell()

    def clear(self) -> None:
        """Ends any match, and opens every guest's seat."""
        sitters = tuple(
            Occupant() if one.role is Role.GUEST or one.is_filling_in else one for one in self.layout.sitters
        )
        self._leave_match(replace(self.layout, sitters=sitters, match=0))
        self._follow_layout()

    def close(self) -> None:
        """For good: the match ends, and the link leads nowhere."""
        self._leave_match(None)
        self.is_closed = True
        while self._channels:
            dismiss(self._channels.popitem()[1], Code.CLOSED)

    def nudge(self, seat: int, by: int | None = None) -> None:
        self._check_seat(seat)
        self._to_all({"type": "nudge", "seat": seat, "by": by})
        self.on_nudge(seat, by)

    def emote(self, seat: int, emote: str) -> None:
        self._to_all({"type": "emote", "seat": seat, "emote": emote})
        self.on_emote(seat, emote)

    def see_off(self, token: str, layout: SavedTable) -> None:
        """Lets a guest go. A match that all have left is kept for them, until a newcomer needs the table."""
        self._save(layout)
        self._channels.pop(token).close()
        if self.is_abandoned and not self.is_playing:
            self.clear()
        else:
            self._follow_layout()

    def _to_all(self, message: Json) -> None:
        for channel in list(self._channels.values()):
            channel.send(encode(message))

    def _check_seat(self, seat: int) -> None:
        require(0 <= seat < len(self.layout.sitters), Refusal.NO_SUCH_SEAT)

    def _check_guest(self, seat: int) -> None:
        require(seat in self.layout.seats_of(Role.GUEST), Refusal.NO_SUCH_SEAT)

    def _check_person(self, seat: int, person: int) -> None:
        self._check_seat(seat)
        seated = [sitter.person for place, sitter in enumerate(self.layout.sitters) if place != seat]
        require(person not in seated and person in [one.id for one in self._seats.roster.people], Refusal.NO_SUCH_SEAT)


def names_a_table(tables: Iterable[Table], secret: str) -> bool:
    """Any thread may ask. An earlier link counts, since those who are seated still have it."""
    return any(secret in (one.secret, *one.layout.old_secrets) and not one.is_closed for one in tables)
