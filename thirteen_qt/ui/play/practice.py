"""What borrows the table from the match for a while: a replay, or practice."""

from collections.abc import Callable
from datetime import date
from functools import cache, partial
from random import Random

from thirteen_qt import coach
from thirteen_qt.ai.advice import judged
from thirteen_qt.core.deal import SeatView
from thirteen_qt.core.draft import Draft
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.records import Player, RoundRecord
from thirteen_qt.rulebook.presets import classic
from thirteen_qt.runner.runner import players_of, suggest_soon
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.ui.actions import key_label
from thirteen_qt.ui.review.panel import Reviewed, ReviewPanel
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.table.arranging import ArrangingStage, Helpers
from thirteen_qt.ui.table.showdown import ShowdownStage
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import seated_in
from thirteen_qt.ui.text.phrasing import rules_name

MISTAKE, PUT_RIGHT = 0.15, 0.03
"""The loss that makes a hand worth practising, and that takes it off the list."""
MOST_MISTAKES = 50


class Replay:
    def __init__(self, window: Window, saving: Saving, played: RoundRecord, done: Callable[[], object]) -> None:
        self._table, self._done = window.table, done
        self._table.conceal()
        self._table.seat_players(seated_in(played, players_of(saving.store)))
        self._table.purse.change(why_no_coins="")
        self._stage = ShowdownStage(self._table, played, played.totals, "record.back", coached=True)
        self._table.play(self._stage)
        self._table.show_status(tr("record.replay_of", n=played.number), rules_name(played.rules))

    def perform(self, action: str) -> None:
        if action in ("deselect", "earlier_match") or (action == "advance" and self._stage.is_over):
            self._done()
        elif action == "advance":
            self._table.settle()
        else:
            self._stage.perform(action)


class _PracticeStage(ArrangingStage):
    is_rated = False

    def enter(self) -> None:
        self.add_button("earlier_match", "undo").note = key_label("earlier_match")
        super().enter()
        self._place_way_out()

    def refresh(self) -> None:
        super().refresh()
        self._place_way_out()

    def _place_way_out(self) -> None:
        self.buttons["earlier_match"].place(self.layout.leave_button)
        self.name_button("earlier_match", tr("practice.leave"))


def daily_key(person: int) -> str:
    return f"daily:{person}"


class Practice:
    """One hand at a time, reviewed and not scored. `kind` is `tricky`, `mistakes` or `daily`."""

    def __init__(
        self, window: Window, saving: Saving, person: Player, kind: str, rules: Rules, done: Callable[[], object]
    ) -> None:
        self._window, self._saving, self._person, self._kind, self._done = window, saving, person, kind, done
        self._rules, self._day = rules, date.today()
        self._mistakes = (
            Statistics(saving.store).mistakes(person.who, MISTAKE, MOST_MISTAKES) if kind == "mistakes" else []
        )
        self._mistake: RoundRecord | None = None
        window.table.conceal()
        window.table.seat_players([person])
        window.table.show_scores([0])
        window.table.purse.change(why_no_coins="purse.practice")
        self._next()

    def perform(self, action: str) -> None:
        if action in ("advance", "arrange"):
            self._window.table.settle()
        if action == "earlier_match":
            self._done()
        elif action == "advance":
            self._saving.attempt(self._review)
        else:
            self._stage.perform(action)

    def _next(self) -> None:
        if self._kind == "mistakes":
            self._mistake = played = self._mistakes.pop(0)
            view = SeatView(played.plays[played.seats.index(self._person.id)].cards, played.rules, len(played.plays))
        elif self._kind == "daily":
            view = SeatView(coach.daily_hand(self._day), classic(flush=True))
        else:
            view = SeatView(coach.tricky_hand(self._rules, Random()), self._rules)
        table, helpers = self._window.table, Helpers(cache(partial(suggest_soon, view)))
        self._stage = _PracticeStage(table, Draft.dealt(view.hand), view, helpers, "ask")
        self._is_first_try = True
        table.play(self._stage)
        table.show_status(tr(f"practice.{self._kind}"), rules_name(view.rules))

    def _review(self) -> None:
        stage, store = self._stage, self._saving.store
        if stage.play is None:
            stage.explain_why_not()
            return
        review = judged(stage.play, stage.rules, stage.view.players)
        # Whoever has seen the best setting has had a hint.
        is_unaided = self._is_first_try and not stage.is_hinted
        if self._mistake and is_unaided and review.loss < PUT_RIGHT:
            Statistics(store).put_right(self._person.who, self._mistake)
        key, today = daily_key(self._person.id), self._day.isoformat()
        if self._kind == "daily" and today not in store.preferences().get(key, {}):
            store.set_preferences(**{key: {today: review.loss if is_unaided else None}})
        self._is_first_try = False
        has_more = self._kind == "tricky" or bool(self._mistakes)
        ways = {tr("practice.again"): None, tr("practice.leave"): self._done}
        ways |= {tr("practice.next"): self._next} if has_more else {}
        self._window.open(ReviewPanel([Reviewed(self._person, review)], stage.rules, self._window.table.art.mix, ways))
