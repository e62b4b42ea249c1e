"""Shows who is at a table that this copy has joined, in its lobby and during a match."""

from collections.abc import Callable

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.net.protocol.seats import Options
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import deck_sentence, rules_name
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.online_table import OnlineTable


class JoinedPanel(LivePanel):
    sheet_width = 540

    def __init__(self, online: OnlineTable, leave: Callable[[], object]) -> None:
        super().__init__(online)
        self._leave, self._is_lobby = leave, online.is_in_lobby
        if self._is_lobby:
            self.escape, self.first_focus = leave, "leave"
        self._is_wide = self.columns > 1 and not self._is_lobby
        if self._is_wide:
            # There are two columns of seats, each with its buttons.
            self.sheet_width = 850

    def build(self, column: QVBoxLayout) -> None:
        online, seats, columns = self.online, self.online.source.seats, self.columns
        has_buttons = not self._is_lobby and columns <= (2 if self._is_wide else 1)
        column.setSpacing(self.px(8))
        title = "joining.seated" if online.own_seats else "joining.watching" if seats else "joining.connecting"
        column.addWidget(self.label(tr(title if self._is_lobby else "together.the_table"), "title"))
        width = 190 if columns == 1 else 120 if columns == 2 or self._is_wide else 104
        lines = [
            self.line(
                self.portrait(who), self.who(who, place, width), *(self.hurry_buttons(who) if has_buttons else ())
            )
            for place, who in enumerate(online.everybody)
        ]
        column.addLayout(self.people_grid(lines, 8))
        if options := online.source.options:
            column.addWidget(self.label(_terms(options, len(seats)), "note"))
        if online.is_reconnecting:
            column.addWidget(self.label(tr("joining.line_is_down"), "error"))
        leave = self.button("leave", tr("joining.leave" if seats else "common.cancel"), self._leave)
        if self._is_lobby:
            column.addLayout(self.line(self.label(tr("joining.wait") if seats else "", wrap=False), None, leave))
        else:
            column.addLayout(self.emotes())
            column.addLayout(self.footer(tr("together.back_to_the_game"), self.dismiss, leave, None))


def _terms(options: Options, players: int) -> str:
    terms = (
        rules_name(options.rules),
        tr("together.round_count", n=options.rounds) if options.rounds else tr("match.endless"),
        tr("together.real_cards")
        if options.real_cards
        else tr("together.hints_on" if options.hints else "together.hints_off"),
        tr("together.seconds", n=options.clock) if options.clock else tr("together.no_clock"),
    )
    line, deck = " · ".join(terms), options.rules.deck(players)
    return line if deck.is_standard else f"{line}\n{deck_sentence(deck)}"
