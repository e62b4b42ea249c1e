"""Gives a guest's old rounds to one of this computer's people, and takes them back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QVBoxLayout

from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.store import guest_rounds
from thirteen_qt.store.evenings import is_at_the_table, load_evening
from thirteen_qt.store.guest_rounds import Gift, SatTogetherError
from thirteen_qt.text.evenings import evening_name
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.text.phrasing import local_time
from thirteen_qt.ui.shell.saving import Saving
from thirteen_qt.ui.shell.window import Window
from thirteen_qt.ui.widgets.panel import Panel


class GuestRoundsPanel(Panel):
    sheet_width = 640
    first_focus = "guest"

    def __init__(self, window: Window, saving: Saving, moved: Callable[[], object]) -> None:
        """`moved` is called when rounds have been given or taken back. It raises StoreError."""
        super().__init__()
        self._window, self._saving, self._moved = window, saving, moved
        self._fault = ""
        self._read()

    def build(self, column: QVBoxLayout) -> None:
        column.addWidget(self.label(tr("guest_rounds.title"), "title"))
        column.addWidget(self.label(tr("guest_rounds.about" if self._rounds else "guest_rounds.none")))
        if self._rounds:
            self._add_choices(column)
        if self._gifts:
            names = {gift: self._words("guest_rounds.gift", gift, count) for gift, count in self._gifts.items()}
            given = self.drop_down("given", names, self._given, partial(setattr, self, "_given"))
            given.setAccessibleName(tr("guest_rounds.given"))
            back = self.button(
                "take_back", tr("guest_rounds.take_back"), partial(self._saving.attempt, self._take_back)
            )
            column.addLayout(self.field(tr("guest_rounds.given"), self.line(given, back)))
        if self._fault:
            column.addWidget(self.label(self._fault, "error"))
        column.addLayout(self.footer(tr("common.close"), self.dismiss))

    def _read(self) -> None:
        store, roster = self._saving.store, self._saving.roster
        self._rounds, self._gifts = guest_rounds.guests_rounds(store), guest_rounds.gifts_made(store)
        keys = {key for counts in self._rounds.values() for key in counts if key}
        self._evenings = {key: load_evening(store, key) for key in keys}
        self._given = next(reversed(self._gifts), Gift(0, 0))
        self._names = {key: player_name(player) for key, player in roster.players.items()}
        self._people = roster.people
        self._choose_guest(next(iter(self._rounds), 0))

    def _choose_guest(self, guest: int) -> None:
        """Proposes the person whose name is the guest's, or else nobody."""
        alike = (one.id for one in self._people if look_alike(self._names[one.id], self._names.get(guest, "")))
        self._gift = Gift(guest, next(alike, 0))

    def _add_choices(self, column: QVBoxLayout) -> None:
        def change(**changes: int | None) -> None:
            if guest := changes.get("guest"):
                self._choose_guest(guest)
            else:
                self._gift = self._gift._replace(**changes)  # type: ignore[arg-type]
            self._fault = ""
            self.rebuild()

        def counted(name: str, count: int) -> str:
            return f"{name} · {tr('ledger.rounds', n=count)}"

        gift, counts = self._gift, self._rounds[self._gift.guest]
        guests = {key: counted(self._names.get(key, ""), own.total()) for key, own in self._rounds.items()}
        evenings: dict[int | None, str] = {None: counted(tr("guest_rounds.every_evening"), counts.total())}
        evenings |= {key: counted(evening_name(self._evenings[key]), count) for key, count in counts.items() if key}
        people = {0: tr("guest_rounds.choose")} | {one.id: self._names[one.id] for one in self._people}
        guest = self.drop_down("guest", guests, gift.guest, lambda key: change(guest=key))
        evening = self.drop_down("evening", evenings, gift.evening, lambda key: change(evening=key))
        person = self.drop_down("person", people, gift.person, lambda key: change(person=key))
        person.setAccessibleName(tr("guest_rounds.person"))
        give = self.button("give", tr("guest_rounds.give"), partial(self._saving.attempt, self._ask))
        give.setEnabled(bool(gift.person))
        column.addLayout(self.field(tr("guest_rounds.guest"), guest))
        column.addLayout(self.field(tr("ledger.evening"), evening))
        column.addLayout(self.field(tr("guest_rounds.person"), self.line(person, give)))

    def _words(self, phrase: str, gift: Gift, count: int = 0, when: str = "") -> str:
        guest, person = (self._names.get(key, "") for key in (gift.guest, gift.person))
        return tr(phrase, guest=guest, person=person, n=count, when=when)

    def _is_refused(self, gift: Gift, moving: int) -> bool:
        """Says so if the rounds cannot move just now, because the player who has them is at the table."""
        if is_playing := is_at_the_table(self._saving.store, moving, gift.evening):
            self._fault = tr("guest_rounds.at_the_table", name=self._names.get(moving, ""))
            self.rebuild()
        return is_playing

    def _ask(self) -> None:
        gift, counts = self._gift, self._rounds[self._gift.guest]
        if self._is_refused(gift, gift.guest):
            return
        try:
            guest_rounds.check_gift(self._saving.store, gift)
        except SatTogetherError as error:
            self._fault = self._words("guest_rounds.sat_together", gift, when=local_time(error.played.finished))
            self.rebuild()
            return
        count = counts[gift.evening] if gift.evening else counts.total()
        give = partial(self._saving.attempt, partial(self._give, gift, count))
        question = self._words("guest_rounds.question", gift, count)
        self._window.confirm(question, self._words("guest_rounds.effect", gift), tr("guest_rounds.confirm"), give)

    def _give(self, gift: Gift, count: int) -> None:
        guest_rounds.give_rounds(self._saving.store, *gift)
        self._show_done(self._words("guest_rounds.done", gift, count))

    def _take_back(self) -> None:
        gift = self._given
        if not self._is_refused(gift, gift.person):
            self._window.guard_against_double_click()
            guest_rounds.take_back(self._saving.store, gift)
            self._show_done(self._words("guest_rounds.taken_back", gift))

    def _show_done(self, words: str) -> None:
        self._moved()
        self._fault = ""
        self._read()
        self.rebuild()
        self._window.toast.say(words)
