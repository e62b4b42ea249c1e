"""Sets the language, the text size, the coach, the speed and the sound. Each takes effect at once."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QVBoxLayout

from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.preferences import COACHING, Preferences
from thirteen_qt.ui.shell.sounds import LOUDEST, QUIETEST
from thirteen_qt.ui.style.look import TEXT_SIZES
from thirteen_qt.ui.table.motion import SPEEDS
from thirteen_qt.ui.widgets import inputs
from thirteen_qt.ui.widgets.panel import Panel


class SettingsPanel(Panel):
    sheet_width = 600
    closes_on_outside_click = True

    def __init__(
        self,
        preferences: Preferences,
        *,
        language_chosen: Callable[[str], object],
        volume_chosen: Callable[[int], object],
        prefer: Callable[..., object],
    ) -> None:
        super().__init__()
        self._preferences, self._language_chosen, self._prefer = preferences, language_chosen, prefer
        self._volume_chosen = volume_chosen

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("settings.title"), "title"))
        inputs.add_language_field(self, column, self._language_chosen)
        sizes = {size: tr(f"text_size.{size}") for size in TEXT_SIZES}
        size = self.choices("text", sizes, self._preferences.text_size, lambda size: self._choose(text_size=size))
        column.addLayout(self.field(tr("settings.text_size"), size))
        ways = {way: tr(f"coach.{way}") for way in COACHING}
        coach = self.choices("coach", ways, self._preferences.coach, lambda way: self._choose(coach=way))
        column.addLayout(self.field(tr("coach.title"), coach))
        column.addLayout(self.note(tr("coach.note")))
        speeds = {speed: tr(f"speed.{speed}") for speed in SPEEDS}
        speed = self.choices("speed", speeds, self._preferences.speed, lambda speed: self._choose(speed=speed))
        column.addLayout(self.field(tr("settings.speed"), speed))
        talk = {True: tr("character.lines_on"), False: tr("character.lines_off")}
        lines = self.choices("lines", talk, self._preferences.lines, lambda lines: self._choose(lines=lines))
        column.addLayout(self.field(tr("character.lines"), lines))
        sounds = {False: tr("settings.sound_on"), True: tr("settings.sound_off")}
        sound = self.choices("muted", sounds, self._preferences.muted, lambda muted: self._choose(muted=muted))
        column.addLayout(self.field(tr("settings.sound"), sound))
        column.addLayout(self.field(tr("settings.volume"), self._volume_slider()))
        column.addLayout(self.footer(tr("common.done"), self.dismiss))

    def _volume_slider(self) -> QSlider:
        slider = QSlider(Qt.Orientation.Horizontal)
        slider.setRange(QUIETEST, LOUDEST)
        slider.setSingleStep(10)
        slider.setPageStep(20)
        slider.setObjectName("volume")
        slider.setAccessibleName(tr("settings.volume"))
        slider.setValue(self._preferences.volume)
        # A drag is saved and heard once, at its end.
        slider.setTracking(False)
        slider.valueChanged.connect(self._choose_volume)
        return slider

    def _choose_volume(self, volume: int) -> None:
        self._preferences = replace(self._preferences, volume=volume)
        self._volume_chosen(volume)

    def _choose(self, **values: Any) -> None:
        self._preferences = replace(self._preferences, **values)
        self._prefer(**values)
