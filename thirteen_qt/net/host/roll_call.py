"""Works out how everybody at a hosted table stands at one moment: who is there, who is ready, and who is next."""

from dataclasses import dataclass
from functools import cached_property

from thirteen_qt.core.deal import MIN_PLAYERS
from thirteen_qt.match.handing_in import hands_known_to
from thirteen_qt.match.rounds import RoundRecord
from thirteen_qt.match.state import Match, Phase
from thirteen_qt.match.turns import Attendance, coming_rounds
from thirteen_qt.match.view import View, view_of
from thirteen_qt.net.host.guests import Guests
from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.net.host.votes import Motion, Motions, Vote, claim_motions, open_motions
from thirteen_qt.net.host.waiting import Waiting
from thirteen_qt.net.protocol.seats import LOBBY, Presence, Role, SeatState


@dataclass(frozen=True)
class RollCall:
    """It changes nothing, and is of no use once the table has changed."""

    plan: SeatingPlan
    match: Match | None
    last: RoundRecord | None
    """The round whose result is on show."""
    waiting: Waiting
    guests: Guests
    store: TableStore

    @cached_property
    def view(self) -> View | None:
        """The match as an onlooker sees it. It is None in the lobby."""
        return view_of(self.match, None) if self.match else None

    @property
    def phase(self) -> str:
        return self.match.phase if self.match else LOBBY

    @property
    def is_playing(self) -> bool:
        return self.phase not in (LOBBY, Phase.OVER)

    @property
    def has_real_cards(self) -> bool:
        """Says whether the next round is played with real cards."""
        return (self.match.record if self.match and self.is_playing else self.store.saved.options).real_cards

    @property
    def shown_round(self) -> RoundRecord | None:
        """The round whose result goes with the seats. A match that was ended just after growing has none."""
        return self.last if self.last and len(self.last.players) == len(self.plan.seated) else None

    @cached_property
    def seats(self) -> list[SeatState]:
        return [self._seat_state(seat, member) for seat, member in enumerate(self.plan.occupants)]

    @cached_property
    def people(self) -> list[SeatState]:
        """Lists everybody who has a seat or waits for one, in the order that they came."""
        coming, people = self.coming_rounds, []
        for member in self.plan.present:
            if (seat := self.plan.seat_of(member.player)) is not None:
                people.append(self.seats[seat]._replace(stays=member.player in coming[0]))
            elif member.is_human:
                wait = next((count for count, players in enumerate(coming, start=1) if member.player in players), None)
                who = self.store.identity_of(member.player)
                people.append(who._replace(kind=member.role, presence=self._presence(member), wait=wait, stays=False))
        return people

    @cached_property
    def coming_rounds(self) -> list[tuple[int, ...]]:
        """The players of each round after this one, until all who are here have had a seat."""
        lineup = self.plan.lineup
        if not lineup.sitting_out and lineup.size <= lineup.seats:
            return [self.plan.seated]
        return coming_rounds(lineup, self.attendance(), frozenset(self.last.players) if self.last else None)

    @cached_property
    def claims(self) -> dict[int, int]:
        """Maps each guest to ask about to the player whose name they typed, whose own phone may still be on."""
        played = set(self.last.players if self.last else ())
        return {
            one.player: one.claim for one in self.plan.humans if one.claim and not {one.player, one.claim} <= played
        }

    @cached_property
    def motions(self) -> Motions:
        connected = [one for one in self.plan.with_role(Role.GUEST) if self.is_here(one)]
        onlookers = {one.player for one in connected if one.player not in self.plan.seated}
        has_no_host = self.store.saved.options.starts_when_full
        motions = open_motions(self.seats, onlookers, self.phase, can_free=has_no_host)
        if has_no_host:
            motions |= claim_motions(self.claims, {one.player for one in connected if one.takes_turns}, self.phase)
        return {motion: voters for motion, voters in motions.items() if not self._would_show_a_hand(motion)}

    def _would_show_a_hand(self, motion: Motion) -> bool:
        """Says whether the motion would let another phone, perhaps a voter's own, see real cards that were entered."""
        if self.match is None or self.phase != Phase.ENTERING:
            return False
        player = self.claims[motion.about] if motion.vote is Vote.SAME else self.plan.seated[motion.about]
        return bool(hands_known_to(self.match, player))

    @property
    def votes_needed(self) -> Motions:
        """Says whose votes carry each motion. A phone that is connected is replaced only by its own vote."""
        here = {one.player for one in self.plan.with_role(Role.GUEST) if self.is_here(one)}
        needed = dict(self.motions)
        for motion in needed:
            if motion.vote is Vote.SAME and self.claims[motion.about] in here:
                needed[motion] = {self.claims[motion.about]}
        return needed

    @property
    def is_somebody_kept_waiting(self) -> bool:
        """Says whether a player has done their part, or an onlooker is here while no player is."""
        if self.view and (self.view.ready | self.view.clashing).intersection(self.plan.human_seats):
            return True
        here = {one.player in self.plan.seated for one in self.plan.humans if self.is_here(one)}
        return here == {False}

    @property
    def is_result_done(self) -> bool:
        """Says whether a result has nobody left to wait for, although no player's own "next" has ended it."""
        if self.match is None or self.phase != Phase.RESULT:
            return False
        if self.match.record.real_cards:
            # People put their phones down to shuffle, so nobody is waited for long.
            return bool(self.match.seen) and (self._seats_with_a_phone <= self.match.seen or self.waiting.is_long)
        awaited = set(self.plan.human_seats) - self.match.seen
        if self.plan.lineup.sitting_out:
            awaited -= set(self.plan.empty_seats)
        return not awaited and bool(self.match.seen or any(map(self.is_here, self.plan.onlookers)))

    @property
    def is_result_left_to_onlookers(self) -> bool:
        """Says whether real cards are on show that were played only by people with no phone, or one that is off."""
        return self.phase == Phase.RESULT and self.has_real_cards and not self._seats_with_a_phone

    @property
    def _seats_with_a_phone(self) -> set[int]:
        return {seat for seat, one in enumerate(self.seats) if one.kind is Role.GUEST and one.presence is Presence.HERE}

    def is_here(self, member: Member) -> bool:
        return self._presence(member) is Presence.HERE

    def seat_in(self, player: int, played: RoundRecord) -> int | None:
        """Returns the seat that the player had in that round of the match, or None."""
        line = self.match.record.index_of(player) if self.match else None
        return None if self.match is None or line is None else self.match.record.seats_in(played)[line]

    def attendance(self, *, needs_no_phone: bool = False) -> Attendance:
        """Sorts the members for taking turns. Real cards can be entered for a guest whose phone is off."""
        needs_no_phone = needs_no_phone or self.has_real_cards
        present = [one for one in self.plan.present if not one.has_left]
        turning = {one.player for one in present if one.takes_turns}
        away = {one.player for one in present if one.takes_turns and not (needs_no_phone or self.is_here(one))}
        filling = {one.player for one in present if one.is_filling_in}
        staying = {one.player for one in present} - turning - filling
        return Attendance(frozenset(staying), frozenset(turning - away), frozenset(away), frozenset(filling))

    def with_seats_filled(self) -> SeatingPlan:
        """Returns the plan with the onlookers who are next in the seats that can change hands now.

        A result is not held up for that, and whoever has confirmed a hand before leaving keeps it.
        """
        plan = self._without_idle_claims()
        if self.phase == Phase.RESULT:
            return plan
        ready = self.view.ready if self.view else frozenset()
        kept = {seat for seat in ready if (occupant := plan.occupants[seat]) and occupant.has_left}
        vacant = [seat for seat in plan.vacant_seats if seat not in kept]
        for member, seat in zip(filter(self._may_sit_down, plan.onlookers), vacant, strict=False):
            plan = plan.seating(member.player, seat)
        if self.phase == Phase.ENTERING and not kept and plan.only_humans().lineup.size >= MIN_PLAYERS:
            return plan.only_humans()
        return plan

    def _without_idle_claims(self) -> SeatingPlan:
        """Drops the claim of a guest who has played a round beside their namesake, since those are two people."""
        plan = self.plan
        for member in plan.humans:
            if member.claim and member.player not in self.claims:
                plan = plan.changing(member.player, claim=None)
        return plan

    def _may_sit_down(self, member: Member) -> bool:
        if self.phase != Phase.SETTING:
            return self.is_here(member) or self.phase != Phase.OVER
        # They may turn out to be somebody who has a hand, and nobody must see two.
        is_doubtful = any(one and one.is_human and one.player == member.claim for one in self.plan.occupants)
        return self.is_here(member) and not is_doubtful and member.player not in self.waiting.unseated

    def _presence(self, member: Member | None) -> Presence:
        if member is None or member.has_left:
            return Presence.LEFT
        is_connected = member.role is not Role.GUEST or self.guests.channel_of(member.token)
        return Presence.HERE if is_connected else Presence.RECONNECTING

    def _seat_state(self, seat: int, member: Member | None) -> SeatState:
        player, dealt, last = self.plan.seated[seat], self.match.round if self.match else None, self.shown_round
        role, presence = member.role if member else Role.OPEN, self._presence(member)
        is_ready = bool(self.view and seat in self.view.ready) or player in self.waiting.again
        is_ready = is_ready or (role is Role.BOT and dealt is None)
        if self.is_playing:
            is_late = presence is Presence.LEFT or self.waiting.is_long
        else:
            # Between matches nobody waits for an empty seat.
            is_late = self.phase == Phase.OVER and presence is not Presence.LEFT and self.waiting.is_long
        is_open = member is None or (member.has_left and not self.is_playing)
        voters = map(self.plan.seat_of, self.waiting.votes.voters_about(seat))
        was_stood_in = bool(last and last.seatings[seat].stood_in)
        return (self.store.identity_of(player) if member else SeatState(Role.OPEN, id=player))._replace(
            kind=role,
            seat=seat,
            presence=presence,
            ready=is_ready,
            slow=is_late and not is_ready and role is not Role.BOT and self.phase != Phase.ENTERING,
            stood_in=dealt.hands[seat].stood_in if dealt else was_stood_in,
            free=is_open or bool(member and member.gives_way) or player in self.waiting.freed,
            votes=tuple(sorted(voter for voter in voters if voter is not None)),
        )
