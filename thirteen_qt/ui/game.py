"""Starts the game, and answers the menus: matches, players and settings."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.core.records import MatchPlan, Player
from thirteen_qt.core.rules import Rules
from thirteen_qt.host.plugins import Plugins
from thirteen_qt.host.sources import Switches
from thirteen_qt.match import FIRST_PLAYERS, Match, players_of
from thirteen_qt.presets import classic
from thirteen_qt.store.database import StoreError
from thirteen_qt.ui.actions import MENUS
from thirteen_qt.ui.addons.manager import AddonManager
from thirteen_qt.ui.language import can_show, system_language, tr
from thirteen_qt.ui.phrasing import default_name
from thirteen_qt.ui.play import Play
from thirteen_qt.ui.preferences import Preferences
from thirteen_qt.ui.saving import Saving
from thirteen_qt.ui.sounds import Sounds
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.motion import SPEEDS
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.wardrobe import Wardrobe
from thirteen_qt.ui.window import Window

_AFTER_LAUNCH = 400


class Game:
    def __init__(self, save_file: Path, plugins: Plugins, *, language: str | None = None) -> None:
        self._plugins = plugins
        self._deal: int | None = None
        self.window = Window(plugins.catalogue)
        self.table = self.window.table
        self.saving = Saving(save_file, self.window, self._begin)
        self.play = Play(self.table, self.saving)
        stored = self.saving.preferences()
        self.preferences, switches = Preferences.read(stored), Switches.read(stored)
        plugins.switches.off, plugins.switches.none = switches.off, switches.none or plugins.switches.none
        self.wardrobe = Wardrobe(self.table, self.saving, self.preferences.outfit)
        self.manager = AddonManager(self.window, plugins, self.saving, self.wardrobe)
        self.addons = self.manager.addons
        self.sounds = Sounds(self.window)

        wanted = language or self.preferences.language or system_language()
        self._lacks_font = not can_show(wanted)
        self.window.restore_placement(self.preferences.window)
        self.window.speak("en" if self._lacks_font else wanted)
        if self._lacks_font:
            from thirteen_qt.ui.panels.fields import missing_font_advice

            print(missing_font_advice(), file=sys.stderr)

        self.table.requested.connect(self.perform)
        self.table.seat_clicked.connect(self._edit_players)
        self.table.sounded.connect(self.sounds.play)
        self.play.round_shown.connect(lambda: self.saving.attempt(self.wardrobe.load))
        self.play.again.connect(self._play_again)
        self.play.sorted_by_suit.connect(lambda by_suit: self._prefer(sort_by_suit=by_suit))
        self.play.notice.connect(self.window.toast.say)
        self.window.closing.connect(self._close)
        if sys.platform == "darwin":
            self.add_menu_bar()

    def add_menu_bar(self) -> None:
        from thirteen_qt.ui.menu_bar import MenuBar

        def is_offered(action: str) -> bool:
            return action == "quit" or (not self.window.panels and self._is_offered(action))

        self.menu_bar = MenuBar(self.perform, is_offered)
        self.window.changed.connect(self.menu_bar.refresh)
        self.play.round_shown.connect(self.menu_bar.refresh)

    def launch(self, deal: int | None = None) -> None:
        self._deal = deal
        self.window.show()
        self.saving.start()
        if self._plugins.switches.none and not Switches.read(self.saving.preferences()).none:
            self.window.toast.say(tr("addons.none_this_time"))
        QTimer.singleShot(_AFTER_LAUNCH, self.addons, self.addons.start)

    def perform(self, action: str) -> None:
        window = self.window
        commands: dict[str, Callable[[], object]] = {
            **{name: partial(window.show_menu, name, self._is_offered) for name in MENUS},
            "how_to_play": lambda: self._explain(self._plan().rules),
            "keys": self._show_keys,
            "about": self._show_about,
            "new_match": self._ask_for_match,
            "end_match": self._ask_to_end,
            "earlier_match": partial(self.saving.attempt, self._resume),
            "scores": partial(self.saving.attempt, self._show_scores),
            "players": partial(self._edit_players, 0),
            "designer": self.manager.open_designer,
            "next_unlock": self._show_next_unlock,
            "mute": lambda: self._prefer(muted=not self.preferences.muted),
            "plugins": self.manager.open_page,
            "settings": self._show_settings,
            "full_screen": window.toggle_full_screen,
            "quit": window.close,
        }
        if action not in commands:
            self.play.perform(action)
        elif self._is_offered(action):
            commands[action]()

    def _is_offered(self, action: str) -> bool:
        if action == "earlier_match":
            return action in self.table.stage.buttons
        if action == "end_match":
            return self.play.is_on and self.play.match is not None and self.play.match.record.played > 0
        return True

    def _plan(self) -> MatchPlan:
        return self.play.match.record.plan if self.play.match else self.preferences.plan

    def _begin(self) -> None:
        self.play.match = None
        self.table.seat_players([])
        self.table.play(Stage(self.table))
        self.saving.attempt(self._take_up_save)

    def _take_up_save(self) -> None:
        store = self.saving.store
        self._adopt(Preferences.read(store.preferences()))
        self.wardrobe.choice = self.preferences.outfit
        self.addons.load_in_use()
        self.wardrobe.load()
        if self._deal is not None:
            self._play_numbered_deal(self._deal)
        elif store.open_matches():
            self._resume()
        elif self.preferences.welcomed:
            self.start_match(self.preferences.plan)
        else:
            self._welcome(players_of(store)[FIRST_PLAYERS[0].id])
        if self._lacks_font and isinstance(self.table.stage, ArrangingStage):
            self.table.stage.tell("language.shown_in_english")

    def _play_numbered_deal(self, deal: int) -> None:
        """In a match of its own, which leaves any open match to come back to."""
        store = self.saving.store
        latest = next(iter(store.open_matches()), None)
        hand = store.open_hand(latest.id) if latest and latest.plan.players == MAX_PLAYERS else None
        if hand and hand.chosen and hand.deal == deal:
            self._resume()
        else:
            plan = MatchPlan(self.preferences.plan.rules, MAX_PLAYERS, rounds=None)
            self.play.take_up(Match.start(store, self._plugins.bot, plan, deal=deal))

    def _resume(self) -> None:
        store = self.saving.store
        self.play.take_up(Match(store, self._plugins.bot, store.open_matches()[0]))

    def start_match(self, plan: MatchPlan, deal: int | None = None) -> None:
        self.play.take_up(Match.start(self.saving.store, self._plugins.bot, plan, deal=deal, replacing=self.play.match))

    def _play_again(self) -> None:
        self.saving.attempt(partial(self.start_match, self._plan()))

    def _welcome(self, player: Player) -> None:
        from thirteen_qt.ui.panels.welcome import WelcomePanel

        def begin(player: Player, flush: bool) -> None:
            namesakes = [other for other in FIRST_PLAYERS[1:] if default_name(other) == player.name]
            self.saving.store.save_players(player, *(replace(other, name=tr("name.spare")) for other in namesakes))
            self._remember(welcomed=True, rules=classic(flush=flush).id)
            self.start_match(self.preferences.plan)

        panel = WelcomePanel(
            player,
            self._plugins.catalogue,
            language_chosen=self._choose_language,
            help_wanted=lambda flush: self._explain(classic(flush=flush)),
            done=lambda player, flush: self.saving.attempt(partial(begin, player, flush)),
        )
        self.window.open(panel)

    def _explain(self, rules: Rules) -> None:
        from thirteen_qt.ui.panels.how_to_play import HowToPlayPanel

        self.window.open(HowToPlayPanel(rules, self.table.art.mix))

    def _ask_for_match(self) -> None:
        from thirteen_qt.ui.panels.new_match import NewMatchPanel

        def start(plan: MatchPlan, deal: int | None) -> None:
            self._remember(welcomed=True, rules=plan.rules.id, players=plan.players, rounds=plan.rounds or 0)
            self.start_match(plan, deal)

        def chosen(plan: MatchPlan, deal: int | None) -> None:
            self.saving.attempt(partial(start, plan, deal))

        self.window.open(NewMatchPanel(self.preferences.plan, chosen, ends_one=self.play.is_on))

    def _ask_to_end(self) -> None:
        answers = {tr("common.cancel"): None, tr("match.end"): partial(self.saving.attempt, self.play.end_match)}
        self.window.ask(tr("match.end_title"), tr("match.end_text"), answers)

    def _show_scores(self) -> None:
        from thirteen_qt.ui.panels.scores import MOST_ROUNDS, ScoresPanel

        if match := self.play.match:
            self.window.open(ScoresPanel(match.record, self.play.players, match.last_rounds(MOST_ROUNDS)))

    def _edit_players(self, seat: int) -> None:
        from thirteen_qt.ui.panels.players import PlayersPanel

        def save(players: list[Player]) -> None:
            self.saving.store.save_players(*players)
            self.play.reseat(players)

        def edited(players: list[Player]) -> None:
            self.saving.attempt(partial(save, players))

        self.addons.refresh()
        bots = partial(self._plugins.all_bots, wait=False)
        panel = PlayersPanel(self.play.players, seat, self._plugins.catalogue, bots, edited)
        self.addons.changed.connect(panel.follow_bots)
        self.window.open(panel)

    def _show_settings(self) -> None:
        from thirteen_qt.ui.panels.settings import SettingsPanel

        self.window.open(SettingsPanel(self.preferences, language_chosen=self._choose_language, prefer=self._prefer))

    def _show_keys(self) -> None:
        from thirteen_qt.ui.panels.keys import KeysPanel

        self.window.open(KeysPanel())

    def _show_about(self) -> None:
        from thirteen_qt.ui.panels.about import AboutPanel

        self.window.open(AboutPanel())

    def _show_next_unlock(self) -> None:
        self.table.settle()
        self.manager.open_designer(self.table.purse.goal if self.table.purse.lit else None)

    def _choose_language(self, language: str) -> None:
        self.window.speak(language)
        self.play.show_status()
        self._prefer(language=language)

    def _prefer(self, **values: Any) -> None:
        self.saving.attempt(partial(self._remember, **values))

    def _remember(self, **values: Any) -> None:
        self.saving.store.set_preferences(**values)
        self._adopt(replace(self.preferences, **values))

    def _adopt(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.table.animator.speed = SPEEDS[preferences.speed]
        self.sounds.muted = preferences.muted
        self.play.by_suit = preferences.sort_by_suit

    def _close(self) -> None:
        self.table.settle()
        self.sounds.stop()
        self.addons.close()
        # Neither is worth holding up a player who is leaving.
        with suppress(StoreError):
            self.play.save_draft()
            self.saving.store.set_preferences(window=self.window.placement)
        self.saving.store.close()
