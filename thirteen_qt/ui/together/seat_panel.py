"""Offers what can be done about one seat during a match."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QPushButton, QVBoxLayout

from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.text.language import tr
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.online_table import OnlineTable
from thirteen_qt.ui.together.seat_fields import occupant_field, tie_field


class SeatPanel(LivePanel):
    sheet_width = 600
    closes_on_outside_click = True

    def __init__(
        self, online: OnlineTable, hosting: HostedTable | None, seat: int, show_code: Callable[[], object]
    ) -> None:
        """With `hosting`, it also offers what only the host may do."""
        super().__init__(online)
        self._hosting, self._seat, self._show_code = hosting, seat, show_code

    def build(self, column: QVBoxLayout) -> None:
        online, seat = self.online, self._seat
        column.addLayout(self.line(self.portrait(seat), self.who(seat, 220), *self.hurry_buttons(seat)))
        if online.own_seats:
            column.addLayout(self.emotes())
        if self._hosting:
            self._add_hosts_part(column, self._hosting)
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _add_hosts_part(self, column: QVBoxLayout, hosting: HostedTable) -> None:
        def hand_back() -> None:
            self.dismiss()
            self.online.attempt(hosting.controls.hand_back, seat)
            self._show_code()

        def unseating(name: str, words: str, step: Callable[[], object]) -> QPushButton:
            return self.button(name, words, partial(self.online.ask_to_unseat, seat, words, step))

        seat = self._seat
        if hosting.table.seats[seat].kind is Role.GUEST:
            button = self.button("hand_back", tr("together.hand_back"), hand_back)
            column.addLayout(self.field(tr("together.lost_it"), self.line(button, None)))
            column.addLayout(self.note(tr("together.hand_back_note")))
            column.addLayout(self.field(tr("together.record"), self.line(self.column(tie_field(self, hosting, seat)))))
            column.addLayout(self.note(tr("together.tie_note")))
            to_a_bot = unseating("to_a_bot", tr("together.give_to_a_bot"), partial(hosting.seat_a_bot, seat))
            others = self.line(
                to_a_bot, unseating("free", tr("together.free_it"), partial(hosting.controls.remove, seat))
            )
        else:
            others = self.line(self.column(occupant_field(self, hosting, seat)))
        column.addLayout(self.field(tr("together.seat"), others))
        column.addLayout(self.note(tr("together.seat_note")))
