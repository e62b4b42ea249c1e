"""This window as the host of a table, with the server that lets guests in and the address that its link shows."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from thirteen_qt.match.commands import Refusal, require
from thirteen_qt.net.host.addresses import own_addresses
from thirteen_qt.net.host.controls import HostControls
from thirteen_qt.net.host.server import Server, names_a_table
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.page.serving import PhonePage
from thirteen_qt.net.protocol.links import http_address, link_to, public_address
from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.runner.client import Screen
from thirteen_qt.runner.local_client import LocalClient
from thirteen_qt.store.errors import StoreError
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.together.online_table import OnlineTable

LISTEN_ON = "0.0.0.0"
_ONLY_HERE = "127.0.0.1"


class HostedTable(OnlineTable):
    """The table that this window hosts, with its server. Any method may raise StoreError."""

    is_host = True

    def __init__(self, services: Services, table: Table) -> None:
        """Starts to listen. Raises OSError."""
        super().__init__(services, table)
        self._store = store = services.saving.store
        self.table, self.controls = table, HostControls(table)
        self._client: LocalClient | None = None
        kept = store.preferences()
        self._chosen, self.public = (str(kept.get(key) or "") for key in ("table_address", "table_public_address"))
        self.last_public = str(kept.get("last_public_address") or "")
        self.addresses = own_addresses()
        self.page = PhonePage(partial(names_a_table, [table]))
        self.server = Server([table], pages=self.page, public_url=self.public or None)
        port = table.saved.port
        self.server.start(bind=LISTEN_ON, port=None)
        self.has_moved = port not in (None, self.server.port)
        """This says whether another program has taken the port, so that the old links lead nowhere."""

    @property
    def client(self) -> LocalClient | None:
        if (runner := self.table.runner) is None:
            return None
        if self._client is None or self._client.runner is not runner:
            self._client = LocalClient(runner, self._screen)
        return self._client

    @property
    def own_seats(self) -> tuple[int, ...]:
        return self.table.plan.seats_of(Role.HOST)

    @property
    def address(self) -> str:
        """The address that was chosen, while the computer still has it, and else the likeliest."""
        known = [*filter(None, [self.public]), *(address.ip for address in self.addresses)]
        return self._chosen if self._chosen in known else next(iter(known), _ONLY_HERE)

    @property
    def is_cut_off(self) -> bool:
        return not (self.addresses or self.public)

    @property
    def link(self) -> str:
        is_public = self.address == self.public
        return link_to(
            self.public if is_public else http_address(self.address, self.server.port), self.table.saved.secret
        )

    def look_for_addresses(self) -> None:
        self.addresses = own_addresses()

    def choose_address(self, address: str) -> None:
        self._store.set_preferences(table_address=address)
        self._chosen = address

    def set_public(self, typed: str) -> None:
        """Sets the public address, or takes it away if nothing was typed. Raises ValueError."""
        public = public_address(typed) if typed.strip() else ""
        last = public or self.last_public
        self._store.set_preferences(table_address=public, table_public_address=public, last_public_address=last)
        self._chosen, self.public, self.last_public = public, public, last
        self.server.public_url = public or None

    def sit_down(self, person: int) -> None:
        """Makes this screen its one player's own, or else that person's."""
        here = self.table.plan.with_role(Role.HOST)
        self.controls.add_person(here[0].player if here else person, has_own_screen=True)

    def stand_up(self) -> None:
        """Takes those who play at this screen off the table's list."""
        self.controls.send_away(*(one.player for one in self.table.plan.with_role(Role.HOST)))

    def ask_to_send_away(self, who: SeatState, step: Callable[[], object]) -> None:
        """Asks before a step that takes somebody off the table's list."""
        title = tr("together.unseat_title", name=isolated(who.name))
        self.services.window.confirm(
            title, tr("together.unseat_text"), tr("together.remove"), self._if_still(who, step)
        )

    def ask_to_replace(self, who: SeatState, step: Callable[[], object]) -> None:
        """Asks before a step that takes a hand out of somebody's hands."""
        title, text = (tr(f"together.replace_{part}", name=isolated(who.name)) for part in ("title", "text"))
        self.services.window.confirm(title, text, tr("together.replace"), self._if_still(who, step))

    def ask_if_same(self, guest: int, other: int, yes: Callable[[], object], no: Callable[[], object] | None) -> None:
        """Asks whether a guest is that other player. Enter, which is often pressed at a shared table, says no."""
        table = self.table
        guest_name, name = (isolated(table.store.identity_of(key).name) for key in (guest, other))
        member = table.plan.member(other)
        had_a_phone = member.role is Role.GUEST if member else not table.store.player(other).is_person
        kind = "same" if had_a_phone else "person"
        answers = {
            tr("together.same_yes", name=name): partial(self.attempt, yes),
            tr("ledger.not_same"): no and partial(self.attempt, no),
        }
        text = tr(f"together.{kind}_text", name=name, guest=guest_name)
        self.services.window.ask(tr(f"together.{kind}_title", name=name), text, answers)

    def switch_cards(self, *, real_cards: bool) -> None:
        """Changes between dealt and real cards, after asking if that ends a match."""
        switch = partial(self.attempt, partial(self.controls.switch_cards, real_cards=real_cards))
        if self.table.is_playing:
            self.services.window.confirm(
                tr("together.switch_title"), tr("together.switch_text"), tr("together.switch"), switch
            )
        else:
            switch()

    def end_evening(self) -> None:
        """Ends the evening, after asking if that cuts a round short."""
        end = partial(self.attempt, self.controls.end_evening)
        if self.table.phase == "setting":
            self.services.window.confirm(tr("together.end_title"), tr("together.end_text"), tr("settle.end"), end)
        else:
            end()

    def start(self) -> None:
        """Starts a match, with the bots of the last match in the seats that are open."""
        self.table.fill_empty_seats(self.services.matches.setup.last_bots)
        self.table.start()

    @property
    def may_emote(self) -> bool:
        return bool(self.table.plan.with_role(Role.HOST))

    def emote(self, emote: str) -> None:
        if here := self.table.plan.with_role(Role.HOST):
            self.attempt(
                self.table.emote, min(here, key=lambda one: one.player not in self.table.plan.seated).player, emote
            )

    def play_again(self) -> None:
        self.attempt(self.table.start if self.table.can_start else self.table.return_to_lobby)

    def go_to_lobby(self) -> bool:
        self.attempt(self.table.return_to_lobby)
        return True

    def close(self, *, wait: bool = False) -> None:
        """Closes the table for good. A tunnel's address is seldom the same twice, so the next table starts without."""
        self._store.set_preferences(table_address="", table_public_address="")
        self.table.close()
        self._stop_listening(wait=wait)

    def stop(self, *, is_quitting: bool) -> None:
        if is_quitting and not self.is_in_play:
            with suppress(StoreError):
                self.close(wait=True)
        self._stop_listening(wait=is_quitting)

    def _if_still(self, who: SeatState, step: Callable[[], object]) -> Callable[[], object]:
        """Returns the step for a question's answer. It is refused if that player has changed places meanwhile."""

        def checked() -> None:
            require(self.table.plan.seat_of(who.id) == who.seat, Refusal.NO_SUCH_SEAT)
            step()

        return partial(self.attempt, checked)

    def _stop_listening(self, *, wait: bool) -> None:
        """Closes the port. `wait` gives the guests a moment to hear the last message."""
        self.server.stop(wait=wait)
        self.page.close()

    def _screen(self) -> Screen:
        table = self.table
        return Screen(self.own_seats, table.plan.is_screen_shared, is_online=True, allows_hints=table.options.hints)
