"""A table that other devices share, as the window's panels see it. It is hosted here, or joined from here."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from thirteen_qt.match.commands import Refusal, RefusedError
from thirteen_qt.match.players import Player
from thirteen_qt.net.guest.joined_table import JoinedTable
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.seats import Presence, Role, SeatState
from thirteen_qt.runner.client import Client
from thirteen_qt.text.language import tr
from thirteen_qt.ui.shell.services import Services
from thirteen_qt.ui.style import look

AMBER = "#ffc861"
_IN_PLAY = ("setting", "entering", "result")


class OnlineTable(ABC):
    """Holds what the host's window and a guest's have in common. `HostedTable` and `GuestSeat` add what differs."""

    is_host: bool

    def __init__(self, services: Services, source: Table | JoinedTable) -> None:
        self.services, self.source = services, source

    @property
    @abstractmethod
    def client(self) -> Client | None:
        """The client of the table's match. It is None in the lobby."""

    @property
    @abstractmethod
    def own_seats(self) -> tuple[int, ...]:
        """The seats that are played at this screen."""

    @property
    @abstractmethod
    def may_emote(self) -> bool:
        """Says whether somebody plays or watches at this screen."""

    @abstractmethod
    def emote(self, emote: str) -> None: ...

    @abstractmethod
    def play_again(self) -> None: ...

    @abstractmethod
    def stop(self, *, is_quitting: bool) -> None:
        """Drops the connections. Only a match that is under way is kept for the next launch."""

    def go_to_lobby(self) -> bool:
        """Goes back from a finished match to the lobby, and says whether this screen may do that."""
        return False

    @property
    def is_connected(self) -> bool:
        return True

    @property
    def is_reconnecting(self) -> bool:
        return False

    @property
    def is_in_lobby(self) -> bool:
        return self.client is None

    @property
    def is_in_play(self) -> bool:
        return self.source.phase in _IN_PLAY

    @property
    def everybody(self) -> list[SeatState]:
        """Lists the seats, and then the onlookers in the order that they are to play."""
        onlookers = [one for one in self.source.people if one.seat is None]
        return [*self.source.seats, *sorted(onlookers, key=lambda one: one.wait or inf)]

    def attempt(self, step: Callable[..., object], *arguments: object) -> None:
        """Carries out a step, and says so if the table refuses it. It may have moved on since the button was drawn."""

        def unless_refused() -> None:
            try:
                step(*arguments)
            except RefusedError as error:
                words = "together.sat_together" if error.refusal is Refusal.SAT_TOGETHER else "together.not_now"
                self.services.window.toast.say(tr(words))

        self.services.saving.attempt(unless_refused)

    def saved_id(self, who: SeatState) -> int:
        """Returns the id by which this computer's save knows that player."""
        return who.id

    def player(self, seat: int) -> Player:
        return self.player_of(self.source.seats[seat])

    def player_of(self, who: SeatState) -> Player:
        if self.is_host and who.person is not None:
            return self.services.saving.roster[who.person]
        return Player(who.id, who.name or tr("together.open_seat"), who.avatar)

    def status_of(self, who: SeatState) -> tuple[str, str]:
        """Returns the words and the colour that say what a player is doing, or when an onlooker is to play."""
        if who.seat is not None:
            return self.status(who.seat, who)
        if who.wait:
            return (
                (tr("together.plays_next"), look.GOLD)
                if who.wait == 1
                else (tr("together.plays_in", n=who.wait), look.MUTED)
            )
        return (
            (tr("together.watching"), look.MUTED)
            if who.presence is Presence.HERE
            else (tr("together.phone_is_off"), AMBER)
        )

    def absence_of(self, seat: int, state: SeatState) -> tuple[str, str] | None:
        """Returns the words and the colour for a seat that nobody is playing just now."""
        if state.kind is Role.OPEN or (state.free and state.kind is not Role.BOT):
            return tr("together.to_be_taken"), look.FOCUS
        if state.presence is Presence.LEFT:
            return tr("together.left"), look.LOSS
        if state.presence is Presence.RECONNECTING or (seat in self.own_seats and not self.is_connected):
            return tr("together.reconnecting"), AMBER
        return None

    def status(self, seat: int, state: SeatState) -> tuple[str, str]:
        """Returns the words and the colour that say what the player in that seat is doing."""
        if state.ready and self.source.phase == "setting" and state.stood_in:
            return tr("together.stood_in"), look.WIN
        if absence := self.absence_of(seat, state):
            return absence
        if self.is_in_play and state.ready:
            return tr("together.ready"), look.WIN
        if self.is_in_play:
            return tr("together.reading" if self.source.phase == "result" else "together.setting"), look.MUTED
        if state.kind is Role.BOT:
            return tr("together.bot"), look.MUTED
        return tr("together.at_this_screen" if seat in self.own_seats else "together.joined"), look.WIN

    def ways_to_hurry(self, seat: int, states: Sequence[SeatState]) -> dict[str, tuple[str, Callable[[], object]]]:
        """Returns the ways to stop waiting for that seat. Each has a name, the words of its button and its step."""
        source, state = self.source, states[seat]
        is_waited_for = self.is_in_play or state.slow
        if not (is_waited_for and self.is_connected and _is_awaited(state)) or seat in self.own_seats:
            return {}
        ways: dict[str, tuple[str, Callable[..., object]]] = {}
        if self.is_in_play and state.kind is not Role.OPEN and state.presence is Presence.HERE:
            ways["nudge"] = tr("together.nudge"), source.nudge
        may_vote = (
            state.slow
            and self._has_a_vote(states)
            and all(states[own].ready and own not in state.votes for own in self.own_seats)
        )
        if (self.is_host or may_vote) and source.phase != "entering":
            words = "together.let_a_bot_set" if source.phase == "setting" else "together.go_on_without"
            ways["stand_in"] = tr(words), source.stand_in
        return {name: (words, partial(self.attempt, step, seat)) for name, (words, step) in ways.items()}

    def _has_a_vote(self, states: Sequence[SeatState]) -> bool:
        """Says whether this screen may vote. An onlooker may only while no guest with a seat is there to."""
        return bool(self.own_seats) or not any(
            one.kind is Role.GUEST and one.presence is Presence.HERE for one in states
        )


def _is_awaited(state: SeatState) -> bool:
    return not state.ready and state.kind is not Role.BOT
