"""Plays as a guest at another computer's table. It lives on the window's thread."""

import time
from collections.abc import Callable
from enum import StrEnum, auto
from functools import partial

from thirteen_qt.core.scoring import Result
from thirteen_qt.match.players import MAX_NAME, Player
from thirteen_qt.match.state import Phase
from thirteen_qt.net.guest.connection import NOT_A_TABLE, ReconnectingSocket
from thirteen_qt.net.guest.guest_record import GuestRecord
from thirteen_qt.net.guest.remote_client import RemoteClient
from thirteen_qt.net.protocol.host_messages import (
    CardlessResult,
    EveningEnd,
    HelpGiven,
    HostState,
    NonsenseError,
    read_played_by,
    read_recalled,
    read_recalled_help,
    read_state,
)
from thirteen_qt.net.protocol.links import Link
from thirteen_qt.net.protocol.messages import EMOTES, FINAL, PROTOCOL, Code, Json
from thirteen_qt.net.protocol.seats import LOBBY, Options, SeatState, new_secret
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.listeners import Listeners
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.store import Store

LEFT = "left"
_BEFORE_SENDING_AGAIN = 3
_BETWEEN_RECALLS = 0.06
"""The seconds that keep a long match's rounds from being asked for faster than a host allows."""


class Status(StrEnum):
    CONNECTING = auto()
    SEATED = auto()
    RECONNECTING = auto()
    ENDED = auto()


class JoinedTable:
    """Follows the host's messages, saves the finished rounds, and keeps a `RemoteClient` for the match."""

    def __init__(
        self, store: Store, plugins: Plugins, post: Post, link: Link, person: Player, name: str, language: str = "en"
    ) -> None:
        """Prepares to join as that person; `start` connects. `language` is for the names of the host's bots."""
        self._plugins, self._post, self._language, self.link = plugins, post, language, link
        self._saved = GuestRecord(store, link, person)
        self._who: Json = {"name": name[:MAX_NAME], "avatar": person.avatar, "watch": True}
        self._who["device"] = self._saved.device_key()
        self.changed: Listeners[[]] = Listeners()
        self.on_emote: Callable[[SeatState, str], object] = lambda who, emote: None
        self.on_nudge: Callable[[int, int | None], object] = lambda seat, by: None
        self.on_refused: Callable[[str], object] = lambda code: None
        self.on_save_error: Callable[[StoreError], object] = lambda error: None
        """This is called when a write to the save has failed. `advance` tries it again."""
        self.status = Status.CONNECTING
        self.ending: str | None = None
        """This is why the guest is no longer at the table: a final error's code, `bad_name`, UNREACHABLE, NOT_A_TABLE
        or LEFT.
        """
        self.client: RemoteClient | None = None
        self._state: HostState | None = None
        self._newest: HostState | None = None
        self._heard_at, self._recalling = 0.0, 0
        self._wants_another = False
        self._socket: ReconnectingSocket | None = None

    @property
    def phase(self) -> str:
        return self._state.phase if self._state else LOBBY

    @property
    def seat(self) -> int | None:
        return self._state.seat if self._state else None

    @property
    def seats(self) -> list[SeatState]:
        return list(self._state.seats) if self._state else []

    @property
    def people(self) -> list[SeatState]:
        return list(self._state.people) if self._state else []

    @property
    def evening_end(self) -> EveningEnd | None:
        return self._state.evening_end if self._state else None

    @property
    def options(self) -> Options | None:
        return self._state.options if self._state else None

    @property
    def seconds_left(self) -> int | None:
        left = self._state.seconds_left if self._state else None
        return None if left is None else max(0, left - int(time.monotonic() - self._heard_at))

    def saved_id(self, player: int) -> int:
        """Returns the id in this computer's save of one of the host's players, or 0 if they are not in the match."""
        if self._state is None or self.client is None:
            return 0
        lines = zip(self._state.standings, self.client.record.player_ids, strict=False)
        return next((saved for line, saved in lines if line.id == player), 0)

    def start(self) -> None:
        def heard(message: Json) -> None:
            if self._socket is socket:
                self._attempt(partial(self._receive, message))

        def lost(ending: str | None) -> None:
            if self._socket is socket:
                self._lose(ending)

        self._hang_up(wait=False)
        socket = self._socket = ReconnectingSocket(
            self.link, self._join(self._saved.notes.token), self._post, heard, lost
        )

    def stop(self, *, wait: bool = False) -> None:
        """Drops the connection without leaving, so that the same link comes back to the seat."""
        self.status = Status.ENDED
        self._hang_up(wait=wait)

    def leave(self) -> None:
        """Leaves the table. During a match the host keeps the seat, and the same link comes back to it."""
        is_kept = self.status is not Status.SEATED or self.phase not in (LOBBY, Phase.OVER)
        self._send({"type": "leave"})
        self._end(LEFT, keeps_seat=is_kept)

    def again(self) -> None:
        """Asks the host for another match. A host that was away, or has restarted, is asked again."""
        self._wants_another = True
        self._send({"type": "again"})

    def emote(self, emote: str) -> None:
        self._send({"type": "emote", "emote": emote})

    def nudge(self, seat: int) -> None:
        self._send({"type": "nudge", "seat": seat})

    def stand_in(self, seat: int) -> None:
        """Votes that the table stops waiting for that seat."""
        self._send({"type": "stand_in", "round": self._state.round if self._state else 0, "seat": seat})

    def advance(self) -> None:
        """Saves and shows the host's last state. It may raise StoreError."""
        try:
            self._follow()
        except NonsenseError:
            self._end(NOT_A_TABLE, keeps_seat=True)

    def _follow(self) -> None:
        if (state := self._newest) is None or self.status is Status.ENDED:
            return
        saved, is_back = self._saved, self.status is not Status.SEATED
        saved.follow(state)
        if state.phase == Phase.SETTING and saved.notes.dealt != state.round:
            saved.note(dealt=state.round, draft="", play="", hinted=False)
        self._catch_up(state)
        client = self.client if self._state and self._state.match == state.match else None
        if client is None:
            self.client = None if state.phase == LOBBY else RemoteClient(state, saved, self._plugins.bot, self._send)
        self._state, self.status = state, Status.SEATED
        if client:
            client.follow(state)
        for message in self.client.unconfirmed_messages if self.client and is_back else ():
            self._send(message)
        self._wants_another = self._wants_another and client is not None
        if self._wants_another and is_back:
            self.again()
        self.changed.notify()

    def _join(self, token: str) -> Json:
        held = {"token": token} if token else {"new_token": new_secret()}
        return {"type": "join", "protocol": PROTOCOL, "table": self.link.secret, **self._who, **held}

    def _send(self, message: Json, after: float = 0) -> None:
        if self._socket:
            self._socket.send(message, after)

    def _hang_up(self, *, wait: bool) -> None:
        if socket := self._socket:
            self._socket = None
            socket.stop(wait=wait)

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except StoreError as error:
            self.on_save_error(error)
        except NonsenseError:
            self._end(NOT_A_TABLE, keeps_seat=True)

    def _receive(self, message: Json) -> None:
        match message, self._newest:
            case {"type": "state"}, _:
                self._newest, self._heard_at = read_state(message, self._language), time.monotonic()
                if self._socket:
                    self._socket.join = self._join(self._newest.token)
                self.advance()
            case {"type": "error", "code": str(code)}, _:
                self._take_refusal(code, message)
            case {"type": "recalled", "round": int(number)}, HostState() as state if self._is_recalling(number):
                result, sent = read_recalled(message, state.options), message.get("played_by")
                played_by = read_played_by(sent or state.seated, len(state.standings), len(result.totals))
                seat = played_by.index(state.me) if state.me in played_by else None
                self._recalling = 0
                self._enter(state, number, result, read_recalled_help(message, seat), played_by)
                self.advance()
            case {"type": "emote", "emote": emote}, _ if emote in EMOTES and (who := self._sender_of(message)):
                self.on_emote(who, emote)
            case {"type": "nudge", "seat": int(seat)}, _ if self._is_seat(seat):
                self.on_nudge(seat, message["by"] if self._is_seat(message.get("by")) else None)

    def _take_refusal(self, code: str, message: Json) -> None:
        if code == Code.BAD_TOKEN and self._newest is None and self._saved.notes.token:
            # The player has come with an old token, and a seat may be open.
            self._saved.note(token="")
            self.start()
        elif code in FINAL or code == Code.BAD_NAME:
            self._end(code, keeps_seat=code in (Code.REPLACED, Code.WRONG_PROTOCOL))
        elif message.get("final"):
            self._end(Code.CLOSED, keeps_seat=True)
        elif code == Code.NOT_SAVED:
            joining = [self._socket.join] if self._socket and message.get("about") == "join" else []
            for unsent in joining or (self.client.unconfirmed_messages if self.client else ()):
                self._send(unsent, _BEFORE_SENDING_AGAIN)
            self.on_refused(code)
        elif message.get("about") == "recall" and self.options and self.options.real_cards:
            # The round was taken back while it was being asked for.
            if message.get("round") == self._recalling:
                self._recalling = 0
        elif message.get("about") == "recall" and self._is_recalling(self._recalling):
            self._saved.note(recorded=self._recalling)
            self.advance()
        elif code in list(Code) and code != Code.TOO_FAST:
            self.on_refused(code)

    def _catch_up(self, state: HostState) -> None:
        """Enters the rounds that were scored, asking for any that went by before joining or while the line was down."""
        notes = self._saved.notes
        if notes.match:
            if state.options.real_cards:
                self._saved.drop_changed_rounds(state)
            # The state's own flags are those of the seat, so they do for a round that was played there or watched.
            is_plain = state.me not in state.played_by or (state.played_by, notes.dealt) == (state.seated, state.round)
            if state.result and is_plain and self._saved.notes.recorded + 1 == state.round:
                self._enter(state, state.round, state.result, state.help_given, state.played_by)
            if (missing := self._saved.notes.recorded + 1) <= state.finished:
                self._recall(missing, is_one_of_many=missing < state.finished)
                return
            self._saved.follow_names(state)
            if state.phase == Phase.OVER:
                self._saved.end()
        if state.evening_end:
            self._saved.end_evening()

    def _recall(self, number: int, *, is_one_of_many: bool) -> None:
        if self._recalling != number:
            self._recalling = number
            self._send({"type": "recall", "round": number, "any": True}, _BETWEEN_RECALLS if is_one_of_many else 0)

    def _sender_of(self, emote: Json) -> SeatState | None:
        if self._is_seat(emote.get("seat")):
            return self.seats[int(emote["seat"])]
        return next((one for one in self.people if one.id == emote.get("id")), None)

    def _enter(
        self,
        state: HostState,
        number: int,
        result: Result | CardlessResult,
        help_given: HelpGiven,
        played_by: tuple[int, ...],
    ) -> None:
        self._saved.enter(state, self._saved.as_round(state, number, result, help_given, played_by))

    def _is_recalling(self, number: int) -> bool:
        return number == self._recalling == self._saved.notes.recorded + 1

    def _is_seat(self, seat: object) -> bool:
        return type(seat) is int and 0 <= seat < len(self.seats)

    def _lose(self, ending: str | None) -> None:
        self._recalling = 0
        if ending:
            self._end(ending, keeps_seat=True)
        elif self.status is Status.SEATED or (self.status is Status.CONNECTING and self._saved.notes.token):
            self.status = Status.RECONNECTING
            self.changed.notify()

    def _end(self, ending: str, *, keeps_seat: bool) -> None:
        self.stop()
        self.ending = ending
        try:
            if not keeps_seat:
                self._saved.forget()
            elif self._saved.notes.token:
                self._saved.note(has_left=True)
        except StoreError as error:
            self.on_save_error(error)
        self.changed.notify()
