"""Holds what the record's pages share: where the player is in the record, and which rounds are meant."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QLabel

from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.statistics import RoundFilter, Statistics, end_of_tonight, start_of_tonight
from thirteen_qt.system.files import numbered_name
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.shell.corrections import Corrections
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.panel import Panel


@dataclass
class RecordPosition:
    """Says where the player is in the record, to come back to after a replay."""

    person: int
    page: str = "history"
    match: int = 0
    round: int = 0
    """`match` and `round` are the chosen lines of the history's two lists, counted from the top."""
    rule_set: int | None = None
    real_cards: bool | None = None
    is_tonight: bool = False
    chart: str = "points"
    feat: str = ""


class RoundActions(NamedTuple):
    replay: Callable[[RoundRecord, RecordPosition], object]
    play_again: Callable[[RoundRecord], object]
    corrections: Corrections
    show_evening: Callable[[int], object]


class RecordFrame(Panel):
    def __init__(self, window: Window, saving: Saving, actions: RoundActions, place: RecordPosition) -> None:
        super().__init__()
        self.host, self.saving, self.round_actions, self.place = window, saving, actions, place
        self.roster = saving.roster
        self._record: Statistics | None = None

    @property
    def record(self) -> Statistics:
        """The statistics of the rounds that the filters leave. A page with no list of rules is not narrowed by them."""
        place, now = self.place, datetime.now()
        scope = RoundFilter(None if place.page in ("history", "album") else place.rule_set, place.real_cards)
        if place.is_tonight:
            scope = scope._replace(since=start_of_tonight(now), until=end_of_tonight(now))
        if self._record is None or self._record.scope != scope:
            self._record = Statistics(self.saving.store, scope)
        return self._record

    def rebuild(self, scale: float | None = None) -> None:
        self._record = None
        super().rebuild(scale)

    def failure_label(self, error: StoreError) -> QLabel:
        """Makes a label that says why a page cannot be shown. A damaged save is then offered its recovery."""
        # The question waits, since this panel may be in the middle of opening.
        QTimer.singleShot(0, self, partial(self.saving.offer_recovery, error))
        return self.label(tr(f"save.{error.trouble}"), "error")

    def go(self, **changes: object) -> None:
        """Changes the page, a filter or the chosen line, and rebuilds the panel."""
        vars(self.place).update(changes)
        self.rebuild()

    def leave_for(self, action: Callable[[], object]) -> None:
        self.dismiss()
        self.saving.attempt(action)

    def amend(self, action: Callable[[], object]) -> None:
        self.saving.attempt(action)
        self.rebuild()

    def person_filter(self) -> QComboBox:
        people = {one.id: player_name(one) for one in (*self.roster.people, self.roster[self.place.person])}
        box = self.drop_down("person", people, self.place.person, lambda key: self.go(person=key))
        box.setAccessibleName(tr("player.name"))
        return box

    def rules_filter(self) -> QComboBox:
        """Makes the list that filters by rules.

        Rules that were edited between matches are listed once for each form.
        """
        names: dict[int | None, str] = {None: tr("record.all_rules")}
        for key, rules in self.record.rule_sets().items():
            names[key] = numbered_name(rules_name(rules), set(names.values()).__contains__)
        box = self.drop_down("rule_set", names, self.place.rule_set, lambda key: self.go(rule_set=key))
        box.setAccessibleName(tr("match.rules"))
        return box
