"""Controls the stages that show results: a round's showdown, an evening's scoreboard and the winner's screen."""

from dataclasses import replace
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from thirteen_qt.match.records import MatchRecord, Mode
from thirteen_qt.match.rotation import rotated, rotated_round
from thirteen_qt.match.view import View
from thirteen_qt.store.matches import prizes_in
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.play.controller import Context, Controller
from thirteen_qt.ui.play.moment import Moment
from thirteen_qt.ui.play.seating import standings_on_show
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.table.stage import Stage

if TYPE_CHECKING:
    from thirteen_qt.ui.table.showdown import ShowdownStage

_BEFORE_THE_STARS = 2400
"""The milliseconds for which the winner's screen of a tour stop is shown before its stars."""


class ShowdownController(Controller):
    stage: "ShowdownStage"

    def __init__(self, context: Context, view: View) -> None:
        from thirteen_qt.ui.table.showdown import showdown_for

        super().__init__(context, view)
        assert view.result
        record, played = view.record, rotated_round(view.result, self.moment.nearest_seat)
        standings = standings_on_show(self.services, record)
        totals, showdown = standings.points_of(played.players), showdown_for(len(played.players))
        if record.mode is Mode.REPLAY:
            self.stage = showdown(self.table, played, totals, "record.back", coached=True, is_replay=True)
            return
        has_a_person = any(item.player.is_person for item in self.table.seats)
        seats = zip(standings.standings, standings.seats_in(played), strict=True)
        self.stage = showdown(
            self.table,
            played,
            totals,
            "showdown.see_winner" if record.is_complete else "showdown.next_round",
            coached=has_a_person and self.services.settings.preferences.coach != "off",
            absent=[score.points for score, seat in seats if seat is None and score.rounds],
            can_correct=played.real_cards and self.moment.screen.keeps_score,
            over=context.signals.round_shown.emit,
        )

    def update(self, view: View, moment: Moment) -> None:
        _show_undo_buttons(self.stage, self.services)
        # Remarks may have been switched on or off.
        self.stage.show_remark()

    def advance(self) -> None:
        self.services.saving.attempt(self.context.activity.go_on)


class ScoreboardController(Controller):
    def __init__(self, context: Context, view: View) -> None:
        from thirteen_qt.ui.table.scoreboard import ScoreboardStage

        super().__init__(context, view)
        self.stage = self._board = ScoreboardStage(
            self.table, self.moment.screen, context.signals.round_number_changed.emit
        )

    def round_number(self, view: View) -> int:
        return view.number if self._board.is_over else view.record.played

    def update(self, view: View, moment: Moment) -> None:
        saving, record = self.services.saving, view.record
        last = next(saving.store.rounds(record.id, after=record.played - 1), None)
        standings = standings_on_show(self.services, record)
        players = list(map(saving.roster.__getitem__, standings.player_ids))
        self._board.news.change(played=last, players=saving.roster.seated_in(last) if last else ())
        self._board.show(view, standings, players, has_earlier=_has_other_open_match(self.services, record))
        _show_undo_buttons(self.stage, self.services)

    def perform(self, action: Action) -> None:
        if action is Action.DETAILS:
            self.table.settle()
            if action in self.stage.buttons:
                self.context.signals.account_wanted.emit(self._board.news.played)
        else:
            super().perform(action)

    def advance(self) -> None:
        if self.client.is_over:
            self.table.request(Action.SCOREKEEPER)
        elif self.stage.buttons[Action.ADVANCE].usable:
            self.context.signals.entry_wanted.emit()


class FinaleController(Controller):
    def __init__(self, context: Context, view: View) -> None:
        from thirteen_qt.match.highlights import best_hand
        from thirteen_qt.store.statistics import Statistics
        from thirteen_qt.ui.table.finale import BestHand, FinaleStage

        super().__init__(context, view)
        record, saving, is_online = view.record, self.services.saving, self.moment.screen.is_online
        store, is_private = saving.store, not self.moment.is_for_the_family(view)
        is_coached = is_private and self.services.settings.preferences.coach != "off"
        # At another's table, the save holds only the rounds that were played from here, and none of real cards.
        saved = store.match(record.id) if is_private else record
        losses = Statistics(store).losses(saved) if is_coached and len(record.ranking) == len(record.seated) else None
        best = None
        if found := best_hand(store.rounds(record.id)):
            played, seat = found
            best = BestHand(played, seat, saving.roster.seated_in(played)[seat])
        standings = standings_on_show(self.services, record)
        self.stage = FinaleStage(
            self.table,
            replace(record, standings=standings.standings, played=standings.played),
            has_earlier=not is_online and _has_other_open_match(self.services, record),
            best=best,
            prizes=prizes_in(store, saved) if is_private else {},
            losses=losses and rotated(losses, self.moment.nearest_seat),
        )
        self._is_a_stop = record.stop is not None
        self._stars_soon = QTimer(singleShot=True, interval=_BEFORE_THE_STARS)
        self._stars_soon.timeout.connect(context.signals.stop_ended)
        if self._is_a_stop:
            self._stars_soon.start()

    def advance(self) -> None:
        if self._is_a_stop:
            self._stars_soon.stop()
            self.context.signals.stop_ended.emit()
        else:
            self.services.saving.attempt(self.context.activity.play_again)

    def close(self) -> None:
        self._stars_soon.stop()


def _show_undo_buttons(stage: Stage, services: Services) -> None:
    history = services.matches.history
    for action, step in ((Action.UNDO, history.next_undo), (Action.REDO, history.next_redo)):
        if button := stage.buttons.get(action):
            button.change(usable=step is not None)


def _has_other_open_match(services: Services, record: MatchRecord) -> bool:
    return any(other.id != record.id for other in services.saving.store.open_matches())
