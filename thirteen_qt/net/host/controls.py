"""Carries out what only the host may do to a table, from the window's lobby or the terminal of `serve`."""

from dataclasses import replace
from decimal import Decimal

from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.match.commands import DeleteRound, Refusal, RefusedError, require
from thirteen_qt.match.players import GUEST_FACES
from thirteen_qt.match.state import Phase
from thirteen_qt.match.turns import next_lineup
from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.seats import LOBBY, Options, Role, new_secret
from thirteen_qt.store.evenings import end_evening, set_stake
from thirteen_qt.store.guest_rounds import gifts_made

_OLD_LINKS = 16


class HostControls:
    """Changes a table's options, people and seats for its host. Any method may raise StoreError or RefusedError."""

    def __init__(self, table: Table) -> None:
        self._table = table

    @property
    def fewest_seats(self) -> int:
        """The smallest table that has a seat for every guest who does not take turns."""
        return max(MIN_PLAYERS, sum(not one.takes_turns for one in self._table.plan.humans))

    def set_options(self, options: Options) -> None:
        """Changes the hints and the clock now, the rules from the next round, and the rest from the next match."""
        table = self._table
        if options.clock != table.options.clock:
            table.waiting.restart_clock()
        table.change(table.plan, replace(table.saved, options=options))

    def switch_cards(self, *, real_cards: bool) -> None:
        """Ends any match, and waits in the lobby for one with real cards, or with dealt ones. The evening goes on."""
        table = self._table
        if real_cards != table.options.real_cards:
            self.set_options(replace(table.options, real_cards=real_cards))
            if table.runner and table.runner.record.real_cards != real_cards:
                table.return_to_lobby()

    def resize(self, seats: int) -> None:
        """Sets the number of seats, outside the lobby from the next round. Open seats go first, and then bots."""
        table = self._table
        require(seats >= MIN_PLAYERS, Refusal.TOO_FEW)
        require(self.fewest_seats <= seats <= MAX_PLAYERS, Refusal.TOO_MANY)
        plan = replace(table.plan, lineup=replace(table.plan.lineup, seats=seats))
        if seats < table.plan.lineup.size:
            chosen = [one for one in plan.with_role(Role.BOT) if not one.gives_way]
            for bot in chosen[max(0, seats - max(1, len(plan.humans))) :]:
                plan = plan.changing(bot.player, gives_way=True)
        if table.phase == LOBBY:
            # Nobody loses a seat in the lobby for a phone that is locked.
            everybody = replace(table.roll, plan=plan).attendance(needs_no_phone=True)
            plan = replace(plan, lineup=next_lineup(plan.lineup, everybody, frozenset())).with_open_seats()
        table.change(plan)

    def seat(self, player: int, seat: int) -> None:
        """Gives a seat to somebody at the table, or to one of this computer's people, who then plays at this screen.

        Whoever had it waits for a turn, or is sent away if they cannot. In a match nobody can move between seats.
        """
        plan = self._table.plan
        if not any(one.player == player for one in plan.humans):
            plan = self._with_person(player)
        require(not self._table.is_playing or plan.seat_of(player) in (None, seat), Refusal.NO_SUCH_SEAT)
        self._table.change(plan.seating(player, self._checked(seat)))

    def seat_bot(self, seat: int, bot: str) -> None:
        table, plan = self._table, self._table.plan
        beside = [one for one in plan.lineup.queue if one != plan.seated[self._checked(seat)]]
        chosen = [one for one in plan.with_role(Role.BOT) if one.player in beside and not one.gives_way]
        room = min(plan.lineup.size, plan.lineup.seats) - len(chosen) - 1
        require(table.phase == LOBBY or (room > 0 and set(plan.human_seats) - {seat}), Refusal.TOO_FEW)
        require(table.phase == LOBBY or not table.roll.has_real_cards, Refusal.WRONG_PHASE)
        member = table.store.bot(bot, beside)
        table.change(plan.including(member).seating(member.player, seat))

    def add_person(self, person: int, *, has_own_screen: bool = False) -> None:
        """Has one of this computer's people play at the host's screen. They take a vacant seat, or else turns."""
        self._table.change(self._with_person(person).changing(person, has_own_screen=has_own_screen))

    def remove(self, seat: int) -> None:
        """Sends whoever has that seat away."""
        self.send_away(self._table.plan.seated[self._checked(seat)])

    def send_away(self, *players: int) -> None:
        """Takes those players off the list. They keep their points, and whoever is next takes each seat."""
        self._table.change(self._table.plan.without(*players))

    def let_take_turns(self, player: int) -> None:
        """Has a guest who did not offer to watch take turns like the others."""
        self._table.change(self._table.plan.changing(self._guest(player).player, takes_turns=True))

    def identify(self, player: int, who: int | None) -> None:
        """Says that a guest is one of this computer's people or an earlier guest, or with None only a guest."""
        other = self._table.plan.member(who)
        require(not (other and who != player and self._table.guests.channel_of(other.token)), Refusal.NO_SUCH_SEAT)
        if who != player:
            self._table.identify(self._guest(player), who)

    def disown(self, player: int) -> None:
        """Says that a guest is not the one whose name they typed, also after it has been said that they are."""
        guest = self._guest(player)
        if guest.claim:
            self._table.answer_claim(player, is_same=False)
        elif guest.guest != player:
            self.identify(player, None)

    def make_person(self, player: int) -> None:
        """Adds a guest to this computer's people, with their name, their face and this evening's rounds."""
        store = self._table.store
        guest = store.player(self._guest(player).player)
        require(not guest.is_person, Refusal.ILLEGAL)
        self.identify(player, store.roster.add_person(store.name_of(guest), [guest.avatar or GUEST_FACES[0]]).id)

    def catch_up_with_the_save(self) -> None:
        """Takes in what other screens have changed. A guest whose rounds were given to a person plays on as them."""
        table = self._table
        had_rounds = {one.player for one in table.evening.ledger.standings if one.rounds}
        table.reread()
        guests = {one.player for one in table.plan.with_role(Role.GUEST)}
        given = had_rounds.intersection(guests) - {one.player for one in table.evening.ledger.standings if one.rounds}
        for gift in gifts_made(table.store.file) if given else ():
            if gift.guest in given and not table.plan.member(gift.person):
                given.remove(gift.guest)
                self.identify(gift.guest, gift.person)

    def hand_back(self, seat: int) -> None:
        """Gives a guest's seat to the next who joins. Under the same name, that is the same guest on another phone."""
        guest = self._guest(self._table.plan.seated[self._checked(seat)])
        self._table.change(self._table.plan.changing(guest.player, gives_way=True))

    def delete_last_round(self) -> None:
        """Takes the last round of real cards off the score, so that its players can enter it again."""
        table = self._table
        played = table.store.round(table.runner.record.played) if table.runner and table.is_playing else None
        if table.runner is None or played is None:
            raise RefusedError(Refusal.NO_SUCH_ROUND)
        table.runner.send(DeleteRound(played))

    def new_link(self) -> None:
        """Makes a new secret. The old ones then let in only those who are already on the list."""
        table, saved = self._table, self._table.saved
        older = (*saved.old_secrets, saved.secret)[-_OLD_LINKS:]
        table.change(table.plan, replace(saved, secret=new_secret(), old_secrets=older))

    def set_stake(self, stake: Decimal | None) -> None:
        """Says what a point of the table's evening is worth."""
        if (evening := self._table.evening.evening) is None:
            raise RefusedError(Refusal.WRONG_PHASE)
        set_stake(self._table.store.file, evening.id, stake)
        self._table.reread()

    def end_evening(self) -> None:
        """Ends the evening and any match, and shows every guest the winner and the settlement."""
        table = self._table
        if (evening := table.evening.going) is None:
            raise RefusedError(Refusal.WRONG_PHASE)
        end_evening(table.store.file, evening)
        if table.phase == Phase.OVER:
            table.waiting.again.clear()
        table.reread()

    def _with_person(self, person: int) -> SeatingPlan:
        table, plan = self._table, self._table.plan
        member = plan.member(person)
        if member and member.role is Role.HOST:
            return plan
        require(person in [one.id for one in table.store.roster.people], Refusal.NO_SUCH_SEAT)
        require(not (member and table.roll.is_here(member)), Refusal.NO_SUCH_SEAT)
        require(member in plan.humans or not plan.is_full, Refusal.TOO_MANY)
        # The host may have renamed somebody since the table last looked.
        table.store.reread_players()
        return plan.including(Member(person, Role.HOST, takes_turns=True), is_next=table.phase != LOBBY)

    def _guest(self, player: int) -> Member:
        member = self._table.plan.member(player)
        if member is None or member not in self._table.plan.with_role(Role.GUEST):
            raise RefusedError(Refusal.NO_SUCH_SEAT)
        return member

    def _checked(self, seat: int) -> int:
        require(0 <= seat < len(self._table.plan.seated), Refusal.NO_SUCH_SEAT)
        return seat
