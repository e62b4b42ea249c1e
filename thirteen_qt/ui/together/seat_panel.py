"""Offers what can be done about one seat, or about somebody who waits for one."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.text.language import tr
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.online_table import OnlineTable
from thirteen_qt.ui.together.seat_fields import identity_field, occupant_field


class SeatPanel(LivePanel):
    sheet_width = 600
    closes_on_outside_click = True

    def __init__(self, online: OnlineTable, hosting: HostedTable | None, who: SeatState) -> None:
        """With `hosting`, it also offers what only the host may do. It closes once that player is no longer there."""
        super().__init__(online)
        self._hosting, self._player = hosting, who.id

    def build(self, column: QVBoxLayout) -> None:
        everybody = self.online.everybody
        place = next((place for place, one in enumerate(everybody) if one.id == self._player), None)
        if place is None:
            QTimer.singleShot(0, self, self._close_if_on_top)
        else:
            who = everybody[place]
            column.addLayout(self.line(self.portrait(who), self.who(who, place, 220), None, *self.hurry_buttons(who)))
            if self.online.may_emote:
                column.addLayout(self.emotes())
            if self._hosting:
                self._add_hosts_part(column, self._hosting, who, place)
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _close_if_on_top(self) -> None:
        if self.online.services.window.panels[-1:] == [self]:
            self.dismiss()

    def _add_hosts_part(self, column: QVBoxLayout, hosting: HostedTable, who: SeatState, place: int) -> None:
        if who.seat is not None:
            column.addLayout(self.field(tr("together.seat"), occupant_field(self, hosting, who.seat)))
            column.addLayout(self.note(tr("together.seat_note")))
        if who.kind is Role.GUEST:
            column.addLayout(self.field(tr("together.record"), identity_field(self, hosting, who, place)))
            column.addLayout(self.note(tr("together.tie_note")))
        if (member := hosting.table.plan.member(who.id)) is None or not member.is_human:
            return
        send_away = partial(hosting.ask_to_send_away, who, partial(hosting.controls.send_away, who.id))
        buttons = [self.button("remove", tr("together.remove"), send_away)]
        if not member.takes_turns and member.token not in hosting.table.guests.older_copies:
            let = partial(hosting.attempt, hosting.controls.let_take_turns, who.id)
            buttons.append(self.button("take_turns", tr("together.let_take_turns"), let))
        column.addLayout(self.field("", self.line(*buttons, None)))
