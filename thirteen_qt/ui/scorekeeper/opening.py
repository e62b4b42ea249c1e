"""The ways into the scorekeeper's panels. Any method may raise StoreError.

Each panel is imported when it is opened, since the history page needs this class and none of them.
"""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from thirteen_qt.core.entry import Entry
from thirteen_qt.core.order_entry import OrderEntry
from thirteen_qt.core.points_entry import PointsEntry
from thirteen_qt.core.rules import Rules
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command
from thirteen_qt.match.entries import AnyEntry, entry_of
from thirteen_qt.match.records import RoundRecord
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.rows import now
from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.rules_field import OpenRules

if TYPE_CHECKING:
    from thirteen_qt.ui.scorekeeper.page import Table


class Scorekeeper:
    def __init__(self, services: Services) -> None:
        self._services, self._window, self._matches = services, services.window, services.matches

    @property
    def can_undo(self) -> bool:
        return self._matches.amended is not None and self._matches.amended.can_undo

    def set_up(self, open_rules: OpenRules) -> None:
        from thirteen_qt.ui.scorekeeper.setup import SetupPanel

        self._window.open(SetupPanel(self._services, open_rules))

    def change_lineup(self) -> None:
        from thirteen_qt.ui.scorekeeper.lineup import LineupPanel

        if (runner := self._matches.current) and (lineup := runner.view(None).lineup):
            self._window.open(LineupPanel(self._services, runner, lineup))

    def enter_round(self) -> None:
        """In the way that the last round was entered. What has been entered is saved as it goes."""
        from thirteen_qt.ui.scorekeeper.entry_panel import EntryPanel

        runner = self._matches.current
        if runner is None or (lineup := runner.view(None).lineup) is None:
            return
        record, playing = runner.record, lineup.playing

        def score(entry: AnyEntry, banker: int | None) -> None:
            bank = [] if banker is None else [commands.ChangeLineup(lineup.with_banker(playing[banker]))]
            self._send(runner, *bank, commands.EnterRound(entry, now()))

        last = next(self._services.saving.store.rounds(record.id, after=record.played - 1), None)
        way: type[Entry | OrderEntry | PointsEntry] = type(entry_of(last)) if last else OrderEntry
        panel = EntryPanel(
            tr("entry.title", n=record.played + 1),
            self._table([record.plan.seats[seat].player for seat in playing], record.plan.rules),
            runner.view(None).entry or way.empty(len(playing)),
            playing.index(lineup.banker) if record.plan.rules.banker else None,
            changed=lambda entry: self._send(runner, commands.KeepEntry(entry)),
            done=score,
        )
        self._window.open(panel)

    def correct_the_round_on_show(self) -> None:
        if (runner := self._matches.current) and (played := runner.view(None).result):
            self.correct(played)

    def correct(self, played: RoundRecord) -> None:
        from thirteen_qt.ui.scorekeeper.entry_panel import EntryPanel

        runner = self._matches.amend(played.match)
        panel = EntryPanel(
            tr("entry.correcting", n=played.number),
            self._table(played.players, played.rules),
            entry_of(played),
            played.banker,
            done=lambda entry, banker: self._send(runner, commands.CorrectRound(played, entry, banker)),
            delete=partial(self._services.saving.attempt, partial(self.delete, played)),
        )
        self._window.open(panel)

    def delete(self, played: RoundRecord) -> None:
        self._matches.amend(played.match).send(commands.DeleteRound(played))
        self._window.toast.say(tr("entry.deleted", n=played.number))

    def undo(self) -> None:
        if self._matches.amended:
            self._matches.amended.undo()

    def settle(self, match_id: int | None = None) -> None:
        """By default, the evening that is on the table."""
        from thirteen_qt.ui.scorekeeper.settlement import SettlementPanel

        runner = self._matches.current
        if match_id is not None:
            self._window.open(SettlementPanel(self._services, self._services.saving.store.match(match_id), None))
        elif runner:
            end = None if runner.is_over else partial(self._send, runner, commands.End())
            self._window.open(SettlementPanel(self._services, runner.record, end))

    def _table(self, players: Sequence[int], rules: Rules) -> "Table":
        from thirteen_qt.ui.scorekeeper.page import Table

        roster, table = self._services.saving.roster, self._window.table
        return Table([roster[key] for key in players], rules, table.art.mix, table.catalogue)

    def _send(self, runner: Runner, *sent: Command) -> None:
        self._services.saving.attempt(partial(runner.send, *sent))
