"""A hosted table: it keeps its match in step with its list of people, runs the clock and the votes, and tells all."""

import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from thirteen_qt.core.deal import USUAL_PLAYERS
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Refusal, RefusedError, require
from thirteen_qt.match.lineup import Lineup
from thirteen_qt.match.players import Player
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Phase
from thirteen_qt.match.turns import next_lineup
from thirteen_qt.net.host import next_match
from thirteen_qt.net.host.channel import Channel
from thirteen_qt.net.host.filling_bots import with_bots_for_leavers, with_empty_seats_filled
from thirteen_qt.net.host.guests import Guests
from thirteen_qt.net.host.identities import Identities
from thirteen_qt.net.host.older_copies import suits_older_copies
from thirteen_qt.net.host.roll_call import RollCall
from thirteen_qt.net.host.saved_table import SavedTable
from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.host.state_sender import StateSender
from thirteen_qt.net.host.table_evening import TableEvening
from thirteen_qt.net.host.table_store import TableStore, plain_name
from thirteen_qt.net.host.votes import Motion, Vote
from thirteen_qt.net.host.waiting import Waiting
from thirteen_qt.net.protocol.limits import BIG_SHOWDOWN
from thirteen_qt.net.protocol.messages import Code
from thirteen_qt.net.protocol.seats import LOBBY, Options, Role, SeatState
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.runner.listeners import Listeners
from thirteen_qt.runner.runner import Runner
from thirteen_qt.store.errors import StoreError
from thirteen_qt.store.evenings import end_evening
from thirteen_qt.store.hosted_tables import OWN_TABLE
from thirteen_qt.store.matches import load_match
from thirteen_qt.store.store import Store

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
        seconds_to_deal: float = 0,
    ) -> None:
        """Loads the table that is saved under `key`, with its own options. A new table has four open seats.

        Thinking bots would hold up a window's frames. They wait `seconds_to_deal`, and then think one by one.
        """
        self._seconds_to_deal, self._are_bots_held = seconds_to_deal, False
        self.post, self.label, self.now = post, label, now
        self.changed: Listeners[[]] = Listeners()
        self.on_emote: Callable[[SeatState, str], object] = lambda who, emote: None
        self.on_nudge: Callable[[int, int | None], object] = lambda seat, by: None
        self.on_save_error: Callable[[StoreError], object] = self._try_again_later
        """This is called when a write that the host did not ask for has failed. `advance` tries it again."""
        self.store = TableStore(store, plugins, key, SavedTable(options), name_of)
        self.guests, self.waiting, self.evening = Guests(), Waiting(now), TableEvening(self.store)
        self.identities = Identities(self.store, self.evening)
        self.runner: Runner | None = None
        self.last: RoundRecord | None = None
        """The round whose result is on show."""
        self.is_closed = self._must_try_again = self._was_long = False
        self._step: object = None
        self._broadcasts, self._sender = 0, StateSender(self.store, self.evening)
        if runner := self.store.load_match():
            self._follow(runner)
        else:
            self.evening.read(None)

    @property
    def saved(self) -> SavedTable:
        return self.store.saved

    @property
    def options(self) -> Options:
        return self.saved.options

    @property
    def plan(self) -> SeatingPlan:
        """The list of people, with the lineup of the round that is being played or shown, or of the lobby."""
        lineup = self.saved.lineup or (self.runner.record.lineup if self.runner else None)
        assert lineup, "a table with no match has a lineup of its own"
        return SeatingPlan(self.saved.members, lineup)

    @property
    def phase(self) -> str:
        return self.runner.match.phase if self.runner else LOBBY

    @property
    def is_playing(self) -> bool:
        return self.phase not in (LOBBY, Phase.OVER)

    @property
    def can_start(self) -> bool:
        """Says whether a match could start with no further bot."""
        return next_match.can_start(self.roll)

    @property
    def is_abandoned(self) -> bool:
        """Says whether everybody has left, at a table that has no host at a screen to clear it."""
        return self.options.starts_when_full and self.phase != LOBBY and not self._guests_who_stay

    @property
    def _guests_who_stay(self) -> list[Member]:
        return [one for one in self.plan.humans if one.role is Role.GUEST]

    @property
    def seconds_left(self) -> int | None:
        if not (self.options.clock and self.phase in (Phase.SETTING, Phase.RESULT)):
            return None
        has_big_showdown = self.phase == Phase.RESULT and len(self.plan.seated) > USUAL_PLAYERS
        return self.waiting.seconds_left(self.options.clock + (BIG_SHOWDOWN if has_big_showdown else 0))

    @property
    def roll(self) -> RollCall:
        """Says how everybody stands at this moment."""
        match = self.runner.match if self.runner else None
        return RollCall(self.plan, match, self.last, self.waiting, self.guests, self.store)

    @property
    def seats(self) -> list[SeatState]:
        return self.roll.seats

    @property
    def people(self) -> list[SeatState]:
        return self.roll.people

    def change(self, plan: SeatingPlan, saved: SavedTable | None = None) -> None:
        """Saves a new plan, with the rest of `saved`. A guest who is no longer on the list is told so, and cut off."""
        self._save(plan, saved)
        self._catch_up()

    def connect(self, token: str, channel: Channel, plan: SeatingPlan, *, is_older_copy: bool) -> None:
        """Lets a guest in. `plan` has a member with that token."""
        before = self.plan
        if plan != before:
            self._save(plan)
        if (member := plan.holder_of(token)) and (earlier := before.member(member.player)):
            self.guests.send_away(Code.REPLACED, lambda held: held == earlier.token)
        self.guests.add(token, channel, is_older_copy=is_older_copy)
        if member:
            self.waiting.freed.discard(member.player)
            if (seat := plan.seat_of(member.player)) is not None:
                self.waiting.votes.drop_about(seat)
        self._catch_up()

    def disconnect(self, token: str) -> None:
        self.guests.remove(token)
        self._catch_up()

    def leave(self, member: Member) -> None:
        """Lets a guest go. In a match their token is kept, even if all have left, until a newcomer needs the table."""
        plan = self.plan.left_by(member.player) if self.is_playing else self.plan.without(member.player)
        self._save(plan)
        self.guests.remove(member.token).close()
        if self.is_abandoned and not self.is_playing:
            self.clear()
        else:
            self._catch_up()

    def start(self, rounds: int | None = None) -> None:
        """Starts a match, by default of the options' length. Those who waited during the last one play first."""
        require(not self.is_playing, Refusal.WRONG_PHASE)
        require(self.plan.humans and self.can_start, Refusal.TOO_FEW)
        plan = next_match.plan_to_start(self.roll)
        require(plan.human_seats, Refusal.TOO_FEW)
        runner = self.store.start_match(
            plan.tidied(), None if self.options.real_cards else rounds or self.options.rounds
        )
        _log.info("%s: a match begins", self.label)
        self._follow(runner)

    def fill_empty_seats(self, bots: Sequence[str] = ()) -> None:
        """Gives each empty seat to a bot, by choice one of those. It gives the seat up again to the next who joins."""
        if not self.options.real_cards:
            self._save(with_empty_seats_filled(self.store, self.plan, bots))

    def return_to_lobby(self, *going: int) -> None:
        """Ends any match, and waits for the next without those players, those who left and bots that filled in."""
        plan = next_match.plan_for_the_lobby(self.roll, going)
        self._end_match(replace(self.saved, members=plan.members, lineup=plan.lineup, match=0))
        self.evening.read(None)
        self._catch_up()

    def clear(self) -> None:
        """Ends any match and the evening, and sends everybody but the chosen bots away."""
        if evening := self.evening.going:
            end_evening(self.store.file, evening)
        self.return_to_lobby(*(one.player for one in self.plan.members if one.role is not Role.BOT))

    def close(self) -> None:
        """Ends any match and sends the guests away. The link then leads nowhere."""
        self._end_match(None)
        self.is_closed = True
        self.guests.send_away(Code.CLOSED)

    def reread(self) -> None:
        """Takes in what has been changed in the save: names, the evening, and whom the match's rounds count for."""
        if not (self.is_playing or self.saved.lineup):
            # The finished match may have been given other players, and those who are here keep their seats.
            self._save(self.plan)
        self.store.reread_players()
        known = self.evening.evening
        self.evening.read(self.runner.record.evening if self.runner else None)
        if known and not self.evening.evening:
            self.evening.read(known.id)
        if self.runner:
            match = load_match(self.store.file, self.saved.match)
            self._show_result(match.last or (self.store.round(match.record.played) if self.last else None))
            self._sender.read_rounds(match.record)
            if (match.record, match.phase) != (self.runner.record, self.phase):
                self.runner.take_over(match)
        self._catch_up()

    def identify(self, guest: Member, who: int | None) -> None:
        """Counts a guest, with their rounds of this evening, as that player, or with None as a guest."""
        self.identities.identify(self.plan, guest, who, is_playing=self.is_playing)
        self.guests.send_away(Code.REPLACED, lambda token: self.plan.holder_of(token) is None)
        self.reread()

    def answer_claim(self, player: int, *, is_same: bool) -> None:
        """Says whether that guest is the one whose name they typed."""
        guest = self.plan.member(player)
        if guest is None or guest.claim is None:
            raise RefusedError(Refusal.NO_SUCH_SEAT)
        try:
            if is_same:
                self.identify(guest, guest.claim)
        finally:
            if self.plan.member(player) == guest:
                self.change(self.plan.changing(player, claim=None))

    def stand_in(self, *seats: int) -> None:
        """Has a bot set each seat's hand, or goes on without waiting for it. The seat is kept."""
        require(set(seats) <= set(self.plan.human_seats), Refusal.NO_SUCH_SEAT)
        if self.runner and self.phase == Phase.RESULT:
            self.runner.send(*(commands.GoOn(seat) for seat in seats if seat not in self.runner.match.seen))
        elif self.runner and self.phase == Phase.SETTING:
            for seat in seats:
                self.runner.stand_in(seat)
        elif self.phase == Phase.OVER:
            self.want_a_match(*(self.plan.seated[seat] for seat in seats))
        else:
            raise RefusedError(Refusal.WRONG_PHASE)

    def want_a_match(self, *players: int) -> None:
        """Marks those players as ready for a match. It starts when all with a seat are, and bots fill the rest."""
        is_up_to_the_guests = self.phase == Phase.OVER or (self.phase == LOBBY and self.options.starts_when_full)
        require(is_up_to_the_guests, Refusal.WRONG_PHASE)
        self.waiting.again.update(players)
        self.waiting.note_someone_ready()
        self._catch_up()

    def vote(self, motion: Motion, voter: int, *, is_in_favour: bool = True) -> None:
        """Casts a vote. One vote against a guest's claim to a name drops it, and its owner's vote for it carries it."""
        require(voter in self.roll.motions.get(motion, ()), Refusal.NO_SUCH_SEAT)
        if motion.vote is Vote.SAME and (not is_in_favour or voter == self.roll.claims[motion.about]):
            self.answer_claim(motion.about, is_same=is_in_favour)
        else:
            self.waiting.votes.cast(motion, voter)
            self._catch_up()

    def nudge(self, seat: int, by: int | None = None) -> None:
        require(0 <= seat < len(self.plan.seated), Refusal.NO_SUCH_SEAT)
        self.guests.send_to_all({"type": "nudge", "seat": seat, "by": by})
        self.on_nudge(seat, by)

    def emote(self, player: int, emote: str) -> None:
        who = self.store.identity_of(player)._replace(seat=self.plan.seat_of(player))
        sender = {"seat": who.seat, "id": player, "name": who.name, "avatar": who.avatar}
        self.guests.send_to_all({"type": "emote", **sender, "emote": emote})
        self.on_emote(who, emote)

    def advance(self) -> None:
        """Does whatever is due without a player: counts the votes, fills seats, starts a match and plays for bots."""
        if self.is_closed:
            return
        while self.waiting.votes and (motion := self.waiting.votes.take_carried(self.roll.votes_needed)):
            self._carry_out(motion)
        if (plan := self._with_seats_filled()) != self.plan:
            self._save(plan)
        if next_match.is_wanted(self.roll):
            self.fill_empty_seats()
            self.start()
        elif self.runner and self.is_playing:
            has_new_rules = self.options.rules != self.runner.record.rules
            self.runner.in_place_of_dealing = (
                partial(self._attempt, self._go_on_by_new_rules) if has_new_rules else None
            )
            if self.roll.is_result_done:
                unseen = [seat for seat in self.plan.human_seats if seat not in self.runner.match.seen]
                self.runner.send(*map(commands.GoOn, unseen or [0]))
            self.runner.send_bot_plays()

    def tick(self) -> None:
        """Runs the clock. Call it about once a second."""
        if self._must_try_again:
            with suppress(StoreError):
                self.advance()
                self._must_try_again = False
        if self._are_bots_held:
            self._attempt(self.advance)
        if not self.guests and not self.plan.with_role(Role.HOST):
            # With nobody there, the clock would have bots play the whole match.
            self.waiting.restart_clock()
        if self.seconds_left == 0:
            self.waiting.restart_clock()
            self._attempt(lambda: self.stand_in(*self.plan.human_seats))
        if self.waiting.is_long != self._was_long:
            self._catch_up()

    def send_state(self, only: str | None = None) -> None:
        """Sends each guest its `state`, or only the guest with that token."""
        if self.guests:
            self._sender.send(self.roll, self.seconds_left, only)

    def _line_up(self, lineup: Lineup, played: frozenset[int]) -> Lineup:
        return next_lineup(lineup, self.roll.attendance(), played)

    def _go_on_by_new_rules(self) -> None:
        """Plays the rounds that are left as a match of their own, since guests rely on a match's rules not changing."""
        if self.runner and self.phase == Phase.OVER:
            record = self.runner.record
            self.fill_empty_seats()
            self.start(record.rounds and record.rounds - record.played)

    def _with_seats_filled(self) -> SeatingPlan:
        roll = self.roll
        plan = roll.with_seats_filled()
        if roll.has_real_cards:
            return plan
        if self.is_playing:
            return with_bots_for_leavers(self.store, plan)
        # With no screen, somebody who has no phone can play only with real cards.
        return plan.without(*(one.player for one in plan.with_role(Role.HOST) if self.options.starts_when_full))

    def _carry_out(self, motion: Motion) -> None:
        if motion.vote is Vote.STAND_IN:
            self.stand_in(motion.about)
        elif motion.vote is Vote.SAME:
            with suppress(RefusedError):
                self.answer_claim(motion.about, is_same=True)
        elif self.is_playing:
            self.waiting.freed.add(self.plan.seated[motion.about])
        else:
            self._save(self.plan.without(self.plan.seated[motion.about]))

    def _save(self, plan: SeatingPlan, saved: SavedTable | None = None) -> None:
        """Saves a plan, without the older copies of the game that could not follow it."""
        before, saved = self.plan, saved or self.saved
        is_resized = self.is_playing and plan.lineup.seats != before.lineup.seats
        suits = suits_older_copies(plan.lineup.seats, saved.options) and not is_resized
        older = [one for one in plan.present if one.token in self.guests.older_copies]
        too_old = {one.token: one.player for one in older if one.takes_turns or not suits}
        plan = plan.without(*too_old.values()).tidied()
        if self.runner and self.is_playing and plan.lineup != before.lineup:
            self.store.save_in_match(replace(saved, members=plan.members), plan.lineup, self.runner)
        else:
            self.store.save(replace(saved, members=plan.members, lineup=None if self.is_playing else plan.lineup))
        self.guests.send_away(Code.WRONG_PROTOCOL, lambda token: token in too_old)
        for seat, (old, new) in enumerate(zip(before.seated, plan.seated, strict=False)):
            if old != new:
                self.waiting.forget_seat(seat, old)

    def _follow(self, runner: Runner) -> None:
        """Makes that runner's match the table's."""
        self.runner, runner.line_up = runner, self._line_up
        self.evening.read(runner.record.evening)
        runner.changed.subscribe(lambda happened: self._on_match_changed() if happened or self.last else None)
        if self._seconds_to_deal:
            runner.bots_at_once = partial(self._bots_at_once, runner)
        runner.answered.subscribe(lambda: self.post(lambda: self._attempt(self.advance)))
        self._attempt(runner.send)
        self._on_match_changed()
        self._attempt(self.advance)

    def _end_match(self, lobby: SavedTable | None) -> None:
        self.store.end_match(lobby)
        self.runner, self._step, self.waiting = None, None, Waiting(self.now)
        self._show_result(None)
        self._sender.read_rounds(None)

    def _show_result(self, played: RoundRecord | None) -> None:
        self.last = played
        self._sender.show_result(self.roll.shown_round)

    def _on_match_changed(self) -> None:
        if (runner := self.runner) is None:
            return
        view = runner.view(None)
        if (step := (view.record.id, view.phase, view.number, view.result)) != self._step:
            self._step, self.waiting = step, Waiting(self.now)
            self._show_result(view.result or (self.store.round(view.number) if view.phase is Phase.OVER else None))
            self.post(lambda: self._attempt(self.advance))
            if view.result:
                _log.info("%s: round %d is scored, and the totals are %s", self.label, view.number, view.record.totals)
        elif view.phase is Phase.RESULT and self.roll.is_result_done:
            # The last to go on may be at the host's screen, which sends no request.
            self.post(lambda: self._attempt(self.advance))
        self._sender.read_rounds(view.record)
        self.evening.count(view.record)
        runner.ask_bots()
        self._broadcast()

    def _bots_at_once(self, runner: Runner) -> int:
        """Lets no bot think while the deal is shown, unless everybody waits for it. `tick` comes back to them."""
        is_dealing = runner.match.phase is Phase.SETTING and self.waiting.seconds_gone < self._seconds_to_deal
        self._are_bots_held = is_dealing and not runner.view(None).ready.issuperset(self.plan.human_seats)
        return 0 if self._are_bots_held else 1

    def _catch_up(self) -> None:
        """Cuts off whoever is no longer on the list, does what is now due, and makes sure that everyone is told."""
        self.guests.send_away(Code.REMOVED, lambda token: self.plan.holder_of(token) is None)
        broadcasts, had_votes = self._broadcasts, bool(self.waiting.votes)
        self._attempt(self.advance)
        if had_votes or broadcasts == self._broadcasts:
            self._broadcast()

    def _broadcast(self) -> None:
        self._broadcasts += 1
        if self.roll.is_somebody_kept_waiting:
            self.waiting.note_someone_ready()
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
