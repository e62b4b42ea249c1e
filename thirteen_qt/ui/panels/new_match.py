"""Chooses the players, length and rules of a match."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractSpinBox, QLineEdit, QSpinBox, QVBoxLayout

from thirteen_qt.core.deal import DEAL_DIGITS, MAX_PLAYERS, MIN_PLAYERS, parse_deal_number
from thirteen_qt.core.records import DEFAULT_ROUNDS, MAX_ROUNDS, MatchPlan
from thirteen_qt.presets import classic
from thirteen_qt.ui.language import tr
from thirteen_qt.ui.panels import fields
from thirteen_qt.ui.panels.panel import Panel


class NewMatchPanel(Panel):
    sheet_width = 540

    def __init__(self, plan: MatchPlan, started: Callable[[MatchPlan, int | None], object], *, ends_one: bool) -> None:
        super().__init__()
        self._started, self._ends_one = started, ends_one
        self._players, self._flush = plan.players, plan.rules.ranking.flush
        self._rounds, self._endless = plan.rounds or DEFAULT_ROUNDS, plan.rounds is None
        self._deal, self._deal_is_bad = "", False

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("match.title"), "title"))
        counts = {count: tr("match.player_count", n=count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        players = self.choices("players", counts, self._players, partial(setattr, self, "_players"))
        column.addLayout(self.field(tr("match.players"), players))
        self._add_rounds(column)
        fields.add_flush_field(self, column, self._flush, partial(setattr, self, "_flush"))

        deal = QLineEdit(self._deal)
        deal.setObjectName("deal")
        deal.setPlaceholderText(tr("match.deal_hint"))
        deal.textChanged.connect(partial(setattr, self, "_deal"))
        column.addLayout(self.field(tr("match.deal"), deal))
        if self._deal_is_bad:
            column.addWidget(self.label(tr("match.bad_deal", n=DEAL_DIGITS), "error"))
        if self._ends_one:
            column.addWidget(self.label(tr("match.ends_current"), "note"))
        column.addLayout(self.footer(tr("welcome.start"), self._start, self.cancel_button()))

    def _add_rounds(self, column: QVBoxLayout) -> None:
        count = QSpinBox(minimum=1, maximum=MAX_ROUNDS, value=self._rounds)
        count.setObjectName("rounds")
        count.setAccessibleName(tr("match.rounds"))
        count.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
        count.setAlignment(Qt.AlignmentFlag.AlignCenter)
        count.valueChanged.connect(partial(setattr, self, "_rounds"))
        fewer = self.button("fewer", "−", lambda: count.setValue(count.value() - 1))
        more = self.button("more", "+", lambda: count.setValue(count.value() + 1))
        endless = self.button("endless", tr("match.endless"), lambda: show(endless=not self._endless))
        endless.setCheckable(True)
        endless.setChecked(self._endless)

        def show(*, endless: bool) -> None:
            self._endless = endless
            for widget in (fewer, count, more):
                widget.setEnabled(not endless)

        line = self.line()
        for button in (fewer, more):
            button.setAutoRepeat(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for widget, share in ((fewer, 0), (count, 1), (more, 0), (endless, 1)):
            line.addWidget(widget, share)
        column.addLayout(self.field(tr("match.rounds"), line))
        show(endless=self._endless)

    def _start(self) -> None:
        try:
            deal = parse_deal_number(self._deal) if self._deal.strip() else None
        except ValueError:
            self._deal_is_bad = True
            self.rebuild()
            return
        self.dismiss()
        self._started(
            MatchPlan(classic(flush=self._flush), self._players, None if self._endless else self._rounds), deal
        )
