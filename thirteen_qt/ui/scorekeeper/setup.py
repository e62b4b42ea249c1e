"""Starts a match with real cards: who is here, by which rules they play, and whether tonight's evening goes on."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QVBoxLayout, QWidget

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.players import Player
from thirteen_qt.match.records import MatchPlan
from thirteen_qt.runner.match_setup import known_rules
from thirteen_qt.store.evenings import end_evening
from thirteen_qt.store.guest_rounds import Gift, give_rounds
from thirteen_qt.store.statistics import RoundFilter, Statistics
from thirteen_qt.text.evenings import evening_name
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import plain_name, player_name
from thirteen_qt.text.phrasing import deck_sentence, local_time
from thirteen_qt.ui.scorekeeper.joining_panel import JoiningPanel
from thirteen_qt.ui.scorekeeper.table_size import size_choices
from thirteen_qt.ui.scorekeeper.tonight import Tonight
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
        self._tonight = Tonight(services)
        self._goes_on = True
        """This says whether the match joins the evening that is going, if there is one."""
        if self._tonight.evening and not (last and last.evening == self._tonight.evening.id):
            self._chosen = [key for key in self._tonight.ledger.player_ids if key in here][:MAX_PEOPLE]

    def build(self, column: QVBoxLayout) -> None:
        column.setSpacing(self.px(9))
        column.addLayout(self.line(self.label(tr("evening.title"), "title", wrap=False), None, *self._evening_choice()))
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
        note = tr("evening.ends_open" if self._open or not self._goes_on else "evening.note")
        if self._goes_on and self._tonight.evening:
            note = tr(
                "ledger.goes_on", name=isolated(evening_name(self._tonight.evening)), n=self._tonight.ledger.played
            )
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

    def _evening_choice(self) -> list[QWidget]:
        """Offers a new evening in place of the one that is going, unless that is still being played at a table."""
        if not self._tonight.can_end:
            return []
        ways = {True: tr("ledger.go_on"), False: tr("ledger.begin_anew")}
        box = self.drop_down("evening", ways, self._goes_on, self._choose_evening, 280)
        box.setAccessibleName(tr("ledger.evening"))
        return [box]

    def _choose_evening(self, goes_on: bool) -> None:
        self._goes_on = goes_on
        self.rebuild()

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
        guests = self._tonight.guests_unlike(people) if self._goes_on else []
        for place, guest in enumerate(guests, start=len(people)):
            name = tr("guest_rounds.marked", name=player_name(guest))
            add = partial(self.take_name, plain_name(guest))
            chip = self.button(f"guest:{guest.id}", self.shortened(name, _CHIP - 32), add)
            chip.setAccessibleName(name)
            chip.setFixedWidth(self.px(_CHIP))
            grid.addWidget(chip, *divmod(place, _IN_A_LINE))
        grid.setColumnStretch(_IN_A_LINE, 1)
        if len(people) + len(guests) <= _IN_A_LINE * _LINES:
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
        """Asks before the match ends an evening, or drops a round that is half entered."""
        going = self._tonight.evening
        lines = []
        for view in (self.services.matches.client_of(key).view for key in self._open):
            when = local_time(view.record.started, "%Y-%m-%d %H:%M")
            if view.record.played and not (going and view.record.evening == going.id):
                lines.append(tr("evening.ends_with_rounds", when=when))
            elif not view.entry.is_blank:
                lines.append(tr("evening.ends_with_entry", when=when, n=view.record.played + 1))
        if going and not self._goes_on:
            lines.insert(0, tr("evening.ends_with_rounds", when=local_time(going.started, "%Y-%m-%d %H:%M")))
        if lines:
            question, verb = tr("evening.ends_title"), tr("evening.end_and_start")
            ask = partial(self.services.saving.attempt, self._ask_about_guests)
            self.services.window.confirm(question, "\n".join(lines), verb, ask)
        else:
            self._ask_about_guests()

    def _ask_about_guests(self) -> None:
        """Asks whether those who are named like tonight's guests are the same people, so that each has one total."""
        roster = self.services.saving.roster
        gifts = self._tonight.likely_gifts([roster[key] for key in self._chosen]) if self._goes_on else []
        if not gifts:
            self._begin([])
            return
        names, count = tr("evening_act.between_names").join(player_name(roster[one.guest]) for one in gifts), len(gifts)
        answers = {
            tr("ledger.same"): partial(self._begin, gifts),
            tr("ledger.not_same"): partial(self._begin, []),
            tr("common.cancel"): None,
        }
        self.services.window.ask(tr("ledger.same_title", n=count), tr("ledger.same_text", names=names), answers)

    def _begin(self, gifts: list[Gift]) -> None:
        def start() -> None:
            roster, store, going = self.services.saving.roster, self.services.saving.store, self._tonight.evening
            people = tuple(roster[key].participant for key in self._chosen)
            # Those who were not asked may have only one pack, so a fifth who arrives waits for a turn.
            seats = self._seats if len(people) > USUAL_PLAYERS else USUAL_PLAYERS
            for gift in gifts:
                give_rounds(store, *gift)
            if going and not self._goes_on:
                self.services.matches.end_real_cards(going.id)
                end_evening(store, going.id)
            self.services.matches.start(MatchPlan(self._rules, people, None, real_cards=True, seats=seats))
            self.services.matches.setup.remember_rules(self._rules)

        self.dismiss()
        self.services.saving.attempt(start)
