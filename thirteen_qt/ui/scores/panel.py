"""Shows the scores of the match so far, round by round."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QHBoxLayout, QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.runner.client import Client
from thirteen_qt.store.evenings import ledger_of
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import plain_name
from thirteen_qt.text.phrasing import rules_name, signed
from thirteen_qt.ui.shell.corrections import Corrections, press_undo_button, undo_buttons
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.style import look
from thirteen_qt.ui.widgets.panel import Panel

MOST_ROUNDS = 200
_LINE, _SECOND_LINE, _LINES_SHOWN = 30, 18, 10
_ROUND_COLUMN = 56


def _heading(player: Player, metrics: QFontMetrics, room: int, *, may_wrap: bool) -> str:
    """Fits a name to its column: on two lines if it may, and else cut short. An English word is never broken."""
    name = plain_name(player)
    lines = [name]
    if may_wrap and metrics.horizontalAdvance(name) > room:
        fitting = max(count for count in range(len(name)) if metrics.horizontalAdvance(name[:count]) <= room)
        if first := name[: fitting + 1].rpartition(" ")[0] or ("" if name.isascii() else name[:fitting]):
            lines = [first, name.removeprefix(first).strip()]
    return "\n".join(metrics.elidedText(isolated(line), Qt.TextElideMode.ElideRight, room) for line in lines)


class ScoresPanel(Panel):
    sheet_width = 660
    closes_on_outside_click = True
    first_focus = "rounds"

    def __init__(self, saving: Saving, client: Client, corrections: Corrections, more: Callable[[], object]) -> None:
        super().__init__()
        self._saving, self._client, self._corrections, self._more = saving, client, corrections, more
        self._line = 1
        self._read()
        self._is_crowded = len(self._players) > USUAL_PLAYERS
        if self._is_crowded:
            self.sheet_width = 860

    def build(self, column: QVBoxLayout) -> None:
        rules = self.label(rules_name(self._record.rules), "note", wrap=False)
        column.addLayout(self.line(self.label(tr("action.scores"), "title", wrap=False), None, rules))
        column.addWidget(self._table() if self._rounds else self.label(tr("scores.none_yet")))
        if len(self._rounds) < self._record.played:
            column.addWidget(self.label(tr("scores.only_last", n=len(self._rounds)), "note"))
        if self._earlier:
            column.addWidget(self.label(tr("ledger.other_rounds", n=self._earlier), "note"))
        if self._record.real_cards and self._client.screen.keeps_score:
            column.addLayout(self._tools())
        more = self.button("record", tr("action.record"), self._show_more)
        column.addLayout(self.footer(tr("common.close"), self.dismiss, more, None))

    def uncovered(self) -> None:
        super().uncovered()
        QTimer.singleShot(0, self, partial(self._act, lambda: None))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not press_undo_button(self, event):
            super().keyPressEvent(event)

    def _read(self) -> None:
        self._record = record = self._client.record
        self._players = list(map(self._saving.roster.__getitem__, record.player_ids))
        self._rounds = list(self._saving.store.rounds(record.id, after=record.played - MOST_ROUNDS))
        self._earlier = 0
        """This is how many rounds of other matches the scoreboard of real cards also counts."""
        if record.real_cards and record.evening:
            self._earlier = ledger_of(self._saving.store, record.evening).played - record.played

    def _tools(self) -> QHBoxLayout:
        def on_chosen(act: Callable[[RoundRecord], object]) -> None:
            self._act(partial(act, self._rounds[-max(1, self._line)]))

        corrections = self._corrections
        correct = self.small_button("correct", tr("record.correct"), "pencil", partial(on_chosen, corrections.correct))
        delete = self.small_button("delete", tr("record.delete"), "trash", partial(on_chosen, corrections.delete))
        for button in (correct, delete):
            button.setEnabled(bool(self._rounds))
        self._account = self.small_button(
            "account", tr("action.details"), "zoom", partial(on_chosen, corrections.account_for)
        )
        self._choose_line(self._line)
        return self.line(self._account, correct, delete, None, *undo_buttons(self, corrections, self._act))

    def _choose_line(self, line: int) -> None:
        self._line = line
        self._account.setEnabled(bool(self._rounds and self._rounds[-max(1, line)].payments))

    def _act(self, step: Callable[[], object]) -> None:
        def show() -> None:
            if self.isVisible():
                self._read()
                self.rebuild()

        self._saving.attempt(step)
        self._saving.attempt(show)

    def _show_more(self) -> None:
        self.dismiss()
        self._more()

    def _table(self) -> QTableWidget:
        record, is_real = self._record, self._record.real_cards
        lines: list[tuple[str, Sequence[int | None], str]] = [(tr("showdown.total"), record.totals, "")]
        lines += [
            (str(one.number), record.points_in(one), "–" if one.deal is None else str(one.deal))
            for one in reversed(self._rounds)
        ]
        width, count = self.sheet_width - (60 if is_real else 230), len(self._players)
        room = self.px((width - _ROUND_COLUMN) / count - 3 if self._is_crowded else width / (count + 1) - 10)
        metrics = QFontMetrics(look.font(self.px(13), bold=True))
        names = [_heading(player, metrics, room, may_wrap=self._is_crowded) for player in self._players]
        header_height = self.px(_LINE + (_SECOND_LINE if any("\n" in name for name in names) else 0))
        titles = [tr("scores.round"), *names]
        if not is_real:
            titles.append(tr("match.deal"))
        table = QTableWidget(len(lines), len(titles))
        table.setObjectName("rounds")
        table.setHorizontalHeaderLabels(titles)
        for line, (name, totals, deal) in enumerate(lines):
            points = [("·" if total is None else signed(total), look.points_colour(total or 0)) for total in totals]
            for place, (text, colour) in enumerate([(name, look.CREAM), *points, (deal, look.MUTED)][: len(titles)]):
                cell = QTableWidgetItem(text)
                cell.setTextAlignment(look.CENTRE)
                cell.setForeground(QColor(colour))
                cell.setFont(look.font(self.px(14 if line else 17), bold=not line))
                cell.setFlags(cell.flags() if line else Qt.ItemFlag.NoItemFlags)
                table.setItem(line, place, cell)
        header = table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        if not is_real:
            header.setSectionResizeMode(len(titles) - 1, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(len(titles) - 1, self.px(170))
        if self._is_crowded:
            header.setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(0, self.px(_ROUND_COLUMN))
        header.setSectionsClickable(False)
        header.setFixedHeight(header_height)
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.px(_LINE))
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        if is_real:
            table.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
            table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
            self._line = max(1, min(self._line, len(self._rounds)))
            table.setCurrentCell(self._line, 0)
            table.currentCellChanged.connect(lambda line, *_: self._choose_line(line))
        table.setFixedHeight(header_height + self.px(_LINE) * min(len(lines), _LINES_SHOWN) + 6)
        return table
