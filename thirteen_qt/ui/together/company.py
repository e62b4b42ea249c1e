"""Shows on the table what the other devices are doing: who is ready or away, emotes, nudges and the clock."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication

from thirteen_qt.net.guest.joined_table import JoinedTable
from thirteen_qt.net.protocol.messages import EMOTES
from thirteen_qt.net.protocol.seats import Role
from thirteen_qt.runner.runner import Runner
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.table.items import Button
from thirteen_qt.ui.table.layout import Layout
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.together.marks import SeatMarks, emote_words
from thirteen_qt.ui.together.party import Party
from thirteen_qt.ui.together.watching import WatchingStage

_EMOTE_LASTS, _TICK = 3500, 500


class PartyCompany(QObject):
    def __init__(
        self,
        party: Party,
        open_seat: Callable[[int], object],
        play_again: Callable[[], object],
        tick: Callable[[], object],
    ) -> None:
        """`tick` is called while a clock runs."""
        window = party.services.window
        super().__init__(window)
        self._party, self._window, self._table = party, window, window.table
        self._open_seat, self._play_again = open_seat, play_again
        self.marks: list[SeatMarks] = []
        self.button: Button | None = None
        self._emotes: dict[int, str] = {}
        self._emote_timers: dict[int, QTimer] = {}
        self._told_of_stand_in: tuple[Runner, int] | None = None
        self._clock = QTimer(self, interval=_TICK)
        self._clock.timeout.connect(tick)
        self._clock.timeout.connect(self.decorate)
        self._table.sceneRectChanged.connect(self._refresh)
        window.changed.connect(self._refresh)

    @property
    def runner(self) -> Runner | None:
        return self._party.source.runner

    @property
    def seats_here(self) -> tuple[int, ...]:
        return self._party.seats_here

    @property
    def is_screen_shared(self) -> bool:
        source = self._party.source
        return not isinstance(source, JoinedTable) and source.is_screen_shared

    @property
    def allows_hints(self) -> bool:
        options = self._party.source.options
        return options is None or options.hints

    @property
    def is_host(self) -> bool:
        return self._party.is_host

    @property
    def note(self) -> str:
        if not self._party.is_connected:
            return tr("together.reconnecting")
        seconds = self._party.source.seconds_left
        return "" if seconds is None else tr("together.left_to_go", n=int(seconds))

    def waiting_stage(self) -> Stage:
        return WatchingStage(self._table, self._party, self._seat_at(0))

    def go_on(self) -> None:
        """The shared table goes on for everybody, since they have all watched it."""
        source, runner = self._party.source, self.runner
        if runner and self.seats_here:
            self._party.act(runner.go_on)
        elif source.phase == "result":
            self._party.act(source.stand_in, *(seat for seat, state in enumerate(source.seats) if not state.ready))

    def play_again(self) -> None:
        if isinstance(source := self._party.source, JoinedTable):
            source.again()
            self._window.toast.say(tr("joining.wants_another"))
        else:
            self._play_again()

    def open_seat(self, place: int) -> None:
        self._open_seat(self._seat_at(place))

    def decorate(self) -> None:
        party, table = self._party, self._table
        if len(table.seats) != len(party.source.seats):
            return
        if [marks.seat for marks in self.marks] != table.seats:
            self._remove_marks()
            self.marks = list(map(SeatMarks, table.seats))
        for place, marks in enumerate(self.marks):
            seat = self._seat_at(place)
            state = party.source.seats[seat]
            is_ready = state.ready and (state.kind is not Role.BOT or party.source.phase == "setting")
            marks.change(is_ready=is_ready, absence=party.absence(seat), emote=self._emotes.get(seat, ""))
            marks.seat.setToolTip(tr("together.seat_tip"))
        if isinstance(table.stage, WatchingStage):
            table.stage.show(self._emotes)
        self._show_button()
        self._tell_of_stand_in()
        if party.source.seconds_left is None:
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        table.stirred.emit()

    def withdraw(self) -> None:
        self._clock.stop()
        self._remove_marks()
        if self.button:
            self._table.focus_on(None)
            self._table.discard(self.button)
        self.button = None
        for item in self._table.seats:
            item.setToolTip(tr("table.seat_tip"))

    def show_emote(self, seat: int, emote: str) -> None:
        if not self.button or emote not in EMOTES or not 0 <= seat < len(self._party.source.seats):
            return
        if seat not in self._emote_timers:
            self._emote_timers[seat] = QTimer(self, singleShot=True, interval=_EMOTE_LASTS)
            self._emote_timers[seat].timeout.connect(partial(self._end_emote, seat))
        self._emotes[seat] = emote
        self._emote_timers[seat].start()
        self.decorate()
        if QAccessible.isActive():
            words = tr("character.says", name=player_name(self._party.player(seat)), line=emote_words(emote))
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window.view, words))

    def show_nudge(self, seat: int, _by: int | None) -> None:
        if seat in self.seats_here:
            self._window.toast.say(tr("together.nudged", name=player_name(self._party.player(seat))))
            self._table.sound("bonus", in_passing=False)
            QApplication.alert(self._window)
        elif self.button and 0 <= seat < len(self._party.source.seats):
            self._window.toast.say(tr("together.was_nudged", name=player_name(self._party.player(seat))))

    def _seat_at(self, place: int) -> int:
        runner = self.runner
        acting = runner.view_at_the_screen().seat if runner else None
        nearest = next(iter(self.seats_here), 0) if acting is None else acting
        return (nearest + place) % len(self._party.source.seats)

    def _show_button(self) -> None:
        table = self._table
        if self.button is None:
            self.button = Button(partial(table.request, Action.TOGETHER), "code" if self.is_host else "link")
            self.button.setZValue(1)
            table.addItem(self.button)
        frame = Layout(table.sceneRect().width(), 1).right_column(12, 44, 64)
        self.button.place(frame.translated(-table.bar.buttons[Action.SCORES].frame.width() - 5, 0))
        self.button.change(note=tr("together.button"))
        self.button.setToolTip(f"{tr('together.the_table')}  [{key_label(Action.TOGETHER)}]")

    def _tell_of_stand_in(self) -> None:
        source, runner = self._party.source, self.runner
        if runner and source.phase == "setting" and any(source.seats[seat].stood_in for seat in self.seats_here):
            this_round = runner, runner.view(None).number
            if this_round != self._told_of_stand_in:
                self._told_of_stand_in = this_round
                self._window.toast.say(tr("together.yours_was_set"))

    def _refresh(self) -> None:
        if self.button:
            self.decorate()

    def _end_emote(self, seat: int) -> None:
        del self._emotes[seat]
        self._refresh()

    def _remove_marks(self) -> None:
        for marks in self.marks:
            if marks.scene():
                self._table.discard(marks)
        self.marks = []
