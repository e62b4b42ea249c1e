"""Makes the stage that shows a view of a match, and seats its players."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from enum import Enum, auto

from thirteen_qt.career.tour import stop_of
from thirteen_qt.core.draft import Draft
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.match.records import MatchRecord, Mode
from thirteen_qt.match.state import Phase
from thirteen_qt.match.turning import turned, turned_match, turned_round
from thirteen_qt.match.view import View
from thirteen_qt.packs.outfit import Choice
from thirteen_qt.runner.undo_history import UndoHistory
from thirteen_qt.store.matches import prizes_in
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.shell.preferences import Preferences
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.table.arranging import ArrangingStage, Helpers, PracticeStage
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.table.waiting import CoverStage, GatherStage, WaitingStage

Here = tuple[int, ...]
"""The seats that are played at this screen."""


class Act(Enum):
    COVER = auto()
    ARRANGING = auto()
    WAITING = auto()
    SHOWDOWN = auto()
    SCOREBOARD = auto()
    FINALE = auto()


def act_for(view: View, here: Here, *, is_shared: bool, is_uncovered: bool) -> Act:
    """On a screen that `is_shared`, a hand stays under a cover until its owner lifts it."""
    if view.phase is Phase.RESULT:
        if here and view.ready.issuperset(here):
            return Act.WAITING
        must_gather = len(here) > 1 and view.record.plan.mode is Mode.DEALT and not is_uncovered
        return Act.COVER if must_gather else Act.SHOWDOWN
    if view.record.plan.real_cards:
        return Act.SCOREBOARD
    if view.phase is Phase.OVER:
        return Act.FINALE
    if view.cards is None:
        return Act.WAITING
    return Act.COVER if is_shared and not is_uncovered else Act.ARRANGING


def coaching(record: MatchRecord, preferences: Preferences) -> str:
    """At a stop of the tour suggestions wait to be asked for, since they forfeit a star."""
    return "ask" if record.plan.stop and preferences.coach == "always" else preferences.coach


class Stages:
    """Any method may raise StoreError."""

    def __init__(
        self, table: TableScene, saving: Saving, dress_as: Callable[[int], object], lend: Callable[[Choice], object]
    ) -> None:
        """`dress_as` puts a person's cards and purse on the table, and `lend` a stop's cards over them."""
        self._table, self._saving, self._dress_as, self._lend = table, saving, dress_as, lend

    def players(self, view: View) -> list[Player]:
        """In the match's order."""
        roster = self._saving.roster
        return roster.seated_in(view.result) if view.result else [roster[key] for key in view.record.plan.player_ids]

    def seat(self, view: View, nearest: int, elsewhere: Collection[int] = ()) -> None:
        """Turns the table so that that seat is at the bottom. A person who sits `elsewhere` is shown as a guest."""
        table, plan = self._table, view.record.plan
        players = [
            replace(player, kind=Kind.GUEST) if player.is_person and seat in elsewhere else player
            for seat, player in enumerate(self.players(view))
        ]
        if plan.real_cards and not view.result:
            table.seat_players([])
            return
        banker = None if view.banker is None else (view.banker - nearest) % len(players)
        table.seat_players(turned(players, nearest), banker)

    def prepare(self, view: View, nearest: int, elsewhere: Collection[int]) -> None:
        """Seats the players and shows their scores, cards and purse."""
        plan = view.record.plan
        self.seat(view, nearest, elsewhere)
        if self._table.seats:
            self._table.show_scores(turned(_totals(view), nearest))
        self._lend(stop.outfit if (stop := stop_of(view.record)) else {})
        if plan.mode is not Mode.REPLAY and nearest not in elsewhere:
            self._dress_as(plan.seats[nearest].player)
        why = {Mode.REAL_CARDS: "purse.real_cards", Mode.PRACTICE: "purse.practice"}.get(plan.mode, "")
        chosen = "tour.lesson_purse" if stop else "purse.numbered"
        self._table.purse.change(why_no_coins=chosen if view.is_chosen else why)

    def arranging(self, view: View, helpers: Helpers, preferences: Preferences) -> ArrangingStage:
        assert view.cards
        is_practice = view.record.plan.mode is Mode.PRACTICE
        draft = view.draft or Draft.dealt(view.cards.hand, by_suit=preferences.sort_by_suit)
        if stop := stop_of(view.record):
            from thirteen_qt.ui.table.guide import stage_at

            return stage_at(stop, self._table, draft, view, helpers, coaching(view.record, preferences))
        kind, coach = (PracticeStage, "ask") if is_practice else (ArrangingStage, preferences.coach)
        return kind(self._table, draft, view.cards, helpers, coach, is_hinted=view.is_hinted)

    def showdown(self, view: View, nearest: int, preferences: Preferences, over: Callable[[], object]) -> Stage:
        from thirteen_qt.ui.table.showdown import ShowdownStage

        assert view.result
        plan = view.record.plan
        if plan.mode is Mode.REPLAY:
            return ShowdownStage(
                self._table, view.result, view.result.totals, "record.back", coached=True, is_replay=True
            )
        onward = "showdown.see_winner" if view.record.is_complete else "showdown.next_round"
        coached = preferences.coach != "off" and any(item.player.is_person for item in self._table.seats)
        played, totals = turned_round(view.result, nearest), turned(_totals(view), nearest)
        return ShowdownStage(
            self._table, played, totals, onward, coached=coached, can_correct=plan.real_cards, over=over
        )

    def other(self, act: Act, view: View, nearest: int, preferences: Preferences, *, is_alone: bool) -> Stage:
        """`is_alone` says that no other device plays."""
        table, record, store = self._table, view.record, self._saving.store
        if act is Act.COVER and view.result:
            return GatherStage(table, turned(record.counting(view.result, -1).totals, nearest))
        if act in (Act.COVER, Act.WAITING):
            return CoverStage(table) if act is Act.COVER else WaitingStage(table)
        if act is Act.SCOREBOARD:
            from thirteen_qt.ui.table.scoreboard import ScoreboardStage

            return ScoreboardStage(table)
        from thirteen_qt.match.highlights import best_hand
        from thirteen_qt.store.statistics import Statistics
        from thirteen_qt.ui.table.finale import FinaleStage

        losses = Statistics(store).losses(record) if preferences.coach != "off" else None
        best = best_hand(turned_round(played, nearest) for played in store.rounds(record.id))
        losses = losses and list(turned(losses, nearest))
        # One who took over a seat at another's table has only a part of the match in the save, and no prize.
        prizes = prizes_in(store, record if is_alone else store.match(record.id))
        has_earlier = is_alone and self._has_other_open_match(record)
        return FinaleStage(
            table, turned_match(record, nearest), has_earlier=has_earlier, best=best, prizes=prizes, losses=losses
        )

    def fill_in(self, stage: Stage, view: View, history: UndoHistory) -> None:
        """Brings the scoreboard or the showdown of an evening with real cards up to date, without replacing it."""
        from thirteen_qt.ui.table.scoreboard import ScoreboardStage

        record = view.record
        if isinstance(stage, ScoreboardStage):
            last = next(self._saving.store.rounds(record.id, after=record.played - 1), None)
            gains = record.points_in(last) if last else None
            stage.show(view, self.players(view), gains, has_earlier=self._has_other_open_match(record))
        for action, act in ((Action.UNDO, history.next_undo), (Action.REDO, history.next_redo)):
            if button := stage.buttons.get(action):
                button.change(usable=act is not None)

    def _has_other_open_match(self, record: MatchRecord) -> bool:
        return any(other.id != record.id for other in self._saving.store.open_matches())


def _totals(view: View) -> Sequence[int]:
    """The match's, of those who are at the table."""
    record = view.record
    if not (view.result and record.plan.real_cards):
        return record.totals
    return [record.totals[record.plan.player_ids.index(player)] for player in view.result.players]
