"""Shows a client's view of its match on the table, and hands what the player does to the controller of that step."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from PySide6.QtCore import Qt

from thirteen_qt.career.tour import stop_of
from thirteen_qt.match import events
from thirteen_qt.match.events import Event
from thirteen_qt.match.rotation import rotated_round
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.view import View
from thirteen_qt.runner.client import Client
from thirteen_qt.runner.listeners import Unsubscribe
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import bot_failure, rules_name
from thirteen_qt.text.tour import stop_title
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.play.arranging import ArrangingController
from thirteen_qt.ui.play.controller import Context, Controller, PlaySignals
from thirteen_qt.ui.play.moment import Moment, RoundStep
from thirteen_qt.ui.play.pauses import CoverController, WaitingController
from thirteen_qt.ui.play.results import FinaleController, ScoreboardController, ShowdownController
from thirteen_qt.ui.play.seating import seat_players, show_belongings
from thirteen_qt.ui.play.tuner import WindowTuner
from thirteen_qt.ui.shell.activity import Activity, Seats
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.table.stage import Stage

_CONTROLLERS: dict[RoundStep, type[Controller]] = {
    RoundStep.COVER: CoverController,
    RoundStep.ARRANGING: ArrangingController,
    RoundStep.WAITING: WaitingController,
    RoundStep.SHOWDOWN: ShowdownController,
    RoundStep.SCOREBOARD: ScoreboardController,
    RoundStep.FINALE: FinaleController,
}


class Presenter(PlaySignals):
    """Shows a `Client` on the table, without knowing whether its match is local, hosted, joined,
    practice or a replay.
    """

    def __init__(self, services: Services, show_cards_of: Callable[[int], object]) -> None:
        """`show_cards_of` puts a person's cards and purse on the table."""
        super().__init__(services.window)
        self._services, self._show_cards_of = services, show_cards_of
        self._table, self._saving = services.window.table, services.saving
        self.activity: Activity | None = None
        """This is what is on the table."""
        self.match: Activity | None = None
        """The open match, even while practice or a replay is on the table."""
        self._controller: Controller | None = None
        self._seats: Seats = ()
        self._unsubscribe: Unsubscribe = lambda: None
        self._uncovered: Moment | None = None
        self._seen_result: Controller | None = None
        """The controller of a result that was on show before, and is shown again only in case it was missed."""
        self._faults_told = 0
        self.tuner = WindowTuner(self)
        self.tuner.progressed.connect(self.show_status)
        self.round_number_changed.connect(self.show_status)
        self.tuner.finished.connect(lambda: self._table.stage.refresh())
        self.answers_wanted.connect(self._use_answers, Qt.ConnectionType.QueuedConnection)
        services.settings.changed.connect(lambda: self._saving.attempt(self.refresh))

    @property
    def client(self) -> Client | None:
        return self.activity.client if self.activity else None

    @property
    def result(self) -> RoundRecord | None:
        """The round on show, with its seats as they are on the table."""
        moment = self._controller.moment if self._controller else None
        return rotated_round(moment.result, moment.nearest_seat) if moment and moment.result else None

    def show(self, activity: Activity | None) -> None:
        """Puts that activity on the table, or with None frees the table. A match that was there stays saved."""
        before, table = self.activity, self._table
        self._let_go()
        self.activity = activity
        if activity is None or not activity.is_temporary:
            self.match = activity
        if activity is None:
            table.conceal()
            table.seat_players([])
            table.private.show()
            table.play(Stage(table))
            self.table_freed.emit()
            return
        view = activity.client.view
        if view.result or activity.is_temporary or (before and before.is_temporary):
            table.conceal()
        self._unsubscribe = activity.client.subscribe(self._on_change, self._on_answer)
        self._saving.attempt(self.refresh)
        if view.result and not activity.is_temporary:
            table.settle()
            self._seen_result = self._controller
        if _is_dealt(view):
            self.tuner.tune_for(view.record.rules, view.cards.players if view.cards else len(view.players))

    def back_to_match(self) -> None:
        """Ends practice or a replay, if one is on the table."""
        if self.activity is not self.match:
            self.show(self.match)

    def close(self) -> None:
        """Stops following the match, and leaves the table as it looks."""
        self._let_go()
        self.activity = self.match = None

    def refresh(self) -> None:
        """Brings the table up to the match and its players. It may raise StoreError, and can then be called again."""
        if (activity := self.activity) is None:
            return
        view = activity.client.view
        moment, controller = Moment.of(view, activity.client.screen, self._uncovered), self._controller
        if controller and controller.can_show(moment):
            self._seats = seat_players(self._services, view, controller.moment)
        else:
            controller = self._change_stage(activity, view, moment)
        controller.update(view, moment)
        activity.on_shown(self._seats)
        self.show_status()

    def show_changed_players(self) -> None:
        """Shows a name, a face or a bot that has changed. It may raise StoreError."""
        if self._controller and self.client:
            self.refresh()
            self.answers_wanted.emit()

    def perform(self, action: Action) -> None:
        """Carries out an action that belongs to whatever is on the table."""
        if action is Action.ARRANGE and self._controller and self._controller is self._seen_result:
            self._controller.perform(Action.ADVANCE)
        if self._controller:
            self._controller.perform(action)
        else:
            self._table.stage.perform(action)

    def open_seat(self, player: int) -> bool:
        """Lets the activity answer a click on that player, and says whether it did."""
        places = {item.player.id: seat for item, seat in zip(self._table.seats, self._seats, strict=False)}
        if self.client and not self._seats:
            # The scoreboard has lines, and no places on the table.
            places = {one: seat for seat, one in enumerate(self.client.view.players)}
        return self.activity is not None and self.activity.open_seat(places.get(player))

    def save_draft(self) -> None:
        """Saves the hand that is being set, without the usual pause. It may raise StoreError."""
        if self._controller:
            self._controller.save()

    def show_status(self) -> None:
        """Writes the round's number and the rules' name in the bar."""
        if (activity := self.activity) is None:
            return
        view = activity.client.view
        record, number = view.record, self._controller.round_number(view) if self._controller else view.number
        is_private = not (self._controller and self._controller.moment.is_for_the_family(view))
        if activity.client.is_over:
            title = tr("action.scores")
        else:
            title = tr("table.round_of" if record.rounds else "table.round", n=number, rounds=record.rounds)
        if not self._saving.is_on:
            note = tr("table.not_saving")
        elif stop := stop_of(record):
            note = stop_title(stop)
        elif is_private and _is_dealt(view) and self.tuner.percent is not None and self.tuner.rules == record.rules:
            note = activity.note or tr("table.tuning", n=self.tuner.percent)
        else:
            note = activity.note or rules_name(record.rules)
        self._table.show_status(activity.title or title, note)

    def _let_go(self) -> None:
        self._table.settle()
        self._unsubscribe()
        if self._controller:
            self._controller.close()
        if self.activity:
            self.activity.on_hidden()
        self._controller = self._uncovered = self._seen_result = None
        self._faults_told = 0

    def _change_stage(self, activity: Activity, view: View, moment: Moment) -> Controller:
        def lift_cover() -> None:
            self._uncovered = moment
            self._saving.attempt(self.refresh)

        before, table = self._controller, self._table
        if before:
            before.close()
        table.settle()
        if moment.screen.is_shared:
            table.conceal()
        self._seats = seat_players(self._services, view, moment)
        show_belongings(self._services, self._show_cards_of, view, moment)
        context = Context(self._services, self, activity, moment, self._seats, lift_cover)
        self._controller = controller = _CONTROLLERS[moment.step](context, view)
        table.play(controller.stage)
        if before and before.moment.step is moment.step is RoundStep.SHOWDOWN:
            # A corrected round has had its showdown.
            table.settle()
        return controller

    def _on_change(self, happened: Sequence[Event]) -> None:
        kinds = set(map(type, happened))
        if events.CardsDealt in kinds:
            self._faults_told = 0
        # The refresh is tried by itself, since the command is saved by now and a retry must not send it again.
        self._saving.attempt(self.refresh)
        if self.activity and events.HandTried in kinds:
            self.activity.on_hand_tried()
        if events.MatchEnded in kinds:
            self.match_ended.emit()

    def _on_answer(self) -> None:
        """Passes a bot's answer to the window's thread.

        It runs on the bot's thread, perhaps after the window has gone.
        """
        with suppress(RuntimeError):
            self.answers_wanted.emit()

    def _use_answers(self) -> None:
        """Shows the hints that are ready, and sends the bots' plays. The first call of a round starts them thinking."""
        controller, client = self._controller, self.client
        if not (controller and client and controller.lets_bots_think):
            return
        controller.use_answers()
        if len(faults := client.bot_faults) > self._faults_told:
            self._faults_told = len(faults)
            told = [bot_failure(turn.bot, turn.fault) for turn in faults if turn.fault]
            self._services.window.toast.say("\n".join(dict.fromkeys(told)))
        controller.move_bots_on()
        if controller is not self._controller:
            for action in controller.keys_typed_ahead():
                self.perform(action)


def _is_dealt(view: View) -> bool:
    """Says whether the computer dealt the round on show. Real cards have no bots and no coach, so need no tuning."""
    return not (view.result or view.record).real_cards
