"""Starts an evening with real cards: who is here, and by which rules they play."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.runner.match_setup import known_rules
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import deck_sentence, local_time
from thirteen_qt.ui.scorekeeper.joining_panel import JoiningPanel
from thirteen_qt.ui.scorekeeper.table_size import size_choices
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.widgets.rules_field import OpenRules, add_rules_field

_IN_A_LINE, _LINES, _CHIP = 4, 3, 136


class SetupPanel(JoiningPanel):
    sheet_width = 730
    first_focus = "name"

    def __init__(self, services: Services, open_rules: OpenRules) -> None:
        """Offers the last evening's people and size of table to begin with, and the rules that were last played."""
        super().__init__(services)
        self._open_rules, here = open_rules, [person.id for person in services.saving.roster.people]
        last = next(iter(Statistics(services.saving.store, RoundFilter(real_cards=True)).matches(0, 1)), None)
        self._chosen = [key for key in last.player_ids if key in here] if last else here[:MAX_PEOPLE]
        self._rules = services.matches.setup.last_rules
        self._seats = last.lineup.seats if last and len(last.player_ids) > USUAL_PLAYERS else MAX_PLAYERS
        self._open = services.matches.would_end(real_cards=True)

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(9))
        column.addWidget(self.label(tr("evening.title"), "title"))
        column.addLayout(self.field(tr("evening.who"), self._people()))
        column.addLayout(self.field("", self.name_field()))
        count = len(self._chosen)
        playing = min(count, self._seats)
        if count > USUAL_PLAYERS:
            column.addLayout(self.field(tr("evening.table"), size_choices(self, count, playing, self._choose_seats)))
            column.addLayout(self.note(tr("evening.rotation_note" if playing < count else "evening.together_note")))
        else:
            column.addLayout(self.note(tr("evening.people_note", n=count)))
        offered = known_rules(self.services.saving.store)
        self._rules = add_rules_field(self, column, offered, self._rules, self._choose_rules, self._open_rules)
        deck = self._rules.deck(playing)
        if count > USUAL_PLAYERS or not deck.is_standard:
            column.addLayout(self.field(tr("evening.deck"), self.label(deck_sentence(deck))))
        note = tr("evening.ends_open" if self._open else "evening.note")
        column.addWidget(self.label(self.fault or note, "error" if self.fault else "note"))
        current = self.services.matches.current
        elsewhere = [key for key in self._open if not (current and current.record.id == key)]
        resume = (
            [self.button("resume", tr("evening.resume"), partial(self._resume, elsewhere[0])), None]
            if elsewhere
            else []
        )
        column.addLayout(self.footer(tr("evening.start"), self._start, *resume, self.cancel_button()))

    def uncovered(self) -> None:
        super().uncovered()
        self.rebuild_soon()

    def has_room_for(self, person: Player | None) -> bool:
        return len(self._chosen) < MAX_PEOPLE or (person is not None and person.id in self._chosen)

    def join(self, person: Player) -> None:
        self._chosen = list(dict.fromkeys([*self._chosen, person.id]))

    def _people(self) -> QLayout:
        grid, people = QGridLayout(), self.services.saving.roster.people
        grid.setSpacing(self.px(6))
        for place, person in enumerate(people):
            name = player_name(person)
            chip = self.button(f"person:{person.id}", self.shortened(name, _CHIP - 32), partial(self._toggle, person))
            chip.setAccessibleName(name)
            chip.setCheckable(True)
            chip.setChecked(person.id in self._chosen)
            chip.setFixedWidth(self.px(_CHIP))
            grid.addWidget(chip, *divmod(place, _IN_A_LINE))
        grid.setColumnStretch(_IN_A_LINE, 1)
        if len(people) <= _IN_A_LINE * _LINES:
            return grid
        page, scroll = QWidget(), QScrollArea()
        grid.setContentsMargins(0, 0, 0, 0)
        page.setLayout(grid)
        page.setObjectName("page")
        scroll.setWidget(page)
        scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        scroll.setFixedHeight(self.px(41 * _LINES + 14))
        return self.line(scroll)

    def _toggle(self, person: Player) -> None:
        self.fault = "" if self.has_room_for(person) else tr("evening.too_many", n=MAX_PEOPLE)
        if person.id in self._chosen:
            self._chosen.remove(person.id)
        elif not self.fault:
            self.join(person)
        self.rebuild()

    def _choose_rules(self, rules: Rules) -> None:
        self._rules = rules
        self.rebuild()

    def _choose_seats(self, seats: int) -> None:
        self._seats = seats
        self.rebuild()

    def _resume(self, match_id: int) -> None:
        self.dismiss()
        self.services.saving.attempt(partial(self.services.matches.resume, match_id))

    def _start(self) -> None:
        was_asked = len(self._chosen) > USUAL_PLAYERS
        self.take_names()
        # The names that were still in the field have only now brought up the question of the table's size.
        if len(self._chosen) > USUAL_PLAYERS and not was_asked:
            return
        if not self.fault and len(self._chosen) < MIN_PLAYERS:
            self.fault = tr("evening.too_few")
            self.rebuild()
        if not self.fault:
            self.services.saving.attempt(self._ask_about_open_evenings)

    def _ask_about_open_evenings(self) -> None:
        """Asks before the new evening ends one in which anything has been entered."""
        ending = [self.services.matches.client_of(key).view for key in self._open]
        lines = [
            tr(
                "evening.ends_with_rounds" if view.record.played else "evening.ends_with_entry",
                when=local_time(view.record.started, "%Y-%m-%d %H:%M"),
            )
            for view in ending
            if view.record.played or not view.entry.is_blank
        ]
        if lines:
            question, verb = tr("evening.ends_title"), tr("evening.end_and_start")
            self.services.window.confirm(question, "\n".join(lines), verb, self._begin)
        else:
            self._begin()

    def _begin(self) -> None:
        def start() -> None:
            roster = self.services.saving.roster
            people = tuple(roster[key].participant for key in self._chosen)
            # Those who were not asked may have only one pack, so a fifth who arrives waits for a turn.
            seats = self._seats if len(people) > USUAL_PLAYERS else USUAL_PLAYERS
            self.services.matches.start(MatchPlan(self._rules, people, None, real_cards=True, seats=seats))
            self.services.matches.setup.remember_rules(self._rules)

        self.dismiss()
        self.services.saving.attempt(start)
