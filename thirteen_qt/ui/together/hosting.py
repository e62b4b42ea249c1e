"""A table at this computer, with the server that lets guests in and the address that its link shows."""

from collections.abc import Callable, Sequence
from functools import partial

from thirteen_qt.net.host.addresses import own_addresses
from thirteen_qt.net.host.server import Server
from thirteen_qt.net.host.table import Table, names_a_table
from thirteen_qt.net.page.serving import Page
from thirteen_qt.net.protocol.links import http_address, link_to, public_address
from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.store.store import Store

LISTEN_ON = "0.0.0.0"
_ONLY_HERE = "127.0.0.1"


def seat_a_bot(table: Table, bots: Sequence[str], seat: int) -> None:
    """The first of those that has no seat yet."""
    seated = {state.bot for state in table.seats}
    table.seat_bot(seat, next((bot for bot in bots if bot not in seated), bots[-1]))


class Hosting:
    """Any method may raise StoreError."""

    def __init__(self, store: Store, table: Table) -> None:
        """Listens from now on. Raises OSError."""
        self._store, self.table = store, table
        kept = store.preferences()
        self._chosen, self.public = (str(kept.get(key) or "") for key in ("table_address", "table_public_address"))
        self.last_public = str(kept.get("last_public_address") or "")
        self.addresses = own_addresses()
        self.page = Page(partial(names_a_table, [table]))
        self.server = Server([table], pages=self.page, public_url=self.public or None)
        port = table.port
        self.server.start(bind=LISTEN_ON, port=None)
        self.has_moved = port not in (None, self.server.port)
        """Another program has taken the port, so the old links lead nowhere."""

    @property
    def address(self) -> str:
        """The one that was chosen, while the computer still has it, and else the likeliest."""
        known = [*filter(None, [self.public]), *(address.ip for address in self.addresses)]
        return self._chosen if self._chosen in known else next(iter(known), _ONLY_HERE)

    @property
    def is_cut_off(self) -> bool:
        return not (self.addresses or self.public)

    @property
    def link(self) -> str:
        is_public = self.address == self.public
        return link_to(self.public if is_public else http_address(self.address, self.server.port), self.table.secret)

    def look_for_addresses(self) -> None:
        self.addresses = own_addresses()

    def choose_address(self, address: str) -> None:
        self._store.set_preferences(table_address=address)
        self._chosen = address

    def set_public(self, typed: str) -> None:
        """Nothing typed takes it away. Raises ValueError."""
        public = public_address(typed) if typed.strip() else ""
        last = public or self.last_public
        self._store.set_preferences(table_address=public, table_public_address=public, last_public_address=last)
        self._chosen, self.public, self.last_public = public, public, last
        self.server.public_url = public or None

    def sit_down(self, person: int) -> None:
        """Makes this screen that person's own. They keep their seat, or take an open one, or else a bot's."""
        seats = self.table.seats
        wanted = next(kind for kind in (Role.HOST, Role.OPEN, Role.BOT) if any(one.kind is kind for one in seats))
        seat = [one.kind for one in seats].index(wanted)
        self.table.seat_person(seat, seats[seat].person or person, has_own_screen=True)

    def stand_up(self) -> None:
        self._each(Role.HOST, self.table.remove)

    def start(self, bots: Sequence[str]) -> None:
        """Those bots take the seats that are open."""
        self._each(Role.OPEN, partial(seat_a_bot, self.table, bots))
        self.table.start()

    def close(self, *, wait: bool = False) -> None:
        """A tunnel's address is seldom the same twice, so the next table starts without it."""
        self._store.set_preferences(table_address="", table_public_address="")
        self.table.close()
        self.stop(wait=wait)

    def stop(self, *, wait: bool = False) -> None:
        """The table stays in the save. `wait` gives the guests a moment to hear the last message."""
        self.server.stop(wait=wait)
        self.page.close()

    def _each(self, kind: Role, step: Callable[[int], object]) -> None:
        for seat in [seat for seat, state in enumerate(self.table.seats) if state.kind is kind]:
            step(seat)
