"""The panel of the record's three pages."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import partial
from math import ceil
from pathlib import Path
from typing import NamedTuple

from PySide6.QtWidgets import QComboBox, QLayout, QVBoxLayout

from thirteen_qt.match.records import RoundRecord
from thirteen_qt.runner.runner import players_of
from thirteen_qt.store import spreadsheet
from thirteen_qt.store.database import StoreError
from thirteen_qt.store.statistics import BATCH, Statistics
from thirteen_qt.system.files import numbered_name
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import current_language, tr
from thirteen_qt.ui.text.names import player_name, seated_in
from thirteen_qt.ui.text.phrasing import rules_name, write_failure
from thirteen_qt.ui.widgets import file_dialogs
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.progress import ProgressPanel

PAGES = ("history", "statistics", "leaderboard")
_PAGE_HEIGHT = 432


@dataclass
class Place:
    """Where the player is in the record, to come back to after a replay."""

    person: int
    page: str = PAGES[0]
    match: int = 0
    round: int = 0
    """Lines of the history, from the top."""
    rule_set: int | None = None
    chart: str = "points"


class RoundActions(NamedTuple):
    replay: Callable[[RoundRecord, Place], object]
    play_again: Callable[[RoundRecord], object]
    correct: Callable[[RoundRecord, Place], object]


def open_record(window: Window, saving: Saving, person: int, actions: RoundActions, place: Place | None) -> None:
    """First tallies any rounds from before there were statistics."""

    def show(_done: None = None) -> None:
        window.open(RecordPanel(window, saving, actions, place or Place(person)))

    record = Statistics(saving.store)
    if waiting := record.untallied():
        steps = record.catch_up()
        failed = partial(tell_failure, window, saving.path)
        window.open(ProgressPanel(tr("record.tallying"), steps, ceil(waiting / BATCH), show, failed, (StoreError,)))
    else:
        show()


def tell_failure(window: Window, path: Path, error: OSError | StoreError) -> None:
    text = tr(f"save.{error.trouble}") if isinstance(error, StoreError) else write_failure(error, path)
    window.tell(tr("common.failed"), text)


class RecordPanel(Panel):
    sheet_width = 884
    padding = 18
    first_focus = "listing"

    def __init__(self, window: Window, saving: Saving, actions: RoundActions, place: Place) -> None:
        super().__init__()
        self.host, self.saving, self.round_actions, self.place = window, saving, actions, place
        self.record, self.players = Statistics(saving.store), players_of(saving.store)

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(8))
        tabs = self.choices("page", {page: tr(f"record.{page}") for page in PAGES}, self.place.page, self._turn_to)
        column.addLayout(self.line(self.label(tr("record.title"), "title", wrap=False), tabs, spacing=40))
        try:
            has_rounds = self.record.match_count() > 0
            page = self._page() if has_rounds else self.column(self.label(tr("scores.none_yet")), None)
        except StoreError as error:
            has_rounds, page = False, self.column(self.label(tr(f"save.{error.trouble}"), "error"), None)
        body = self.line(page)
        body.addStrut(self.px(_PAGE_HEIGHT))
        column.addLayout(body)
        export = self.button("csv", tr("record.export"), self._export)
        export.setEnabled(has_rounds)
        column.addLayout(self.footer(tr("common.close"), self.dismiss, export, None))

    def go(self, **changes: object) -> None:
        vars(self.place).update(changes)
        self.rebuild()

    def leave_for(self, action: Callable[[], object]) -> None:
        self.dismiss()
        action()

    def rules_filter(self) -> QComboBox:
        """Rules that were edited between matches are listed once for each form."""
        names: dict[int | None, str] = {None: tr("record.all_rules")}
        for key, rules in self.record.rule_sets().items():
            names[key] = numbered_name(rules_name(rules), set(names.values()).__contains__)
        box = self.drop_down("rule_set", names, self.place.rule_set, lambda key: self.go(rule_set=key))
        box.setAccessibleName(tr("match.rules"))
        return box

    def _turn_to(self, page: str) -> None:
        self.go(page=page)

    def _page(self) -> QLayout:
        from thirteen_qt.ui.stats import history, leaderboard, statistics

        if self.place.page == "history":
            return history.HistoryPage(self).layout
        return (statistics.page if self.place.page == "statistics" else leaderboard.page)(self)

    def _export(self) -> None:
        if not (path := file_dialogs.ask_where_to_save(tr("record.export"), f"thirteen-{date.today()}", "csv")):
            return
        steps = spreadsheet.export_csv(
            path,
            self.saving.store.rounds(),
            lambda played: list(map(player_name, seated_in(played, self.players))),
            lambda group, key: tr(f"{group}.{key}"),
            current_language(),
        )
        self.host.open(
            ProgressPanel(
                tr("record.exporting"),
                steps,
                self.record.round_count() // spreadsheet.ROUNDS_A_STEP + 1,
                lambda _: self.host.toast.say(tr("export.done", path=path)),
                partial(tell_failure, self.host, path),
                (OSError, StoreError),
            )
        )
