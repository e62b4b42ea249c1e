"""Chooses who sits at the table, for how long and by which rules."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QVBoxLayout

from thirteen_qt.core.deal import DEAL_DIGITS, MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS, parse_deal_number
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import DEFAULT_ROUNDS, MAX_ROUNDS
from thirteen_qt.plugin_host.bots import unfit_bots
from thirteen_qt.runner.match_setup import known_rules
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import bot_choices, bot_description, bot_name, player_name
from thirteen_qt.text.phrasing import bot_refusal, deck_sentence
from thirteen_qt.ui.shell.ending import start_after_asking
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.panel import Panel
from thirteen_qt.ui.widgets.rules_field import OpenRules, add_rules_field

Occupant = int | str
"""This is who has a seat: a person's id, or a bot's id."""
_NEWCOMER = 0


class NewMatchPanel(Panel):
    sheet_width = 760
    keeps_its_top = True

    def __init__(
        self,
        services: Services,
        add_person: Callable[[Callable[[Player], object]], object],
        open_rules: OpenRules,
        *,
        first: int | None = None,
        rules: Rules | None = None,
        together: bool = False,
    ) -> None:
        """`first` is the person for the first seat, `rules` replace the last ones, and `together`
        seats all the people.
        """
        super().__init__()
        self._services, self._add_person, self._open_rules = services, add_person, open_rules
        matches, last = services.matches, services.matches.setup.last_choices
        people = [person.id for person in matches.setup.last_people]
        people = people if first is None else [first, *(one for one in people[1:] if one != first)]
        if together:
            people = list(dict.fromkeys([*people, *(person.id for person in services.saving.roster.people)]))
        self._occupants = list[Occupant]([*people, *matches.setup.last_bots])[:MAX_PLAYERS]
        self._players = min(max(USUAL_PLAYERS, len(people)), MAX_PLAYERS) if together else last.players
        self._rules = rules or matches.setup.last_rules
        self._rounds, self._endless = last.rounds or DEFAULT_ROUNDS, not last.rounds
        self._deal = self._fault = ""
        self._described = 1
        """The seat that was last changed. A big table has room to describe only one."""

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(9))
        column.addWidget(self.label(tr("match.title"), "title"))
        counts = {count: str(count) for count in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
        players = self.choices("players", counts, self._players, partial(self._change, "_players"))
        column.addLayout(self.field(tr("match.players"), players))
        for count in counts:
            if button := self.named(f"players:{count}"):
                button.setAccessibleName(tr("match.player_count", n=count))
        offered, chosen = known_rules(self._services.saving.store), partial(self._change, "_rules")
        # The rules may have been edited since they were chosen, and the seats depend on their deck.
        self._rules = offered.get(self._rules.id, self._rules)
        column.addLayout(self.field(tr("match.seats"), self._seats()))
        self._add_rounds(column)
        self._rules = add_rules_field(self, column, offered, self._rules, chosen, self._open_rules)
        if not (deck := self._rules.deck(self._players)).is_standard:
            column.addLayout(self.note(deck_sentence(deck)))
        deal = QLineEdit(self._deal)
        deal.setObjectName("deal")
        deal.setPlaceholderText(tr("match.deal_hint"))
        deal.textChanged.connect(partial(setattr, self, "_deal"))
        column.addLayout(self.field(tr("match.deal"), deal))
        if self._fault:
            column.addWidget(self.label(self._fault, "error"))
        column.addLayout(self.footer(tr("welcome.start"), self._start, self.cancel_button()))

    def _change(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._fault = ""
        self.rebuild()

    def _seats(self) -> QGridLayout:
        grid, bots = QGridLayout(), self._services.addons.plugins.all_bots(wait=False)
        grid.setHorizontalSpacing(self.px(10))
        deck = self._rules.deck(self._players)
        is_big = self._players > USUAL_PLAYERS
        grid.setVerticalSpacing(self.px(5 if is_big else 2))
        people: dict[Occupant, str] = {person.id: player_name(person) for person in self._services.saving.roster.people}
        for seat, occupant in enumerate(self._occupants[: self._players]):
            options = {**people, _NEWCOMER: tr("people.add")}
            if seat:
                options |= {key: tr("match.computer", name=name) for key, name in bot_choices(bots, deck).items()}
            options.setdefault(occupant, tr("player.bot_missing", name=occupant))
            box = self.drop_down(
                f"sitter:{seat}", options, occupant, partial(self._seat, seat), barred=unfit_bots(bots, deck)
            )
            box.setAccessibleName(tr("match.seat", n=seat + 1))
            shares = tr("match.takes_turns") if seat else ""
            about = bot_description(bots.get(occupant)) if isinstance(occupant, str) else shares
            box.setAccessibleDescription(about)
            grid.addWidget(box, seat // 2 * 2, seat % 2)
            grid.setColumnStretch(seat % 2, 1)
            if not is_big:
                grid.addWidget(self._seat_note(about), seat // 2 * 2 + 1, seat % 2)
            elif seat == min(self._described, self._players - 1):
                name = bot_name(bots[occupant]) if isinstance(occupant, str) and about else options[occupant]
                told = about and tr("match.about_seat", name=name, about=about)
                grid.addWidget(self._seat_note(told), MAX_PLAYERS, 0, 1, 2)
        return grid

    def _seat_note(self, text: str) -> QLabel:
        note = self.label(text, "note")
        note.setAlignment(Qt.AlignmentFlag.AlignTop)
        note.setMinimumHeight(self.px(20))
        return note

    def _seat(self, seat: int, occupant: Occupant) -> None:
        """Fills a seat. A person who has another swaps places, unless that would leave a bot in the first seat."""

        def welcome(person: Player) -> None:
            self._seat(seat, person.id)

        occupants = self._occupants
        if occupant == _NEWCOMER:
            self.rebuild()
            self._add_person(welcome)
            return
        if isinstance(occupant, int) and occupant in occupants:
            other = occupants.index(occupant)
            if other or isinstance(occupants[seat], int):
                occupants[other], occupants[seat] = occupants[seat], occupant
        else:
            # A bot that waited for a bigger table changes places too, or that table would seat it twice.
            if occupant in occupants[self._players :] and isinstance(occupants[seat], str):
                occupants[occupants.index(occupant, self._players)] = occupants[seat]
            occupants[seat] = occupant
        self._described = seat
        self._change("_occupants", occupants)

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
        def start() -> None:
            # A save that failed is tried again from here.
            if self in self._services.window.panels:
                self.dismiss()
            matches, occupants = self._services.matches, self._occupants[: self._players]
            people, bots = (
                [one for one in occupants if isinstance(one, int)],
                [one for one in occupants if isinstance(one, str)],
            )
            plan = matches.setup.plan_for(self._rules, people, bots, None if self._endless else self._rounds)
            matches.setup.remember(plan)
            self._services.settings.save(welcomed=True)
            matches.start(plan, deal)

        try:
            deal = parse_deal_number(self._deal) if self._deal.strip() else None
        except ValueError:
            self._fault = tr("match.bad_deal", n=DEAL_DIGITS)
        else:
            self._fault = self._bot_refusal()
        if self._fault:
            self.rebuild()
        else:
            start_after_asking(self._services, start)

    def _bot_refusal(self) -> str:
        """Says why a bot that was seated before the rules or the table's size changed cannot play. Empty if all can."""
        bots, deck = self._services.addons.plugins.all_bots(wait=False), self._rules.deck(self._players)
        seated = [bots[one] for one in self._occupants[: self._players] if isinstance(one, str) and one in bots]
        return next(filter(None, (bot_refusal(bot, deck) for bot in seated)), "")
