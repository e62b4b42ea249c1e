"""Opens the window, the save and the settings, with nobody at the table yet. The first frame waits for no more."""

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer

from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.plugin_host.sources import Switches, has_any
from thirteen_qt.runner.last_choices import LastChoices
from thirteen_qt.store.errors import StoreError
from thirteen_qt.text.language import tr
from thirteen_qt.ui.qt_language import can_show, system_language
from thirteen_qt.ui.shell.addon_news import follow_addons
from thirteen_qt.ui.shell.collection import CardCollection
from thirteen_qt.ui.shell.saving import Saving, Step
from thirteen_qt.ui.shell.settings import Settings
from thirteen_qt.ui.shell.sounds import Sounds
from thirteen_qt.ui.shell.window import Window

_AFTER_LAUNCH, _LAUNCHED_AFTER, _BACK_UP_AFTER = 400, 1500, 8000


class Shell:
    def __init__(self, save_file: Path, plugins: Plugins, *, language: str | None = None) -> None:
        self.plugins = plugins
        self.language = language
        """The language that was asked for on the command line. It overrides the saved one."""
        self.lacks_font = False
        self.launched: Callable[[], object] = lambda: None
        """This is called once the game has come through its launch."""
        self.last_save: Callable[[], object] = lambda: None
        """This is called as the window closes, while the save is still open."""
        self.window = window = Window(plugins.catalogue)
        self.saving = Saving(save_file, window, plugins.known_bot)
        self.sounds = Sounds(window)
        self.settings = Settings(window, self.saving, self.sounds)
        self.collection = CardCollection(window.table, self.saving)
        self.addons = follow_addons(window, plugins, self.saving, self.collection)
        window.table.sounded.connect(self.sounds.play)
        window.closing.connect(self._close)

    def open(self, then: Step, *, after_failure: bool = False) -> None:
        """Shows the window as the player left it. `then` is called once it is known whether plugins are wanted."""
        saved, switches = Switches.read(self.saving.preferences()), self.plugins.switches
        switches.off, switches.none = saved.off, saved.none or switches.none
        self.settings.load()
        self.window.restore_placement(self.settings.preferences.window)
        self._speak(self.language or self.settings.preferences.language or system_language())
        if after_failure and not switches.none and has_any():
            self.window.show()
            answers = {
                tr("addons.start_as_usual"): partial(self._show_table, then),
                tr("addons.start_without"): partial(self._show_table, then, without_plugins=True),
            }
            self.window.ask(tr("addons.failed_launch_title"), tr("addons.failed_launch"), answers, dismissable=False)
        else:
            self._show_table(then, without_plugins=switches.none and not saved.none)

    def start_chores(self) -> None:
        """Schedules the work that the first hand need not wait for: loading add-ons, and the automatic backup."""
        QTimer.singleShot(_AFTER_LAUNCH, self.addons, self.addons.start)
        QTimer.singleShot(_LAUNCHED_AFTER, self.window, self.launched)
        QTimer.singleShot(_BACK_UP_AFTER, self.window, self.saving.back_up_if_due)

    def show_cards_of(self, person: int, *, anew: bool = False) -> None:
        """Puts that person's cards, background and purse on the table. `anew` reads them again in any case."""
        if anew or person != self.collection.owner:
            self.collection.pass_to(person)
            self.addons.load_in_use()
            self.collection.load()

    def _show_table(self, then: Step, *, without_plugins: bool = False) -> None:
        self.plugins.switches.none |= without_plugins
        with suppress(StoreError):
            # The art is chosen before the window shows, so that the table is drawn only once.
            people = LastChoices.read(self.saving.preferences()).people
            self.show_cards_of(next(iter(people), self.collection.owner), anew=True)
        self.window.show()
        if without_plugins:
            self.window.toast.say(tr("addons.none_this_time"))
        then()

    def _speak(self, wanted: str) -> None:
        self.lacks_font = not can_show(wanted)
        self.window.speak("en" if self.lacks_font else wanted)
        if self.lacks_font:
            from thirteen_qt.ui.widgets.inputs import missing_font_advice

            print(missing_font_advice(), file=sys.stderr)

    def _close(self) -> None:
        self.launched()
        self.window.table.settle()
        self.sounds.stop()
        self.addons.close()
        self.last_save()
        # A failure to save the window's place is not worth holding up a player who is leaving.
        with suppress(StoreError):
            self.saving.store.set_preferences(window=self.window.placement)
        self.saving.close()
