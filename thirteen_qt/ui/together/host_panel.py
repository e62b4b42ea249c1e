"""The host's lobby, which during a match shows the code and the seats again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.runner.match_setup import known_rules
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import deck_sentence, rules_name
from thirteen_qt.text.rules import summary
from thirteen_qt.ui.together.code import draw_code
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.reach_panel import ReachPanel
from thirteen_qt.ui.together.seat_fields import free_people, occupant_field, tie_field
from thirteen_qt.ui.widgets.canvas import Canvas
from thirteen_qt.ui.widgets.rules_field import OpenRules

_CODE = 260
_ROUNDS = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 50)
_CLOCKS = (30, 45, 60, 90, 120, 180, 300)
PATIENCE = 45_000
"""The milliseconds after which a lobby that nobody has joined says so."""


class HostSteps(NamedTuple):
    """The functions that the host's panel calls to close the table, or to open another panel."""

    close: Callable[[], object]
    open_seat: Callable[[int], object]
    open_rules: OpenRules


class HostPanel(LivePanel):
    sheet_width = 850

    def __init__(self, hosting: HostedTable, steps: HostSteps) -> None:
        super().__init__(hosting)
        self._hosting, self._table, self._steps = hosting, hosting.table, steps
        self._is_lobby = hosting.is_in_lobby
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE)
        self._patience.timeout.connect(self.follow)
        self._patience.start()
        if self._is_lobby:
            self.escape = steps.close

    def shown_state(self) -> object:
        return super().shown_state(), self._hosting.link, self._worry(), self._table.plan.is_screen_shared

    def build(self, column: QVBoxLayout) -> None:
        table, right = self._table, self.column(spacing=7)
        title = self.label(tr("together.lobby" if self._is_lobby else "together.the_table"), "title", wrap=False)
        right.addLayout(self.line(title, None, *self._counts()))
        seat_line = self._lobby_seat if self._is_lobby else self._seat_in_play
        right.addLayout(self.seat_grid(list(map(seat_line, range(len(table.seats)))), 7))
        right.addSpacing(self.px(6))
        if self._is_lobby:
            right.addLayout(self.field(tr("together.this_screen"), self._screen()))
            right.addLayout(self.field(tr("match.rules"), self._rules()))
            if not (deck := table.options.rules.deck(len(table.seats))).is_standard:
                right.addLayout(self.note(deck_sentence(deck)))
        right.addLayout(self._options())
        if not self._is_lobby and self.online.own_seats:
            right.addLayout(self.emotes())
        right.addStretch()
        close = self.button("close_table", tr("together.close_table"), self._steps.close)
        if self._is_lobby:
            right.addWidget(self.label(self._outlook(), "note"))
            right.addLayout(self.footer(tr("welcome.start"), self._start, close, None))
        else:
            right.addLayout(self.footer(tr("together.back_to_the_game"), self.dismiss, close, None))
        both = self.line(spacing=24)
        both.addLayout(self._invitation())
        both.addLayout(right, 1)
        column.addLayout(both)
        if self._is_lobby and (start := self.named("primary")):
            start.setEnabled(self._has(Role.GUEST, Role.HOST))

    def _has(self, *kinds: Role) -> bool:
        return any(state.kind in kinds for state in self._table.seats)

    def _worry(self) -> str:
        if self._hosting.is_cut_off:
            return "together.no_network"
        is_long = self._is_lobby and not self._patience.isActive()
        return "together.nobody_yet" if is_long and not self._has(Role.GUEST) else ""

    def _invitation(self) -> QVBoxLayout:
        def copy() -> None:
            QGuiApplication.clipboard().setText(link)
            window.toast.say(tr("together.copied"))

        hosting, window, link = self._hosting, self.online.services.window, self._hosting.link
        code = Canvas(_CODE, _CODE, self.scale, lambda painter: draw_code(painter, QRectF(0, 0, _CODE, _CODE), link))
        code.setObjectName("code")
        code.setAccessibleName(tr("together.code"))
        how = "together.scan_anywhere" if hosting.address == hosting.public else "together.scan"
        note = self.label(tr(self._worry() or how), "error" if self._worry() else "small")
        note.setObjectName("invitation")
        note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        shown = QLineEdit(link, readOnly=True, cursorPosition=0)
        shown.setObjectName("link")
        shown.setAccessibleName(tr("together.link"))
        for widget in (note, shown):
            widget.setFixedWidth(self.px(_CODE))
        copying = self.button("copy", tr("together.copy"), copy)
        helping = self.button("reach", tr("together.trouble"), lambda: window.open(ReachPanel(hosting)))
        column = self.column(code, note, None, shown, copying, helping, spacing=7)
        column.setContentsMargins(0, self.px(8), 0, 0)
        return column

    def _counts(self) -> list[QHBoxLayout]:
        if not self._is_lobby:
            return []
        table = self._table
        counts = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        line = self.choices("players", counts, len(table.seats), partial(self._do, self._hosting.controls.resize))
        people = sum(state.kind in (Role.GUEST, Role.HOST) for state in table.seats)
        for place, count in enumerate(counts):
            if (item := line.itemAt(place)) and (button := item.widget()):
                button.setProperty("small", True)
                button.setEnabled(count >= people)
                button.setAccessibleName(tr("match.player_count", n=count))
                button.setFixedWidth(self.px(34))
        line.setSpacing(self.px(3))
        return [self.line(None, self.label(tr("together.seats"), "small", wrap=False), line)]

    def _lobby_seat(self, seat: int) -> QHBoxLayout:
        if self.is_big_table and self._table.seats[seat].kind is Role.GUEST:
            return self._seat_in_play(seat)
        table, line = self._table, self.line(self.portrait(seat))
        if table.seats[seat].kind is not Role.GUEST:
            line.addWidget(occupant_field(self, self._hosting, seat), 1)
            return line
        ask_to_remove = partial(
            self.online.ask_to_unseat, seat, tr("together.remove"), partial(self._hosting.controls.remove, seat)
        )
        remove = self.small_button(f"remove:{seat}", tr("together.remove"), "", ask_to_remove)
        remove.setAccessibleDescription(table.seats[seat].name)
        line.addLayout(self.who(seat, 170))
        line.addWidget(tie_field(self, self._hosting, seat), 1)
        line.addWidget(remove)
        return line

    def _seat_in_play(self, seat: int) -> QHBoxLayout:
        more = self.small_button(f"more:{seat}", tr("together.more"), "", partial(self._steps.open_seat, seat))
        more.setAccessibleDescription(self._table.seats[seat].name)
        if self.is_big_table:
            return self.line(self.portrait(seat), self.who(seat, 128), more, spacing=6)
        return self.line(self.portrait(seat), self.who(seat, 150), *self.hurry_buttons(seat), more, spacing=6)

    def _screen(self) -> QHBoxLayout:
        def choose(is_own: bool) -> None:
            if is_own and is_shared:
                self._do(self._hosting.sit_down, owner if owner in people else next(iter(people), owner))
            elif not is_own and not is_shared:
                self._do(self._hosting.stand_up)

        is_shared, owner = self._table.plan.is_screen_shared, self.online.services.collection.owner
        people, here = free_people(self, self._table), len(self.online.own_seats)
        options = {False: tr("together.shared_table"), True: tr("together.own_screen")}
        line = self.choices("screen", options, not is_shared, choose)
        if (item := line.itemAt(1)) and (button := item.widget()):
            button.setEnabled(here == 1 or (not here and bool(people) and self._has(Role.OPEN, Role.BOT)))
        return line

    def _rules(self) -> QHBoxLayout:
        rules, chosen = self._table.options.rules, partial(self._set, "rules")
        offered = known_rules(self.online.services.saving.store) | {rules.id: rules}
        names = {key: rules_name(one) for key, one in offered.items()}
        box = self.drop_down("rules", names, rules.id, lambda key: chosen(offered[key]))
        box.setAccessibleName(tr("match.rules"))
        box.setAccessibleDescription(summary(rules))
        more = self.button("house_rules", tr("action.house_rules"), lambda: self._steps.open_rules(rules, chosen))
        return self.line(self.column(box), more)

    def _options(self) -> QHBoxLayout:
        options = self._table.options
        lengths, clocks = (
            sorted({*usual, now or usual[0]}) for usual, now in ((_ROUNDS, options.rounds), (_CLOCKS, options.clock))
        )
        lists: dict[str, dict[Any, str]] = {
            "rounds": {**{n: tr("together.round_count", n=n) for n in lengths}, None: tr("match.endless")},
            "hints": {True: tr("together.hints_on"), False: tr("together.hints_off")},
            "clock": {None: tr("together.no_clock"), **{n: tr("together.seconds", n=n) for n in clocks}},
        }
        line = self.line()
        for name in lists if self._is_lobby else ("hints", "clock"):
            box = self.drop_down(name, lists[name], getattr(options, name), partial(self._set, name))
            box.setAccessibleName(tr(f"together.{name}"))
            line.addWidget(box, 1)
        return line

    def _outlook(self) -> str:
        if not self._has(Role.GUEST, Role.HOST):
            return tr("together.needs_a_player")
        if self._has(Role.OPEN):
            return tr("together.bots_fill")
        if not self._table.plan.is_screen_shared:
            return tr("together.own_screen_note")
        return tr("together.covered_note" if self._has(Role.HOST) else "together.shared_note")

    def _set(self, name: str, value: Any) -> None:
        self._do(lambda: self._hosting.controls.set_options(replace(self._table.options, **{name: value})))

    def _do(self, step: Callable[..., object], *arguments: object) -> None:
        """Carries out a step and builds the panel anew, so that a refused choice does not stay on show."""
        self.online.attempt(step, *arguments)
        self.rebuild_soon()

    def _start(self) -> None:
        self._do(self._hosting.start)
