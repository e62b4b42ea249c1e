"""Opens a table or joins one, and keeps the right screen in front of the player as it goes on."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Protocol

from PySide6.QtCore import QObject, Qt, Signal

from thirteen_qt.net.guest.joined_table import LEFT, JoinedTable, Status
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.links import parse_link
from thirteen_qt.net.protocol.seats import Options, Role
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import is_hosting, visited_link
from thirteen_qt.system.awake import StayAwake
from thirteen_qt.text.language import current_language, phrases, tr
from thirteen_qt.text.names import plain_name
from thirteen_qt.ui.shell.company import Company
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.together.company import PartyCompany
from thirteen_qt.ui.together.host_panel import HostPanel, HostSteps
from thirteen_qt.ui.together.hosting import Hosting
from thirteen_qt.ui.together.join_panel import JoinPanel
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.party import Party
from thirteen_qt.ui.together.seat_panel import SeatPanel
from thirteen_qt.ui.together.visit_panel import JoinedPanel
from thirteen_qt.ui.widgets.rules_field import OpenRules


class Screen(Protocol):
    """Whoever shows matches on the table."""

    company: Company | None

    def keep_company(self, company: Company) -> None: ...
    def show(self) -> None: ...
    def show_status(self) -> None: ...


class Together(QObject):
    """One table at a time. It goes on while the player is at another screen, until it is closed or left."""

    _posted = Signal(int, object)

    def __init__(self, services: Services, screen: Screen, open_rules: OpenRules) -> None:
        super().__init__(services.window)
        self._services, self._screen, self._open_rules = services, screen, open_rules
        self._window, self._saving = services.window, services.saving
        self.party: Party | None = None
        self.hosting: Hosting | None = None
        self.company: PartyCompany | None = None
        self._runner: Runner | None = None
        self._rejoin: Callable[[str], object] | None = None
        """Until a table has seated the player: asks for the link again, with the phrase of what went wrong."""
        self._awake = StayAwake()
        self._tables_left = 0
        """Tells work that is still on its way for an earlier table, whose save may be closed by now."""
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._window.changed.connect(self._dress_the_phones)

    def go_back(self) -> None:
        """To the table that is open or saved; from that table, to its panel. It may raise StoreError."""
        store, owner = self._saving.store, self._services.collection.owner
        if self.party and self.company:
            if self._runner and not self._is_on_the_table:
                self._screen.keep_company(self.company)
            else:
                self._show_panel()
        elif is_hosting(store):
            self.host()
        elif link := visited_link(store):
            person = store.preferences().get("visitor")
            self._join(link, person if isinstance(person, int) else owner)

    def host(self) -> None:
        services, store = self._services, self._saving.store
        options = Options(services.matches.usual_rules, services.matches.usual.rounds or None)
        was_open = is_hosting(store)
        table = Table(store, services.addons.plugins, self._post, options, name_of=plain_name)
        try:
            self.hosting = Hosting(store, table)
        except OSError as error:
            self._forget()
            if not was_open:
                table.close()
            give_up = {tr("together.close_table"): partial(self._saving.attempt, table.close)} if was_open else {}
            answers = {**give_up, tr("common.close"): None}
            self._window.ask(tr("common.failed"), tr("together.cannot_listen"), answers, detail=str(error))
            return
        self._take_up(table)
        self._dress_the_phones()
        if self.hosting.has_moved:
            self._window.tell(tr("together.moved_title"), tr("together.moved"))

    def ask_for_link(self, person: int, typed: str = "", fault: str = "") -> None:
        def join(link: str, person: int) -> None:
            self._saving.attempt(partial(self._join, link, person))

        self._window.open(JoinPanel(self._services, join, person, typed, fault))

    def back_to_the_lobby(self) -> None:
        if self.party and self.hosting:
            self.party.act(self.hosting.table.to_lobby)

    def stop(self, *, is_quitting: bool) -> None:
        """Only a match that is under way is worth coming back to at the next launch."""
        if not (party := self.party):
            return
        self._forget()
        is_done = is_quitting and party.is_connected and not party.is_in_play
        if self.hosting:
            with suppress(StoreError):
                if is_done:
                    self.hosting.close(wait=True)
            self.hosting.stop(wait=is_quitting)
        elif isinstance(party.source, JoinedTable):
            party.source.on_trouble = lambda error: None
            if is_done:
                party.source.leave()
            party.source.stop(wait=is_quitting)
        self.hosting = None

    @property
    def _is_on_the_table(self) -> bool:
        return self.company is not None and self._screen.company is self.company

    @property
    def _post(self) -> Post:
        def post(work: Callable[[], object]) -> None:
            """From any thread, perhaps after the window has gone."""
            with suppress(RuntimeError):
                self._posted.emit(table, work)

        table = self._tables_left
        return post

    def _run(self, table: int, work: Callable[[], object]) -> None:
        if table == self._tables_left:
            work()

    def _join(self, link: str, person: int) -> None:
        store, player = self._saving.store, self._saving.roster[person]
        store.set_preferences(visitor=person)
        plugins, name = self._services.addons.plugins, plain_name(player)
        visit = JoinedTable(store, plugins, self._post, parse_link(link), player, name, current_language())
        visit.on_refused = self._tell_refusal
        self._rejoin = None if visited_link(store) else partial(self.ask_for_link, person, link)
        visit.start()
        self._take_up(visit)

    def _take_up(self, source: Table | JoinedTable) -> None:
        self.party = party = Party(self._services, source)
        self.company = company = PartyCompany(party, self._open_seat, self._play_again, self._screen.show_status)
        source.listeners.append(lambda: self._saving.attempt(partial(self._follow, party)))
        source.on_emote, source.on_nudge, source.on_trouble = company.show_emote, company.show_nudge, self._ask_to_save
        self._runner = source.runner
        self._awake.set(True)
        self._window.changed.emit()
        if self._runner:
            self._screen.keep_company(company)
        else:
            self._show_panel()

    def _follow(self, party: Party) -> None:
        source, company = party.source, self.company
        if party is not self.party or company is None:
            return
        if isinstance(source, JoinedTable) and source.status is Status.ENDED:
            self._end_visit(source.ending)
            return
        if party.is_connected:
            self._rejoin = None
        if source.runner is not self._runner:
            is_watching = self._is_on_the_table or any(isinstance(one, LivePanel) for one in self._window.panels)
            self._runner = source.runner
            self._close_panels()
            if is_watching and self._runner:
                self._screen.keep_company(company)
            elif is_watching:
                self._services.matches.put_away()
                self._show_panel()
            elif self._runner:
                self._window.toast.say(tr("together.match_began"))
        elif self._is_on_the_table:
            self._screen.show()
        for panel in self._window.panels:
            if isinstance(panel, LivePanel):
                panel.follow()

    def _show_panel(self) -> None:
        party = self.party
        if party is None or any(isinstance(panel, HostPanel | JoinedPanel) for panel in self._window.panels):
            return
        if self.hosting:
            self.hosting.look_for_addresses()
            steps = HostSteps(self._ask_to_close, self._open_seat, self._open_rules)
            self._window.open(HostPanel(party, self.hosting, steps))
        else:
            self._window.open(JoinedPanel(party, self._ask_to_leave))

    def _open_seat(self, seat: int) -> None:
        if self.party:
            self._window.open(SeatPanel(self.party, seat, self._show_panel))

    def _play_again(self) -> None:
        if self.party and self.hosting:
            table = self.hosting.table
            self.party.act(table.start if table.can_start else table.to_lobby)

    def _ask_to_close(self) -> None:
        def close() -> None:
            if self.hosting:
                self.hosting.close()
                self.hosting = None
                self._go_home()

        party = self.party
        if party and (party.is_in_play or any(state.kind is Role.GUEST for state in party.source.seats)):
            answers = {tr("together.close_table"): partial(self._saving.attempt, close), tr("together.stay"): None}
            self._window.ask(tr("together.close_title"), tr("together.close_text"), answers)
        else:
            self._saving.attempt(close)

    def _ask_to_leave(self) -> None:
        def leave() -> None:
            if party is self.party and party and isinstance(party.source, JoinedTable):
                party.source.leave()
                self._end_visit(LEFT)

        party = self.party
        if party and party.is_in_play:
            answers = {tr("joining.leave"): partial(self._saving.attempt, leave), tr("together.stay"): None}
            self._window.ask(tr("joining.leave_title"), tr("joining.leave_text"), answers)
        else:
            self._saving.attempt(leave)

    def _end_visit(self, ending: str | None) -> None:
        if self.party is None:
            return
        rejoin, self._rejoin = self._rejoin, None
        self._go_home()
        if ending != LEFT:
            why = f"ending.{ending}" if f"ending.{ending}" in phrases(current_language()) else "ending.other"
            if rejoin:
                rejoin(why)
            else:
                self._window.tell(tr("joining.ended"), tr(why))

    def _go_home(self) -> None:
        was_on_the_table = self._is_on_the_table
        self._forget()
        if was_on_the_table:
            self._services.matches.put_away()
        self._window.changed.emit()

    def _forget(self) -> None:
        self._close_panels()
        if self.company:
            self.company.withdraw()
            self.company.deleteLater()
        self.party = self.company = self._runner = None
        self._tables_left += 1
        self._awake.set(False)

    def _close_panels(self) -> None:
        """Those of the table. Any other may hold the player's work."""
        for panel in [panel for panel in reversed(self._window.panels) if isinstance(panel, LivePanel)]:
            panel.dismiss()

    def _tell_refusal(self, code: str) -> None:
        if code in ("not_saved", "too_fast", "not_allowed"):
            self._window.toast.say(tr("joining.not_saved" if code == "not_saved" else "together.not_now"))

    def _ask_to_save(self, error: StoreError) -> None:
        """What a guest or a bot did could not be saved."""
        failures, party = [error], self.party

        def go_on() -> None:
            if failures:
                raise failures.pop()
            if party and party is self.party:
                party.source.advance()

        self._saving.attempt(go_on)

    def _dress_the_phones(self) -> None:
        if self.hosting:
            collection = self._services.collection
            outfit = Outfit.of(collection.choice, collection.catalogue)
            self.hosting.page.dress({kind: part.id for kind, part in outfit.parts.items()})
