"""A hosted table: it keeps its match in step with its seats, runs the clock and the votes, and tells its guests."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Command, Refusal, RefusedError, require
from thirteen_qt.match.players import Kind, Participant, Player
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.net.host import state_message
from thirteen_qt.net.host.channel import Channel
from thirteen_qt.net.host.guests import Guests
from thirteen_qt.net.host.older_copies import suits_older_copies
from thirteen_qt.net.host.saved_table import Occupant, SavedTable
from thirteen_qt.net.host.table_store import TableStore, plain_name
from thirteen_qt.net.host.votes import Motion, Vote, open_motions
from thirteen_qt.net.host.waiting import Waiting
from thirteen_qt.net.protocol.limits import BIG_SHOWDOWN
from thirteen_qt.net.protocol.messages import Code, joined
from thirteen_qt.net.protocol.seats import LOBBY, Options, Presence, Role, SeatState
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.listeners import Listeners
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.hosted_tables import OWN_TABLE
from thirteen_qt.store.store import Store

_FILLING_BOTS = ("regular", "casual", "front-runner", "safe", "pair-lover", "big-back", "even-keel")
_log = logging.getLogger(__name__)


class Table:
    """One hosted table. It knows no sockets, and lives on the thread that owns the save.

    Each change is saved before anyone is told. Any method may raise StoreError or RefusedError. `HostControls` holds
    what only the host may do.
    """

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
        """Loads the table that is saved under `key`, with its own options. A new table has four open seats."""
        self.post, self.label, self.now = post, label, now
        self.changed: Listeners[[]] = Listeners()
        self.on_emote: Callable[[int, str], object] = lambda seat, emote: None
        self.on_nudge: Callable[[int, int | None], object] = lambda seat, by: None
        self.on_save_error: Callable[[StoreError], object] = self._try_again_later
        """This is called when a write that the host did not ask for has failed. `advance` tries it again."""
        self.store = TableStore(store, plugins, key, SavedTable(options), name_of)
        self.guests, self.waiting = Guests(), Waiting(now)
        self.runner: Runner | None = None
        self.last: RoundRecord | None = None
        """The round whose result is on show."""
        self.is_closed = self._must_try_again = self._was_long = False
        self._step: object = None
        self._broadcasts, self._result = 0, state_message.NO_RESULT
        if runner := self.store.load_match():
            self._follow(runner)

    @property
    def saved(self) -> SavedTable:
        return self.store.saved

    @property
    def options(self) -> Options:
        return self.saved.options

    @property
    def phase(self) -> str:
        return self.runner.match.phase if self.runner else LOBBY

    @property
    def is_playing(self) -> bool:
        return self.phase not in (LOBBY, Phase.OVER)

    @property
    def can_start(self) -> bool:
        return not self.is_playing and not self.saved.empty_seats

    @property
    def is_abandoned(self) -> bool:
        """Says whether every guest has left a match, at a table that has no host at a screen to clear it."""
        staying = set(self.saved.seats_of(Role.GUEST)) - set(self.saved.empty_seats)
        return self.options.starts_when_full and self.phase != LOBBY and not staying

    @property
    def seconds_left(self) -> int | None:
        if not (self.options.clock and self.is_playing):
            return None
        has_big_showdown = self.phase == Phase.RESULT and len(self.saved.occupants) > USUAL_PLAYERS
        return self.waiting.seconds_left(self.options.clock + (BIG_SHOWDOWN if has_big_showdown else 0))

    @property
    def seats(self) -> list[SeatState]:
        ready, free = self.runner.view(None).ready if self.runner else (), self.free_seats
        return [self._seat_state(seat, seat in ready, seat in free) for seat in range(len(self.saved.occupants))]

    @property
    def free_seats(self) -> list[int]:
        """The seats that a newcomer may take, in the order that they are given out."""
        occupants = self.saved.occupants
        handed_back = [seat for seat, one in enumerate(occupants) if one.is_free or one.token in self.waiting.freed]
        left = [seat for seat, one in enumerate(occupants) if one.has_left and not self.is_playing]
        return [*handed_back, *self.saved.seats_of(Role.OPEN), *left]

    def has_played(self, seat: int, played: RoundRecord) -> bool:
        """Says whether whoever is in that seat now also sat in it in that round of the match."""
        if self.runner is None:
            return False
        index_of = self.runner.record.index_of
        return index_of(played.players[seat]) == index_of(self.saved.occupants[seat].player_id)

    def change(self, saved: SavedTable) -> None:
        """Saves the table's new seats or options. A guest who has no seat any more is told so, and cut off."""
        too_old = set() if suits_older_copies(saved) else self.guests.older_copies
        occupants = tuple(Occupant() if one.token in too_old else one for one in saved.occupants)
        self._save(replace(saved, occupants=occupants))
        self.guests.send_away(Code.WRONG_PROTOCOL, lambda token: token in too_old)
        self._catch_up()

    def connect(self, token: str, channel: Channel, saved: SavedTable, *, is_older_copy: bool) -> None:
        """Lets a guest in. `saved` is the table with that token in a seat."""
        if saved != self.saved:
            self._save(saved)
        self.guests.add(token, channel, is_older_copy=is_older_copy)
        self.waiting.freed.discard(token)
        if (seat := saved.seat_of(token)) is not None:
            self.waiting.votes.drop_about(seat)
        self._catch_up()

    def disconnect(self, token: str) -> None:
        self.guests.remove(token)
        self._catch_up()

    def leave(self, seat: int) -> None:
        """Lets a guest go. In a match their seat is kept, even if all have left, until a newcomer needs the table."""
        saved, token = self.saved, self.saved.occupants[seat].token
        self._save(saved.changing(seat, has_left=True) if self.is_playing else saved.seating(seat, Occupant()))
        self.guests.remove(token).close()
        if self.is_abandoned and not self.is_playing:
            self.clear()
        else:
            self._catch_up()

    def start(self) -> None:
        require(not self.is_playing, Refusal.WRONG_PHASE)
        require(self.can_start and self.saved.human_seats, Refusal.TOO_FEW)
        runner = self.store.start_match(self.options.rounds)
        _log.info("%s: a match begins", self.label)
        self._follow(runner)

    def return_to_lobby(self, saved: SavedTable) -> None:
        """Ends any match, and waits for the next with those seats."""
        self._end_match(replace(saved, match=0))
        self._catch_up()

    def clear(self) -> None:
        """Ends any match, and opens every guest's seat."""
        self.return_to_lobby(self.saved.opening(lambda one: one.role is Role.GUEST))

    def close(self) -> None:
        """Ends any match and sends the guests away. The link then leads nowhere."""
        self._end_match(None)
        self.is_closed = True
        self.guests.send_away(Code.CLOSED)

    def stand_in(self, *seats: int) -> None:
        """Has a bot set each seat's hand, or goes on without waiting for it. The seat is kept."""
        require(set(seats) <= set(self.saved.human_seats), Refusal.NO_SUCH_SEAT)
        if self.runner and self.phase == Phase.RESULT:
            self.runner.send(*(commands.GoOn(seat) for seat in seats if seat not in self.runner.match.seen))
        elif self.runner and self.phase == Phase.SETTING:
            for seat in seats:
                self.runner.stand_in(seat)
        elif self.phase == Phase.OVER:
            self.want_a_match(*seats)
        else:
            raise RefusedError(Refusal.WRONG_PHASE)

    def want_a_match(self, *seats: int) -> None:
        """Marks those seats as ready for a match. It starts when all are, with bots in the seats that are empty."""
        is_up_to_the_guests = self.phase == Phase.OVER or (self.phase == LOBBY and self.options.starts_when_full)
        require(is_up_to_the_guests, Refusal.WRONG_PHASE)
        self.waiting.again.update(seats)
        self.waiting.note_someone_ready()
        self._catch_up()

    def vote(self, motion: Motion, voter: int) -> None:
        require(voter in self._motions(self.seats).get(motion, ()), Refusal.NO_SUCH_SEAT)
        self.waiting.votes.cast(motion, voter)
        self._catch_up()

    def nudge(self, seat: int, by: int | None = None) -> None:
        require(0 <= seat < len(self.saved.occupants), Refusal.NO_SUCH_SEAT)
        self.guests.send_to_all({"type": "nudge", "seat": seat, "by": by})
        self.on_nudge(seat, by)

    def emote(self, seat: int, emote: str) -> None:
        self.guests.send_to_all({"type": "emote", "seat": seat, "emote": emote})
        self.on_emote(seat, emote)

    def advance(self) -> None:
        """Does whatever is due without a player: counts the votes, starts a match, plays for the
        bots, seats newcomers.
        """
        if self.is_closed:
            return
        while self.waiting.votes and (motion := self.waiting.votes.take_carried(self._motions(self.seats))):
            self._carry_out(motion)
        staying = set(self.saved.human_seats) - set(self.saved.empty_seats)
        is_full = self.phase == LOBBY and self.options.starts_when_full and self.can_start
        if staying and (is_full or staying <= self.waiting.again):
            self._fill_empty_seats()
            self.start()
        elif self.runner and self.is_playing:
            has_new_rules = self.options.rules != self.runner.record.rules
            self.runner.in_place_of_dealing = (
                partial(self._attempt, self._go_on_by_new_rules) if has_new_rules else None
            )
            self.runner.send_bot_plays()
            self._seat_newcomers(self.runner)

    def tick(self) -> None:
        """Runs the clock. Call it about once a second."""
        if self._must_try_again:
            with suppress(StoreError):
                self.advance()
                self._must_try_again = False
        if not self.guests and not self.saved.seats_of(Role.HOST):
            # With nobody there, the clock would have bots play the whole match.
            self.waiting.restart_clock()
        if self.seconds_left == 0:
            self.waiting.restart_clock()
            self._attempt(lambda: self.stand_in(*self.saved.human_seats))
        if self.waiting.is_long != self._was_long:
            self._broadcast()

    def send_state(self, only: str | None = None) -> None:
        """Sends each guest its `state`, or only the guest with that token."""
        runner, seats = self.runner, self.seats
        motions = self._motions(seats)
        view = runner.view(None) if runner else None
        shared = state_message.for_everyone(view, self.last, self.store, seats, self.seconds_left)
        for seat, occupant in enumerate(self.saved.occupants):
            if only in (None, occupant.token) and (channel := self.guests.channel_of(occupant.token)):
                view = runner.view(seat) if runner else None
                own = state_message.for_one_seat(seat, occupant.token, view, self.last, stood_in=seats[seat].stood_in)
                ballots = state_message.ballots(seat, motions, self.waiting.votes)
                channel.send(joined(shared, own, ballots, self._result))

    def _go_on_by_new_rules(self) -> None:
        """Plays the rounds that are left as a match of their own, since guests rely on a match's rules not changing."""
        if self.runner and self.phase == Phase.OVER:
            record = self.runner.record
            self._follow(self.store.start_match(record.rounds and record.rounds - record.played))

    def _motions(self, seats: list[SeatState]) -> dict[Motion, set[int]]:
        return open_motions(seats, self.phase, can_free=self.options.starts_when_full)

    def _seat_state(self, seat: int, is_ready: bool, is_free: bool) -> SeatState:
        occupant, dealt = self.saved.occupants[seat], self.runner.match.round if self.runner else None
        is_here = occupant.role is not Role.GUEST or self.guests.channel_of(occupant.token)
        is_ready = is_ready or seat in self.waiting.again or (occupant.role is Role.BOT and dealt is None)
        if self.is_playing:
            is_late = occupant.is_empty or self.waiting.is_long
        else:
            # Between matches nobody waits for an empty seat.
            is_late = self.phase == Phase.OVER and not occupant.is_empty and self.waiting.is_long
        return self.store.identity(seat)._replace(
            presence=Presence.LEFT if occupant.is_empty else Presence.HERE if is_here else Presence.RECONNECTING,
            ready=is_ready,
            slow=is_late and not is_ready and occupant.role is not Role.BOT,
            stood_in=dealt.hands[seat].stood_in if dealt else bool(self.last and self.last.seatings[seat].stood_in),
            free=is_free,
            votes=self.waiting.votes.voters_about(seat),
        )

    def _fill_empty_seats(self) -> None:
        """Gives each empty seat to a bot, which gives it up again to the next guest who joins."""
        for seat in self.saved.empty_seats:
            seated = {one.bot for one in self.seats}
            bot = next((bot for bot in _FILLING_BOTS if bot not in seated), _FILLING_BOTS[0])
            self._save(self.saved.seating(seat, replace(self.store.bot_for(seat, bot), is_free=True)))

    def _carry_out(self, motion: Motion) -> None:
        if motion.vote is Vote.STAND_IN:
            self.stand_in(motion.seat)
        elif self.is_playing:
            self.waiting.freed.add(self.saved.occupants[motion.seat].token)
        else:
            self._save(self.saved.seating(motion.seat, Occupant()))

    def _save(self, saved: SavedTable) -> None:
        before = self.saved.occupants
        self.store.save(saved)
        for seat, old in enumerate(before):
            if (old.role, old.token) not in [(new.role, new.token) for new in saved.occupants[seat : seat + 1]]:
                self.waiting.forget_seat(seat)

    def _seat_newcomers(self, runner: Runner) -> None:
        """Gives the match the players who now hold the seats. If the game was killed before this, the next call does
        it.
        """
        participants, match = self.store.participants(self.saved), runner.match
        sent: list[Command] = [
            self._seat_change(match.record, seat, new)
            for seat, (old, new) in enumerate(zip(match.record.seated, participants, strict=True))
            if old.player != new.player
        ]
        if sent and self.is_playing:
            # A bot may have taken the last seat that the result was waiting for.
            seen = [seat for seat in match.seen if participants[seat].kind is not Kind.BOT]
            runner.send(*sent, *map(commands.GoOn, seen[:1]))

    def _seat_change(self, record: MatchRecord, seat: int, new: Participant) -> commands.ChangeSeat:
        """Returns the command that seats the new player. A guest tied by mistake takes only their own points."""
        occupant, old = self.saved.occupants[seat], record.seated[seat].player
        guests_part = None
        if old in occupant.persons_own_ids:
            merged = next(score.former_ids for score in record.standings if score.player == old)
            guests_part = self.store.score_of(new, set(merged) - set(occupant.persons_own_ids))
        return commands.ChangeSeat(seat, new, occupant.has_played_as(old), guests_part)

    def _follow(self, runner: Runner) -> None:
        """Makes that runner's match the table's."""
        self.runner = runner
        runner.changed.subscribe(lambda happened: self._on_match_changed() if happened or self.last else None)
        runner.answered.subscribe(lambda: self.post(lambda: self._attempt(self.advance)))
        self._attempt(runner.send)
        self._on_match_changed()
        self._attempt(self.advance)

    def _end_match(self, lobby: SavedTable | None) -> None:
        self.store.end_match(lobby)
        self.runner, self._step, self.last, self._result = None, None, None, state_message.NO_RESULT
        self.waiting = Waiting(self.now)

    def _on_match_changed(self) -> None:
        if (runner := self.runner) is None:
            return
        view = runner.view(None)
        if (step := (view.record.id, view.phase, view.number)) != self._step:
            self._step, self.waiting = step, Waiting(self.now)
            self.last = view.result or (self.store.round(view.record.played) if view.phase is Phase.OVER else None)
            self._result = state_message.of_the_result(self.last, self.store) if self.last else state_message.NO_RESULT
            if view.result:
                _log.info("%s: round %d is scored, and the totals are %s", self.label, view.number, view.record.totals)
        if view.ready.intersection(self.saved.human_seats):
            self.waiting.note_someone_ready()
        runner.ask_bots()
        self._broadcast()

    def _catch_up(self) -> None:
        """Cuts off whoever has lost their seat, does what is now due, and makes sure that everyone is told."""
        self.guests.send_away(Code.REMOVED, lambda token: self.saved.seat_of(token) is None)
        broadcasts, had_votes = self._broadcasts, bool(self.waiting.votes)
        self._attempt(self.advance)
        if had_votes or broadcasts == self._broadcasts:
            self._broadcast()

    def _broadcast(self) -> None:
        self._broadcasts += 1
        self._was_long = self.waiting.is_long
        self.send_state()
        self.changed.notify()

    def _attempt(self, work: Callable[[], object]) -> None:
        try:
            work()
        except StoreError as error:
            self.on_save_error(error)

    def _try_again_later(self, error: StoreError) -> None:
        """Has the next tick try the write again. With no window there is nobody to ask, and a full disk may clear."""
        if not self._must_try_again:
            _log.error("%s: %s", self.label, error)
        self._must_try_again = True
