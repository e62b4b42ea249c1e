"""Chooses what to practise."""

from collections.abc import Callable
from datetime import date
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.career.practice import Drill, daily_results
from thirteen_qt.match.players import Player
from thirteen_qt.runner.practice import mistakes_of
from thirteen_qt.store.store import Store
from thirteen_qt.text.coach import NO_LOSS, loss_in_words
from thirteen_qt.text.language import tr
from thirteen_qt.ui.practice.calendar import Month
from thirteen_qt.ui.widgets.panel import Panel


class PracticePanel(Panel):
    sheet_width = 760
    closes_on_outside_click = True
    first_focus, first_focus_shows = "tricky", True

    def __init__(self, store: Store, person: Player, chosen: Callable[[Drill], object]) -> None:
        super().__init__()
        self._chosen = chosen
        self._mistakes = len(mistakes_of(store, person))
        self._daily = daily_results(store.preferences(), person.id)
        self.month = Month(self, self._daily, date.today())

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("practice.title"), "title"))
        notes = {
            Drill.TRICKY: tr("practice.tricky_note"),
            Drill.MISTAKES: tr(
                "practice.mistakes_note" if self._mistakes else "practice.no_mistakes", n=self._mistakes
            ),
            Drill.DAILY: self._daily_note(),
        }
        drills = self.column(spacing=6)
        for kind, note in notes.items():
            button = self.button(kind, tr(f"practice.{kind}"), partial(self._choose, kind))
            button.setProperty("large", True)
            button.setEnabled(kind is not Drill.MISTAKES or self._mistakes > 0)
            button.setAccessibleDescription(note)
            drills.addWidget(button)
            drills.addWidget(self.label(note, "small"))
            drills.addStretch()
        across = self.line(drills, spacing=30)
        across.addLayout(self.month.build())
        column.addLayout(across)
        column.addWidget(self.label(tr("practice.note"), "note"))
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _daily_note(self) -> str:
        today = date.today().isoformat()
        if (loss := self._daily.get(today)) is None:
            return tr("practice.daily_helped" if today in self._daily else "practice.daily_note")
        if loss < NO_LOSS:
            return tr("practice.daily_best")
        return tr("practice.daily_done", verdict=loss_in_words(loss), loss=f"{loss:.2f}")

    def _choose(self, kind: Drill) -> None:
        self.dismiss()
        self._chosen(kind)
