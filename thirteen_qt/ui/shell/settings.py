"""Applies the player's preferences to the window, and saves those that change."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from thirteen_qt.ui.shell.preferences import Preferences
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.sounds import Sounds
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.style import look
from thirteen_qt.ui.table.motion import SPEEDS


class Settings(QObject):
    changed = Signal()

    def __init__(self, window: Window, saving: Saving, sounds: Sounds) -> None:
        super().__init__(window)
        self._window, self._saving, self._sounds = window, saving, sounds
        self.preferences = Preferences()

    def load(self) -> None:
        self._adopt(Preferences.read(self._saving.preferences()))

    def prefer(self, **values: Any) -> None:
        self._saving.attempt(partial(self.save, **values))

    def save(self, **values: Any) -> None:
        """Saves the preferences and then applies them. Raises StoreError."""
        self._saving.store.set_preferences(**values)
        self._adopt(replace(self.preferences, **values))

    def choose_language(self, language: str) -> None:
        self._window.speak(language)
        self.changed.emit()
        self.prefer(language=language)

    def choose_volume(self, volume: int) -> None:
        """Saves the volume, and plays a sound so that the player can hear it."""
        self.prefer(volume=volume)
        self._sounds.play("points")

    def _adopt(self, preferences: Preferences) -> None:
        self.preferences = preferences
        self._window.table.animator.speed = SPEEDS[preferences.speed]
        self._window.table.reactions.allow_lines(preferences.lines)
        self._sounds.muted, self._sounds.volume = preferences.muted, preferences.volume
        if look.TEXT_SIZES[preferences.text_size] != look.text_scale():
            self._window.enlarge_text(look.TEXT_SIZES[preferences.text_size])
        self.changed.emit()
