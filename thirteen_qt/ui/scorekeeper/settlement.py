"""Settles an evening: what a point is worth, and who pays whom."""

from collections.abc import Callable

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.settlement import MOST_STAKE, parse_stake
from thirteen_qt.text.language import tr
from thirteen_qt.ui.scorekeeper.settlement_sheet import WIDTH, SettlementSheet
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.panel import Panel


class SettlementPanel(Panel):
    sheet_width = WIDTH + 38
    padding = 18
    first_focus = "stake"

    def __init__(self, services: Services, record: MatchRecord, end: Callable[[], object] | None) -> None:
        """`end` ends the evening, if it is still on."""
        super().__init__()
        self._services, self._end = services, end
        players = list(map(services.saving.roster.__getitem__, record.player_ids))
        self.result = SettlementSheet(record, players, services.window.table.catalogue)
        self._typed = services.settings.preferences.stake
        self._is_readable = True

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(6))
        stake = QLineEdit(self._typed, maxLength=16, placeholderText=tr("settle.nothing"))
        stake.setObjectName("stake")
        stake.setAccessibleName(tr("settle.stake"))
        stake.setFixedWidth(self.px(130))
        stake.textChanged.connect(self._follow)
        title, asks = (
            self.label(tr("evening.settle"), "title", wrap=False),
            self.label(tr("settle.stake"), "heading", wrap=False),
        )
        column.addLayout(self.line(title, None, asks, stake))
        self._canvas = Canvas(WIDTH, self.result.height, self.scale, self.result.draw)
        column.addWidget(self._canvas)
        self.message = self.label("", "error", wrap=False)
        column.addWidget(self.message)
        self._copies = [
            self.button("copy_text", tr("settle.copy_text"), self._copy_text),
            self.button("copy_picture", tr("settle.copy_picture"), self._copy_picture),
        ]
        end = [self.button("end", tr("settle.end"), self._end_evening)] if self._end else []
        column.addLayout(self.footer(tr("common.close"), self.dismiss, *self._copies, None, *end))
        self._follow(self._typed)

    def dismiss(self) -> None:
        super().dismiss()
        if self._is_readable and self._typed != self._services.settings.preferences.stake:
            self._services.settings.prefer(stake=self._typed)

    def _follow(self, typed: str) -> None:
        self._typed = typed
        try:
            self.result.stake, self._is_readable = parse_stake(typed), True
        except ValueError:
            self.result.stake, self._is_readable = None, False
        self.message.setText("" if self._is_readable else tr("settle.bad_stake", most=f"{MOST_STAKE:,}"))
        for button in self._copies:
            button.setEnabled(self._is_readable)
        self._canvas.setAccessibleName(self.result.text)
        self._canvas.update()

    def _copy_text(self) -> None:
        QGuiApplication.clipboard().setText(self.result.text)
        self._services.window.toast.say(tr("settle.copied"))

    def _copy_picture(self) -> None:
        QGuiApplication.clipboard().setImage(self.result.picture())
        self._services.window.toast.say(tr("settle.copied"))

    def _end_evening(self) -> None:
        self.dismiss()
        if self._end:
            self._end()
