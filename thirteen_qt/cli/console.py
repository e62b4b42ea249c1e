"""Reads the commands that are typed at a running `serve`, which has no lobby with buttons."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.installed import check_can_play
from thirteen_qt.cli.table_listing import describe, listed
from thirteen_qt.cli.text import warn
from thirteen_qt.core.deal import MAX_PLAYERS
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.match.settlement import parse_stake
from thirteen_qt.net.host.controls import HostControls
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.links import link_to
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.store.errors import StoreError

_USAGE = (
    "type one of: seats TABLE, resize TABLE SEATS, sit TABLE PLAYER SEAT, turns TABLE PLAYER, "
    "same TABLE PLAYER [OTHER], not-same TABLE PLAYER, hand-back TABLE SEAT, remove TABLE PLAYER, "
    "stand-in TABLE SEAT, bot TABLE SEAT ID, cards TABLE real|dealt, undo TABLE, stake TABLE AMOUNT, end TABLE, "
    "restart TABLE, new-link TABLE"
)
_CANNOT_BE_UNDONE = {
    "remove": "sends that player away",
    "bot": "takes the seat from whoever has it",
    "cards": "ends a match that is played with the other cards",
    "end": "ends the match and the evening",
    "undo": "takes the last round of real cards off the score",
    "restart": "ends the match and sends the guests away",
    "new-link": "stops the old link from letting anybody new in",
}
"""A person at a terminal is asked before these. A program that writes to a pipe is not."""
_LONGEST_LINE = 1024


class Console:
    def __init__(self, tables: Sequence[Table], plugins: Plugins, address: str) -> None:
        self._tables, self._plugins, self._address = tables, plugins, address
        self._asked: set[tuple[Table, int, int]] = set()
        for number, table in enumerate(tables, start=1):
            table.changed.subscribe(partial(self._ask_about_claims, table, number))
        self._unconfirmed: list[str] = []
        """The words of the line that is waiting for a yes."""

    def listen(self, post: Post) -> None:
        if sys.platform != "win32":
            # Without this, a job in the background would be stopped for reading the terminal.
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        if sys.stdin:
            threading.Thread(target=self._read, args=[post], name="console", daemon=True).start()

    def carry_out(self, line: str) -> None:
        if not (words := line.split()):
            return
        asked_about, self._unconfirmed = self._unconfirmed, []
        if asked_about and words[0].lower() in ("y", "yes"):
            words = asked_about
        elif words[0] in _CANNOT_BE_UNDONE and len(words) > 1 and sys.stdin.isatty():
            self._unconfirmed = words
            warn(f"that {_CANNOT_BE_UNDONE[words[0]]}; type yes to go on")
            return
        try:
            table = self._command(words)
        except (BadInput, RefusedError, StoreError) as error:
            warn(str(error))
            return
        for printed in describe(table):
            warn(printed)

    def _ask_about_claims(self, table: Table, number: int) -> None:
        """Asks once about each guest who has typed somebody else's name."""
        if not any(member.claim for member in table.saved.members):
            return
        for guest, other in table.roll.claims.items():
            if (table, guest, other) not in self._asked:
                self._asked.add((table, guest, other))
                place, name = listed(table).index(guest) + 1, table.store.identity_of(other).name
                warn(f"{table.label}: is {place} {name!r} on another phone? type: same {number} {place}")

    def _command(self, words: list[str]) -> Table:
        if len(words) < 2:
            raise BadInput(_USAGE)
        table = self._tables[_number("table", words[1], len(self._tables))]
        controls = HostControls(table)
        seat = partial(_number, "seat", most=len(table.seats))
        for_a_seat: dict[str, Callable[[int], None]] = {"hand-back": controls.hand_back, "stand-in": table.stand_in}
        for_a_player: dict[str, Callable[[int], None]] = {
            "remove": controls.send_away,
            "turns": controls.let_take_turns,
            "same": partial(table.answer_claim, is_same=True),
            "not-same": controls.disown,
        }
        match words[0], *words[2:]:
            case ["seats"]:
                pass
            case ["undo"]:
                controls.delete_last_round()
            case ["resize", count]:
                controls.resize(_number("table's size", count, MAX_PLAYERS) + 1)
            case ["sit", player, number]:
                controls.seat(_player(table, player), seat(number))
            case ["same", player, other]:
                controls.identify(_player(table, player), _player(table, other))
            case ["cards", "real" | "dealt" as cards]:
                controls.switch_cards(real_cards=cards == "real")
            case ["stake", typed]:
                controls.set_stake(_stake(typed))
            case ["end"]:
                controls.end_evening()
            case ["restart"]:
                table.clear()
            case ["new-link"]:
                controls.new_link()
                with suppress(OSError):
                    print(link_to(self._address, table.saved.secret), flush=True)
            case ["bot", number, bot]:
                if bot not in (known := self._plugins.all_bots(wait=False)):
                    raise BadInput(f'there is no bot called "{bot}"; there is {", ".join(known)}')
                check_can_play(known[bot], table.options.rules.deck(len(table.seats)))
                controls.seat_bot(seat(number), bot)
            case [verb, number] if verb in for_a_seat:
                for_a_seat[verb](seat(number))
            case [verb, player] if verb in for_a_player:
                for_a_player[verb](_player(table, player))
            case _:
                raise BadInput(_USAGE)
        return table

    def _read(self, post: Post) -> None:
        """Posts each typed line.

        It avoids `sys.stdin`, whose lock a waiting thread would still hold when Python ends.
        """
        rest = b""
        while True:
            try:
                data = os.read(0, _LONGEST_LINE)
            except OSError:
                # The job is in the background, and may come to the foreground later.
                time.sleep(1)
                continue
            if not data:
                return
            *lines, rest = (rest[-_LONGEST_LINE:] + data).split(b"\n")
            for line in lines:
                post(partial(self.carry_out, line.decode(errors="replace")))


def _player(table: Table, typed: str) -> int:
    players = listed(table)
    return players[_number("player", typed, len(players))]


def _stake(typed: str) -> Decimal | None:
    try:
        return parse_stake(typed)
    except ValueError as error:
        raise BadInput("a stake is what a point is worth, in plain digits such as 10 or 0.5") from error


def _number(what: str, typed: str, most: int) -> int:
    if not typed.isdecimal() or not 1 <= int(typed) <= most:
        raise BadInput(f"a {what} is a number from 1 to {most}")
    return int(typed) - 1
