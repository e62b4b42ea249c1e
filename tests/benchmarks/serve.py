"""How soon `thirteen serve` gives results under load, and in how much memory, beside a bare `websockets` echo.

python -m tests.benchmarks.serve [--tables 250] [--seats 4] [--rules taiwan] [--rounds 4] [--phones]

Each table plays a round every ten seconds. A time runs from sending a round's last play to a guest's reading its
result; for the echo, to the sender's reading its echo. It needs Linux.
"""

import argparse
import asyncio
import gc
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from websockets.asyncio.client import connect

from thirteen_qt.core.cards import FACES, Card
from thirteen_qt.core.setting import Setting, find_foul
from thirteen_qt.net.protocol.links import parse_link
from thirteen_qt.rulebook.presets import preset

PERIOD, SETTING, LOOKING = 10, 6, 3
MOST_MILLISECONDS, MOST_MEGABYTES = 100, 150
ECHO = """
import asyncio, sys
from websockets.asyncio.server import serve

async def echo(connection):
    async for message in connection:
        await connection.send(message)

async def main():
    async with serve(echo, "127.0.0.1", 0, compression=None, backlog=1024) as server:
        link = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/#{'x' * 23}"
        print(*[link] * int(sys.argv[1]), sep="\\n", flush=True)
        await asyncio.Future()

asyncio.run(main())
"""


def any_setting(hand, rng, ranking):
    """By trial, which takes next to no time from the host."""
    cards = list(hand)
    while find_foul(rows := (cards[:3], cards[3:8], cards[8:]), ranking):
        rng.shuffle(cards)
    return Setting(*map(tuple, rows))


class Guest:
    def __init__(self, socket, is_echo):
        self.socket, self.is_echo = socket, is_echo
        self.hand, self._firsts = FACES[:13], {}
        self.reading = asyncio.create_task(self._read())

    def first(self, *step):
        """When that phase of that round was first heard of."""
        return self._firsts.setdefault(step, asyncio.get_running_loop().create_future())

    async def say(self, **message):
        await self.socket.send(json.dumps(message))

    async def _read(self):
        async for text in self.socket:
            message = json.loads(text)
            assert message["type"] != "error", message
            if message.get("hand"):
                self.hand = tuple(map(Card.parse, message["hand"]))
            if not (first := self.first(message.get("phase", message["type"]), message.get("round"))).done():
                first.set_result(time.perf_counter())


async def seat_guests(link, seats, is_echo):
    guests = []
    for seat in range(seats):
        guests.append(Guest(await connect(link.socket_url, proxy=None, compression=None), is_echo))
        await guests[-1].say(type="join", protocol=1, table=link.secret, name=f"Guest {seat}")
    if not is_echo:
        await asyncio.gather(*(guest.first("setting", 1) for guest in guests))
    return guests


async def until(moment):
    await asyncio.sleep(moment - time.perf_counter())


async def play(guest, number, start, rng, arguments):
    """Returns when the play was sent."""
    if not guest.is_echo:
        await guest.first("setting", number)
    setting, thinking = any_setting(guest.hand, rng, arguments.rules.ranking), rng.uniform(1, SETTING)
    front, middle, back = ([str(card) for card in row] for row in setting.rows)
    for step, rows in enumerate([[[], [], []], [[], [], back], [front, middle, back]] * arguments.phones):
        await until(start + thinking * step / 3)
        await guest.say(type="look", round=number, rows=rows)
    await until(start + thinking)
    sent = time.perf_counter()
    await guest.say(type="play", round=number, play=str(setting))
    return sent


async def play_table(guests, start, arguments, rng):
    times = []
    for number in range(1, arguments.rounds + 1):
        began = start + PERIOD * (number - 1)
        sent = await asyncio.gather(*(play(guest, number, began, rng, arguments) for guest in guests))
        if guests[0].is_echo:
            times += [await guest.first("play", number) - at for guest, at in zip(guests, sent, strict=True)]
        else:
            times += [await guest.first("result", number) - max(sent) for guest in guests]
        for pause, guest in zip(sorted(rng.uniform(0, LOOKING) for _ in guests), guests, strict=True):
            await until(began + SETTING + pause)
            await guest.say(type="next", round=number)
    return times


def scheduling(process):
    """Seconds that its main thread has run, and that it has waited for a core."""
    return [int(field) / 1e9 for field in Path(f"/proc/{process.pid}/schedstat").read_text().split()[:2]]


async def load(process, arguments, is_echo):
    rng, links = Random(1), [parse_link(process.stdout.readline()) for _ in range(arguments.tables)]
    async with asyncio.timeout(PERIOD * (arguments.rounds + 5)):
        tables = await asyncio.gather(*(seat_guests(link, arguments.seats, is_echo) for link in links))
        # The guests' own pauses are not the host's.
        gc.disable()
        start, before = time.perf_counter(), scheduling(process)
        played = (play_table(guests, start + rng.uniform(0, PERIOD), arguments, rng) for guests in tables)
        times = sorted(1000 * one for table in await asyncio.gather(*played) for one in table)
    rounds = arguments.tables * arguments.rounds
    used = [1000 * (now - then) / rounds for now, then in zip(scheduling(process), before, strict=True)]
    peak = int(Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024
    await asyncio.gather(*(guest.socket.close() for guests in tables for guest in guests))
    gc.enable()
    return times, peak, used


def measure(name, command, arguments):
    with tempfile.TemporaryDirectory() as home, (Path(home) / "log").open("w") as log:
        environment = {**os.environ, "THIRTEEN_HOME": home}
        with subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True, env=environment
        ) as process:
            try:
                times, peak, (ran, waited) = asyncio.run(load(process, arguments, name == "echo"))
            finally:
                process.kill()
    median, most = times[len(times) // 2], times[len(times) * 99 // 100]
    print(
        f"{name:5}  {len(times)} times: median {median:.1f} ms, 99% {most:.1f} ms, worst {times[-1]:.1f} ms;"
        f" peak {peak:.0f} MB; a round takes {ran:.1f} ms of CPU and waits {waited:.1f} ms for a core",
        flush=True,
    )
    return most <= MOST_MILLISECONDS and peak <= MOST_MEGABYTES


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--seats", type=int, default=4)
    parser.add_argument("--rules", type=preset, default="taiwan")
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--phones", action="store_true", help="each guest also asks three times what its rows make")
    arguments = parser.parse_args()
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))
    options = ["--port", "0", "--tables", str(arguments.tables), "--rules", arguments.rules.id, "--rounds", "0"]
    options += ["--seats", ",".join(["guest"] * arguments.seats)]
    is_met = measure("serve", [sys.executable, "-m", "thirteen_qt", "serve", *options], arguments)
    measure("echo", [sys.executable, "-c", ECHO, str(arguments.tables)], arguments)
    print(f"99% within {MOST_MILLISECONDS} ms, in at most {MOST_MEGABYTES} MB: {'met' if is_met else 'MISSED'}")
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
