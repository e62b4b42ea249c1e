"""Takes a match round the table: deal, set, showdown, and at last the winner."""

from contextlib import suppress

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from thirteen_qt.core.records import Player
from thirteen_qt.core.scoring import Result
from thirteen_qt.core.setting import Setting
from thirteen_qt.host.bots import Turn
from thirteen_qt.match import Match, players_of
from thirteen_qt.ui.language import current_language, tr
from thirteen_qt.ui.phrasing import bot_failure
from thirteen_qt.ui.saving import Saving
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.finale import FinaleStage
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown import ShowdownStage
from thirteen_qt.ui.table.stage import Stage

_DRAFT_PAUSE = 220
_TYPE_AHEAD = 700


class Play(QObject):
    again = Signal()
    """The player wants another match like the one that ended."""
    sorted_by_suit = Signal(bool)
    round_shown = Signal()
    notice = Signal(str)
    _thought = Signal()

    def __init__(self, table: TableScene, saving: Saving) -> None:
        super().__init__(table)
        self._table, self._saving = table, saving
        self.match: Match | None = None
        self.by_suit = False
        self._resumed_on: Stage | None = None
        """A result that was left, and is shown again in case it was never seen."""
        self._seen_turns: list[Turn] = []
        self._typed_ahead: list[str] = []
        self._waiting = QElapsedTimer()
        # A write waits for the disk, so it is kept out of the card's flight.
        self._save_soon = QTimer(self, singleShot=True, interval=_DRAFT_PAUSE)
        self._save_soon.timeout.connect(lambda: saving.attempt(self.save_draft))
        self._thought.connect(self._take_in_thought, Qt.ConnectionType.QueuedConnection)

    @property
    def is_on(self) -> bool:
        return self.match is not None and not isinstance(self._table.stage, FinaleStage)

    @property
    def players(self) -> list[Player]:
        return [seat.player for seat in self._table.seats]

    def take_up(self, match: Match) -> None:
        self._save_soon.stop()
        self._table.settle()
        self.match = match
        known = players_of(self._saving.store)
        self._table.seat_players([known[player] for player in match.record.seats])
        if match.hand is None and (last := match.last_rounds(1)):
            self._show(last[0].result)
            self._table.settle()
            self._resumed_on = self._table.stage
        else:
            self._go_on()

    def perform(self, action: str) -> None:
        stage = self._table.stage
        if action in ("advance", "arrange") and isinstance(stage, ArrangingStage) and stage.locked:
            self._typed_ahead.append(action)
            return
        if action == "arrange":
            if stage is self._resumed_on:
                self._advance()
                stage = self._table.stage
            self._table.settle()
        if action == "advance":
            self._advance()
        else:
            stage.perform(action)
        if action == "sort" and isinstance(stage, ArrangingStage):
            self.sorted_by_suit.emit(stage.editor.draft.is_by_suit)

    def reseat(self, players: list[Player]) -> None:
        """After they were changed and saved. A new bot plays the open hand already."""
        bots_changed = [player.bot for player in players] != [player.bot for player in self.players]
        self._table.seat_players(players)
        self._table.refresh()
        if bots_changed and self.match and self.match.hand:
            self.match.ask_bots()
            self._await_thoughts()

    def end_match(self) -> None:
        match = self._match()
        self._table.settle()
        self._save_soon.stop()
        has_earlier = any(other.id != match.record.id for other in self._saving.store.open_matches())
        match.end()
        self._table.play(FinaleStage(self._table, match.record, has_earlier=has_earlier))
        self.show_status()

    def save_draft(self) -> None:
        self._save_soon.stop()
        stage = self._table.stage
        if self.match and self.match.hand and isinstance(stage, ArrangingStage):
            self.match.save_draft(stage.editor.draft)

    def show_status(self) -> None:
        if self.match is None:
            return
        record = self.match.record
        number, rounds = record.played + (self.match.hand is not None), record.plan.rounds
        text = tr("table.round", n=number) if rounds is None else tr("table.round_of", n=number, rounds=rounds)
        note = record.plan.rules.name(current_language()) if self._saving.is_on else tr("table.not_saving")
        self._table.show_status(text if self.is_on else tr("action.scores"), note)

    def _match(self) -> Match:
        assert self.match
        return self.match

    def _advance(self) -> None:
        stage = self._table.stage
        was_showing = isinstance(stage, ShowdownStage) and not stage.is_over
        self._table.settle()
        if isinstance(stage, ArrangingStage):
            self._confirm(stage)
        elif isinstance(stage, ShowdownStage) and not was_showing:
            self._saving.attempt(self._go_on)
        elif isinstance(stage, FinaleStage):
            self.again.emit()

    def _go_on(self) -> None:
        match = self._match()
        if match.record.is_complete:
            self.end_match()
            return
        if match.hand is None:
            match.deal()
        self._table.purse.change(earns=not (match.hand and match.hand.chosen))
        self._typed_ahead.clear()
        self._table.show_scores(match.record.totals)
        draft, rules = match.draft(by_suit=self.by_suit), match.record.plan.rules
        self._table.play(
            ArrangingStage(
                self._table, draft, rules, lambda: match.suggestions, self._save_soon.start, self._await_thoughts
            )
        )
        self.show_status()

    def _await_thoughts(self) -> None:
        match = self._match()
        for thought in (match.suggestions, match.bot_turns, match.own_turn):
            if thought:
                thought.add_done_callback(self._report_thought)

    def _confirm(self, stage: ArrangingStage) -> None:
        if stage.editor.legal_setting is None:
            loose = len(stage.editor.draft.loose)
            stage.tell("arrange.still_in_hand" if loose and not stage.editor.foul else "", n=loose)
            return
        stage.locked = True
        if self._match().bot_turns.done():
            self._saving.attempt(self._show_down)
        else:
            self._waiting.start()
            stage.tell("arrange.waiting")

    def _show_down(self) -> None:
        match, stage = self._match(), self._table.stage
        assert isinstance(stage, ArrangingStage)
        assert stage.editor.legal_setting
        self._save_soon.stop()
        self._take_in_turns(stage)
        self._show(match.finish_round(stage.editor.legal_setting))

    def _show(self, result: Result) -> None:
        record = self._match().record
        over = self.round_shown.emit
        self._table.play(ShowdownStage(self._table, result, record.totals, is_last=record.is_complete, over=over))
        self.show_status()

    def _report_thought(self, _done: object) -> None:
        """On the thinking thread, perhaps after the window has gone."""
        with suppress(RuntimeError):
            self._thought.emit()

    def _take_in_turns(self, stage: ArrangingStage) -> None:
        """Names each bot that had to be replaced, and lays out what the player's own bot chose. Once for each."""
        match = self._match()
        own = [match.own_turn.result()] if match.own_turn and match.own_turn.done() else []
        known = [*own, *(match.bot_turns.result() if match.bot_turns.done() else [])]
        fresh = [turn for turn in known if not any(turn is seen for seen in self._seen_turns)]
        self._seen_turns = known
        if own and any(turn is own[0] for turn in fresh) and isinstance(own[0].play, Setting):
            stage.offer(own[0].play)
        faults = [bot_failure(turn.bot, turn.fault) for turn in fresh if turn.fault]
        if faults:
            self.notice.emit("\n".join(dict.fromkeys(faults)))

    def _take_in_thought(self) -> None:
        stage = self._table.stage
        if not isinstance(stage, ArrangingStage) or stage.is_dealing:
            return
        stage.controls.show()
        self._take_in_turns(stage)
        if stage.locked and self._waiting.isValid() and self._match().bot_turns.done():
            # Keys from a quick player count; keys from one who grew impatient would skip the result.
            typed = self._typed_ahead[:] if self._waiting.elapsed() < _TYPE_AHEAD else []
            self._waiting.invalidate()
            self._typed_ahead.clear()
            self._saving.attempt(self._show_down)
            for action in typed:
                self.perform(action)
