"""The panel of the record's pages."""

from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLayout, QVBoxLayout, QWidget

from thirteen_qt.store import spreadsheet
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.evenings import evenings_by_match
from thirteen_qt.text.evenings import evening_name
from thirteen_qt.text.language import current_language, tr
from thirteen_qt.text.names import plain_name
from thirteen_qt.ui.shell.corrections import press_undo_button, undo_buttons
from thirteen_qt.ui.shell.save_as import save_as
from thirteen_qt.ui.stats import album, evenings, history, leaderboard, statistics
from thirteen_qt.ui.stats.frame import RecordFrame
from thirteen_qt.ui.stats.periods import Period
from thirteen_qt.ui.widgets.progress import ProgressPanel

PAGES = ("history", "evenings", "statistics", "album", "leaderboard")
_PAGE_HEIGHT = 432


class RecordPanel(RecordFrame):
    sheet_width = 884
    padding = 18
    first_focus = "listing"

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(8))
        pages = {page: tr(f"record.{page}") for page in PAGES}
        tabs = self.choices("page", pages, self.place.page, lambda page: self.go(page=page))
        column.addLayout(self.line(self.label(tr("record.title"), "title", wrap=False), tabs, spacing=30))
        try:
            has_rounds = self.record.round_count() > 0
            is_listed = self.place.page == "album" or (
                has_rounds and (self.place.page != "history" or self.record.match_count() > 0)
            )
            nothing = tr("record.none_of_these" if has_rounds else "scores.none_yet")
            page = self._page() if is_listed else self.column(self.label(nothing), None)
        except StoreError as error:
            has_rounds, page = False, self.column(self.failure_label(error), None)
            self.place.period = Period()
        body = self.line(page)
        body.addStrut(self.px(_PAGE_HEIGHT))
        column.addLayout(body)
        export = self.button("csv", tr("record.export"), self._export)
        export.setEnabled(has_rounds)
        corrections = self.round_actions.corrections
        undo = undo_buttons(self, corrections, self.amend) if corrections.has_history else []
        column.addLayout(self.footer(tr("common.close"), self.dismiss, *self._filters(), None, *undo, export))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_undo_button(self, event):
            super().keyPressEvent(event)

    def _filters(self) -> list[QWidget]:
        kinds = {None: tr("record.all_games"), True: tr("record.real_cards"), False: tr("record.on_computer")}
        kind = self.drop_down(
            "kind", kinds, self.place.real_cards, lambda real: self.go(real_cards=real, match=0, round=0), 170
        )
        kind.setAccessibleName(tr("record.which_games"))
        # The leaderboard has the periods at its top.
        return [kind] if self.place.page == "leaderboard" else [kind, self.period_filter()]

    def _page(self) -> QLayout:
        if self.place.page == "history":
            return history.HistoryPage(self).layout
        pages = {"evenings": evenings, "statistics": statistics, "album": album, "leaderboard": leaderboard}
        layout: QLayout = pages[self.place.page].page(self)
        return layout

    def _export(self) -> None:
        save_as(self.host, tr("record.export"), f"thirteen-{date.today()}", "csv", self._write_csv)

    def _write_csv(self, path: Path) -> None:
        steps = spreadsheet.export_csv(
            path,
            self.saving.store.rounds(),
            lambda played: list(map(plain_name, self.roster.seated_in(played))),
            lambda group, key: tr(f"{group}.{key}"),
            current_language(),
            {match: evening_name(evening) for match, evening in evenings_by_match(self.saving.store).items()},
        )
        self.host.open(
            ProgressPanel(
                tr("record.exporting"),
                steps,
                self.record.round_count() // spreadsheet.ROUNDS_A_STEP + 1,
                lambda _: self.host.toast.say(tr("export.done", path=path)),
                partial(self.saving.tell_failure, path),
                (OSError, StoreError),
            )
        )
