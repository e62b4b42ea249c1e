"""Opens a table or joins one, and keeps the right screen in front of the player as it goes on."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple, Protocol

from PySide6.QtCore import QObject, Qt, Signal

from thirteen_qt.core.rules import Rules
from thirteen_qt.match.players import Player
from thirteen_qt.net.guest.joined_table import LEFT, JoinedTable, Status
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.links import parse_link
from thirteen_qt.net.protocol.seats import Options, Role, SeatState
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.packs.outfit import Outfit
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import is_hosting, joined_link
from thirteen_qt.system.awake import StayAwake
from thirteen_qt.text.language import current_language, phrases, tr
from thirteen_qt.text.names import plain_name
from thirteen_qt.ui.shell.activity import Activity
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.together.arrivals import Arrivals
from thirteen_qt.ui.together.evening_end_panel import EveningEndPanel
from thirteen_qt.ui.together.guest_seat import GuestSeat
from thirteen_qt.ui.together.host_panel import HostPanel, HostSteps
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.join_panel import JoinPanel
from thirteen_qt.ui.together.joined_panel import JoinedPanel
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.online_match import OnlineMatch
from thirteen_qt.ui.together.online_table import OnlineTable
from thirteen_qt.ui.together.seat_panel import SeatPanel
from thirteen_qt.ui.widgets.message import MessagePanel
from thirteen_qt.ui.widgets.rules_field import OpenRules

_SECONDS_TO_DEAL = 1.5


class Presenter(Protocol):
    """The part of the presenter in ui/play that is needed here."""

    match: Activity | None

    def show(self, activity: Activity | None) -> None: ...
    def refresh(self) -> None: ...
    def show_status(self) -> None: ...
    def save_draft(self) -> None: ...


class OtherScreens(NamedTuple):
    """The functions that open screens from outside this folder."""

    open_rules: OpenRules
    add_person: Callable[[Callable[[Player], object]], object]
    show_evening: Callable[[int, Callable[[], object], Callable[[], object]], object]


class Together(QObject):
    """Holds one table at a time. It goes on while the player is at another screen, until it is closed or left."""

    _posted = Signal(int, object)

    def __init__(self, services: Services, presenter: Presenter, screens: OtherScreens) -> None:
        super().__init__(services.window)
        self._services, self._presenter, self._screens = services, presenter, screens
        self._window, self._saving = services.window, services.saving
        self.hosting: HostedTable | None = None
        self.guest: GuestSeat | None = None
        self.match: OnlineMatch | None = None
        self._ask_for_link_again: Callable[[str], object] | None = None
        """Reopens the join panel with the phrase of what went wrong. It is set only until a table has seated the
        player.
        """
        self._arrivals: Arrivals | None = None
        self._has_shown_the_end = False
        self._awake = StayAwake()
        self._tables_left = 0
        """Counts the tables that were closed or left. Work that was posted for one is dropped, as its save may be
        closed.
        """
        self._posted.connect(self._run, Qt.ConnectionType.QueuedConnection)
        self._other_panels = 0
        self._window.changed.connect(self._update_phone_art)
        self._window.changed.connect(self._watch_other_panels)
        self._window.ways_to_keep_open.append(self._ask_before_quitting)

    @property
    def online(self) -> OnlineTable | None:
        return self.hosting or self.guest

    def go_back(self) -> None:
        """Shows the table that is open or saved, or its panel if it is on show already. It may raise StoreError."""
        store, owner = self._saving.store, self._services.collection.owner
        if self.match and not self._is_on_the_table:
            self._show_match()
        elif self.online:
            self._show_panel()
        elif is_hosting(store):
            self.host()
        elif link := joined_link(store):
            person = store.preferences().get("visitor")
            self._join(link, person if isinstance(person, int) else owner)

    def host(self) -> None:
        services, store, setup = self._services, self._saving.store, self._services.matches.setup
        options, was_open = Options(setup.last_rules, setup.last_choices.rounds or None), is_hosting(store)
        table = Table(
            store, services.addons.plugins, self._post, options, name_of=plain_name, seconds_to_deal=_SECONDS_TO_DEAL
        )
        try:
            self.hosting = HostedTable(services, table)
        except OSError as error:
            self._forget()
            if not was_open:
                table.close()
            give_up = {tr("together.close_table"): partial(self._saving.attempt, table.close)} if was_open else {}
            answers = {**give_up, tr("common.close"): None}
            self._window.ask(tr("common.failed"), tr("together.cannot_listen"), answers, detail=str(error))
            return
        self._arrivals = Arrivals(self.hosting)
        self._open(self.hosting)
        if self.hosting.has_moved:
            self._window.tell(tr("together.moved_title"), tr("together.moved"))

    def use_rules(self, rules: Rules) -> None:
        """Has the table that is hosted here play by those rules, from its next round on."""
        if hosting := self.hosting:
            hosting.controls.set_options(replace(hosting.table.options, rules=rules))

    def take_edited_rules(self, rules: Rules) -> None:
        """Updates the rules of a hosted table that is between matches, if they are the ones that were edited."""
        if self.hosting and not self.hosting.table.is_playing and self.hosting.table.options.rules.id == rules.id:
            self.use_rules(rules)

    def ask_for_link(self, person: int, typed: str = "", fault: str = "") -> None:
        def join(link: str, person: int) -> None:
            self._saving.attempt(partial(self._join, link, person))

        self._window.open(JoinPanel(self._services, join, person, typed, fault))

    def stop(self, *, is_quitting: bool) -> None:
        """Drops the table's connections, before the save is closed or gives way to another."""
        if online := self.online:
            self._forget()
            online.stop(is_quitting=is_quitting)

    @property
    def _is_on_the_table(self) -> bool:
        return self.match is not None and self._presenter.match is self.match

    @property
    def _post(self) -> Post:
        def post(work: Callable[[], object]) -> None:
            """Queues work for the window's thread. It runs on any thread, perhaps after the window has gone."""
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
        table = JoinedTable(store, plugins, self._post, parse_link(link), player, name, current_language())
        self.guest = GuestSeat(self._services, table)
        self._ask_for_link_again = None if joined_link(store) else partial(self.ask_for_link, person, link)
        table.start()
        self._open(self.guest)

    def _open(self, online: OnlineTable) -> None:
        source = online.source
        source.changed.subscribe(lambda: self._saving.attempt(partial(self._follow, online)))
        source.on_emote = lambda who, emote: self.match.show_emote(who, emote) if self.match else None
        source.on_nudge = lambda seat, by: self.match.show_nudge(seat) if self.match else None
        source.on_save_error = self._ask_to_save
        self._awake.set(True)
        self._make_match(online)
        self._window.changed.emit()
        if self.match:
            self._show_match()
        else:
            self._show_panel()

    def _make_match(self, online: OnlineTable) -> None:
        client = online.client
        self.match = (
            OnlineMatch(online, client, self._open_player, self._presenter.show_status, self._settle)
            if client
            else None
        )
        self._services.matches.follow_hosted(self.hosting.client if self.hosting else None)

    def _follow(self, online: OnlineTable) -> None:
        """Brings the window up to a change at the table."""
        if online is not self.online:
            return
        if self.guest and self.guest.table.status is Status.ENDED:
            self._leave_joined_table(self.guest.table.ending)
            return
        if online.is_connected:
            self._ask_for_link_again = None
        if online.client is not (self.match.client if self.match else None):
            self._follow_new_match(online)
        elif self._is_on_the_table:
            self._presenter.refresh()
        for panel in self._live_panels:
            panel.follow()
        if self._arrivals:
            self._arrivals.follow(is_list_on_show=any(isinstance(panel, HostPanel) for panel in self._live_panels))
        has_ended = bool(self.guest and self.guest.table.evening_end)
        if has_ended and not self._has_shown_the_end:
            self._settle()
        self._has_shown_the_end = has_ended

    def _settle(self) -> None:
        """Shows the evening's totals and payments. A guest has them only once the host has ended it."""
        if (hosting := self.hosting) and (evening := hosting.table.evening.evening):
            self._screens.show_evening(evening.id, hosting.end_evening, hosting.table.reread)
        elif self.guest and (end := self.guest.table.evening_end):
            self._window.open(EveningEndPanel(self.guest, end))
        else:
            self._window.toast.say(tr("together.not_now"))

    def _add_person(self) -> None:
        if hosting := self.hosting:
            self._screens.add_person(lambda person: hosting.attempt(hosting.controls.add_person, person.id))

    def _follow_new_match(self, online: OnlineTable) -> None:
        """Shows the match that has begun, or the lobby, unless the player is busy with something else."""
        is_watching = self._is_on_the_table or bool(self._live_panels)
        self._make_match(online)
        self._close_panels()
        if is_watching and self.match:
            self._show_match()
        elif is_watching:
            self._services.matches.put_away()
            self._show_panel()
        elif self.match:
            self._window.toast.say(tr("together.match_began"))
        if self.hosting and self.match:
            self._services.matches.setup.remember_rules(self.match.client.record.rules)

    def _show_match(self) -> None:
        """Puts the table's match on the table. Any other match stays open."""
        if self._services.matches.current:
            self._saving.attempt(self._presenter.save_draft)
            self._services.matches.put_away(notify=False)
        self._presenter.show(self.match)

    def _show_panel(self) -> None:
        if any(isinstance(panel, HostPanel | JoinedPanel) for panel in self._window.panels):
            return
        if self.hosting:
            self.hosting.look_for_addresses()
            settle = partial(self._saving.attempt, self._settle)
            steps = HostSteps(self._ask_to_close, self._open_player, self._screens.open_rules, self._add_person, settle)
            self._window.open(HostPanel(self.hosting, steps))
        elif self.guest:
            self._window.open(JoinedPanel(self.guest, self._ask_to_leave))

    def _open_player(self, who: SeatState) -> None:
        if self.online:
            self._window.open(SeatPanel(self.online, self.hosting, who))

    def _ask_to_close(self) -> None:
        def close() -> None:
            if self.hosting:
                self.hosting.close()
                self._go_home()

        if self.hosting and (self.hosting.is_in_play or self.hosting.table.plan.with_role(Role.GUEST)):
            self._confirm_closing(partial(self._saving.attempt, close))
        else:
            self._saving.attempt(close)

    def _ask_before_quitting(self, quit_again: Callable[[], object]) -> bool:
        """Asks first if quitting would close a table that guests are at, and says whether it did ask."""

        def close_and_quit() -> None:
            self.stop(is_quitting=True)
            self._services.matches.put_away()
            quit_again()

        if is_asking := bool(self.hosting and not self.hosting.is_in_play and self.hosting.table.guests):
            self._confirm_closing(close_and_quit)
        return is_asking

    def _confirm_closing(self, close: Callable[[], object]) -> None:
        answers = {tr("together.close_table"): close, tr("together.stay"): None}
        self._window.ask(tr("together.close_title"), tr("together.close_text"), answers)

    def _ask_to_leave(self) -> None:
        def leave() -> None:
            if guest and guest is self.guest:
                guest.table.leave()
                self._leave_joined_table(LEFT)

        guest = self.guest
        if guest and guest.is_in_play:
            answers = {tr("joining.leave"): partial(self._saving.attempt, leave), tr("together.stay"): None}
            self._window.ask(tr("joining.leave_title"), tr("joining.leave_text"), answers)
        else:
            self._saving.attempt(leave)

    def _leave_joined_table(self, ending: str | None) -> None:
        if self.guest is None:
            return
        ask_again, self._ask_for_link_again = self._ask_for_link_again, None
        self._go_home()
        if ending != LEFT:
            why = f"ending.{ending}" if f"ending.{ending}" in phrases(current_language()) else "ending.other"
            if ask_again:
                ask_again(why)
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
        self.hosting = self.guest = self.match = self._arrivals = None
        self._has_shown_the_end = False
        self._services.matches.follow_hosted(None)
        self._tables_left += 1
        self._awake.set(False)

    @property
    def _live_panels(self) -> list[LivePanel]:
        return [panel for panel in self._window.panels if isinstance(panel, LivePanel)]

    def _close_panels(self) -> None:
        """Closes the table's own panels. Any other may hold the player's work."""
        for panel in reversed(self._live_panels):
            panel.dismiss()

    def _ask_to_save(self, error: StoreError) -> None:
        """Tells the player that what a guest or a bot did could not be saved, and tries it again once they answer."""
        failures, online = [error], self.online

        def go_on() -> None:
            if failures:
                raise failures.pop()
            if online and online is self.online:
                online.source.advance()

        self._saving.attempt(go_on)

    def _watch_other_panels(self) -> None:
        """Has a hosted table read the save again when a panel closes that may have changed a name or the evening."""
        before = self._other_panels
        self._other_panels = sum(not isinstance(one, LivePanel | MessagePanel) for one in self._window.panels)
        if self._other_panels < before and (hosting := self.hosting):
            self._post(partial(hosting.attempt, hosting.controls.catch_up_with_the_save))

    def _update_phone_art(self) -> None:
        if self.hosting:
            collection = self._services.collection
            outfit = Outfit.of(collection.choice, collection.catalogue)
            self.hosting.page.set_art({kind: part.id for kind, part in outfit.parts.items()})
