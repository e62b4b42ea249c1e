"""How a hosted table goes on: it follows its seats and its match, keeps the clock, and tells its guests."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command, Refusal, RefusedError, require
from thirteen_qt.match.players import Kind, Player
from thirteen_qt.match.records import MatchPlan, RoundRecord
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.net.host import state_message
from thirteen_qt.net.host.channel import Channel, dismiss
from thirteen_qt.net.host.hosted_runner import HostedRunner
from thirteen_qt.net.host.saved_table import Occupant, SavedTable
from thirteen_qt.net.host.table_store import TableStore, plain_name
from thirteen_qt.net.host.votes import Motion, Vote, open_motions
from thirteen_qt.net.host.waiting import Waiting
from thirteen_qt.net.protocol.messages import Code, encode, joined
from thirteen_qt.net.protocol.seats import LOBBY, Options, Presence, Role, SeatState
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import OWN_TABLE, start_together
from thirteen_qt.store.matches import MatchKeeper, end_match, load_match
from thirteen_qt.store.store import Store

_NO_RESULT = encode({})
_FILLING_BOTS = ("regular", "casual", "front-runner")
_log = logging.getLogger(__name__)


class Flow:
    """Each change is saved before anyone is told."""

    def __init__(
        self,
        store: Store,
        plugins: Plugins,
        post: Post,
        options: Options,
        *,
        name_of: Callable[[Player], str] = plain_name,
        key: str = OWN_TABLE,
        label: str = "table",
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        """Takes up the table that is saved under `key`, with its own options; else it has four open seats."""
        self._store, self._plugins, self.post, self.label, self.now = store, plugins, post, label, now
        self.listeners: list[Callable[[], object]] = []
        self.on_emote: Callable[[int, str], object] = lambda seat, emote: None
        self.on_nudge: Callable[[int, int | None], object] = lambda seat, by: None
        self.on_trouble: Callable[[StoreError], object] = self._try_again_later
        """A save that the host did not ask for has failed. `advance` tries again what the table itself owes."""
        self._is_owing = False
        self.runner: HostedRunner | None = None
        self.waiting = Waiting(now)
        self.is_closed = False
        self._seats = TableStore(store, plugins, key, SavedTable(options), name_of)
        self._channels: dict[str, Channel] = {}
        """By token."""
        self._step: object = None
        self._was_long, self._told = False, 0
        self._last: RoundRecord | None = None
        self._result = _NO_RESULT
        if self.layout.match:
            self._take_up(load_match(store, self.layout.match))

    @property
    def layout(self) -> SavedTable:
        return self._seats.layout

    @property
    def options(self) -> Options:
        return self.layout.options

    @property
    def secret(self) -> str:
        return self.layout.secret

    @property
    def port(self) -> int | None:
        return self.layout.port

    @property
    def phase(self) -> str:
        return self.runner.match.phase if self.runner else LOBBY

    @property
    def is_playing(self) -> bool:
        return self.phase not in (LOBBY, Phase.OVER)

    @property
    def can_start(self) -> bool:
        return not self.is_playing and not self._empty_seats

    @property
    def last(self) -> RoundRecord | None:
        """The round that is on show."""
        return self._last

    @property
    def seconds_left(self) -> int | None:
        return self.waiting.seconds_left(self.options.clock) if self.options.clock and self.is_playing else None

    @property
    def seats(self) -> list[SeatState]:
        ready = self.runner.view(None).ready if self.runner else frozenset()
        return [self._seat_state(seat, seat in ready) for seat in range(len(self.layout.sitters))]

    @property
    def free_seats(self) -> list[int]:
        """Those that the next to join may take, in the order that they are given out."""
        sitters = self.layout.sitters
        handed_back = [seat for seat, one in enumerate(sitters) if one.is_free or one.token in self.waiting.freed]
        left = [seat for seat, one in enumerate(sitters) if one.has_left and not self.is_playing]
        return [*handed_back, *self.layout.seats_of(Role.OPEN), *left]

    @property
    def motions(self) -> dict[Motion, set[int]]:
        """What the guests can vote on now, and who may vote."""
        return open_motions(self.seats, self.phase, can_free=self.options.starts_when_full)

    def round(self, number: int) -> RoundRecord | None:
        """A finished one of this match."""
        return self._store.round(self.layout.match, number)

    def start(self) -> None:
        require(not self.is_playing, Refusal.WRONG_PHASE)
        require(self.can_start and self._people, Refusal.TOO_FEW)
        with self._store.transaction():
            layout = self._seats.with_players(self.layout)
            plan = MatchPlan(self.options.rules, self._seats.in_a_match(layout), self.options.rounds)
            # Dealt in the same transaction, so that no guest is ever shown a match with no cards.
            dealer = HostedRunner(start_together(self._store, plan), self._plugins.bot, MatchKeeper(self._store))
            dealer.send()
            match = dealer.match
            self._seats.write(layout := replace(layout, match=match.record.id))
        self._seats.layout = layout
        _log.info("%s: a match begins", self.label)
        self._take_up(match)

    def stand_in(self, *seats: int) -> None:
        """A bot sets each one's hand, or the table goes on without waiting for it. The seat is kept."""
        require(set(seats) <= set(self._people), Refusal.NO_SUCH_SEAT)
        if self.runner and self.phase == Phase.RESULT:
            self.runner.send(*map(commands.GoOn, [seat for seat in seats if seat not in self.runner.match.seen]))
        elif self.runner and self.phase == Phase.SETTING:
            for seat in seats:
                self.runner.stand_in(seat)
        elif self.phase == Phase.OVER:
            self.want_a_match(*seats)
        else:
            raise RefusedError(Refusal.WRONG_PHASE)

    def want_a_match(self, *seats: int) -> None:
        """Those seats are ready for a match. It starts when all are, with bots in the seats that are empty."""
        is_up_to_the_guests = self.phase == Phase.OVER or (self.phase == LOBBY and self.options.starts_when_full)
        require(is_up_to_the_guests, Refusal.WRONG_PHASE)
        self.waiting.again.update(seats)
        self.waiting.note_someone_ready()
        self._follow_layout()

    def vote(self, motion: Motion, voter: int) -> None:
        require(voter in self.motions.get(motion, ()), Refusal.NO_SUCH_SEAT)
        self.waiting.votes.cast(motion, voter)
        self._follow_layout()

    def advance(self) -> None:
        """Does what waits for nobody: counts the votes, starts a match, plays for the bots and seats newcomers."""
        if self.is_closed:
            return
        while self.waiting.votes and (motion := self.waiting.votes.take_carried(self.motions)):
            self._carry_out(motion)
        is_full = self.phase == LOBBY and self.options.starts_when_full and self.can_start and self._people
        if is_full or self._all_want_a_match:
            self._fill_empty_seats()
            self.start()
        elif self.runner and self.is_playing:
            self.runner.collect()
            self._seat_newcomers(self.runner)

    def tick(self) -> None:
        """About once a second."""
        if self._is_owing:
            with suppress(StoreError):
                self.advance()
                self._is_owing = False
        if not self._channels and not self.layout.seats_of(Role.HOST):
            # With nobody there, the clock would have bots play the whole match.
            self.waiting.wind_clock()
        if self.seconds_left == 0:
            self.waiting.wind_clock()
            self._attempt(lambda: self.stand_in(*self._people))
        if self.waiting.is_long != self._was_long:
            self.tell()

    def change(self, layout: SavedTable) -> None:
        """A guest whose token is not in it is told so, and cut off."""
        self._save(layout)
        self._follow_layout()

    def connect(self, token: str, channel: Channel, layout: SavedTable) -> None:
        """`layout` seats that token."""
        if layout != self.layout:
            self._save(layout)
        if replaced := self._channels.get(token):
            dismiss(replaced, Code.REPLACED)
        self._channels[token] = channel
        channel.admit()
        self.waiting.freed.discard(token)
        if (seat := layout.seat_of(token)) is not None:
            self.waiting.votes.drop_about(seat)
        self._follow_layout()

    def disconnect(self, token: str, channel: Channel) -> None:
        if self._channels.get(token) is channel:
            del self._channels[token]
            self._follow_layout()

    def holds(self, token: str, channel: Channel) -> bool:
        return self._channels.get(token) is channel

    def send_state(self, only: str | None = None) -> None:
        """Sends each guest its state, or only the one with that token."""
        runner, seats = self.runner, self.seats
        shared = state_message.for_everyone(
            runner.view(None) if runner else None, self.options, seats, self.seconds_left
        )
        motions = open_motions(seats, self.phase, can_free=self.options.starts_when_full)
        for seat, sitter in enumerate(self.layout.sitters):
            if only in (None, sitter.token) and (channel := self._channels.get(sitter.token)):
                view = runner.view(seat) if runner else None
                own = state_message.for_one_seat(seat, sitter.token, view, self._last, stood_in=seats[seat].stood_in)
                channel.send(
                    joined(shared, own, state_message.ballots(seat, motions, self.waiting.votes), self._result)
                )

    @property
    def _people(self) -> tuple[int, ...]:
        return self.layout.seats_of(Role.OPEN, Role.GUEST, Role.HOST)

    @property
    def _empty_seats(self) -> list[int]:
        return [seat for seat, one in enumerate(self.layout.sitters) if one.role is Role.OPEN or one.has_left]

    @property
    def _all_want_a_match(self) -> bool:
        staying = set(self._people) - set(self._empty_seats)
        return bool(staying) and staying <= self.waiting.again

    def _fill_empty_seats(self) -> None:
        """Gives each empty seat to a bot, which gives it up again to the next guest who joins."""
        for seat in self._empty_seats:
            seated = {one.bot for one in self.seats}
            bot = next((bot for bot in _FILLING_BOTS if bot not in seated), _FILLING_BOTS[0])
            self._save(
                self.layout.seating(seat, Occupant(Role.BOT, player=self._seats.opponent(bot, seat), is_free=True))
            )

    def _carry_out(self, motion: Motion) -> None:
        if motion.vote is Vote.STAND_IN:
            self.stand_in(motion.seat)
        elif self.is_playing:
            self.waiting.freed.add(self.layout.sitters[motion.seat].token)
        else:
            self._save(self.layout.seating(motion.seat, Occupant()))

    def _save(self, layout: SavedTable) -> None:
        before = self.layout.sitters
        self._seats.save(layout)
        for seat, old in enumerate(before):
            if (old.role, old.token) not in [(new.role, new.token) for new in layout.sitters[seat : seat + 1]]:
                self.waiting.forget_seat(seat)

    def _seat_state(self, seat: int, is_ready: bool) -> SeatState:
        sitter = self.layout.sitters[seat]
        is_gone = sitter.has_left or sitter.role is Role.OPEN
        is_here = sitter.role is not Role.GUEST or sitter.token in self._channels
        is_ready = is_ready or seat in self.waiting.again or (sitter.role is Role.BOT and self.phase != Phase.SETTING)
        if self.is_playing:
            is_late = is_gone or self.waiting.is_long
        else:
            # Between matches nobody waits for an empty seat.
            is_late = self.phase == Phase.OVER and not is_gone and self.waiting.is_long
        return self._seats.shown(seat)._replace(
            presence=Presence.LEFT if is_gone else Presence.HERE if is_here else Presence.RECONNECTING,
            ready=is_ready,
            slow=is_late and not is_ready and sitter.role is not Role.BOT,
            stood_in=self._has_stand_in(seat),
            free=seat in self.free_seats,
            votes=self.waiting.votes.voters_about(seat),
        )

    def _has_stand_in(self, seat: int) -> bool:
        """Says whether a stand-in set that seat's hand of the round that is open or on show."""
        if self.runner and self.runner.match.round:
            return self.runner.match.round.hands[seat].stood_in
        return self._last is not None and seat < len(self._last.seatings) and self._last.seatings[seat].stood_in

    def _take_up(self, match: Match) -> None:
        def thought() -> None:
            self.post(lambda: self._attempt(self.advance))

        self.runner = HostedRunner(match, self._plugins.bot, MatchKeeper(self._store))
        self.runner.changed, self.runner.thought = self._follow_match, thought
        self.runner.at_the_screen = self.layout.seats_of(Role.HOST)
        self._attempt(self.runner.send)
        self._follow_match()
        self._attempt(self.advance)

    def _leave_match(self, layout: SavedTable | None) -> None:
        with self._store.transaction():
            if self.layout.match:
                end_match(self._store, self.layout.match)
            self._seats.write(layout)
        self._seats.layout = layout or replace(self.layout, match=0)
        self.runner, self._step, self._last, self._result = None, None, None, _NO_RESULT
        self.waiting = Waiting(self.now)

    def _seat_newcomers(self, runner: HostedRunner) -> None:
        """Apart from saving the layout, so that a kill between the two is mended by the next call."""
        seats, match = self._seats.in_a_match(self.layout), runner.match
        pairs = enumerate(zip(match.record.plan.seats, seats, strict=True))
        sent: list[Command] = [
            commands.ChangeSeat(seat, new, is_same_human=old.player == self.layout.sitters[seat].player)
            for seat, (old, new) in pairs
            if old.player != new.player
        ]
        if sent and self.is_playing:
            # A bot may have taken the last seat that the result was waiting for.
            seen = [seat for seat in match.seen if seats[seat].kind is not Kind.BOT]
            runner.send(*sent, *map(commands.GoOn, seen[:1]))

    def _follow_layout(self) -> None:
        """Cuts off whoever has lost their seat, does what is now due, and tells everyone."""
        for token in [token for token in self._channels if self.layout.seat_of(token) is None]:
            dismiss(self._channels.pop(token), Code.REMOVED)
        if self.runner:
            self.runner.at_the_screen = self.layout.seats_of(Role.HOST)
        told, had_votes = self._told, bool(self.waiting.votes)
        self._attempt(self.advance)
        if had_votes or told == self._told:
            self.tell()

    def _follow_match(self) -> None:
        if (runner := self.runner) is None:
            return
        view = runner.view(None)
        if (step := (view.record.id, view.phase, view.number)) != self._step:
            self._step, self.waiting = step, Waiting(self.now)
            self._last = view.result or (self.round(view.record.played) if runner.is_over else None)
            names = [seat.name or f"Player {place + 1}" for place, seat in enumerate(self.seats)]
            self._result = state_message.of_the_result(self._last, names) if self._last else _NO_RESULT
            if view.result:
                _log.info("%s: round %d is scored, and the totals are %s", self.label, view.number, view.record.totals)
        if view.ready.intersection(self._people):
            self.waiting.note_someone_ready()
        runner.think()
        self.tell()

    def tell(self) -> None:
        """Everyone, that something has changed."""
        self._told += 1
        self._was_long = self.waiting.is_long
        self.send_state()
        for listener in self.listeners:
            listener()

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except StoreError as error:
            self.on_trouble(error)

    def _try_again_later(self, error: StoreError) -> None:
        """With no window there is nobody to ask, and a full disk may have room later."""
        if not self._is_owing:
            _log.error("%s: %s", self.label, error)
        self._is_owing = True
