"""Chooses who sits at the table, for how long and by which rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QVBoxLayout

from thirteen_qt.core.deal import DEAL_DIGITS, MAX_PLAYERS, MIN_PLAYERS, parse_deal_number
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.records import COMPUTER_SEATS, DEFAULT_ROUNDS, MAX_ROUNDS, MatchPlan, Player
from thirteen_qt.plugin_api import Bot
from thirteen_qt.runner.runner import people_of, players_of
from thirteen_qt.ui.people.panel import add_person
from thirteen_qt.ui.rules.panel import RulesPanel, known_rules
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.text.language import tr
from thirteen_qt.ui.text.names import bot_description, bot_name, player_name
from thirteen_qt.ui.text.phrasing import rules_name
from thirteen_qt.ui.text.rules import summary
from thirteen_qt.ui.widgets.panel import Panel

Sitter = int | str | None
"""A person's id, a bot's id, or nobody yet."""
_NEWCOMER = 0


class NewMatchPanel(Panel):
    sheet_width = 700

    def __init__(
        self,
        window: Window,
        saving: Saving,
        plan: MatchPlan,
        bots: Callable[[], Mapping[str, Bot]],
        started: Callable[[MatchPlan, Sequence[str], int | None], object],
        *,
        ends_one: bool,
    ) -> None:
        """`started` is given the plan, the bots of the computer's seats, and the deal's number."""
        super().__init__()
        self._window, self._saving, self._bots, self._started = window, saving, bots, started
        self._plan, self._ends_one = plan, ends_one
        known = players_of(saving.store)
        others = [None if plan.real_cards else known[seat].bot for seat in COMPUTER_SEATS]
        self._sitters: list[Sitter] = [*plan.people, *others][:MAX_PLAYERS]
        self._rounds, self._endless = plan.rounds or DEFAULT_ROUNDS, plan.rounds is None or plan.real_cards
        self._deal = self._fault = ""

    def build(self, column: QVBoxLayout) -> None:
        plan = self._plan
        column.setSpacing(self.px(9))
        column.addWidget(self.label(tr("match.real_title" if plan.real_cards else "match.title"), "title"))
        counts = {count: tr("match.player_count", n=count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        players = self.choices("players", counts, plan.players, lambda count: self._change(players=count))
        column.addLayout(self.field(tr("match.players"), players))
        column.addLayout(self.field(tr("match.seats"), self._seats()))
        self._add_rounds(column)
        offered = known_rules(self._saving.store)
        self._plan = replace(plan, rules=offered.get(plan.rules.id) or next(iter(offered.values())))
        names = {key: rules_name(rules) for key, rules in offered.items()}
        rules = self.drop_down("rules", names, self._plan.rules.id, lambda key: self._change(rules=offered[key]))
        rules.setAccessibleName(tr("match.rules"))
        line = self.line(self.button("house_rules", tr("action.house_rules"), self._open_rules))
        line.insertWidget(0, rules, 1)
        column.addLayout(self.field(tr("match.rules"), line))
        column.addLayout(self.note(summary(self._plan.rules)))
        if not plan.real_cards:
            deal = QLineEdit(self._deal)
            deal.setObjectName("deal")
            deal.setPlaceholderText(tr("match.deal_hint"))
            deal.textChanged.connect(partial(setattr, self, "_deal"))
            column.addLayout(self.field(tr("match.deal"), deal))
        if self._fault:
            column.addWidget(self.label(tr(self._fault, n=DEAL_DIGITS), "error"))
        elif self._ends_one or plan.real_cards:
            column.addWidget(self.label(tr("match.real_note" if plan.real_cards else "match.ends_current"), "note"))
        start = tr("match.keep_score" if plan.real_cards else "welcome.start")
        column.addLayout(self.footer(start, self._start, self.cancel_button()))

    def _change(self, **changes: int | Rules) -> None:
        self._plan, self._fault = replace(self._plan, **changes), ""  # type: ignore[arg-type]
        self.rebuild()

    def _seats(self) -> QGridLayout:
        grid, bots = QGridLayout(), self._bots()
        grid.setHorizontalSpacing(self.px(10))
        grid.setVerticalSpacing(self.px(2))
        people: dict[Sitter, str] = {person.id: player_name(person) for person in people_of(self._saving.store)}
        for seat, sitter in enumerate(self._sitters[: self._plan.players]):
            options = {**people, _NEWCOMER: tr("people.add")}
            if seat and not self._plan.real_cards:
                options |= {bot.id: tr("match.computer", name=bot_name(bot)) for bot in bots.values()}
            options.setdefault(sitter, tr("player.bot_missing", name=sitter) if sitter else tr("match.choose_person"))
            box = self.drop_down(f"sitter:{seat}", options, sitter, partial(self._seat, seat))
            box.setAccessibleName(tr("match.seat", n=seat + 1))
            shares = "" if self._plan.real_cards or not seat or not sitter else tr("match.takes_turns")
            note = self.label(bot_description(bots.get(sitter)) if isinstance(sitter, str) else shares, "note")
            note.setAlignment(Qt.AlignmentFlag.AlignTop)
            note.setMinimumHeight(self.px(6 if self._plan.real_cards else 20))
            grid.addWidget(box, seat // 2 * 2, seat % 2)
            grid.addWidget(note, seat // 2 * 2 + 1, seat % 2)
            grid.setColumnStretch(seat % 2, 1)
        return grid

    def _seat(self, seat: int, sitter: Sitter) -> None:
        """A person who has a seat already changes places, unless that would leave a bot in the first."""

        def welcome(person: Player) -> None:
            self._seat(seat, person.id)

        sitters = self._sitters
        if sitter == _NEWCOMER:
            self.rebuild()
            add_person(self._window, self._saving, welcome)
            return
        if isinstance(sitter, int) and sitter in sitters:
            other = sitters.index(sitter)
            if other or isinstance(sitters[seat], int):
                sitters[other], sitters[seat] = sitters[seat], sitter
        else:
            sitters[seat] = sitter
        self._change()

    def _open_rules(self) -> None:
        self._window.open(
            RulesPanel(self._window, self._saving, self._plan.rules, lambda rules: self._change(rules=rules))
        )

    def uncovered(self) -> None:
        super().uncovered()
        self.rebuild_soon()

    def _add_rounds(self, column: QVBoxLayout) -> None:
        count = self.number("rounds", (1, MAX_ROUNDS), self._rounds, partial(setattr, self, "_rounds"))
        count.setAccessibleName(tr("match.rounds"))
        fewer = self.button("fewer", "−", lambda: count.setValue(count.value() - 1))
        more = self.button("more", "+", lambda: count.setValue(count.value() + 1))
        endless = self.button("endless", tr("match.endless"), lambda: show(endless=not self._endless))
        endless.setCheckable(True)
        endless.setChecked(self._endless)

        def show(*, endless: bool) -> None:
            self._endless = endless
            for widget in (fewer, count, more):
                widget.setEnabled(not endless)

        line = self.line()
        for button in (fewer, more):
            button.setAutoRepeat(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for widget, share in ((fewer, 0), (count, 1), (more, 0), (endless, 1)):
            line.addWidget(widget, share)
        column.addLayout(self.field(tr("match.rounds"), line))
        show(endless=self._endless)

    def _start(self) -> None:
        sitters, deal = self._sitters[: self._plan.players], None
        self._fault = "match.seat_empty" if None in sitters else ""
        try:
            deal = parse_deal_number(self._deal) if self._deal.strip() else None
        except ValueError:
            self._fault = "match.bad_deal"
        if self._fault:
            self.rebuild()
            return
        people = tuple(sitter for sitter in sitters if isinstance(sitter, int))
        self.dismiss()
        plan = replace(self._plan, rounds=None if self._endless else self._rounds, people=people)
        self._started(plan, [sitter for sitter in sitters if isinstance(sitter, str)], deal)
