"""Controls the stage on which the player sets a hand: saves the draft, offers hints and confirms the play."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QTimer

from thirteen_qt.career.tour import stop_of
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.setting import Play
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command
from thirteen_qt.match.records import Mode
from thirteen_qt.match.view import View
from thirteen_qt.text.fouls import foul_price, foul_reason
from thirteen_qt.text.language import tr
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.play.controller import Context, Controller
from thirteen_qt.ui.play.moment import Moment, RoundStep
from thirteen_qt.ui.table.arranging import ArrangingStage, Helpers, PracticeStage

_DRAFT_PAUSE, _TYPE_AHEAD, _BOTS_PAUSE = 220, 700, 40
"""These are in milliseconds."""
_HELP = (Action.ARRANGE, Action.HINT, Action.NEXT_SUGGESTION)


class ArrangingController(Controller):
    stage: ArrangingStage

    def __init__(self, context: Context, view: View) -> None:
        super().__init__(context, view)
        assert view.cards and view.seat is not None
        self._seat, self._record = view.seat, view.record
        self._typed_ahead: list[Action] = []
        self._since_confirming = QElapsedTimer()
        # A write waits for the disk, so it is kept out of the card's flight.
        self._save_soon = QTimer(singleShot=True, interval=_DRAFT_PAUSE)
        self._save_soon.timeout.connect(lambda: self.services.saving.attempt(self.save))
        self._ask_again = QTimer(singleShot=True, interval=_BOTS_PAUSE)
        self._ask_again.timeout.connect(context.signals.answers_wanted)
        helpers = Helpers(
            hints=self.client.hints(view.cards),
            changed=self._save_soon.start,
            dealt=context.signals.answers_wanted.emit,
            hinted=partial(self._send, commands.TakeHint(view.seat)),
        )
        by_suit = self.services.settings.preferences.sort_by_suit
        draft = view.hand.draft or Draft.dealt(view.cards.hand, by_suit=by_suit)
        if stop := stop_of(view.record):
            from thirteen_qt.ui.table.guide import stage_at

            self.stage = stage_at(stop, self.table, draft, view, helpers, self._coaching)
        else:
            kind = PracticeStage if self._is_practice else ArrangingStage
            self.stage = kind(self.table, draft, view.cards, helpers, self._coaching, is_hinted=view.hand.hinted)

    @property
    def lets_bots_think(self) -> bool:
        return not self.stage.is_dealing

    def can_show(self, moment: Moment) -> bool:
        """A confirmed hand stays on the table while the others finish, unless other players can see the screen."""
        is_public = moment.screen.is_online and moment.screen.is_shared
        waiting = self.moment._replace(step=RoundStep.WAITING, seat=None, player=None)
        return moment == self.moment or (moment == waiting and not is_public)

    def update(self, view: View, moment: Moment) -> None:
        stage, is_confirmed = self.stage, moment.step is RoundStep.WAITING
        if stage.locked != is_confirmed:
            # It is unlocked again if the host did not take the play.
            stage.locked = is_confirmed
            stage.tell("arrange.waiting" if is_confirmed else "")
            self._since_confirming.start()
        if stage.coach != self._coaching:
            stage.coach_as(self._coaching)
        stage.buttons[Action.ARRANGE].setVisible(self.client.screen.allows_hints)

    def perform(self, action: Action) -> None:
        stage = self.stage
        if stage.locked and action in (Action.ADVANCE, Action.ARRANGE):
            self._typed_ahead.append(action)
        elif action in _HELP and not self.client.screen.allows_hints:
            if not stage.locked:
                stage.tell("together.hints_are_off")
        elif stage.would_be_first_help(action) and self.context.activity.would_help_forfeit:
            answers = {tr("forfeit.anyway"): partial(stage.perform, action), tr("forfeit.alone"): None}
            self.services.window.ask(tr("forfeit.title"), tr("forfeit.text"), answers)
        else:
            super().perform(action)
        if action is Action.SORT and not self._is_practice:
            self.services.settings.prefer(sort_by_suit=stage.editor.draft.is_by_suit)

    def advance(self) -> None:
        stage = self.stage
        if (play := stage.play) is None:
            stage.explain_why_not()
        elif foul := stage.editor.foul:
            text = f"{foul_reason(foul, stage.editor.draft.rows, stage.rules.ranking)}\n{foul_price(stage.rules)}"
            answers = {tr("foul.anyway"): partial(self._confirm, play), tr("foul.set_again"): None}
            self.services.window.ask(tr("foul.title"), text, answers)
        else:
            self._confirm(play)

    def use_answers(self) -> None:
        if not self.stage.locked:
            self.stage.hints.prepare()
            self.stage.controls.show()
            if self.client.screen.allows_hints and (proposed := self.client.proposal()):
                self.stage.offer(proposed)

    def move_bots_on(self) -> None:
        """A thinking bot holds up every frame, so until the player has confirmed, each starts when no card moves."""
        stage = self.stage
        if stage.locked:
            super().move_bots_on()
        elif self.table.animator.is_running or stage.pointer.is_pressed or not stage.hints.are_ready:
            self._ask_again.start()
        else:
            self.services.saving.attempt(partial(self.client.advance, one_by_one=True))

    def keys_typed_ahead(self) -> list[Action]:
        # Keys from a quick player count. Keys from one who grew impatient would skip the result.
        return self._typed_ahead if self._typed_ahead and self._since_confirming.elapsed() < _TYPE_AHEAD else []

    def save(self) -> None:
        self._save_soon.stop()
        if self._is_still_open:
            self.client.send(commands.MoveCards(self._seat, self.stage.editor.draft))

    def close(self) -> None:
        self._ask_again.stop()
        self._save_soon.stop()

    @property
    def _is_practice(self) -> bool:
        return self._record.mode is Mode.PRACTICE

    @property
    def _is_still_open(self) -> bool:
        """Says whether the match still waits for this hand. A stand-in may have set it, or the next round may have
        begun.
        """
        view = self.client.view
        return (view.seat, view.number) == (self._seat, self.moment.number)

    @property
    def _coaching(self) -> str:
        """The coach's setting for this hand. In practice and on the tour a suggestion costs a result, so it is asked
        for.
        """
        wanted = self.services.settings.preferences.coach
        if self._is_practice or (self._record.stop and wanted == "always"):
            return "ask"
        return wanted if self.client.screen.allows_hints else "off"

    def _confirm(self, play: Play) -> None:
        self._save_soon.stop()
        self._typed_ahead.clear()
        # The bots' plays go in first, so that the showdown follows without a wait.
        self.services.saving.attempt(self.client.advance)
        self._send(commands.Confirm(self._seat, play))
        self.context.signals.answers_wanted.emit()

    def _send(self, command: Command) -> None:
        self.services.saving.attempt(lambda: self.client.send(command) if self._is_still_open else None)
