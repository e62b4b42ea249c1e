"""Starts the game, and hands each thing that a player asks for to whatever does it."""

import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from PySide6.QtCore import QTimer

from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.store.database import StoreError
from thirteen_qt.ui.actions import MENUS
from thirteen_qt.ui.designer.opening import Designer
from thirteen_qt.ui.navigator import Pages
from thirteen_qt.ui.play.chooser import Matches
from thirteen_qt.ui.play.presenter import Play
from thirteen_qt.ui.plugins.drops import Drops
from thirteen_qt.ui.shell.addon_news import follow_addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.preferences import Preferences
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.sounds import Sounds
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.table.motion import SPEEDS
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.text import names
from thirteen_qt.ui.text.language import can_show, system_language, tr

_AFTER_LAUNCH = 400
_ABOUT_THE_MATCH = {"new_match", "scorekeeper", "end_match", "scores", "players", "people", "record", "practice"}
_ON_A_BUTTON = ("earlier_match", "review", "correct")


class Interlude(Protocol):
    def perform(self, action: str) -> None: ...


class Game:
    def __init__(self, save_file: Path, plugins: Plugins, *, language: str | None = None) -> None:
        self.plugins = plugins
        self._deal: int | None = None
        self._interlude: Interlude | None = None
        names.know_bots(plugins.known_bot)
        self.window = Window(plugins.catalogue)
        self.table = self.window.table
        self.saving = Saving(save_file, self.window, self.begin)
        self.collection = CardCollection(self.table, self.saving)
        self.play = Play(self.table, self.saving, self._dress_as)
        self.matches = Matches(self.window, self.saving, plugins, self.play, self._remember)
        self.pages = Pages(self)
        self.addons = follow_addons(self.window, plugins, self.saving, self.collection)
        self.designer = designer = Designer(self.window, self.collection, self.addons)
        self.drops = Drops(self.window, self.addons, self.pages.take_file, designer.take_photos, designer.offer)
        self.sounds = Sounds(self.window)
        stored = self.saving.preferences()
        switches = Switches.read(stored)
        plugins.switches.off, plugins.switches.none = switches.off, switches.none or plugins.switches.none
        self._adopt(Preferences.read(stored))
        wanted = language or self.preferences.language or system_language()
        self._lacks_font = not can_show(wanted)
        self.window.restore_placement(self.preferences.window)
        self.window.speak("en" if self._lacks_font else wanted)
        if self._lacks_font:
            from thirteen_qt.ui.widgets.inputs import missing_font_advice

            print(missing_font_advice(), file=sys.stderr)
        self.table.requested.connect(self.perform)
        self.table.seat_clicked.connect(self._edit_seat)
        self.table.sounded.connect(self.sounds.play)
        self.play.round_shown.connect(lambda: self.saving.attempt(self.collection.load))
        self.play.again.connect(lambda: self.saving.attempt(lambda: self.matches.start(self.matches.plan)))
        self.play.entry_wanted.connect(lambda: self.saving.attempt(self.pages.enter_round))
        self.play.sorted_by_suit.connect(lambda by_suit: self.prefer(sort_by_suit=by_suit))
        self.play.notice.connect(self.window.toast.say)
        self.window.closing.connect(self._close)
        if sys.platform == "darwin":
            self.add_menu_bar()

    @property
    def interlude(self) -> Interlude | None:
        """A replay or practice, for as long as the match has not taken the table back."""
        return None if self.play.has_table else self._interlude

    def add_menu_bar(self) -> None:
        from thirteen_qt.ui.shell.menu_bar import MenuBar

        def is_offered(action: str) -> bool:
            return action == "quit" or (not self.window.panels and self._is_offered(action))

        self.menu_bar = MenuBar(self.perform, is_offered)
        self.window.changed.connect(self.menu_bar.refresh)
        self.play.round_shown.connect(self.menu_bar.refresh)

    def launch(self, deal: int | None = None) -> None:
        self._deal = deal
        with suppress(StoreError):
            # So that the cloth is drawn once, in the right art.
            self._dress_as(self.preferences.people[0] if self.preferences.people else self.collection.owner, anew=True)
        self.window.show()
        self.saving.start()
        if self.plugins.switches.none and not Switches.read(self.saving.preferences()).none:
            self.window.toast.say(tr("addons.none_this_time"))
        QTimer.singleShot(_AFTER_LAUNCH, self.addons, self.addons.start)

    def begin(self) -> None:
        """Takes up whatever the save holds."""
        self.table.settle()
        self.play.match = self._interlude = None
        self.table.seat_players([])
        self.table.play(Stage(self.table))
        self.saving.attempt(self._take_up_save)

    def perform(self, action: str) -> None:
        window, pages, matches = self.window, self.pages, self.matches
        commands: dict[str, Callable[[], object]] = {
            **{name: partial(window.show_menu, name, self._is_offered) for name in MENUS},
            **{name: getattr(pages, name) for name in Pages.ACTIONS},
            "new_match": matches.ask,
            "scorekeeper": partial(matches.ask, real_cards=True),
            "end_match": matches.ask_to_end,
            **({} if self.interlude else {"earlier_match": matches.resume}),
            "designer": self.designer.open,
            "next_unlock": self._show_next_unlock,
            "mute": lambda: self.prefer(muted=not self.preferences.muted),
            "plugins": partial(self.drops.open_page, self.saving),
            "full_screen": window.toggle_full_screen,
            "quit": window.close,
        }
        if action not in commands:
            (self.interlude or self.play).perform(action)
        elif self._is_offered(action):
            if action in _ABOUT_THE_MATCH:
                self.end_interlude()
            self.saving.attempt(commands[action])

    def begin_interlude(self, make: Callable[[], Interlude]) -> None:
        def begin() -> None:
            self.table.settle()
            self.play.save_draft()
            self._interlude = make()

        self.saving.attempt(begin)

    def end_interlude(self) -> None:
        if self.interlude:
            self._interlude = None
            self.saving.attempt(self.play.come_back)

    def choose_language(self, language: str) -> None:
        self.window.speak(language)
        self.play.show_status()
        self.prefer(language=language)

    def prefer(self, **values: Any) -> None:
        self.saving.attempt(partial(self._remember, **values))

    def _is_offered(self, action: str) -> bool:
        if action in _ON_A_BUTTON:
            return action in self.table.stage.buttons
        if action == "end_match":
            return self.play.is_on and self.play.match is not None and self.play.match.record.played > 0
        return True

    def _take_up_save(self) -> None:
        store = self.saving.store
        self._adopt(Preferences.read(store.preferences()))
        self._dress_as(self.collection.owner, anew=True)
        if self._deal is not None:
            self.matches.play_numbered_deal(self._deal)
            self._deal = None
        elif store.open_matches():
            self.matches.resume()
        elif self.preferences.welcomed:
            self.matches.start(self.matches.usual_plan)
        else:
            self.matches.welcome(self.choose_language, self.perform)
        if self._lacks_font and isinstance(self.table.stage, ArrangingStage):
            self.table.stage.tell("language.shown_in_english")

    def _dress_as(self, person: int, *, anew: bool = False) -> None:
        if anew or person != self.collection.owner:
            self.collection.pass_to(person)
            self.addons.load_in_use()
            self.collection.load()

    def _edit_seat(self, seat: int) -> None:
        if not self.interlude:
            self.saving.attempt(partial(self.pages.players, self.table.seats[seat].player.id))

    def _show_next_unlock(self) -> None:
        self.table.settle()
        self.designer.open(self.table.purse.goal if self.table.purse.lit else None)

    def _remember(self, **values: Any) -> None:
        self.saving.store.set_preferences(**values)
        self._adopt(replace(self.preferences, **values))

    def _adopt(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self.table.animator.speed = SPEEDS[preferences.speed]
        self.sounds.muted = preferences.muted
        self.play.prefer(preferences)
        if look.TEXT_SIZES[preferences.text_size] != look.text_scale():
            self.window.enlarge_text(look.TEXT_SIZES[preferences.text_size])

    def _close(self) -> None:
        self.table.settle()
        self.sounds.stop()
        self.addons.close()
        self.matches.close()
        # Neither is worth holding up a player who is leaving.
        with suppress(StoreError):
            self.play.save_draft()
            self.saving.store.set_preferences(window=self.window.placement)
        self.saving.store.close()
