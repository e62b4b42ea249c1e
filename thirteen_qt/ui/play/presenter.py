"""Takes a match round the table: deal, each person's turn, the showdown, and at last the winner."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from thirteen_qt.match.records import Player
from thirteen_qt.plugin_host.bots import Turn
from thirteen_qt.runner.runner import Match, players_of
from thirteen_qt.ui.shell.preferences import Preferences
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.table.arranging import ArrangingStage, Helpers
from thirteen_qt.ui.table.finale import FinaleStage
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.showdown import ShowdownStage
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.table.waiting import CoverStage, RealCardsStage
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.phrasing import bot_failure, rules_name

_DRAFT_PAUSE = 220
_TYPE_AHEAD = 700


class Play(QObject):
    again = Signal()
    """The player wants another match like the one that ended."""
    entry_wanted = Signal()
    """A round of real cards is to be entered."""
    sorted_by_suit = Signal(bool)
    round_shown = Signal()
    notice = Signal(str)
    _thought = Signal()

    def __init__(self, table: TableScene, saving: Saving, dress_as: Callable[[int], object]) -> None:
        """`dress_as` puts a person's cards and purse on the table."""
        super().__init__(table)
        self._table, self._saving, self._dress_as = table, saving, dress_as
        self.match: Match | None = None
        self.preferences = Preferences()
        self.tuned: int | None = None
        """How far the bots are with learning these rules, in percent."""
        self._stage: Stage | None = None
        """The table shows another during a replay or practice."""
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
        return self.match is not None and not isinstance(self._stage, FinaleStage)

    @property
    def has_table(self) -> bool:
        return self._stage is self._table.stage

    @property
    def players(self) -> list[Player]:
        """In the match's order, whoever sits nearest."""
        known = players_of(self._saving.store)
        return [known[player] for player in self.match.record.seats] if self.match else []

    def take_up(self, match: Match) -> None:
        self._save_soon.stop()
        self._table.settle()
        self.match = match
        if match.hand is None and match.record.played:
            self._table.conceal()
            self.show_last_round()
            self._table.settle()
            self._resumed_on = self._stage
        else:
            self._go_on()

    def come_back(self) -> None:
        """To where the match was when something else took the table."""
        self._table.conceal()
        if self.is_on:
            self.take_up(self._match())
        else:
            self._show_winner()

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

    def prefer(self, preferences: Preferences) -> None:
        self.preferences = preferences
        if (stage := self._arranging()) and stage.coach != preferences.coach:
            stage.coach_as(preferences.coach)

    def reseat(self) -> None:
        """After players were changed and saved. A new bot plays the open hand already."""
        known, before = players_of(self._saving.store), [seat.player for seat in self._table.seats]
        self._table.seat_players([known[player.id] for player in before])
        self._table.refresh()
        if self.match and self.match.hand and any(known[player.id].bot != player.bot for player in before):
            self.match.ask_bots()
            if self._arranging():
                self._await_thoughts()

    def end_match(self) -> None:
        self._table.settle()
        self._save_soon.stop()
        self._match().end()
        self._show_winner()

    def save_draft(self) -> None:
        self._save_soon.stop()
        if self.match and self.match.hand and (stage := self._arranging()):
            self.match.save_draft(stage.editor.draft)

    def show_status(self) -> None:
        if self.match is None or not self.has_table:
            return
        record = self.match.record
        number, rounds = record.played + (self.match.hand is not None), record.plan.rounds
        text = tr("table.round", n=number) if rounds is None else tr("table.round_of", n=number, rounds=rounds)
        note = rules_name(record.plan.rules) if self.tuned is None else tr("table.tuning", n=self.tuned)
        self._table.show_status(
            text if self.is_on else tr("action.scores"), note if self._saving.is_on else tr("table.not_saving")
        )

    def show_last_round(self) -> None:
        record = self._match().record
        if len(record.plan.people) > 1:
            self._table.conceal()
        self._seat(0)
        (played,) = self._match().last_rounds(1)
        onward = "showdown.see_winner" if record.is_complete else "showdown.next_round"
        coached = self.preferences.coach != "off"
        self._put_on(
            ShowdownStage(self._table, played, record.totals, onward, coached=coached, over=self.round_shown.emit)
        )

    def _match(self) -> Match:
        assert self.match
        return self.match

    def _arranging(self) -> ArrangingStage | None:
        return self._stage if self.has_table and isinstance(self._stage, ArrangingStage) else None

    def _put_on(self, stage: Stage) -> None:
        self._table.settle()
        self._stage = stage
        self._table.play(stage)
        self.show_status()

    def _seat(self, nearest: int) -> None:
        """Turns the table so that this seat is at the bottom."""
        record, players = self._match().record, self.players
        self._table.seat_players([*players[nearest:], *players[:nearest]])
        self._table.show_scores([*record.totals[nearest:], *record.totals[:nearest]])
        self._dress_as(record.seats[nearest])
        hand = self._match().hand
        numbered = "purse.numbered" if hand and hand.chosen else ""
        self._table.purse.change(why_no_coins="purse.real_cards" if record.plan.real_cards else numbered)

    def _show_winner(self) -> None:
        from thirteen_qt.store.statistics import Statistics

        record, store = self._match().record, self._saving.store
        has_earlier = any(other.id != record.id for other in store.open_matches())
        losses = Statistics(store).losses(record) if self.preferences.coach != "off" else None
        self._seat(0)
        self._put_on(FinaleStage(self._table, record, has_earlier=has_earlier, losses=losses))

    def _advance(self) -> None:
        stage = self._table.stage
        was_showing = isinstance(stage, ShowdownStage) and not stage.is_over
        self._table.settle()
        if isinstance(stage, ArrangingStage):
            self._confirm(stage)
        elif isinstance(stage, ShowdownStage) and not was_showing:
            self._saving.attempt(self._go_on)
        elif isinstance(stage, CoverStage) and stage.may_lift:
            self._deal_in()
        elif isinstance(stage, RealCardsStage):
            self.entry_wanted.emit()
        elif isinstance(stage, FinaleStage):
            self.again.emit()

    def _go_on(self) -> None:
        match = self._match()
        plan = match.record.plan
        if match.record.is_complete:
            self.end_match()
            return
        if match.hand is None:
            match.deal()
        self._typed_ahead.clear()
        if len(plan.people) > 1:
            self._table.conceal()
        self._seat(match.turn)
        if plan.real_cards:
            self._put_on(RealCardsStage(self._table, match.record.played + 1))
        elif len(plan.people) > 1:
            self._put_on(CoverStage(self._table))
        else:
            self._deal_in()

    def _deal_in(self) -> None:
        match, preferences = self._match(), self.preferences
        hinted = partial(self._saving.attempt, match.mark_hinted)
        helpers = Helpers(lambda: match.suggestions, self._save_soon.start, self._await_thoughts, hinted)
        draft = match.draft(by_suit=preferences.sort_by_suit)
        is_hinted = match.hand is not None and match.turn in match.hand.hinted
        self._put_on(ArrangingStage(self._table, draft, match.view(), helpers, preferences.coach, is_hinted=is_hinted))

    def _await_thoughts(self) -> None:
        match = self._match()
        for thought in (match.suggestions, match.bot_turns, match.own_turn):
            if thought:
                thought.add_done_callback(self._report_thought)

    def _confirm(self, stage: ArrangingStage) -> None:
        if stage.play is None:
            stage.explain_why_not()
            return
        stage.locked = True
        if not self._match().is_last_turn or self._match().bot_turns.done():
            self._saving.attempt(self._end_turn)
        else:
            self._waiting.start()
            stage.tell("arrange.waiting")

    def _end_turn(self) -> None:
        match, stage = self._match(), self._arranging()
        assert stage
        assert stage.play
        self._save_soon.stop()
        self._take_in_turns(stage)
        if match.is_last_turn:
            match.finish_round(stage.play)
            self.show_last_round()
        else:
            match.pass_on(stage.play)
            self._go_on()

    def _report_thought(self, _done: object) -> None:
        """On the thinking thread, perhaps after the window has gone."""
        with suppress(RuntimeError):
            self._thought.emit()

    def _take_in_turns(self, stage: ArrangingStage) -> None:
        """Names each bot that had to be replaced, and lays out what the person's own bot chose. Once for each."""
        match = self._match()
        own = [match.own_turn.result()] if match.own_turn and match.own_turn.done() else []
        known = [*own, *(match.bot_turns.result() if match.bot_turns.done() else [])]
        fresh = [turn for turn in known if not any(turn is seen for seen in self._seen_turns)]
        self._seen_turns = known
        if own and any(turn is own[0] for turn in fresh):
            stage.offer(own[0].play)
        faults = [bot_failure(turn.bot, turn.fault) for turn in fresh if turn.fault]
        if faults:
            self.notice.emit("\n".join(dict.fromkeys(faults)))

    def _take_in_thought(self) -> None:
        stage = self._arranging()
        if stage is None or stage.is_dealing:
            return
        stage.controls.show()
        self._take_in_turns(stage)
        if stage.locked and self._waiting.isValid() and self._match().bot_turns.done():
            # Keys from a quick player count; keys from one who grew impatient would skip the result.
            typed = self._typed_ahead[:] if self._waiting.elapsed() < _TYPE_AHEAD else []
            self._waiting.invalidate()
            self._typed_ahead.clear()
            self._saving.attempt(self._end_turn)
            for action in typed:
                self.perform(action)
