"""Carries out what only the host may do to a table, from the window's lobby or the terminal of `serve`."""

from dataclasses import replace

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.match.commands import Refusal, require
from thirteen_qt.net.host.saved_table import Occupant
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.seats import LOBBY, Options, Role, new_secret

_OLD_LINKS = 16


class HostControls:
    """Changes a table's options and seats for its host. Any method may raise StoreError or RefusedError."""

    def __init__(self, table: Table) -> None:
        self._table = table

    def set_options(self, options: Options) -> None:
        """Changes the hints and the clock now, the rules from the next round, and the length from the next match."""
        table = self._table
        if options.clock != table.options.clock:
            table.waiting.restart_clock()
        table.change(replace(table.saved, options=options))

    def resize(self, players: int) -> None:
        """Sets the number of seats. To make it smaller, open seats go first, and then bots' seats."""
        require(self._table.phase == LOBBY, Refusal.WRONG_PHASE)
        require(players >= MIN_PLAYERS, Refusal.TOO_FEW)
        require(players <= MAX_PLAYERS, Refusal.TOO_MANY)
        saved = self._table.saved
        too_many = max(0, len(saved.occupants) - players)
        going = [*reversed(saved.seats_of(Role.OPEN)), *reversed(saved.seats_of(Role.BOT))][:too_many]
        require(len(going) == too_many, Refusal.TOO_MANY)
        kept = [occupant for seat, occupant in enumerate(saved.occupants) if seat not in going]
        self._table.change(replace(saved, occupants=(*kept, *[Occupant()] * (players - len(kept)))))

    def seat_bot(self, seat: int, bot: str) -> None:
        table = self._table
        self._check_seat(seat)
        require(not table.is_playing or set(table.saved.human_seats) - {seat}, Refusal.TOO_FEW)
        self._seat(seat, table.store.bot_for(seat, bot))

    def seat_person(self, seat: int, person: int, *, has_own_screen: bool = False) -> None:
        """Has one of this computer's people play that seat at the host's screen."""
        self._check_person(seat, person)
        self._seat(seat, Occupant(Role.HOST, person=person, has_own_screen=has_own_screen))

    def remove(self, seat: int) -> None:
        """Opens the seat. In a match, whoever comes next gets its cards, and starts with points of their own."""
        self._check_seat(seat)
        self._seat(seat, Occupant())

    def tie(self, seat: int, person: int | None) -> None:
        """Counts the guest in that seat as one of this computer's people, or with None as a guest again."""
        guest = self._guest_in(seat)
        if person is not None:
            self._check_person(seat, person)
        if person == guest.person:
            return
        own_ids = guest.persons_own_ids if guest.person in guest.persons_own_ids else ()
        for score in self._table.runner.record.standings if self._table.runner else ():
            if score.player == person and score.rounds:
                own_ids = tuple({*own_ids, score.player, *score.former_ids})
        self._seat(seat, replace(guest, person=person, earlier_person=guest.person, persons_own_ids=own_ids))

    def hand_back(self, seat: int) -> None:
        """Lets the next to join take a guest's seat, for a guest who has lost their token."""
        self._seat(seat, replace(self._guest_in(seat), is_free=True))

    def new_link(self) -> None:
        """Makes a new secret. The old ones then let in only those who already have a seat."""
        saved = self._table.saved
        older = (*saved.old_secrets, saved.secret)[-_OLD_LINKS:]
        self._table.change(replace(saved, secret=new_secret(), old_secrets=older))

    def to_lobby(self) -> None:
        """Ends any match. The seats of those who had left it are open again."""
        self._table.return_to_lobby(self._table.saved.opening(lambda one: one.has_left))

    def _seat(self, seat: int, occupant: Occupant) -> None:
        # The host may have renamed somebody since the table last looked.
        self._table.store.reread_players()
        self._table.change(self._table.saved.seating(seat, occupant))

    def _guest_in(self, seat: int) -> Occupant:
        require(seat in self._table.saved.seats_of(Role.GUEST), Refusal.NO_SUCH_SEAT)
        return self._table.saved.occupants[seat]

    def _check_seat(self, seat: int) -> None:
        require(0 <= seat < len(self._table.saved.occupants), Refusal.NO_SUCH_SEAT)

    def _check_person(self, seat: int, person: int) -> None:
        self._check_seat(seat)
        elsewhere = [one.person for place, one in enumerate(self._table.saved.occupants) if place != seat]
        known = [one.id for one in self._table.store.roster.people]
        require(person not in elsewhere and person in known, Refusal.NO_SUCH_SEAT)
