"""Shows on the table what the other devices are doing: who is ready or away, emotes, nudges and the clock."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QApplication

from thirteen_qt.net.protocol.messages import EMOTES
from thirteen_qt.net.protocol.seats import Presence, Role, SeatState
from thirteen_qt.runner.client import Client
from thirteen_qt.text.isolation import isolated
from thirteen_qt.text.language import tr
from thirteen_qt.text.names import player_name
from thirteen_qt.ui.actions import Action, key_label
from thirteen_qt.ui.shell.activity import Activity, Seats
from thirteen_qt.ui.table.items import Button
from thirteen_qt.ui.table.scene import TableScene
from thirteen_qt.ui.table.scoreboard import ScoreboardStage
from thirteen_qt.ui.table.seat_item import SeatItem
from thirteen_qt.ui.table.showdown.big.hand_lane import HandLane
from thirteen_qt.ui.table.showdown.big.stage import BigShowdown
from thirteen_qt.ui.table.stage import Stage
from thirteen_qt.ui.together.hosting import HostedTable
from thirteen_qt.ui.together.marks import SeatMarks, emote_words
from thirteen_qt.ui.together.online_table import OnlineTable
from thirteen_qt.ui.together.showcase import CodePlate
from thirteen_qt.ui.together.watching import WatchingStage

_EMOTE_LASTS, _TICK = 3500, 500


class OnlineMatch(Activity):
    """One match of a hosted or a joined table."""

    def __init__(
        self,
        online: OnlineTable,
        client: Client,
        open_player: Callable[[SeatState], object],
        tick: Callable[[], object],
        settle: Callable[[], object],
    ) -> None:
        """`tick` is called twice a second while a clock runs."""
        super().__init__(client)
        window = online.services.window
        self._online, self._window, self._table = online, window, window.table
        self._open_player, self._settle = open_player, settle
        self.can_be_ended = online.is_host
        self.marks: list[SeatMarks] = []
        self.button: Button | None = None
        """The button that opens the table's panel. It is there only while this match is on the table."""
        self._seats: Seats = ()
        self._watching: WatchingStage | None = None
        self._emotes: dict[int, str] = {}
        self._emote_timers: dict[int, QTimer] = {}
        self._round_with_stand_in = 0
        self._clock = QTimer(interval=_TICK)
        self._clock.timeout.connect(tick)
        self._clock.timeout.connect(self._decorate)

    @property
    def note(self) -> str:
        if not self._online.is_connected:
            return tr("together.reconnecting")
        seconds = self._online.source.seconds_left
        return "" if seconds is None else tr("together.left_to_go", n=int(seconds))

    def waiting_stage(self, table: TableScene, seats: Seats) -> Stage:
        self._watching = WatchingStage(table, self._online, [seat for seat in seats if seat is not None])
        return self._watching

    def perform(self, action: Action) -> bool:
        if action is Action.SETTLE:
            self._online.attempt(self._settle)
            return True
        return action is Action.NEW_MATCH and self.client.is_over and self._online.go_to_lobby()

    def go_on(self) -> None:
        self._online.attempt(self.client.go_on)
        if not (self._online.is_host or self._online.own_seats):
            self._window.toast.say(tr("together.all_reading"))

    def play_again(self) -> None:
        self._online.play_again()

    def open_seat(self, seat: int | None) -> bool:
        if seat is not None:
            self._online.attempt(self._open_player, self._online.source.seats[seat])
        else:
            self._table.request(Action.TOGETHER)
        return True

    def on_shown(self, seats: Seats) -> None:
        self._seats = seats
        if self.button is None:
            icon = "code" if self._online.is_host else "link"
            self.button = Button(partial(self._table.request, Action.TOGETHER), icon)
            self.button.setZValue(1)
            self._table.addItem(self.button)
            self._table.sceneRectChanged.connect(self._decorate)
            self._window.changed.connect(self._decorate)
        self._decorate()

    def on_hidden(self) -> None:
        for timer in (self._clock, *self._emote_timers.values()):
            timer.stop()
        self._emotes.clear()
        self._remove_marks()
        if self.button:
            self._table.sceneRectChanged.disconnect(self._decorate)
            self._window.changed.disconnect(self._decorate)
            self._table.focus_on(None)
            self._table.discard(self.button)
            self._table.share_corner(False)
        self.button = None
        for item in self._table.seats:
            item.setToolTip(tr("table.seat_tip"))

    def show_emote(self, who: SeatState, emote: str) -> None:
        if not self.button or emote not in EMOTES:
            return
        words = tr("character.says", name=isolated(who.name), line=emote_words(emote))
        # The scoreboard of real cards has no seats to show it on.
        if (seat := who.seat) is None or not self._seats:
            self._window.toast.say(words)
            return
        if seat not in self._emote_timers:
            self._emote_timers[seat] = QTimer(singleShot=True, interval=_EMOTE_LASTS)
            self._emote_timers[seat].timeout.connect(partial(self._end_emote, seat))
        self._emotes[seat] = emote
        self._emote_timers[seat].start()
        self._decorate()
        if isinstance(stage := self._table.stage, BigShowdown) and not stage.is_over:
            # No face stays in one place while the ladders are told.
            self._window.toast.say(words)
        elif QAccessible.isActive():
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self._window.view, words))

    def show_nudge(self, seat: int) -> None:
        if seat in self._online.own_seats:
            self._window.toast.say(tr("together.nudged", name=player_name(self._online.player(seat))))
            self._table.sound("bonus", in_passing=False)
            QApplication.alert(self._window)
        elif self.button and 0 <= seat < len(self._online.source.seats):
            self._window.toast.say(tr("together.was_nudged", name=player_name(self._online.player(seat))))

    def _decorate(self) -> None:
        """Shows on each seat whether its player is ready or away, and any emote of theirs."""
        online, table, states = self._online, self._table, self._online.source.seats
        if self.button is None or online.client is not self.client:
            return
        holders: Sequence[SeatItem | HandLane] = table.seats
        if isinstance(table.stage, BigShowdown):
            holders = sorted(table.stage.lanes, key=lambda lane: lane.seat)
        if [marks.holder for marks in self.marks] != holders:
            self._remove_marks()
            self.marks = list(map(SeatMarks, table.seats, holders))
        for marks, seat in zip(self.marks, self._seats, strict=False):
            marks.fit()
            marks.setVisible(seat is not None)
            if seat is not None and seat < len(states):
                state = states[seat]
                is_ready = state.ready and (state.kind is not Role.BOT or online.source.phase == "setting")
                marks.change(
                    is_ready=is_ready, absence=online.absence_of(seat, state), emote=self._emotes.get(seat, "")
                )
                marks.seat.setToolTip(tr("together.seat_tip"))
        if self._watching and self._watching is table.stage:
            self._watching.show(self._emotes)
        if isinstance(table.stage, ScoreboardStage):
            self._mark_scoreboard(table.stage)
        self.button.place(table.share_corner(True))
        self.button.change(note=tr("together.button"))
        self.button.setToolTip(f"{tr('together.the_table')}  [{key_label(Action.TOGETHER)}]")
        self._tell_of_stand_in()
        if online.source.seconds_left is None:
            self._clock.stop()
        elif not self._clock.isActive():
            self._clock.start()
        table.stirred.emit()

    def _mark_scoreboard(self, board: ScoreboardStage) -> None:
        """Shows who is next and whose phone is off, and at the host the code for somebody who comes late."""
        online = self._online
        people = {online.saved_id(one): one for one in online.source.people}
        board.show_people(
            {key: one.wait for key, one in people.items()},
            {key for key, one in people.items() if one.presence is Presence.RECONNECTING},
        )
        if isinstance(online, HostedTable):
            code = board.aside or board.set_aside(CodePlate(partial(self._table.request, Action.TOGETHER)))
            code.change(link=online.link)

    def _tell_of_stand_in(self) -> None:
        source, number = self._online.source, self.client.view.number
        has_stand_in = source.phase == "setting" and any(source.seats[seat].stood_in for seat in self._online.own_seats)
        if has_stand_in and number != self._round_with_stand_in:
            self._round_with_stand_in = number
            self._window.toast.say(tr("together.yours_was_set"))

    def _end_emote(self, seat: int) -> None:
        del self._emotes[seat]
        self._decorate()

    def _remove_marks(self) -> None:
        for marks in self.marks:
            if marks.scene():
                self._table.discard(marks)
        self.marks = []
