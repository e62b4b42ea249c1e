"""The host's lobby, which during a match shows the code and everybody at the table again."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QSizePolicy, QVBoxLayout

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.net.protocol.seats import Role, SeatState
from thirteen_qt.runner.match_setup import known_rules
from thirteen_qt.text.language import tr
from thirteen_qt.text.phrasing import deck_sentence, rules_name
from thirteen_qt.text.rules import summary
from thirteen_qt.ui.together.code import draw_code
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.live_panel import LivePanel
from thirteen_qt.ui.together.reach_panel import ReachPanel
from thirteen_qt.ui.together.seat_fields import free_people, identity_field, newcomer_field, occupant_field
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
    open_player: Callable[[SeatState], object]
    open_rules: OpenRules
    add_person: Callable[[], object]
    settle: Callable[[], object]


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
        return super().shown_state(), self._hosting.link, self._worry(), self._table.plan, self._can_settle

    def build(self, column: QVBoxLayout) -> None:
        table, right = self._table, self.column(spacing=7)
        title = self.label(tr("together.lobby" if self._is_lobby else "together.the_table"), "title", wrap=False)
        right.addLayout(self.line(title, None, self._counts()))
        everybody = self.online.everybody
        right.addLayout(self.people_grid([self._line_of(who, place) for place, who in enumerate(everybody)], 7))
        if turns := self._turns():
            right.addLayout(turns)
        right.addSpacing(self.px(6))
        newcomer = self.column(newcomer_field(self, self._hosting, self._steps.add_person))
        if self._is_lobby:
            right.addLayout(self.field(tr("together.this_screen"), self.line(self._screen(), newcomer)))
            right.addLayout(self.field(tr("match.rules"), self._rules()))
            # With real cards no bot takes an open seat.
            playing = table.plan.only_humans().lineup.size if table.options.real_cards else len(table.seats)
            if not (deck := table.options.rules.deck(max(MIN_PLAYERS, playing))).is_standard:
                right.addLayout(self.note(deck_sentence(deck)))
            right.addLayout(self._options("rounds"))
        else:
            right.addLayout(self._options())
            right.addLayout(self.line(self.column(self._option("real_cards")), newcomer))
        if not self._is_lobby and self.online.may_emote:
            right.addLayout(self.emotes())
        right.addStretch()
        others = [self.button("close_table", tr("together.close_table"), self._steps.close)]
        if self._can_settle:
            others.append(self.button("settle", tr("action.settle"), self._steps.settle))
        if self._is_lobby:
            (cards := self._option("real_cards")).setFixedWidth(self.px(170))
            cards.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            right.addLayout(self.line(self.column(self.label(self._outlook(), "note")), cards))
            right.addLayout(self.footer(self._start_words(), self._start, *others, None))
        else:
            right.addLayout(self.footer(tr("together.back_to_the_game"), self.dismiss, *others, None))
        both = self.line(spacing=24)
        both.addLayout(self._invitation())
        both.addLayout(right, 1)
        column.addLayout(both)
        if self._is_lobby and (start := self.named("primary")):
            start.setEnabled(table.can_start if table.options.real_cards else self._has(Role.GUEST, Role.HOST))

    @property
    def _can_settle(self) -> bool:
        return self._table.evening.ledger.played > 0

    def _has(self, *kinds: Role) -> bool:
        return any(state.kind in kinds for state in self._table.seats)

    def _start_words(self) -> str:
        return tr("together.start_real" if self._table.options.real_cards else "welcome.start")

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

    @property
    def _most_seats(self) -> int:
        """The largest table on offer. In a match no seat is added that nobody is there for."""
        lineup = self._table.plan.lineup
        return MAX_PLAYERS if self._is_lobby else min(MAX_PLAYERS, max(lineup.seats, len(lineup.queue)))

    def _counts(self) -> QHBoxLayout:
        controls, counts = self._hosting.controls, {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        line = self.choices("players", counts, self._table.plan.lineup.seats, partial(self._do, controls.resize))
        for place, count in enumerate(counts):
            if (item := line.itemAt(place)) and (button := item.widget()):
                button.setProperty("small", True)
                button.setEnabled(controls.fewest_seats <= count <= self._most_seats)
                button.setAccessibleName(tr("match.player_count", n=count))
                button.setFixedWidth(self.px(34))
        line.setSpacing(self.px(3))
        return self.line(None, self.label(tr("together.seats"), "small", wrap=False), line)

    def _turns(self) -> QHBoxLayout | None:
        """Says that people take turns, with a button for the table that seats most, or that its size is to change."""
        roll = self._table.roll
        people, seats, bigger = len(roll.plan.lineup.queue), len(roll.coming_rounds[0]), self._most_seats
        words = []
        if seats != len(roll.seats):
            deck = self._table.options.rules.deck(seats)
            words += [tr("together.next_size", n=seats), "" if deck.is_standard else deck_sentence(deck)]
        if takes_turns := len(roll.plan.humans) + len(roll.plan.seats_of(Role.BOT)) > seats and roll.plan.onlookers:
            words.append(tr("together.taking_turns", n=seats))
        if not words:
            return None
        line = self.line(self.column(note := self.label(" ".join(filter(None, words)), "note")))
        note.setObjectName("turns")
        if takes_turns and (bigger := min(bigger, people)) > seats:
            grow = partial(self._do, self._hosting.controls.resize, bigger)
            line.addWidget(self.small_button("bigger", tr("together.bigger", n=bigger), "", grow))
        return line

    def _line_of(self, who: SeatState, place: int) -> QHBoxLayout:
        """Makes one player's line. The fewer there are, the more of what can be done about them is on it."""
        columns, line = self.columns, self.line(self.portrait(who), spacing=6)
        if self._is_lobby and who.kind is not Role.GUEST and who.seat is not None and columns < 3:
            line.addWidget(occupant_field(self, self._hosting, who.seat), 1)
            return line
        words = tr("together.more") if columns < 3 else "…"
        more = self.small_button(f"more:{place}", words, "", partial(self._steps.open_player, who))
        more.setAccessibleName(tr("together.more"))
        more.setAccessibleDescription(who.name)
        line.addLayout(self.who(who, place, (150, 128, 86)[columns - 1]))
        if columns == 1 and self._is_lobby and who.kind is Role.GUEST:
            line.addWidget(identity_field(self, self._hosting, who, place), 1)
        else:
            line.addStretch()
        for button in (*(self.hurry_buttons(who) if columns == 1 else ()), more):
            line.addWidget(button)
        return line

    def _screen(self) -> QHBoxLayout:
        def choose(is_own: bool) -> None:
            if is_own and is_shared:
                self._do(self._hosting.sit_down, owner if owner in people else next(iter(people), owner))
            elif not is_own and not is_shared:
                self._do(self._hosting.stand_up)

        is_shared, owner = self._table.plan.is_screen_shared, self.online.services.collection.owner
        people, here = free_people(self._hosting), len(self._table.plan.with_role(Role.HOST))
        options = {False: tr("together.shared_table"), True: tr("together.own_screen")}
        line = self.choices("screen", options, not is_shared, choose)
        if (item := line.itemAt(1)) and (button := item.widget()):
            button.setEnabled(here == 1 or (not here and bool(people) and not self._table.plan.is_full))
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

    def _options(self, *names: str) -> QHBoxLayout:
        """Makes a line of the lists for those options, the hints and the clock. Real cards have none of them."""
        line = self.line()
        for name in () if self._table.roll.has_real_cards else (*names, "hints", "clock"):
            line.addWidget(self._option(name), 1)
        return line

    def _option(self, name: str) -> QComboBox:
        options = self._table.options
        lengths, clocks = (
            sorted({*usual, now or usual[0]}) for usual, now in ((_ROUNDS, options.rounds), (_CLOCKS, options.clock))
        )
        lists: dict[str, dict[Any, str]] = {
            "real_cards": {False: tr("together.dealt_cards"), True: tr("together.real_cards")},
            "rounds": {**{n: tr("together.round_count", n=n) for n in lengths}, None: tr("match.endless")},
            "hints": {True: tr("together.hints_on"), False: tr("together.hints_off")},
            "clock": {None: tr("together.no_clock"), **{n: tr("together.seconds", n=n) for n in clocks}},
        }
        box = self.drop_down(name, lists[name], getattr(options, name), partial(self._set, name))
        box.setAccessibleName(tr("together.cards" if name == "real_cards" else f"together.{name}"))
        return box

    def _outlook(self) -> str:
        if self._table.options.real_cards:
            return tr("together.real_cards_note" if self._table.can_start else "together.needs_two")
        if not self._has(Role.GUEST, Role.HOST):
            return tr("together.needs_a_player")
        if self._has(Role.OPEN):
            return tr("together.bots_fill")
        if not self._table.plan.is_screen_shared:
            return tr("together.own_screen_note")
        return tr("together.covered_note" if self._table.plan.with_role(Role.HOST) else "together.shared_note")

    def _set(self, name: str, value: Any) -> None:
        if name == "real_cards":
            self._hosting.switch_cards(real_cards=value)
            self.rebuild_soon()
        else:
            self._do(lambda: self._hosting.controls.set_options(replace(self._table.options, **{name: value})))

    def _do(self, step: Callable[..., object], *arguments: object) -> None:
        """Carries out a step and builds the panel anew, so that a refused choice does not stay on show."""
        self.online.attempt(step, *arguments)
        self.rebuild_soon()

    def _start(self) -> None:
        self._do(self._hosting.start)
