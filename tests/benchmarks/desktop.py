"""Measures the packaged app beside KPat, in alternating runs on a display of their own. See docs/speed.md.

    python -m tests.benchmarks.desktop [launch] [frames] [growth] [pages] [--players 8 --rules fujian-jokers]

Linux only. It needs Xvfb, dbus-daemon, kpat, and the app that packaging/build.py makes.
"""

import argparse
import mmap
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.benchmarks.memory import megabytes
from tests.benchmarks.saves import make_save
from tests.samples import ROOT

WIDTH, HEIGHT = 1920, 1080
KPAT_BARS = (20, 740)
LAUNCHES, SETTLED_LAUNCHES, SETTLE_SECONDS, IDLE_SECONDS = 21, 3, 5, 5
STORED_ROUNDS = 100_000
BACKUP_SECONDS = 20
"""The first launch is left running until it has made the day's backup."""


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop:
    """An X server whose pixels can be read without asking it, a session bus for KPat, and an empty home."""

    def __init__(self, folder, stack):
        def start(*command):
            process = stack.enter_context(running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
            return process.stdout.readline().decode().strip()

        self.folder = folder
        screen = ("-screen", "0", f"{WIDTH}x{HEIGHT}x24")
        display = start("Xvfb", "-displayfd", "1", *screen, "-fbdir", folder, "-nolisten", "tcp", "-noreset")
        self.environment = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(folder),
            "XDG_RUNTIME_DIR": str(folder),
            "DISPLAY": f":{display}",
            "DBUS_SESSION_BUS_ADDRESS": start("dbus-daemon", "--session", "--nofork", "--print-address"),
        }
        file = stack.enter_context((folder / "Xvfb_screen0").open("rb"))
        self._pixels = mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ)
        header, *_, colours = struct.unpack_from(">20I", self._pixels)
        places = [(x, y) for x in range(20, WIDTH, 80) for y in range(20, HEIGHT, 80)]
        self._samples = [header + 12 * colours + 4 * (y * WIDTH + x) for x, y in places]
        self._off_the_bars = [at for at, (_, y) in zip(self._samples, places, strict=True) if y not in KPAT_BARS]

    def shows_a_table(self):
        """Both games have green cloth; this is about a quarter of either window."""
        pixels = self._pixels
        return sum(pixels[at + 1] > max(pixels[at], pixels[at + 2]) + 8 for at in self._samples) >= 35

    def shows_cards(self):
        """Face up, and so nearly white."""
        return sum(min(self._pixels[at : at + 3]) > 215 for at in self._off_the_bars) >= 2

    def wait_until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, "no table appeared"
            time.sleep(0.002)

    @contextmanager
    def launched(self, command, home):
        """Gives the process, and the milliseconds until its table, and then its cards, were on the screen."""
        self.wait_until(lambda: not self.shows_a_table())
        # The last run was ended as soon as it had drawn, which looks like a launch that failed.
        (home / "logs" / "launching").unlink(missing_ok=True)
        time.sleep(0.3)
        start = time.perf_counter()
        environment = {**self.environment, "THIRTEEN_HOME": str(home)}
        with running(command, env=environment, stderr=subprocess.DEVNULL) as process:
            self.wait_until(self.shows_a_table)
            took = 1000 * (time.perf_counter() - start)
            self.wait_until(self.shows_cards)
            yield process, took, 1000 * (time.perf_counter() - start)


def activity(pid):
    """Nanoseconds on a processor, and times that a thread was run: a timer would show in the second."""
    family = [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]
    tasks = [task for each in family for task in Path(f"/proc/{each}/task").iterdir()]
    counts = [list(map(int, (task / "schedstat").read_text().split())) for task in tasks]
    return sum(count[0] for count in counts), sum(count[2] for count in counts)


def measure_launch(desktop, app):
    kpat = shutil.which("kpat") or shutil.which("kpat", path="/usr/games") or sys.exit("Install kpat first.")
    homes = {rounds: desktop.folder / f"rounds-{rounds}" for rounds in (0, STORED_ROUNDS)}
    for rounds, home in homes.items():
        make_save(home, rounds)
    klondike = [kpat, "--gametype", "klondike"]
    entrants = {
        "KPat": (klondike, homes[0]),
        # With no graphics card, much of KPat's weight is Mesa's software OpenGL.
        "KPat, no OpenGL": (["env", "QT_XCB_GL_INTEGRATION=none", *klondike], homes[0]),
        "Poker Thirteen": (app, homes[0]),
        f"with {STORED_ROUNDS:,} rounds": (app, homes[STORED_ROUNDS]),
    }
    times, dealt, memory, idle = ({name: [] for name in entrants} for _ in range(4))
    for run in range(-1, LAUNCHES):
        for name, entrant in entrants.items():
            with desktop.launched(*entrant) as (process, took, until_cards):
                if run < SETTLED_LAUNCHES:
                    time.sleep(BACKUP_SECONDS if run < 0 and "rounds" in name else SETTLE_SECONDS)
                if run < 0:
                    print(f"{name}: the very first launch took {took:.0f} ms", flush=True)
                    continue
                times[name].append(took)
                dealt[name].append(until_cards)
                if run < SETTLED_LAUNCHES:
                    memory[name].append(megabytes(process.pid, with_children=True))
                if run == 0:
                    time.sleep(SETTLE_SECONDS)
                    before = activity(process.pid)
                    time.sleep(IDLE_SECONDS)
                    idle[name] = [after - was for after, was in zip(activity(process.pid), before, strict=True)]
    took, weighs = ({name: statistics.median(found[name]) for name in entrants} for found in (times, memory))
    for name, against in zip(entrants, ("KPat", "KPat", "KPat", "Poker Thirteen"), strict=True):
        print(
            f"{name:20} launch {took[name]:.0f} ms ({took[name] / took[against]:.2f}× {against}),"
            f" cards face up at {statistics.median(dealt[name]):.0f} ms,"
            f" {weighs[name]:.0f} MB ({weighs[name] / weighs[against]:.2f}×),"
            f" waiting: {idle[name][0] / IDLE_SECONDS / 1e7:.2f}% CPU, {idle[name][1]} wake-ups in {IDLE_SECONDS} s",
            flush=True,
        )


def measure_inside(desktop, app, part, *options):
    home = desktop.folder / part
    make_save(home, STORED_ROUNDS if part == "pages" else 0)
    # Otherwise the game's first write waits for all of the new save to reach the disk.
    os.sync()
    command = [*app, "script", Path(__file__).with_name("inside.py"), part, *options]
    subprocess.run(command, env={**desktop.environment, "THIRTEEN_HOME": str(home)}, check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["launch", "frames", "growth", "pages"])
    parser.add_argument("--source", action="store_true", help="measure this checkout instead of the packaged app")
    parser.add_argument("--players", type=int, default=4, help="the size of the table whose frames are measured")
    parser.add_argument("--rules", default="classic", help="the preset that it plays by")
    arguments = parser.parse_args()
    app = [sys.executable, "-m", "thirteen_qt"] if arguments.source else [ROOT / "dist" / "thirteen" / "thirteen"]
    with ExitStack() as stack:
        desktop = Desktop(Path(stack.enter_context(tempfile.TemporaryDirectory())), stack)
        for part in arguments.parts:
            if part == "launch":
                measure_launch(desktop, app)
            elif part == "frames":
                measure_inside(desktop, app, part, str(arguments.players), arguments.rules)
            else:
                measure_inside(desktop, app, part)


if __name__ == "__main__":
    main()
