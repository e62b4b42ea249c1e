"""Decides who somebody who asks to join a table is, and where they sit."""

from dataclasses import replace

from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.net.host.identities import device_hash
from thirteen_qt.net.host.seating_plan import Member, SeatingPlan
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.messages import Code, Refused, Request
from thirteen_qt.net.protocol.seats import LOBBY, Role
from thirteen_qt.store.hosted_tables import remember_device


def recognised(table: Table, request: Request, token: str) -> Member | None:
    """Returns whoever the token or the phone belongs to. Raises Refused for a token that is nobody's."""
    if member := table.plan.holder_of(token):
        return member
    if request.token:
        raise Refused(Code.BAD_TOKEN)
    device = device_hash(request.device, request.name)
    known = table.identities.known_guest(table.plan, device)
    # Their other phone is in use, so the host has to say which of the two plays.
    is_busy = known and known.device != device and table.guests.channel_of(known.token)
    return None if is_busy else known


def admitted(table: Table, request: Request, token: str, known: Member | None) -> SeatingPlan:
    """Returns the table's plan with the guest in it, under that token. Raises Refused or StoreError."""
    plan, device = table.plan, device_hash(request.device, request.name)
    handed_back = [] if known else _handed_back(table)
    if same := [one for one in handed_back if look_alike(request.name, table.store.identity_of(one.player).name)]:
        known, handed_back = same[0], []
        remember_device(table.store.file, known.device, None)
    seat = plan.seat_of(known.player) if known else None
    takes_turns = request.watch or bool(known and known.takes_turns and known.token == token)
    if handed_back:
        seat = plan.seat_of(handed_back[0].player)
        plan = plan.without(handed_back[0].player)
    elif seat is None and not takes_turns and (seat := next(iter(plan.vacant_seats), None)) is None:
        raise Refused(Code.TABLE_FULL)
    if not (known and known in plan.humans):
        plan = _with_room(table, plan)
    member = known or table.identities.new_guest(plan, request.name, request.avatar)
    if member.token != token:
        member = replace(member, role=Role.GUEST, token=token, device=device, gives_way=False)
    member = replace(member, device=member.device or device, takes_turns=takes_turns, has_left=False)
    plan = plan.including(member, is_next=table.phase != LOBBY)
    return plan if seat is None else plan.seating(member.player, seat)


def _handed_back(table: Table) -> list[Member]:
    """Lists the guests whose seats go to the next who joins, by the host's word or the table's vote."""
    seated = [one for one in table.plan.occupants if one and one.role is Role.GUEST]
    return [one for one in seated if one.gives_way or one.player in table.waiting.freed]


def _with_room(table: Table, plan: SeatingPlan) -> SeatingPlan:
    """Makes room on a full list, if an onlooker's phone is off. They keep their points, and may come back."""
    if not plan.is_full:
        return plan
    if not (away := [one for one in plan.onlookers if not table.roll.is_here(one)]):
        raise Refused(Code.TABLE_FULL)
    return plan.left_by(away[0].player)
