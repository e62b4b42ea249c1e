"""Holds what the record's pages share: where the player is in the record, and which rounds are meant."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QComboBox, QLabel, QLayout

from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.evenings import load_evening
from thirteen_qt.store.leaderboard import Winnings
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.system.files import numbered_name
from thirteen_qt.text.evenings import evening_name
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import rules_name
from thirteen_qt.ui.shell.corrections import Corrections
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.stats.periods import DatesPanel, Period, ready_periods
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
    period: Period = field(default_factory=Period)
    evening: int = 0
    """The id of the evening that is chosen in their list."""
    sorted_by: str = ""
    is_reversed: bool = False
    has_solo_games: bool = False
    """These three say how the leaderboard is ordered, and whether it counts games against the computer alone."""
    chart: str = "points"
    feat: str = ""


class RoundActions(NamedTuple):
    replay: Callable[[RoundRecord, RecordPosition], object]
    play_again: Callable[[RoundRecord], object]
    corrections: Corrections
    show_evening: Callable[[int], object]
    reopen_evening: Callable[[int], object]


class RecordFrame(Panel):
    def __init__(self, window: Window, saving: Saving, actions: RoundActions, place: RecordPosition) -> None:
        super().__init__()
        self.host, self.saving, self.round_actions, self.place = window, saving, actions, place
        self.roster = saving.roster
        self._record: Statistics | None = None
        self.winnings: Winnings | None = None
        """The leaderboard's sums for `record`, once they have been worked out."""

    @property
    def record(self) -> Statistics:
        """The statistics of the rounds that the filters leave. A page with no list of rules is not narrowed by them."""
        place = self.place
        scope = RoundFilter(place.rule_set if place.page in ("statistics", "leaderboard") else None, place.real_cards)
        scope = place.period.limiting(scope)
        if self._record is None or self._record.scope != scope:
            self._record, self.winnings = Statistics(self.saving.store, scope), None
        return self._record

    @property
    def period_name(self) -> str:
        period = self.place.period
        return evening_name(load_evening(self.saving.store, period.evening)) if period.evening else period.name

    def uncovered(self) -> None:
        super().uncovered()
        self._record = None
        self.rebuild_soon()

    def failure_label(self, error: StoreError) -> QLabel:
        """Makes a label that says why a page cannot be shown. A damaged save is then offered its recovery."""
        # The question waits, since this panel may be in the middle of opening.
        QTimer.singleShot(0, self, partial(self.saving.offer_recovery, error))
        return self.label(tr(f"save.{error.trouble}"), "error")

    def go(self, **changes: object) -> None:
        """Changes the page, a filter or the chosen line, and rebuilds the panel."""
        vars(self.place).update(changes)
        if self.place.page == "evenings" and self.place.period.evening:
            self.place.period = Period()
        self.rebuild()

    def leave_for(self, action: Callable[[], object]) -> None:
        self.dismiss()
        self.saving.attempt(action)

    def amend(self, action: Callable[[], object]) -> None:
        self.saving.attempt(action)
        self._record = None
        if self.isVisible():
            self.rebuild()

    def period_filter(self) -> QComboBox:
        box = self.drop_down("period", self._periods(), self._period_key, self._choose_period, 236)
        box.setAccessibleName(tr("period.title"))
        return box

    def period_buttons(self) -> QLayout:
        """Offers the same as `period_filter`, at one click each."""
        names = {key: self.shortened(name, 190) for key, name in self._periods().items()}
        if self._period_key == "chosen":
            del names["year" if self.place.period.evening else "chosen"]
        current = self._period_key if self._period_key in names else "dates"
        buttons = self.choices("period", names, current, self._choose_period)
        for place in range(len(names)):
            buttons.setStretch(place, 0)
        return buttons

    @property
    def _period_key(self) -> str:
        return "chosen" if self.place.period.kind in ("dates", "evening") else self.place.period.kind

    def _periods(self) -> dict[str, str]:
        names = {kind: period.name for kind, period in ready_periods().items()}
        if self._period_key not in names:
            names[self._period_key] = self.period_name
        return names | {"dates": tr("period.dates")}

    def _choose_period(self, key: str) -> None:
        def show(period: Period) -> None:
            self.go(period=period, match=0, round=0, sorted_by="", is_reversed=False)

        if key == "dates":
            self.host.open(DatesPanel(self.place.period, show))
        else:
            show(ready_periods().get(key, self.place.period))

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
