"""Carries out what guests ask at a table with real cards: entering hands, and adding people who have no phone."""

from collections.abc import Sequence
from dataclasses import replace

from thirteen_qt.core.cards import HAND_SIZE, Cards
from thirteen_qt.core.setting import Play
from thirteen_qt.formats.typed_names import look_alike
from thirteen_qt.match import commands
from thirteen_qt.match.commands import Refusal, RefusedError
from thirteen_qt.match.records import MatchRecord
from thirteen_qt.net.host.advice import foul_in, rows_made
from thirteen_qt.net.host.entering_state import may_enter
from thirteen_qt.net.host.roll_call import RollCall
from thirteen_qt.net.host.state_message import natural_in
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.messages import Code, Json, Refused
from thirteen_qt.net.protocol.seats import LOBBY, Role
from thirteen_qt.runner.runner import Runner

_CODES = {Refusal.WRONG_CARDS: Code.BAD_PLAY, Refusal.ILLEGAL: Code.NO_NATURAL}


def change_hand(runner: Runner, roll: RollCall, guest: int, player: int, play: Play | None) -> None:
    """Enters that player's cards for the guest, or with None takes them back. Raises Refused or StoreError."""
    if player not in may_enter(roll, guest):
        raise Refused(Code.NOT_ALLOWED)
    try:
        runner.send(commands.TakeBack(player) if play is None else commands.HandIn(player, play, guest))
    except RefusedError as error:
        raise Refused(_CODES.get(error.refusal, Code.NOT_ALLOWED)) from None


def looked(rows: Sequence[Cards], record: MatchRecord) -> Json:
    """Makes the `looked` message for real cards. It depends on no hand that has been entered."""
    rules, cards = record.rules, tuple(card for row in rows for card in row)
    if not rules.deck(len(record.seated)).holds(cards):
        raise Refused(Code.BAD_MESSAGE)
    natural = natural_in(cards, rules) if len(cards) == HAND_SIZE else None
    described = {"rows": rows_made(rows, rules), "foul": foul_in(rows, rules.ranking), "natural": natural}
    return {"type": "looked", **described, "note": None, "offers": {}}


def add_person(table: Table, name: str) -> None:
    """Puts somebody with no phone on the list. Sending it twice adds them once. Raises Refused or StoreError."""
    _require_no_host(table)
    plan = table.plan
    if any(one.kind is Role.HOST and look_alike(one.name, name) for one in table.people):
        return
    if plan.is_full:
        raise Refused(Code.NOT_ALLOWED)
    member = replace(table.identities.new_guest(plan, name, ""), role=Role.HOST, takes_turns=True)
    table.change(plan.including(member, is_next=table.phase != LOBBY))


def remove_person(table: Table, player: int | None) -> None:
    """Takes somebody with no phone off the list. They keep their points. Raises Refused or StoreError."""
    _require_no_host(table)
    member = table.plan.member(player)
    if member is None or member.role is not Role.HOST:
        raise Refused(Code.NOT_ALLOWED)
    table.change(table.plan.without(member.player))


def _require_no_host(table: Table) -> None:
    """Refuses unless the table has real cards, and nobody at a screen who keeps its list."""
    if not (table.options.real_cards and table.options.starts_when_full):
        raise Refused(Code.NOT_ALLOWED)
