"""Shows the view of whichever match has the table, and sends it what the player does."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QObject, QSignalBlocker, Qt, QTimer, Signal

from thirteen_qt.career.tour import stop_of
from thirteen_qt.match import commands, events
from thirteen_qt.match.commands import Command
from thirteen_qt.match.events import Event
from thirteen_qt.match.players import Kind
from thirteen_qt.match.records import RoundRecord
from thirteen_qt.match.turning import turned_round
from thirteen_qt.match.view import View
from thirteen_qt.runner.chooser import Chooser
from thirteen_qt.runner.runner import Runner
from thirteen_qt.system.awake import StayAwake
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import bot_failure, foul_price, foul_reason, rules_name
from thirteen_qt.text.tour import stop_title
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.play.stages import Act, Here, Stages, act_for, coaching
from thirteen_qt.ui.play.tuner import WindowTuner
from thirteen_qt.ui.shell.company import Company
from thirteen_qt.ui.shell.preferences import Preferences
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.settings import Settings
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.table.arranging import ArrangingStage, Helpers
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.table.waiting import CoverStage

_DRAFT_PAUSE = 220
_TYPE_AHEAD = 700
_BEFORE_THE_STARS = 2400
_HELP = (Action.ARRANGE, Action.HINT, Action.NEXT_SUGGESTION)


class Aside(NamedTuple):
    """Practice or a replay, which borrows the table from the match."""

    runner: Runner
    title: Callable[[], str]
    tried: Callable[[], object] = lambda: None
    left: Callable[[], object] = lambda: None
    is_at_stake: Callable[[], bool] = lambda: False
    """Help would forfeit a result."""


class _Shown(NamedTuple):
    """While this stays the same, so does the stage."""

    runner: Runner
    act: Act
    number: int
    seat: int | None
    result: RoundRecord | None
    here: Here
    player: int | None
    """Whose hand it is."""
    is_shared: bool


class Presenter(QObject):
    round_shown = Signal()
    match_ended = Signal()
    entry_wanted = Signal()
    """A round of real cards is to be entered."""
    stop_ended = Signal()
    """The finale of a stop of the tour has had its moment."""
    table_freed = Signal()
    """No match has it."""
    _woken = Signal()

    def __init__(self, window: Window, saving: Saving, settings: Settings, matches: Chooser, stages: Stages) -> None:
        super().__init__(window)
        self._window, self._table, self._saving, self._settings = window, window.table, saving, settings
        self._matches, self._stages = matches, stages
        self.aside: Aside | None = None
        self.company: Company | None = None
        """Has the table in place of the chooser's match."""
        self._shown: _Shown | None = None
        self._uncovered: tuple[int, int | None, int | None] | None = None
        """The round, the seat and the player whose cover has been lifted."""
        self._awake = StayAwake()
        self._resumed_on: Stage | None = None
        """A result that was left, and is shown again in case it was never seen."""
        self._told_faults = 0
        self._typed_ahead: list[Action] = []
        self._waiting = QElapsedTimer()
        self.tuner = WindowTuner(self)
        self.tuner.progressed.connect(self.show_status)
        self.tuner.finished.connect(lambda: self._table.stage.refresh())
        # A write waits for the disk, so it is kept out of the card's flight.
        self._save_soon = QTimer(self, singleShot=True, interval=_DRAFT_PAUSE)
        self._save_soon.timeout.connect(lambda: saving.attempt(self.save_draft))
        self._stars_soon = QTimer(self, singleShot=True, interval=_BEFORE_THE_STARS)
        self._stars_soon.timeout.connect(self.stop_ended)
        self._woken.connect(self._take_in_thoughts, Qt.ConnectionType.QueuedConnection)
        settings.changed.connect(self._follow_settings)
        window.closing.connect(lambda: self._awake.set(False))

    @property
    def runner(self) -> Runner | None:
        return self.aside.runner if self.aside else self.match

    @property
    def match(self) -> Runner | None:
        """Whatever may have borrowed the table from it."""
        return self.company.runner if self.company else self._matches.current

    @property
    def result(self) -> RoundRecord | None:
        """The round on show, with its seats as they are on the table."""
        shown = self._shown
        return turned_round(shown.result, self._nearest(shown)) if shown and shown.result else None

    def follow_chooser(self) -> None:
        if self.company:
            self.company.withdraw()
        self.company = None
        self.take_up()

    def keep_company(self, company: Company) -> None:
        """Any other match stays open."""
        if self.company is not company:
            self._saving.attempt(self.save_draft)
            with QSignalBlocker(self):
                self._matches.put_away()
        self.company = company
        self.take_up()

    def take_up(self, aside: Aside | None = None) -> None:
        """Shows the chooser's match from the start of where it stands, or what borrows the table from it."""
        self._save_soon.stop()
        self._table.settle()
        if aside or self.aside:
            self._table.conceal()
        if aside and self.company:
            self.company.withdraw()
        self.aside, self._shown, self._uncovered, self._told_faults = aside, None, None, 0
        if (runner := self.runner) is None:
            self._awake.set(False)
            self._table.conceal()
            self._table.seat_players([])
            self._table.play(Stage(self._table))
            self.table_freed.emit()
            return
        runner.listeners, runner.wake = [partial(self._follow, runner)], self._wake
        if runner.match.last:
            self._table.conceal()
        self._saving.attempt(self.show)
        if runner.match.last and not aside:
            self._table.settle()
            self._resumed_on = self._table.stage
        if not runner.record.plan.real_cards:
            self.tuner.tune_for(runner.record.plan.rules)

    def clear(self) -> None:
        """Until it is known what the save holds."""
        with QSignalBlocker(self):
            self.follow_chooser()

    def end_aside(self) -> None:
        if self.aside:
            self.take_up()

    def show(self) -> None:
        """Brings the table up to the match. It may raise StoreError, and be called again."""
        if (runner := self.runner) is None:
            return
        view, before, company = runner.view_at_the_screen(), self._shown, self._company
        here = company.seats_here if company else view.record.plan.seats_of(Kind.PERSON)
        is_shared = company.is_screen_shared if company else len(here) > 1
        player = None if view.seat is None else view.record.plan.player_ids[view.seat]
        is_uncovered = self._uncovered == (view.number, view.seat, player)
        act = act_for(view, here, is_shared=is_shared, is_uncovered=is_uncovered)
        number = 0 if act is Act.SCOREBOARD else view.number
        shown = _Shown(runner, act, number, view.seat, view.result, here, player, is_shared)
        self._awake.set(view.record.plan.real_cards and not runner.is_over)
        # Those who share a screen must not be left looking at the last one's hand while other devices play.
        is_same_round = before and before._replace(act=act, seat=None, player=None) == shown
        may_stay = is_same_round and not (company and is_shared)
        if act is Act.WAITING and (stage := self._arranging()) and may_stay:
            if not stage.locked:
                stage.locked = True
                self._waiting.start()
                stage.tell("arrange.waiting")
        elif shown != before:
            self._put_on(shown, view)
            if before and before.act is act is Act.SHOWDOWN:
                # A corrected round has had its showdown.
                self._table.settle()
        elif (stage := self._arranging()) and stage.locked:
            # The host did not take the play.
            stage.locked = False
            stage.tell("")
        if view.record.plan.real_cards:
            self._stages.fill_in(self._table.stage, view, runner.history)
        if company and self._shown:
            self._stages.seat(view, self._nearest(self._shown), self._elsewhere(self._shown))
            company.decorate()
        self._follow_settings()

    def reseat(self) -> None:
        """After a name, a face or a bot has changed."""
        if self.runner and self._shown:
            shown = self._shown
            self._stages.seat(self.runner.view_at_the_screen(), self._nearest(shown), self._elsewhere(shown))
            self.show()
            self._woken.emit()

    def perform(self, action: Action) -> None:
        stage, aside = self._table.stage, self.aside
        if self.runner is None:
            stage.perform(action)
        elif action in (Action.ADVANCE, Action.ARRANGE) and isinstance(stage, ArrangingStage) and stage.locked:
            self._typed_ahead.append(action)
        elif aside and (action is Action.EARLIER_MATCH or (action is Action.DESELECT and aside.runner.match.last)):
            self._leave(aside)
        elif action is Action.ADVANCE:
            self._advance()
        elif action in _HELP and not self._allows_hints:
            if isinstance(stage, ArrangingStage) and not stage.locked:
                stage.tell("together.hints_are_off")
        elif aside and isinstance(stage, ArrangingStage) and stage.would_be_first_help(action) and aside.is_at_stake():
            answers = {tr("forfeit.anyway"): partial(stage.perform, action), tr("forfeit.alone"): None}
            self._window.ask(tr("forfeit.title"), tr("forfeit.text"), answers)
        else:
            if action is Action.ARRANGE:
                if stage is self._resumed_on:
                    self._advance()
                self._table.settle()
            self._table.stage.perform(action)
        if action is Action.SORT and isinstance(stage, ArrangingStage) and not aside:
            self._settings.prefer(sort_by_suit=stage.editor.draft.is_by_suit)

    def save_draft(self) -> None:
        self._save_soon.stop()
        stage, shown = self._arranging(), self._shown
        if stage and shown and shown.seat is not None and shown.seat == shown.runner.view_at_the_screen().seat:
            shown.runner.send(commands.MoveCards(shown.seat, stage.editor.draft))

    def show_status(self) -> None:
        if (runner := self.runner) is None:
            return
        plan, number = runner.record.plan, runner.view(None).number
        tuned = self.tuner.percent if self.tuner.rules == plan.rules else None
        text = (
            tr("table.round", n=number) if plan.rounds is None else tr("table.round_of", n=number, rounds=plan.rounds)
        )
        note = rules_name(plan.rules) if tuned is None else tr("table.tuning", n=tuned)
        if stop := stop_of(runner.record):
            note = stop_title(stop)
        note = (self._company and self._company.note) or note
        title = self.aside.title() if self.aside else tr("action.scores") if runner.is_over else text
        self._table.show_status(title, note if self._saving.is_on else tr("table.not_saving"))

    @property
    def _company(self) -> Company | None:
        return None if self.aside else self.company

    @property
    def _allows_hints(self) -> bool:
        return self._company is None or self._company.allows_hints

    @property
    def _preferences(self) -> Preferences:
        """Those that hold while a hand is set."""
        preferences = self._settings.preferences
        return preferences if self._allows_hints else replace(preferences, coach="off")

    def _nearest(self, shown: _Shown) -> int:
        if shown.seat is not None:
            return shown.seat
        return shown.here[0] if self._company and shown.here else 0

    def _elsewhere(self, shown: _Shown) -> set[int]:
        return set(range(shown.runner.record.plan.players)) - set(shown.here) if self._company else set()

    def _arranging(self) -> ArrangingStage | None:
        stage, shown = self._table.stage, self._shown
        return stage if isinstance(stage, ArrangingStage) and shown and shown.runner is self.runner else None

    def _put_on(self, shown: _Shown, view: View) -> None:
        table, stages, preferences = self._table, self._stages, self._settings.preferences
        self._save_soon.stop()
        table.settle()
        company, nearest = self._company, self._nearest(shown)
        if shown.is_shared:
            table.conceal()
        stages.prepare(view, nearest, self._elsewhere(shown))
        stage: Stage
        if shown.act is Act.ARRANGING and view.seat is not None:
            hinted = partial(self._send, commands.TakeHint(view.seat))
            helpers = Helpers(shown.runner.hints(view.seat), self._save_soon.start, self._woken.emit, hinted)
            stage = stages.arranging(view, helpers, self._preferences)
        elif shown.act is Act.SHOWDOWN:
            stage = stages.showdown(view, nearest, preferences, self.round_shown.emit)
        elif shown.act is Act.WAITING and company:
            stage = company.waiting_stage()
        else:
            stage = stages.other(shown.act, view, nearest, preferences, is_alone=company is None)
        self._shown = shown
        table.play(stage)
        self._stars_soon.stop()
        if shown.act is Act.FINALE and view.record.plan.stop:
            self._stars_soon.start()
        if shown.act is Act.WAITING:
            self._woken.emit()

    def _follow(self, runner: Runner, happened: Sequence[Event]) -> None:
        if runner is not self.runner:
            return
        kinds = set(map(type, happened))
        if events.CardsDealt in kinds:
            self._told_faults = 0
        # Apart from the command, which is saved by now and must not be sent again.
        self._saving.attempt(self.show)
        if self.aside and events.HandTried in kinds:
            self.aside.tried()
        if events.MatchEnded in kinds:
            self.match_ended.emit()

    def _follow_settings(self) -> None:
        if (stage := self._arranging()) and self.runner and not self.aside:
            coach = coaching(self.runner.record, self._preferences)
            if stage.coach != coach:
                stage.coach_as(coach)
            stage.buttons[Action.ARRANGE].setVisible(self._allows_hints)
        self.show_status()

    def _send(self, command: Command) -> None:
        if runner := self.runner:
            self._saving.attempt(partial(runner.send, command))

    def _leave(self, aside: Aside) -> None:
        self.end_aside()
        aside.left()

    def _advance(self) -> None:
        stage, runner, shown = self._table.stage, self.runner, self._shown
        was_showing = not stage.is_over
        self._table.settle()
        if runner is None or shown is None or was_showing:
            return
        if isinstance(stage, ArrangingStage) and shown.seat is not None:
            self._confirm(stage, shown.seat)
        elif isinstance(stage, CoverStage) and stage.may_lift:
            self._uncovered = (shown.number, shown.seat, shown.player)
            self._saving.attempt(self.show)
        elif shown.act is Act.SHOWDOWN and self.aside:
            self._leave(self.aside)
        elif shown.act is Act.SHOWDOWN:
            self._saving.attempt(self.company.go_on if self.company else runner.go_on)
        elif shown.act is Act.SCOREBOARD and runner.is_over:
            self._table.request(Action.SCOREKEEPER)
        elif shown.act is Act.SCOREBOARD:
            self.entry_wanted.emit()
        elif shown.act is Act.FINALE and stop_of(runner.record):
            self._stars_soon.stop()
            self.stop_ended.emit()
        elif shown.act is Act.FINALE:
            self._saving.attempt(self.company.play_again if self.company else self._matches.start_again)

    def _confirm(self, stage: ArrangingStage, seat: int) -> None:
        def confirm() -> None:
            self._save_soon.stop()
            self._typed_ahead.clear()
            self._take_in_thoughts()
            self._send(commands.Confirm(seat, play))

        if (chosen := stage.play) is None:
            stage.explain_why_not()
            return
        play = chosen
        if foul := stage.editor.foul:
            text = f"{foul_reason(foul, stage.editor.draft.rows, stage.rules.ranking)}\n{foul_price(stage.rules)}"
            self._window.ask(tr("foul.title"), text, {tr("foul.anyway"): confirm, tr("foul.set_again"): None})
        else:
            confirm()

    def _wake(self) -> None:
        """On a thinking thread, perhaps after the window has gone."""
        with suppress(RuntimeError):
            self._woken.emit()

    def _take_in_thoughts(self) -> None:
        """Nothing thinks until the cards are dealt, so that it takes no time from a launch or from their flight."""
        runner, stage, shown = self.runner, self._arranging(), self._shown
        if not (runner and shown and runner.match.round) or (stage and stage.is_dealing) or shown.act is Act.COVER:
            return
        if stage and shown.seat is not None and not stage.locked:
            stage.hints.prepare()
            stage.controls.show()
            if self._allows_hints and (proposed := runner.proposal(shown.seat)):
                stage.offer(proposed)
        if len(faults := runner.faults) > self._told_faults:
            self._told_faults = len(faults)
            told = [bot_failure(turn.bot, turn.fault) for turn in faults if turn.fault]
            self._window.toast.say("\n".join(dict.fromkeys(told)))
        self._saving.attempt(runner.collect)
        if stage and stage.locked and stage is not self._table.stage:
            # Keys from a quick player count; keys from one who grew impatient would skip the result.
            typed, self._typed_ahead = self._typed_ahead, []
            for action in typed if self._waiting.elapsed() < _TYPE_AHEAD else ():
                self.perform(action)
