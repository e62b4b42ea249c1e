"""Hosts tables and plays at them: by lines in memory, or by sockets on loopback."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from thirteen_qt.ai.obvious import back_first
from thirteen_qt.core.cards import Card
from thirteen_qt.core.rules import Rules
from thirteen_qt.match.commands import Confirm
from thirteen_qt.net.host.controls import HostControls
from thirteen_qt.net.host.requests import RequestHandler, refuse
from thirteen_qt.net.host.server import Server
from thirteen_qt.net.host.table import Table
from thirteen_qt.net.protocol.links import parse_link
from thirteen_qt.net.protocol.messages import Refused, read_request
from thirteen_qt.net.protocol.seats import Options
from thirteen_qt.rulebook.presets import preset
from thirteen_qt.store.store import Store

BOUND_TO, REACHED_AT = os.environ.get("TABLE_ADDRESSES", "127.0.0.1 127.0.0.1").split()
"""They differ only in the namespace of net/bad_network.py."""
PATIENCE = 60
"""Only so that a test which is going to fail does end."""
PHASES = ("lobby", "setting", "played", "result", "seen", "over")
"""Those of the protocol, and two in which the first guest has done their part."""


class Loop:
    """Stands in for the window's thread: what is posted runs while a test waits."""

    def __init__(self):
        self._work = queue.SimpleQueue()
        self.post = self._work.put

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not (found := holds()):
            assert time.monotonic() < deadline, "it never happened"
            with suppress(queue.Empty):
                self._work.get(timeout=0.003)()
        return found


class Guest:
    def __init__(self, loop, secret):
        self.loop, self.secret = loop, secret
        self.heard, self.is_closed = [], False
        self._asked_at = 0

    @property
    def state(self):
        return next((one for one in reversed(self.heard) if one["type"] == "state"), {})

    @property
    def setting(self):
        hand = list(map(Card.parse, self.state["hand"]))
        return str(back_first(hand, Rules.from_table(self.state["rules"]).ranking))

    def listen(self):
        pass

    def until(self, holds):
        return self.loop.until(lambda: self.listen() or holds())

    def reach(self, phase, round=None):
        self.until(lambda: self.state.get("phase") == phase and round in (None, self.state["round"]))
        return self.state

    def say(self, type, **keys):
        self.listen()
        self._asked_at = len(self.heard)
        self.write(json.dumps({"type": type, "round": self.state.get("round"), **keys}))

    def answer(self, *types):
        """The first of those since this guest last said something."""
        return self.until(lambda: next((one for one in self.heard[self._asked_at :] if one["type"] in types), None))

    def refusal(self, type, **keys):
        self.say(type, **keys)
        return self.answer("error")["code"]

    def join(self, name="Mei", **keys):
        self.say("join", **{"protocol": 1, "table": self.secret, "name": name, **keys})
        self.answer("state", "error")
        return self

    def play(self):
        self.say("play", play=self.setting)
        self.until(lambda: self.state["played"])

    def go_on(self):
        self.say("next")
        self.until(lambda: self.state["phase"] != "result" or self.state["seats"][self.state["seat"]]["ready"])

    @property
    def ending(self):
        self.until(lambda: self.is_closed)
        return self.heard[-1].get("code") if self.heard else None


class GuestInMemory(Guest):
    """Also the line that the table holds."""

    def __init__(self, room):
        super().__init__(room.loop, room.table.saved.secret)
        self._requests = room.requests

    def write(self, text):
        try:
            self._requests.receive(self, read_request(text))
        except Refused as refused:
            refuse(self, refused)

    def drop(self):
        self._requests.disconnect(self)

    def send(self, text):
        self.heard.append(json.loads(text))

    def close(self):
        self.is_closed = True

    def admit(self):
        pass

    def exempt_last_message(self):
        pass


class GuestOnSocket(Guest):
    def __init__(self, loop, link, **options):
        link, self._open = parse_link(str(link)), ExitStack()
        super().__init__(loop, link.secret)
        self.socket = self._open.enter_context(connect(link.socket_url, proxy=None, max_queue=None, **options))

    def write(self, text):
        self.socket.send(text)

    def listen(self):
        try:
            while True:
                self.heard.append(json.loads(self.socket.recv(timeout=0)))
        except TimeoutError:
            pass
        except ConnectionClosed:
            self.is_closed = True

    def drop(self):
        """With no goodbye."""
        with suppress(OSError):
            self.socket.socket.shutdown(2)
        self._open.close()


class Room:
    """A host, with a clock that the test moves."""

    def __init__(self, path, plugins, rules="classic", players=2, **options):
        self.path, self.plugins, self.loop, self.time = path, plugins, Loop(), 0
        self.server, self._guests = None, []
        self._open(Options(preset(rules), **{"rounds": 2, **options}))
        if players:
            self.controls.resize(players)

    def _open(self, options):
        def post(work):
            """Like the window, it drops what is still on its way for a table that has gone."""
            self.loop.post(lambda: gone.is_set() or work())

        self._gone = gone = threading.Event()
        self.store = Store(self.path)
        # Tests of a real kill use `Served`. These need not wait for the disk.
        self.store._db.execute("PRAGMA synchronous = OFF")
        self.table = Table(self.store, self.plugins, post, options, now=lambda: self.time)
        self.controls = HostControls(self.table)
        self.requests = RequestHandler([self.table])

    def listen(self, **options):
        self.server = Server([self.table], **options)
        self.server.start(BOUND_TO, 0)
        return self

    @property
    def link(self):
        return f"http://{REACHED_AT}:{self.server.port}/#{self.table.saved.secret}"

    def guest(self, **options):
        self._guests.append(GuestOnSocket(self.loop, self.link, **options) if self.server else GuestInMemory(self))
        return self._guests[-1]

    def tie(self, seat, person):
        self.controls.identify(self.table.plan.seated[seat], person)

    def fill(self):
        return [self.guest().join(f"Guest {seat}") for seat, one in enumerate(self.table.seats) if one.kind == "open"]

    def begin(self):
        guests = self.fill()
        self.table.start()
        for guest in guests:
            guest.reach("setting")
        return guests

    def wait(self, seconds):
        self.time += seconds
        self.table.tick()

    def go_away(self):
        """As a kill would: nothing more is saved, and nobody is told."""
        self._gone.set()
        if self.server:
            self.server.stop()
        self.store.close()

    def come_back(self):
        self._open(Options(preset("pusoy")))
        if self.server:
            self.listen()

    def close(self):
        for guest in self._guests:
            if isinstance(guest, GuestOnSocket):
                guest.drop()
        self.go_away()


class Served:
    """`thirteen serve`, as a process."""

    def __init__(self, log, *options, tables=1):
        command = [sys.executable, "-m", "thirteen_qt", "serve", "--port", "0", "--tables", str(tables), *options]
        with log.open("ab") as errors:
            self.process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=errors, encoding="utf-8"
            )
        self.links = [self.process.stdout.readline().strip() for _ in range(tables)]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
        self.process.stdin.close()


def play_round(guests):
    number = guests[0].reach("setting")["round"]
    for guest in guests:
        if not guest.reach("setting", number)["played"]:
            guest.play()
    for guest in guests:
        guest.reach("result", number)


def go_on(guests):
    for guest in guests:
        guest.go_on()
    for guest in guests:
        guest.until(lambda guest=guest: guest.state["phase"] != "result")


def finish(guests):
    """From any phase of a match."""
    guests[0].until(lambda: guests[0].state["phase"] != "lobby")
    while guests[0].state["phase"] != "over":
        if guests[0].state["phase"] == "setting":
            play_round(guests)
        go_on(guests)


def bring_to(phase, guests):
    """From the first deal."""
    guests[0].reach("lobby" if phase == "lobby" else "setting")
    if phase == "played":
        guests[0].play()
    elif phase in ("result", "seen"):
        play_round(guests)
    if phase == "seen":
        guests[0].go_on()
    elif phase == "over":
        finish(guests)


def confirm(visit):
    view = visit.client.view
    visit.client.send(Confirm(view.seat, play := back_first(view.cards.hand, view.cards.rules.ranking)))
    return play


def play_out(room, visit, others=()):
    """Another copy of the game plays to the end."""
    while visit.phase != "over":
        step = (visit.phase, visit.client.view.number)
        if visit.phase == "result":
            visit.client.go_on()
        elif visit.client.view.cards:
            confirm(visit)
        for other in others:
            other.reach(*step)
            other.go_on() if step[0] == "result" else other.play()
        room.loop.until(lambda step=step: (visit.phase, visit.client.view.number) != step)


def essence(state):
    """What must outlast a drop: all but who is connected."""
    return {**state, "seats": [{**seat, "presence": None} for seat in state["seats"]]}
