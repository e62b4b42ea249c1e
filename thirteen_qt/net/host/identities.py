"""Knows who a table's guests are. A phone's key or the host's word makes a guest somebody; a name alone never does."""

import hashlib
from dataclasses import replace
from itertools import count

from thirteen_qt.formats.typed_names import name_key
from thirteen_qt.match.commands import Refusal, RefusedError, require
from thirteen_qt.match.players import GUEST_FACES, MAX_NAME, Kind, Participant
from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.host.table_evening import TableEvening
from thirteen_qt.net.host.table_store import TableStore
from thirteen_qt.store.guest_rounds import SatTogetherError, move_rounds
from thirteen_qt.store.hosted_tables import latest_round, owner_of_device, remember_device
from thirteen_qt.store.matches import write_record


def device_hash(key: str, typed_name: str) -> str:
    """Returns what a phone is known by. It includes the name, so a borrowed phone does not play as its owner."""
    return hashlib.sha256(f"{key} {name_key(typed_name)}".encode()).hexdigest() if key and typed_name else ""


class Identities:
    """Any method may raise StoreError."""

    def __init__(self, store: TableStore, evening: TableEvening) -> None:
        self._store, self._evening = store, evening

    def known_guest(self, plan: SeatingPlan, device: str) -> Member | None:
        """Returns a member for whoever that phone is known as. A guest whose name is taken here begins anew."""
        store = self._store
        if not device or (player := owner_of_device(store.file, device)) is None:
            return None
        if member := plan.member(player):
            return member
        known = store.player(player)
        if not known.is_person and self._names(plan).get(name_key(store.name_of(known)), player) != player:
            return None
        return Member(player, guest=0 if known.is_person else player, since=latest_round(store.file))

    def new_guest(self, plan: SeatingPlan, name: str, avatar: str) -> Member:
        """Saves a guest under a name that nobody else here has. Typing somebody else's is a claim to be them."""
        store = self._store
        namesake = self._names(plan).get(name_key(name))
        claim = namesake if namesake and store.player(namesake).kind is not Kind.BOT else None
        guest = self._saved_guest(plan, name, avatar)
        return Member(guest, guest=guest, since=latest_round(store.file), claim=claim)

    def others(self, plan: SeatingPlan) -> list[int]:
        """Lists the ids of everybody whom a guest could be: those at the table or in its evening, and its people."""
        store = self._store
        earlier = self._evening.ledger.standings if self._evening.going else ()
        people = [] if store.saved.options.starts_when_full else store.roster.people
        found = [*(one.player for one in plan.members), *(one.player for one in earlier if one.rounds)]
        return [key for key in dict.fromkeys([*found, *(one.id for one in people)]) if store.identity_of(key).name]

    def identify(self, plan: SeatingPlan, guest: Member, who: int | None, *, is_playing: bool) -> None:
        """Makes a guest that player in the save, or with None a guest of their own again. Raises RefusedError.

        Whoever was at the table as that player gives way. The table must then read its match again.
        """
        store, old = self._store, self._store.player(guest.player)
        require(who is None or (who in self.others(plan) and store.player(who).kind is not Kind.BOT), Refusal.ILLEGAL)
        try:
            with store.file.transaction():
                # A guest who is given a name brings the whole evening along, whichever phone they played it on.
                own = old.id if who and not old.is_person else guest.guest
                own = own or self._saved_guest(plan, store.name_of(old), old.avatar)
                new = store.player(who or own).participant
                if new.player != old.id and (evening := self._evening.evening):
                    move_rounds(store.file, old.participant, new, evening.id, Participant(Kind.GUEST, own), guest.since)
                if (before := plan.member(new.player)) and before.device != guest.device:
                    remember_device(store.file, before.device, None)
                plan = plan.becoming(old.id, replace(guest, player=new.player, guest=own, claim=None)).tidied()
                if is_playing:
                    self._line_up(plan)
                saved = replace(store.saved, members=plan.members, lineup=None if is_playing else plan.lineup)
                store.write(saved)
        except SatTogetherError as error:
            store.reread_players()
            raise RefusedError(Refusal.SAT_TOGETHER) from error
        store.saved = saved

    def _line_up(self, plan: SeatingPlan) -> None:
        """Writes the match's lineup directly, since the same humans hold the same cards."""
        store = self._store
        record, change = store.file.match(store.saved.match), store.change_to(plan.lineup)
        for participant in change.arriving:
            record = record.including(participant)
        with store.file.transaction() as db:
            write_record(db, replace(record, lineup=change.lineup).without_passers_by())

    def _saved_guest(self, plan: SeatingPlan, typed: str, avatar: str) -> int:
        taken, name = self._names(plan), typed
        for number in count(2):
            if name_key(name) not in taken:
                break
            name = f"{typed[: MAX_NAME - len(f' ({number})')]} ({number})"
        worn = {self._store.player(one.player).avatar for one in plan.present}
        return self._store.new_guest(name, avatar or next((one for one in GUEST_FACES if one not in worn), ""))

    def _names(self, plan: SeatingPlan) -> dict[str, int]:
        """Returns the ids of `others` by the keys of their names. Of two that look alike, it is the one who is here."""
        return {name_key(self._store.identity_of(key).name): key for key in reversed(self.others(plan))}
