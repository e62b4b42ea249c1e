"""Reads the commands that are typed at a running `serve`, which has no lobby with buttons."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from thirteen_qt.cli.inputs import BadInput
from thirteen_qt.cli.installed import check_can_play
from thirteen_qt.cli.text import warn
from thirteen_qt.match.commands import RefusedError
from thirteen_qt.net.host.controls import HostControls
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.links import link_to
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.store.errors import StoreError

_USAGE = (
    "type one of: seats TABLE, hand-back TABLE SEAT, remove TABLE SEAT, stand-in TABLE SEAT, bot TABLE SEAT ID, "
    "undo TABLE, restart TABLE, new-link TABLE"
)
_CANNOT_BE_UNDONE = {
    "remove": "sends whoever has the seat away",
    "bot": "sends whoever has the seat away",
    "undo": "takes the last round of real cards off the score",
    "restart": "ends the match and sends the guests away",
    "new-link": "stops the old link from letting anybody new in",
}
"""A person at a terminal is asked before these. A program that writes to a pipe is not."""
_LONGEST_LINE = 1024


class Console:
    def __init__(self, tables: Sequence[Table], plugins: Plugins, address: str) -> None:
        self._tables, self._plugins, self._address = tables, plugins, address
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
        warn(f"{table.label}: {table.phase}")
        for number, seat in enumerate(table.seats, start=1):
            marks: list[str] = [seat.presence]
            if seat.ready:
                marks.append("ready")
            if seat.free:
                marks.append("the next to join gets it")
            warn(f"  {number}: {seat.kind} {seat.name!r}, {', '.join(marks)}" if seat.name else f"  {number}: open")

    def _command(self, words: list[str]) -> Table:
        if len(words) < 2:
            raise BadInput(_USAGE)
        table = self._tables[_number("table", words[1], len(self._tables))]
        controls = HostControls(table)
        seat = partial(_number, "seat", most=len(table.seats))
        for_a_seat: dict[str, Callable[[int], None]] = {
            "hand-back": controls.hand_back,
            "remove": controls.remove,
            "stand-in": table.stand_in,
        }
        match words[0], *words[2:]:
            case ["seats"]:
                pass
            case ["undo"]:
                controls.delete_last_round()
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


def _number(what: str, typed: str, most: int) -> int:
    if not typed.isdecimal() or not 1 <= int(typed) <= most:
        raise BadInput(f"a {what} is a number from 1 to {most}")
    return int(typed) - 1
