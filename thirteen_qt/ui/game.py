"""Puts the game together, takes up what the save holds, and closes it again."""

import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer

from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches, has_any
from thirteen_qt.runner.chooser import Chooser, Usual
from thirteen_qt.store.errors import StoreError
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.navigator import Navigator
from thirteen_qt.ui.play.presenter import Presenter
from thirteen_qt.ui.play.stages import Stages
from thirteen_qt.ui.shell.addon_news import follow_addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.shell.settings import Settings
from thirteen_qt.ui.shell.sounds import Sounds
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.table.arranging import ArrangingStage
from thirteen_qt.ui.text.language import can_show, current_language, system_language, tr

_AFTER_LAUNCH, _LAUNCHED_AFTER, _BACK_UP_AFTER = 400, 1500, 8000


class Game:
    def __init__(self, save_file: Path, plugins: Plugins, *, language: str | None = None) -> None:
        self.plugins, self._language = plugins, language
        self._deal: int | None = None
        self._lacks_font = False
        self.launched: Callable[[], object] = lambda: None
        """Called once the game has come through its launch."""
        self.window = window = Window(plugins.catalogue)
        self.table = window.table
        self.saving = saving = Saving(save_file, window, plugins.known_bot, self.begin)
        self.sounds = Sounds(window)
        self.settings = Settings(window, saving, self.sounds)
        self.collection = CardCollection(self.table, saving)
        self.addons = follow_addons(window, plugins, saving, self.collection)
        self.matches = Chooser(saving.store, plugins)
        stages = Stages(self.table, saving, self._dress_as, self.collection.lend)
        self.presenter = presenter = Presenter(window, saving, self.settings, self.matches, stages)
        services = Services(window, saving, self.settings, self.collection, self.addons, self.matches)
        self.navigator = Navigator(services, presenter, self._take_up_restored)
        self.matches.changed = presenter.take_up
        self.table.sounded.connect(self.sounds.play)
        self.addons.changed.connect(lambda: saving.attempt(presenter.reseat))
        presenter.round_shown.connect(lambda: saving.attempt(self.collection.load))
        presenter.match_ended.connect(lambda: saving.attempt(self.collection.load))
        presenter.match_ended.connect(saving.back_up_if_due)
        window.closing.connect(self._close)

    def add_menu_bar(self) -> None:
        from thirteen_qt.ui.shell.menu_bar import MenuBar

        def is_offered(action: Action) -> bool:
            return action is Action.QUIT or (not self.window.panels and self.navigator.is_offered(action))

        self.menu_bar = MenuBar(self.navigator.perform, is_offered)
        self.window.changed.connect(self.menu_bar.refresh)
        self.presenter.round_shown.connect(self.menu_bar.refresh)

    def launch(self, deal: int | None = None, *, after_failure: bool = False) -> None:
        self._deal, stored, switches = deal, self.saving.preferences(), self.plugins.switches
        saved = Switches.read(stored)
        switches.off, switches.none = saved.off, saved.none or switches.none
        self.settings.load()
        self.window.restore_placement(self.settings.preferences.window)
        self._speak(self._language or self.settings.preferences.language or system_language())
        if sys.platform == "darwin":
            self.add_menu_bar()
        if after_failure and not switches.none and has_any():
            self.window.show()
            answers = {
                tr("addons.start_as_usual"): partial(self._start, stored),
                tr("addons.start_without"): partial(self._start, stored, without_plugins=True),
            }
            self.window.ask(tr("addons.failed_launch_title"), tr("addons.failed_launch"), answers, dismissable=False)
        else:
            self._start(stored, without_plugins=switches.none and not saved.none)

    def _start(self, stored: Mapping[str, Any], *, without_plugins: bool = False) -> None:
        self.plugins.switches.none |= without_plugins
        with suppress(StoreError):
            # So that the cloth is drawn once, in the right art.
            self._dress_as(next(iter(Usual.read(stored).people), self.collection.owner), anew=True)
        self.window.show()
        self.saving.start()
        if without_plugins:
            self.window.toast.say(tr("addons.none_this_time"))
        QTimer.singleShot(_AFTER_LAUNCH, self.addons, self.addons.start)
        QTimer.singleShot(_LAUNCHED_AFTER, self.window, self.launched)
        QTimer.singleShot(_BACK_UP_AFTER, self.window, self.saving.back_up_if_due)

    def begin(self) -> None:
        """Takes up whatever the save holds."""
        self.matches.use(self.saving.store)
        self.presenter.clear()
        self.saving.attempt(self._take_up_save)

    def _speak(self, wanted: str) -> None:
        self._lacks_font = not can_show(wanted)
        self.window.speak("en" if self._lacks_font else wanted)
        if self._lacks_font:
            from thirteen_qt.ui.widgets.inputs import missing_font_advice

            print(missing_font_advice(), file=sys.stderr)

    def _take_up_save(self) -> None:
        self.settings.load()
        language = self.settings.preferences.language
        if language and not self._language and language != current_language() and can_show(language):
            self.window.speak(language)
        self._dress_as(self.collection.owner, anew=True)
        if self._deal is not None:
            self.matches.play_numbered_deal(self._deal)
            self._deal = None
        elif self.saving.store.open_matches():
            self.matches.resume()
        elif self.settings.preferences.welcomed:
            self.matches.put_away()
        else:
            self.navigator.welcome()
        if self._lacks_font and isinstance(self.table.stage, ArrangingStage):
            self.table.stage.tell("language.shown_in_english")

    def _take_up_restored(self) -> None:
        self.window.close_panels()
        self._language = None
        self.plugins.switches.off = Switches.read(self.saving.preferences()).off
        self.matches.use(self.saving.store)
        self.addons.refresh()
        self.begin()

    def _dress_as(self, person: int, *, anew: bool = False) -> None:
        if anew or person != self.collection.owner:
            self.collection.pass_to(person)
            self.addons.load_in_use()
            self.collection.load()

    def _close(self) -> None:
        self.launched()
        self.table.settle()
        self.sounds.stop()
        self.addons.close()
        self.presenter.tuner.tune_for(None)
        # Neither is worth holding up a player who is leaving.
        with suppress(StoreError):
            self.presenter.save_draft()
            self.saving.store.set_preferences(window=self.window.placement)
        self.saving.close()
        self.matches.use(self.saving.store)
        self.presenter.aside = None
