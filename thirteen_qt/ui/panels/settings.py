"""Language and speed. Each takes effect at once."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.ui.language import tr
from thirteen_qt.ui.panels import fields
from thirteen_qt.ui.panels.panel import Panel
from thirteen_qt.ui.table.motion import SPEEDS


class SettingsPanel(Panel):
    sheet_width = 600
    closes_on_outside_click = True

    def __init__(
        self, speed: str, *, language_chosen: Callable[[str], object], speed_chosen: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._speed, self._language_chosen, self._speed_chosen = speed, language_chosen, speed_chosen

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("settings.title"), "title"))
        fields.add_language_field(self, column, self._language_chosen)
        speeds = {speed: tr(f"speed.{speed}") for speed in SPEEDS}
        column.addLayout(
            self.field(tr("settings.speed"), self.choices("speed", speeds, self._speed, self._choose_speed))
        )
        column.addLayout(self.footer(tr("common.done"), self.dismiss))

    def _choose_speed(self, speed: str) -> None:
        self._speed = speed
        self._speed_chosen(speed)
