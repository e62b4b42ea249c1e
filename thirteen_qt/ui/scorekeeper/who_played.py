"""Changes who played a round of real cards that names the wrong people."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.match.players import Player
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.widgets.panel import Panel


class WhoPlayedPanel(Panel):
    sheet_width = 560
    first_focus = "player:0"

    def __init__(
        self, everybody: Sequence[Player], seated: Sequence[Player], chosen: Callable[[list[Player]], object]
    ) -> None:
        """`seated` are by seat, and so are the players that `chosen` gets."""
        super().__init__()
        self._everybody = {player.id: player for player in (*everybody, *seated)}
        self._entered, self._chosen = seated, chosen
        self._ids = [player.id for player in seated]

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(6))
        column.addWidget(self.label(tr("entry.who_played_title"), "title"))
        names = {key: player_name(player) for key, player in self._everybody.items()}
        for seat, player in enumerate(self._entered):
            title = tr("entry.entered_as", name=player_name(player))
            box = self.drop_down(f"player:{seat}", names, self._ids[seat], partial(self._seat, seat), 250)
            box.setAccessibleName(title)
            column.addLayout(self.line(self.short_label(title, "heading", 250), None, box))
        column.addWidget(self.label(tr("entry.who_played_note"), "note"))
        column.addLayout(self.footer(tr("common.done"), self._accept, self.cancel_button()))

    def _seat(self, seat: int, player: int) -> None:
        if player in self._ids:
            self._ids[self._ids.index(player)] = self._ids[seat]
        self._ids[seat] = player
        self.rebuild_soon()

    def _accept(self) -> None:
        self.dismiss()
        self._chosen([self._everybody[key] for key in self._ids])
