"""Lists the people who play on this computer. Each has a name, an avatar, cards, a purse and a record."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.match.players import Player
from thirteen_qt.packs.parts import Avatar
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.system.files import numbered_name
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.listing import Cell, Listing, portrait_of
from thirteen_qt.ui.widgets.naming import NamingPanel
from thirteen_qt.ui.widgets.panel import Panel


def add_person(window: Window, saving: Saving, added: Callable[[Player], object]) -> None:
    """Asks for a new person's name, and gives them an avatar that nobody else has."""

    def save(name: str) -> None:
        added(saving.roster.add_person(name, [avatar.id for avatar in window.table.catalogue.all(Avatar)]))

    taken = set(map(player_name, saving.roster.people))
    suggested = numbered_name(tr("name.player1"), taken.__contains__)
    window.open(NamingPanel(tr("people.name_new"), suggested, taken, lambda name: saving.attempt(partial(save, name))))


class PeoplePanel(Panel):
    sheet_width = 640
    first_focus = "listing"

    def __init__(
        self, window: Window, saving: Saving, *, edit: Callable[[Player], object], play_as: Callable[[Player], object]
    ) -> None:
        super().__init__()
        self._window, self._saving, self._edit, self._play_as = window, saving, edit, play_as
        self._chosen = 0

    def build(self, column: QVBoxLayout) -> None:
        store = self._saving.store
        self._people, tallies = self._saving.roster.people, Statistics(store).tallies()
        lines = [
            [
                Cell(player_name(person), image=portrait_of(person, self._window.table.catalogue, self)),
                Cell(str(store.purse(person.id).balance)),
                Cell(f"{tallies[person.who]['rounds'] if person.who in tallies else 0:,}"),
            ]
            for person in self._people
        ]
        column.addWidget(self.label(tr("people.title"), "title"))
        column.addWidget(self.label(tr("people.note"), "note"))
        titles = {tr("player.name"): 0, tr("people.coins"): 100, tr("match.rounds"): 100}
        listing = Listing.of(self, titles, lines, 6, line_height=42)
        listing.choose(min(self._chosen, len(lines) - 1))
        listing.chosen.connect(partial(setattr, self, "_chosen"))
        column.addWidget(listing)
        remove = self.small_button("remove", tr("people.remove"), "trash", partial(self._saving.attempt, self._remove))
        remove.setEnabled(len(lines) > 1)
        add = self.small_button(
            "add", tr("people.add"), "plus", partial(add_person, self._window, self._saving, self._show)
        )
        edit = self.small_button("edit", tr("people.edit"), "pencil", lambda: self._edit(self._person))
        column.addLayout(self.line(add, edit, remove, None))
        close = self.button("cancel", tr("common.close"), self.dismiss)
        column.addLayout(self.footer(tr("people.play_as"), self._play, close))

    def uncovered(self) -> None:
        super().uncovered()
        self.rebuild_soon()

    @property
    def _person(self) -> Player:
        return self._people[min(self._chosen, len(self._people) - 1)]

    def _show(self, _added: Player) -> None:
        self._chosen = len(self._people)
        self.rebuild()

    def _play(self) -> None:
        self.dismiss()
        self._play_as(self._person)

    def _remove(self) -> None:
        person, store = self._person, self._saving.store
        title = tr("people.remove_title", name=player_name(person))
        if any(person.id in match.player_ids for match in store.open_matches()):
            self._window.tell(title, tr("people.still_playing"))
            return
        remove = partial(self._saving.attempt, partial(store.save_players, replace(person, removed=True)))
        self._window.ask(title, tr("people.remove_text"), {tr("people.remove"): remove, tr("designer.keep_it"): None})
