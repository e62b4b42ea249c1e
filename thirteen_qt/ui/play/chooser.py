"""Chooses which match is on the table: at launch, from the menu, and again after one ends."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.records import COMPUTER_SEATS, FIRST_PERSON, MatchPlan, Player, RoundRecord
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.rulebook.presets import classic, preset_ids
from thirteen_qt.runner.runner import FIRST_PLAYERS, Match, people_of, players_of
from thirteen_qt.ui.play.presenter import Play
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text import names
from thirteen_qt.ui.text.language import tr

if TYPE_CHECKING:
    from thirteen_qt.ui.play.tuner import Tuner


class Matches:
    """Any method may raise StoreError."""

    def __init__(
        self, window: Window, saving: Saving, plugins: Plugins, play: Play, remember: Callable[..., object]
    ) -> None:
        """`remember` saves preferences."""
        self._window, self._saving, self._plugins, self._play, self._remember = window, saving, plugins, play, remember
        self._tuner: Tuner | None = None

    @property
    def usual_plan(self) -> MatchPlan:
        return self._play.preferences.plan(self._saving.store)

    @property
    def plan(self) -> MatchPlan:
        return self._play.match.record.plan if self._play.match else self.usual_plan

    def start(self, plan: MatchPlan, deal: int | None = None) -> None:
        self._take_up(Match.start(self._saving.store, self._plugins.bot, plan, deal=deal, replacing=self._play.match))

    def start_aside(self, plan: MatchPlan, deal: int | None = None) -> None:
        """Leaves any open match to come back to."""
        self._play.save_draft()
        self._take_up(Match.start(self._saving.store, self._plugins.bot, plan, deal=deal))

    def resume(self) -> None:
        store = self._saving.store
        self._take_up(Match(store, self._plugins.bot, store.open_matches()[0]))

    def play_numbered_deal(self, deal: int) -> None:
        store = self._saving.store
        latest = next(iter(store.open_matches()), None)
        is_alike = latest and latest.plan.players == USUAL_PLAYERS and len(latest.plan.people) == 1
        hand = store.open_hand(latest.id) if latest and is_alike else None
        if hand and hand.chosen and hand.deal == deal:
            self.resume()
        else:
            usual = self.usual_plan
            self.start_aside(MatchPlan(usual.rules, USUAL_PLAYERS, None, usual.people[:1]), deal)

    def play_again(self, played: RoundRecord) -> None:
        """The same people get the same cards, in a match of one round."""
        self.start_aside(replace(self._saving.store.match(played.match).plan, rounds=1), played.deal)

    def welcome(self, language_chosen: Callable[[str], object], perform: Callable[[str], object]) -> None:
        from thirteen_qt.ui.welcome.panel import WelcomePanel

        def begin(player: Player, flush: bool) -> None:
            namesakes = [other for other in FIRST_PLAYERS[1:] if names.default_name(other) == player.name]
            self._saving.store.save_players(player, *(replace(other, name=tr("name.spare")) for other in namesakes))
            self._remember(welcomed=True, rules=classic(flush=flush).id)
            self.start(self.usual_plan)

        panel = WelcomePanel(
            players_of(self._saving.store)[FIRST_PERSON],
            self._plugins.catalogue,
            language_chosen=language_chosen,
            help_wanted=lambda flush: self.explain(classic(flush=flush)),
            restore_wanted=partial(perform, "restore"),
            done=lambda player, flush: self._saving.attempt(partial(begin, player, flush)),
        )
        self._window.open(panel)

    def explain(self, rules: Rules) -> None:
        from thirteen_qt.ui.help.how_to_play import HowToPlayPanel

        self._window.open(HowToPlayPanel(rules, self._window.table.art.mix))

    def ask(self, *, real_cards: bool = False, first: int | None = None, rules: Rules | None = None) -> None:
        """For a new match, perhaps with that person in the first seat, or by those rules."""
        from thirteen_qt.ui.new_match.panel import NewMatchPanel

        usual = self.usual_plan
        people = usual.people if first is None else (first, *(one for one in usual.people[1:] if one != first))
        if real_cards:
            people = tuple(dict.fromkeys((*people, *(person.id for person in people_of(self._saving.store)))))
        plan = replace(usual, rules=rules or usual.rules, people=people[: usual.players], real_cards=real_cards)
        bots = partial(self._plugins.all_bots, wait=False)
        ends_one = self._play.is_on and not real_cards
        self._window.open(NewMatchPanel(self._window, self._saving, plan, bots, self._chosen, ends_one=ends_one))

    def ask_to_end(self) -> None:
        answers = {tr("common.cancel"): None, tr("match.end"): partial(self._saving.attempt, self._play.end_match)}
        self._window.ask(tr("match.end_title"), tr("match.end_text"), answers)

    def close(self) -> None:
        if self._tuner:
            self._tuner.tune_for(None)

    def _chosen(self, plan: MatchPlan, bots: Sequence[str], deal: int | None) -> None:
        def start() -> None:
            store = self._saving.store
            if plan.real_cards:
                self.start_aside(plan)
                return
            seats, offered = [players_of(store)[seat] for seat in COMPUTER_SEATS], self._plugins.all_bots(wait=False)
            for place, bot in enumerate(bots):
                if bot in offered:
                    seats[place] = names.recast(seats[place], offered[bot], seats[:place])
            store.save_players(*seats)
            usual = {"rules": plan.rules.id, "players": plan.players, "rounds": plan.rounds or 0, "people": plan.people}
            self._remember(welcomed=True, **usual)
            self.start(plan, deal)

        self._saving.attempt(start)

    def _take_up(self, match: Match) -> None:
        self._play.take_up(match)
        plan = match.record.plan
        if self._tuner is None and plan.rules.id not in preset_ids():
            from thirteen_qt.ui.play.tuner import Tuner

            self._tuner = Tuner(self._window)
            self._tuner.progressed.connect(self._show_tuning)
        if self._tuner:
            self._tuner.tune_for(None if plan.real_cards else plan.rules)

    def _show_tuning(self, percent: int | None) -> None:
        self._play.tuned = percent
        self._play.show_status()
