"""Lets the user choose who plays the next round, who sits out, and who has come or gone."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from thirteen_qt.core.deal import MIN_PLAYERS, USUAL_PLAYERS
from thirteen_qt.match import commands
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.players import Player
from thirteen_qt.runner.client import Client
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import deck_sentence
from thirteen_qt.ui.scorekeeper.joining_panel import JoiningPanel
from thirteen_qt.ui.scorekeeper.table_size import size_choices
from thirteen_qt.ui.shell.services import Services

_PLAYS, _SITS_OUT, _HAS_LEFT = _WAYS = ("plays", "sits_out", "has_left")
_IN_A_COLUMN = 8


class LineupPanel(JoiningPanel):
    sheet_width = 700
    padding = 20

    def __init__(self, services: Services, client: Client) -> None:
        super().__init__(services)
        self._client, self._lineup = client, client.record.lineup
        self._people = list(map(services.saving.roster.__getitem__, client.record.player_ids))
        self._widen_if_crowded()

    def build(self, column: QVBoxLayout) -> None:
        lineup = self._lineup
        column.setSpacing(self.px(4))
        column.addWidget(self.label(tr("evening.lineup_title"), "title"))
        column.addLayout(self._everybody())
        column.addSpacing(self.px(8))
        column.addLayout(self.line(self.short_label(tr("evening.arrives"), "heading", 170), self.name_field()))
        if len(lineup.queue) > USUAL_PLAYERS:
            sizes = size_choices(self, len(lineup.queue), len(lineup.playing), self._resize)
            column.addLayout(self.line(self.short_label(tr("evening.table"), "heading", 170), sizes))
        turns = {True: tr("evening.by_turns"), False: tr("evening.by_choice")}
        if len(lineup.playing) > USUAL_PLAYERS and not lineup.sitting_out:
            # The line keeps its height, so that no button moves when somebody is benched.
            rotates, note = self.line(self.label(tr("evening.together_note"))), " "
            rotates.addStrut(self.px(35))
        else:
            rotates = self.choices("rotates", turns, lineup.rotates, self._rotate)
            note = tr("evening.by_turns_note" if lineup.rotates else "evening.by_choice_note")
        column.addLayout(self.line(self.short_label(tr("evening.sitting_out"), "heading", 170), rotates))
        column.addWidget(self.label(self.fault or note, "error" if self.fault else "note"))
        footer = self.footer(tr("common.done"), self._save, self.cancel_button())
        record = self._client.record
        deck, before = record.rules.deck(len(lineup.playing)), record.rules.deck(len(record.seated))
        if not (deck.is_standard and before.is_standard):
            footer.insertWidget(0, self.label(deck_sentence(deck)), 1)
        column.addLayout(footer)

    def _everybody(self) -> QGridLayout:
        """Gives each person a line. More than eight go in two columns."""
        grid, lineup, is_crowded = QGridLayout(), self._lineup, len(self._people) > _IN_A_COLUMN
        grid.setHorizontalSpacing(self.px(22))
        grid.setVerticalSpacing(self.px(5 if is_crowded else 4))
        deep = -(-len(self._people) // 2) if is_crowded else _IN_A_COLUMN
        for seat, person in enumerate(self._people):
            way = _PLAYS if person.id in lineup.playing else _SITS_OUT if person.id in lineup.queue else _HAS_LEFT
            ways = self.choices(
                f"seat:{seat}", {one: tr(f"evening.{one}") for one in _WAYS}, way, partial(self._choose, person.id)
            )
            for place in range(ways.count()):
                if (item := ways.itemAt(place)) and (button := item.widget()):
                    button.setAccessibleDescription(player_name(person))
                    button.setProperty("bare", is_crowded)
            ways.setSpacing(self.px(4 if is_crowded else 8))
            name = self.short_label(player_name(person), "heading", 132 if is_crowded else 170)
            grid.addLayout(self.line(name, ways), seat % deep, seat // deep)
        return grid

    def _widen_if_crowded(self) -> None:
        if len(self._people) > _IN_A_COLUMN:
            self.sheet_width = 868

    def has_room_for(self, person: Player | None) -> bool:
        return len(self._people) < MAX_PEOPLE or any(person and one.id == person.id for one in self._people)

    def join(self, person: Player) -> None:
        if all(one.id != person.id for one in self._people):
            self._people.append(person)
            self._widen_if_crowded()
        self._lineup = self._lineup.joined_by(person.id)

    def _choose(self, person: int, way: str) -> None:
        lineup = self._lineup
        changes = {_PLAYS: lineup.seating, _SITS_OUT: lineup.benching, _HAS_LEFT: lineup.left_by}
        self._lineup, self.fault = changes[way](person), ""
        self.rebuild()

    def _resize(self, seats: int) -> None:
        self._lineup, self.fault = self._lineup.with_seats(seats), ""
        self.rebuild()

    def _rotate(self, rotates: bool) -> None:
        self._lineup = replace(self._lineup, rotates=rotates)
        self.rebuild()

    def _save(self) -> None:
        self.take_names()
        if not self.fault and len(self._lineup.playing) < MIN_PLAYERS:
            self.fault = tr("evening.too_few")
            self.rebuild()
        if not self.fault:
            self.dismiss()
            arrivals = [
                commands.Arrive(person.participant) for person in self._people[len(self._client.record.standings) :]
            ]
            self.services.saving.attempt(partial(self._client.send, *arrivals, commands.ChangeLineup(self._lineup)))
