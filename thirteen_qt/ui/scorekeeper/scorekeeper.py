"""Opens the scorekeeper's panels, and undoes and redoes what they did. Any method may raise StoreError.

Each panel is imported when it is opened, since the history page needs this class and none of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from thirteen_qt.core.rules import Rules
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command
from thirteen_qt.match.entries import AnyEntry, Way, entry_of, way_of
from thirteen_qt.match.half_entry import HalfEntry
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.runner.client import Client
from thirteen_qt.runner.undo_history import UndoStep
from thirteen_qt.store.rows import now
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.rules_field import OpenRules

if TYPE_CHECKING:
    from thirteen_qt.ui.scorekeeper.page import RoundContext
    from thirteen_qt.ui.widgets.panel import Panel


class Scorekeeper:
    def __init__(
        self, services: Services, on_the_table: Callable[[], Client | None], refresh_table: Callable[[], object]
    ) -> None:
        """`on_the_table` gives the client of the open match, which may be a hosted table's.

        `refresh_table` updates the table's Undo and Redo buttons after a change to another evening.
        """
        self._services, self._window, self._matches = services, services.window, services.matches
        self._on_the_table, self._refresh_table = on_the_table, refresh_table

    @property
    def has_history(self) -> bool:
        return bool(self._next(Action.UNDO) or self._next(Action.REDO))

    def set_up(self, open_rules: OpenRules) -> None:
        from thirteen_qt.ui.scorekeeper.setup import SetupPanel

        self._window.open(SetupPanel(self._services, open_rules))

    def change_lineup(self) -> None:
        from thirteen_qt.ui.scorekeeper.lineup import LineupPanel

        if client := self._matches.current:
            self._window.open(LineupPanel(self._services, client))

    def enter_round(self) -> None:
        """Opens the whole round, or at a table with phones the pad for one player's cards."""
        from thirteen_qt.ui.scorekeeper.hand_panel import HandPanel

        if (client := self._on_the_table()) is None:
            return
        if not client.screen.is_online:
            self._enter_whole_round(client)
            return
        whole_round = partial(self._services.saving.attempt, partial(self._enter_whole_round, client))
        table = self._table(client.view.players, client.record.rules)
        panel = HandPanel(client, table, partial(self._send, client), whole_round)
        self._open_for_this_round(client, panel, panel.show_state)

    def _enter_whole_round(self, client: Client) -> None:
        """Opens the next round where it was left, or else in the way of the last round. It is saved as it goes."""
        from thirteen_qt.ui.scorekeeper.entry_panel import EntryPanel

        record, half = client.record, client.view.entry
        lineup, players = record.lineup, record.lineup.playing

        def score(entry: AnyEntry, banker: int | None) -> None:
            bank = [] if banker is None else [commands.ChangeLineup(client.record.lineup.with_banker(players[banker]))]
            self._send(client, *bank, commands.EnterRound(entry, now()))

        last = next(self._services.saving.store.rounds(record.id, after=record.played - 1), None)
        way = way_of(entry_of(last)) if last else Way.ORDER
        if way is Way.CARDS and client.screen.is_online:
            # Whoever comes here from one hand's pad has asked for the order or the points.
            way = Way.ORDER
        banker = players.index(half.banker if half.banker in players else lineup.banker)
        panel = EntryPanel(
            tr("entry.title", n=record.played + 1),
            self._table(players, record.rules),
            replace(half, way=half.way or way),
            banker if record.rules.banker else None,
            keep=lambda entry: self._send(client, commands.KeepEntry(entry)),
            done=score,
        )
        self._open_for_this_round(client, panel)

    def _open_for_this_round(
        self, client: Client, panel: "Panel", changed: Callable[[], object] = lambda: None
    ) -> None:
        """Opens a panel, and closes it when phones finish the round or change who plays it."""

        def step() -> object:
            view = client.view
            return view.phase, view.number, view.players

        def follow(_: object) -> None:
            # A listener may be called once more after it has been removed.
            if panel not in self._window.panels:
                return
            if step() == opened_at:
                changed()
            else:
                panel.dismiss()

        opened_at = step()
        panel.closed.connect(client.subscribe(follow, lambda: None))
        self._window.open(panel)

    def correct_the_round_on_show(self) -> None:
        if (client := self._on_the_table()) and (played := client.view.result):
            self.correct(played)

    def correct(self, played: RoundRecord) -> None:
        from thirteen_qt.ui.scorekeeper.entry_panel import EntryPanel
        from thirteen_qt.ui.scorekeeper.who_played import WhoPlayedPanel

        def correct(entry: AnyEntry, banker: int | None) -> None:
            command = commands.CorrectRound(played, entry, banker, tuple(player.id for player in panel.players))
            self._services.saving.attempt(partial(self._amend, played.match, command))

        saving = self._services.saving
        everybody = list(map(saving.roster.__getitem__, saving.store.match(played.match).player_ids))
        panel: EntryPanel = EntryPanel(
            tr("entry.correcting", n=played.number),
            self._table(played.players, played.rules),
            HalfEntry.of(entry_of(played), played.players),
            played.banker,
            done=correct,
            delete=partial(self._services.saving.attempt, partial(self.delete, played)),
            change_players=lambda: self._window.open(WhoPlayedPanel(everybody, panel.players, panel.seat)),
        )
        self._window.open(panel)

    def account_for(self, played: RoundRecord) -> None:
        """Shows where every point of a round came from."""
        from thirteen_qt.ui.scorekeeper.account import AccountPanel

        self._window.open(AccountPanel(played, self._services.saving.roster.seated_in(played)))

    def delete(self, played: RoundRecord) -> None:
        # The list selects another round at once, which a second click would delete too.
        self._window.guard_against_double_click()
        self._amend(played.match, commands.DeleteRound(played))
        self._window.toast.say(tr("entry.deleted", n=played.number))

    def reopen(self, match_id: int | None = None) -> None:
        """Goes on with an evening, whether or not it has ended. By default it is the one on the table."""
        if match_id is not None:
            self._matches.reopen(match_id)
        elif self._matches.current:
            self._matches.reopen(self._matches.current.record.id)

    def forget_history(self) -> None:
        self._matches.forget_earlier()
        self._refresh_table()

    def describe(self, action: Action) -> str:
        """Describes the change that UNDO or REDO would work on, and names its evening if that is not on the table."""
        if (step := self._next(action)) is None:
            return ""
        roster, current = self._services.saving.roster, self._on_the_table()
        names = tr("evening_act.between_names").join(player_name(roster[key]) for key in step.arrivals)
        words = tr(f"evening_act.{step.kind}", n=step.round_number, names=names)
        if current and current.record.id == step.match_id:
            return words
        return tr("evening_act.elsewhere", act=words, when=local_time(step.after.record.started, "%Y-%m-%d %H:%M"))

    def undo_or_redo(self, action: Action) -> None:
        """Carries out UNDO or REDO in whichever evening the change belongs to, and tells the user
        which change it was.
        """
        if self._next(action) is None:
            self._window.toast.say(tr(f"evening_act.nothing_to_{action}"))
            return
        words = self.describe(action)
        if action is Action.UNDO:
            self._matches.undo()
        else:
            self._matches.redo()
        self._window.toast.say(tr(f"evening_act.after_{action}", act=words))
        self._refresh_table()

    def _next(self, action: Action) -> UndoStep | None:
        history = self._matches.history
        return history.next_undo if action is Action.UNDO else history.next_redo

    def _amend(self, match_id: int, command: Command) -> None:
        self._matches.client_of(match_id).send(command)
        self._refresh_table()

    def _table(self, players: Sequence[int], rules: Rules) -> "RoundContext":
        from thirteen_qt.ui.scorekeeper.page import RoundContext

        roster, table = self._services.saving.roster, self._window.table
        return RoundContext([roster[key] for key in players], rules, table.art.mix, table.catalogue)

    def _send(self, client: Client, *sent: Command) -> None:
        self._services.saving.attempt(partial(client.send, *sent))
