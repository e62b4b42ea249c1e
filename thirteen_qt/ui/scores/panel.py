"""The match so far, round by round."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem, QVBoxLayout

from thirteen_qt.match.records import MatchRecord, Player, RoundRecord
from thirteen_qt.ui.style import look
from thirteen_qt.ui.text.language import current_language, tr
from thirteen_qt.ui.text.names import player_name
from thirteen_qt.ui.text.phrasing import deal_text, signed
from thirteen_qt.ui.widgets.panel import Panel

MOST_ROUNDS = 200
_LINE, _LINES_SHOWN = 30, 11


class ScoresPanel(Panel):
    sheet_width = 660
    closes_on_outside_click = True
    first_focus = "rounds"

    def __init__(
        self, record: MatchRecord, players: Sequence[Player], rounds: Sequence[RoundRecord], more: Callable[[], object]
    ) -> None:
        super().__init__()
        self._more = more
        self._record, self._players, self._rounds = record, players, rounds

    def build(self, column: QVBoxLayout) -> None:
        rules = self.label(self._record.plan.rules.name(current_language()), "note", wrap=False)
        column.addLayout(self.line(self.label(tr("action.scores"), "title", wrap=False), None, rules))
        column.addWidget(self._table() if self._rounds else self.label(tr("scores.none_yet")))
        if len(self._rounds) < self._record.played:
            column.addWidget(self.label(tr("scores.only_last", n=len(self._rounds)), "note"))
        more = self.button("record", tr("action.record"), self._show_more)
        column.addLayout(self.footer(tr("common.close"), self.dismiss, more, None))

    def _show_more(self) -> None:
        self.dismiss()
        self._more()

    def _table(self) -> QTableWidget:
        lines = [(tr("showdown.total"), self._record.totals, "")]
        lines += [(str(played.number), played.totals, deal_text(played)) for played in reversed(self._rounds)]
        metrics, room = QFontMetrics(look.font(self.px(13), bold=True)), self.px(430 / (len(self._players) + 1) - 10)
        names = [metrics.elidedText(player_name(player), Qt.TextElideMode.ElideRight, room) for player in self._players]
        titles = [tr("scores.round"), *names, tr("match.deal")]
        table = QTableWidget(len(lines), len(titles))
        table.setObjectName("rounds")
        table.setHorizontalHeaderLabels(titles)
        for line, (name, totals, deal) in enumerate(lines):
            points = [(signed(total), look.points_colour(total)) for total in totals]
            for place, (text, colour) in enumerate([(name, look.CREAM), *points, (deal, look.MUTED)]):
                cell = QTableWidgetItem(text)
                cell.setTextAlignment(look.CENTRE)
                cell.setForeground(QColor(colour))
                cell.setFont(look.font(self.px(14 if line else 17), bold=not line))
                table.setItem(line, place, cell)
        header = table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        header.setSectionResizeMode(len(titles) - 1, QHeaderView.ResizeMode.Fixed)
        header.resizeSection(len(titles) - 1, self.px(170))
        header.setSectionsClickable(False)
        header.setFixedHeight(self.px(_LINE))
        table.verticalHeader().hide()
        table.verticalHeader().setDefaultSectionSize(self.px(_LINE))
        table.setShowGrid(False)
        table.setTabKeyNavigation(False)
        table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        table.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        table.setFixedHeight(self.px(_LINE) * (1 + min(len(lines), _LINES_SHOWN)) + 6)
        return table
