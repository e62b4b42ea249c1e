"""Puts the matches and the screens into the shell, and shows what the save holds."""

import sys
from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, QTimer

from thirteen_qt.plugin_host.sources import Switches
from thirteen_qt.runner.open_matches import OpenMatches
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import has_a_table
from thirteen_qt.text.language import current_language
from thirteen_qt.ui.actions import Action
from thirteen_qt.ui.navigator import Navigator
from thirteen_qt.ui.play.activities import SavedMatch
from thirteen_qt.ui.play.presenter import Presenter
from thirteen_qt.ui.qt_language import can_show
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.shell.shell import Shell

_CHECK_AFTER = 400
"""The milliseconds to wait before checking for lost rounds, so that the check does not slow the first hand."""


class Game:
    """Joins the shell to the open matches, the presenter and the navigator."""

    def __init__(self, shell: Shell) -> None:
        self.shell, self.plugins, self.addons = shell, shell.plugins, shell.addons
        self.settings, self.collection = shell.settings, shell.collection
        self.window = window = shell.window
        self.saving = saving = shell.saving
        self.table = window.table
        self._deal: int | None = None
        self._is_launching = True
        self.matches = OpenMatches(saving.store, self.plugins)
        services = Services(window, saving, self.settings, self.collection, self.addons, self.matches)
        self.presenter = presenter = Presenter(services, shell.show_cards_of)
        self.navigator = Navigator(services, presenter, self._show_restored_save)
        self.matches.changed.subscribe(self._show_current_match)
        saving.restart, shell.last_save = self.begin, self._leave_the_table
        saving.stop_writers, saving.is_idle, saving.changed = self._stop_writers, self._is_idle, self._follow_saving
        saving.offer_lost_rounds = self._offer_lost_rounds
        self.addons.changed.connect(lambda: saving.attempt(presenter.show_changed_players))
        presenter.round_shown.connect(lambda: saving.attempt(self.collection.load))
        presenter.match_ended.connect(lambda: saving.attempt(self.collection.load))
        presenter.match_ended.connect(saving.back_up_if_due)
        window.closing.connect(self._let_go_of_the_save)

    def add_menu_bar(self) -> None:
        from thirteen_qt.ui.shell.menu_bar import MenuBar

        def is_offered(action: Action) -> bool:
            return action is Action.QUIT or (not self.window.panels and self.navigator.is_offered(action))

        self.menu_bar = MenuBar(self.navigator.perform, is_offered)
        self.window.changed.connect(self.menu_bar.refresh)
        self.presenter.round_shown.connect(self.menu_bar.refresh)

    def start(self, deal: int | None = None) -> None:
        """Starts the game, once the shell is open."""
        self._deal = deal
        if sys.platform == "darwin":
            self.add_menu_bar()
        self.saving.start()
        self.shell.start_chores()

    def begin(self) -> None:
        """Shows whatever the save holds."""
        self._clear_the_table()
        self.saving.attempt(self._show_save)

    def _show_current_match(self) -> None:
        client = self.matches.current
        self.presenter.show(SavedMatch(client, self.matches.start_again) if client else None)

    def _clear_the_table(self) -> None:
        self.navigator.leave_online_table()
        self.matches.use(self.saving.store)
        with QSignalBlocker(self.presenter):
            self.presenter.show(None)

    def _stop_writers(self) -> None:
        with suppress(StoreError):
            self.presenter.save_draft()
        self._clear_the_table()

    def _is_idle(self) -> bool:
        return not (self.window.panels or self.presenter.client or has_a_table(self.saving.store))

    def _follow_saving(self) -> None:
        if self.saving.has_file and not (self.presenter.client or self.window.panels):
            self.saving.attempt(self._reload_home)
        self.presenter.show_status()

    def _reload_home(self) -> None:
        """Reads the save again for the home screen.

        A merge may have added rounds to it, and given its people new ids.
        """
        self.matches.use(self.saving.store)
        self.settings.load()
        self.shell.show_cards_of(self.matches.setup.last_people[0].id, anew=True)
        self.matches.put_away()

    def _offer_lost_rounds(self) -> None:
        from thirteen_qt.ui.backups.lost_rounds import LostRounds

        LostRounds(self.window, self.saving, self._show_restored_save).offer()

    def _show_save(self) -> None:
        self.settings.load()
        language = self.settings.preferences.language
        if language and not self.shell.language and language != current_language() and can_show(language):
            self.window.speak(language)
        self.shell.show_cards_of(self.collection.owner, anew=True)
        if self._deal is not None:
            self.matches.play_numbered_deal(self._deal)
            self._deal = None
        elif self._is_launching and has_a_table(self.saving.store):
            self.matches.put_away()
            self.navigator.together.go_back()
        elif self.saving.store.open_matches():
            self.matches.resume()
        elif self.settings.preferences.welcomed:
            self.matches.put_away()
        else:
            self.navigator.welcome()
            # Whoever has backups is no newcomer, and should hear of the loss before starting over.
            self.saving.check_for_loss(at_once=True)
        if self.settings.preferences.welcomed or self.matches.current:
            QTimer.singleShot(_CHECK_AFTER, self.window, self.saving.check_for_loss)
        self._is_launching = False
        if self.shell.lacks_font:
            self.table.stage.tell("language.shown_in_english")

    def _show_restored_save(self) -> None:
        self.window.close_panels()
        self.shell.language = None
        self.plugins.switches.off = Switches.read(self.saving.preferences()).off
        self.matches.use(self.saving.store)
        self.addons.refresh()
        self.begin()

    def _leave_the_table(self) -> None:
        self.presenter.tuner.stop()
        with suppress(StoreError):
            self.presenter.save_draft()
        self.navigator.leave_online_table(is_quitting=True)
        self.presenter.close()

    def _let_go_of_the_save(self) -> None:
        self.matches.use(self.saving.store)
