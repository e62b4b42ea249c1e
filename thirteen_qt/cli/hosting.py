"""Runs the tables of `serve`. They share one thread with their sockets."""

import asyncio
import gc
import hashlib
import logging
import re
import signal
import sys
from argparse import Namespace
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from ipaddress import ip_address

from thirteen_qt.ai.master import has_shipped_table
from thirteen_qt.ai.tuner import Tuner
from thirteen_qt.cli.console import Console
from thirteen_qt.cli.inputs import BadInput, read_rules
from thirteen_qt.cli.installed import open_plugins, require_bot
from thirteen_qt.core.deal import MAX_PLAYERS, MIN_PLAYERS
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.lineup import MAX_PEOPLE
from thirteen_qt.match.records import MAX_ROUNDS
from thirteen_qt.net.host.addresses import own_addresses
from thirteen_qt.net.host.controls import HostControls
from thirteen_qt.net.host.event_loop import new_event_loop
from thirteen_qt.net.host.server import Server, names_a_table
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.page.serving import PhonePage
from thirteen_qt.net.protocol.limits import CLOCKS, WITHOUT_A_SEAT
from thirteen_qt.net.protocol.links import http_address, link_to, public_address
from thirteen_qt.net.protocol.seats import Options
from thirteen_qt.net.protocol.transport import Post
from thirteen_qt.plugin_host.plugins import Plugins
from thirteen_qt.store import rows
from thirteen_qt.store.errors import MangledError
from thirteen_qt.store.hosted_tables import rename_tables, saved_rules_texts
from thirteen_qt.store.rows import rules_text
from thirteen_qt.store.store import Store
from thirteen_qt.system.awake import StayAwake
from thirteen_qt.system.paths import data_folder

MAX_TABLES = 1000
_GUEST = "guest"
_log = logging.getLogger("thirteen_qt.net")


def host(arguments: Namespace) -> int:
    for option, span in (("port", (0, 65535)), ("tables", (1, MAX_TABLES)), ("rounds", (0, MAX_ROUNDS))):
        _check_span(arguments, option, *span)
    _check_span(arguments, "clock", *CLOCKS)
    rules, seats = read_rules(arguments.rules), _read_seats(arguments.seats)
    options = Options(rules, arguments.rounds or None, not arguments.no_hints, arguments.clock, starts_when_full=True)
    if arguments.real_cards:
        options = _with_real_cards(options, seats)
    try:
        public_url = public_address(arguments.public_url) if arguments.public_url else None
    except ValueError as error:
        raise BadInput(f"--public-url: {error}") from error
    _allow_open_files(2 * MAX_PEOPLE * arguments.tables + 4 * WITHOUT_A_SEAT)
    with open_plugins(arguments) as plugins:
        for bot in set(seats) - {_GUEST}:
            require_bot(plugins, bot, rules.deck(len(seats)))
        # `serve` has its own save, so that the window can play meanwhile and its history holds no strangers.
        with closing(Store(data_folder() / "serve.sqlite3")) as store:
            store.write_ahead()
            _adopt_earlier_tables(store, options, seats)
            with asyncio.Runner(loop_factory=new_event_loop) as runner:
                runner.run(_run(arguments, store, plugins, options, seats, public_url))
    return 0


async def _run(
    arguments: Namespace, store: Store, plugins: Plugins, options: Options, seats: list[str], public_url: str | None
) -> None:
    loop, stopping = asyncio.get_running_loop(), asyncio.Event()

    def post(work: Callable[[], object]) -> None:
        # A bot may answer after the loop has closed.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(work)

    tables = [_table(store, plugins, post, options, seats, number + 1) for number in range(arguments.tables)]
    server = Server(
        tables, PhonePage(partial(names_a_table, tables), {} if plugins.switches.none else None), public_url
    )
    try:
        server.bind(arguments.bind, arguments.port)
    except (OSError, UnicodeError) as error:
        cause = getattr(error, "strerror", None) or "that is no address"
        where = f"{arguments.bind}, port {arguments.port}" if arguments.port else arguments.bind
        raise BadInput(f"cannot listen on {where}: {cause.partition(' (while')[0]}") from error
    _log_to_standard_error()
    address = public_url or _own_address(server)
    print(*(link_to(address, table.saved.secret) for table in tables), sep="\n", flush=True)
    _log.info("listening on %s", http_address(server.ip, server.port))
    Console(tables, plugins, address).listen(post)
    with suppress(NotImplementedError):
        loop.add_signal_handler(signal.SIGTERM, stopping.set)
    # What is there by now stays, and a collection that went through it all would hold up every table.
    gc.freeze()
    awake = StayAwake(with_screen=False)
    awake.set(True)
    tuner = None if has_shipped_table(options.rules) or options.real_cards else _start_tuning(options.rules, len(seats))
    try:
        await server.run(stopping)
    finally:
        awake.set(False)
        if tuner:
            tuner.stop()


def _with_real_cards(options: Options, seats: list[str]) -> Options:
    if set(seats) != {_GUEST}:
        raise BadInput("--real-cards takes only guests in --seats, since a bot cannot hold real cards")
    return replace(options, real_cards=True)


def _start_tuning(rules: Rules, players: int) -> Tuner:
    """Tunes the coach to house rules in a child process, and logs when that begins and how it ends."""

    def report(tuner: Tuner) -> None:
        if tuner.failure:
            _log.error("the coach could not learn these rules, and will try again: %s", tuner.failure)
        elif tuner.percent == 0:
            _log.info("the coach is learning these rules; until it has, guests get no reviews")
        elif tuner.percent is None:
            _log.info("the coach has learnt these rules")

    return Tuner(rules, players, report)


def _key_prefix(rules_as_text: str, rounds: int | None, seats: list[str]) -> str:
    """Returns how the keys of such tables begin. Other rules, rounds or seats make other tables."""
    return hashlib.sha256(repr((rules_as_text, rounds, seats)).encode()).hexdigest()[:16] + "/"


def _adopt_earlier_tables(store: Store, options: Options, seats: list[str]) -> None:
    """Gives today's keys to the tables that an earlier release saved, since it wrote their rules as another text."""
    prefix = _key_prefix(rules_text(options.rules), options.rounds, seats)
    for text in saved_rules_texts(store):
        with suppress(MangledError):
            if rows.read_rules(text) == options.rules:
                rename_tables(store, _key_prefix(text, options.rounds, seats), prefix)


def _table(store: Store, plugins: Plugins, post: Post, options: Options, seats: list[str], number: int) -> Table:
    """Resumes the saved table with these options and this number, or opens a new one."""
    prefix = _key_prefix(rules_text(options.rules), options.rounds, seats)
    key = f"{prefix}{number}/real" if options.real_cards else f"{prefix}{number}"
    unready = replace(options, starts_when_full=False)
    table = Table(store, plugins, post, unready, key=key, label=f"table {number}")
    controls = HostControls(table)
    if not table.options.starts_when_full:
        controls.resize(len(seats))
        for seat, bot in enumerate(seats):
            if bot != _GUEST:
                controls.seat_bot(seat, bot)
    if table.options != options:
        controls.set_options(options)
    return table


def _own_address(server: Server) -> str:
    if not ip_address(server.ip).is_unspecified:
        return http_address(server.ip, server.port)
    best, *others = [address.ip for address in own_addresses()] or ["127.0.0.1"]
    if others:
        _log.info("if a link does not open, try it with another address of this computer: %s", ", ".join(others))
    return http_address(best, server.port)


def _read_seats(typed: str) -> list[str]:
    seats = [_GUEST if word.lower() == _GUEST else word for word in re.split(r"[\s,，、]+", typed) if word]
    if not MIN_PLAYERS <= len(seats) <= MAX_PLAYERS or _GUEST not in seats:
        raise BadInput(
            f"--seats takes {MIN_PLAYERS} to {MAX_PLAYERS}, at least one of them a guest: guest,guest,master"
        )
    return seats


def _check_span(arguments: Namespace, option: str, low: int, high: int) -> None:
    if (value := getattr(arguments, option)) is not None and not low <= value <= high:
        raise BadInput(f"--{option} takes {low} to {high}, not {value}")


def _allow_open_files(wanted: int) -> None:
    """Raises the limit on open files, which starts at 256 on macOS and 1,024 on Linux."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if 0 <= soft < most:
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def _log_to_standard_error() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S"))
    _log.handlers, _log.propagate = [handler], False
    _log.setLevel(logging.INFO)
