"""Drives the phone's page in Chromium against a real `serve`, for the tests and the screenshots."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, sync_playwright

from run import BROWSERS, ROOT

NAME = "table.test"
"""Browsers trust localhost, which would hide what plain http denies a page."""
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server")
_KNOWN_DEALS = """
import sys
from thirteen_qt.cli.main import main
from thirteen_qt.match.state import Deal
from thirteen_qt.net.host.table_store import TableStore

def with_known_deals(store, match, make_runner=TableStore._runner):
    runner = make_runner(store, match)
    runner._dealer = lambda *table: Deal.from_secret(seeds[runner.record.played % len(seeds)], *table)
    return runner

seeds, TableStore._runner = sys.argv[1].split(), with_known_deals
sys.exit(main(sys.argv[2:]))
"""


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def chromium() -> Iterator[Browser]:
    """Starts a headless Chromium that resolves only `NAME`, and resolves it to loopback."""
    with sync_playwright() as playwright:
        names = f"--host-resolver-rules=MAP {NAME} 127.0.0.1, MAP * ~NOTFOUND"
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=[*_QUIET, names])
        try:
            yield browser
        finally:
            browser.close()


class Host:
    """Runs `thirteen serve` in a child process, with the rounds dealt from `seeds` in turn."""

    def __init__(self, home: Path, seeds: Sequence[str], *options: str) -> None:
        self._command = [sys.executable, "-c", _KNOWN_DEALS, " ".join(seeds), "serve", *options]
        self._command += ["--port", "0", "--public-url", f"http://{NAME}"]
        self._environment = {**os.environ, "THIRTEEN_HOME": str(home)}
        self.start()

    def start(self) -> None:
        self._process = subprocess.Popen(
            self._command, cwd=ROOT, env=self._environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        assert self._process.stdout and self._process.stderr
        link, logged = self._process.stdout.readline(), ""
        while not (listening := re.search(r"listening on .*:(\d+)", logged)):
            line = self._process.stderr.readline()
            assert line, f"serve did not start: {logged}"
            logged += line
        self.port, self.secret = int(listening[1]), link.strip().partition("#")[2]
        self.link = link.strip().replace(NAME, f"{NAME}:{self.port}")

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in filter(None, (self._process.stdout, self._process.stderr)):
            pipe.close()


class Phone:
    """Acts as a phone, with a touch screen and storage of its own. `faults` collects the errors of its page."""

    def __init__(
        self, browser: Browser, size: tuple[int, int] = (390, 844), locale: str = "en-US", *, still: bool = True
    ) -> None:
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=2,
            is_mobile=True,
            has_touch=True,
            locale=locale,
            reduced_motion="reduce" if still else "no-preference",
        )
        self.faults: list[str] = []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", lambda said: self._note(said.type, said.text))
        self.page = self.context.new_page()

    def join(self, link: str, name: str, avatar: str = "fox") -> None:
        self.page.goto(link)
        self.page.locator("input").fill(name)
        self.press(avatar)
        self.page.locator("[type=submit]").tap()
        self.page.locator(".bar").wait_for()

    def button(self, key: str) -> Locator:
        """Finds a button by its key, looking only inside the dialog if one is open."""
        within = "dialog[open]" if self.page.locator("dialog[open]").count() else "main"
        return self.page.locator(f"{within} button[data-key='{key}']")

    def press(self, *keys: str) -> None:
        """Taps buttons or cards. It taps the top left corner, which the other cards leave uncovered."""
        for key in keys:
            self.button(key).first.tap(position={"x": 12, "y": 12})

    def put(self, row: str, cards: str = "") -> None:
        self.press(*cards.split())
        self.page.locator(f".row[data-key={row}] .label").tap()

    def take_the_hint(self) -> None:
        """Confirms the best suggestion."""
        self.press("wand")
        self.page.locator(".suggestion").first.tap()
        self.press("primary")

    def drag(self, *through: Locator) -> None:
        """Drags a finger through those elements. Playwright itself can only tap."""
        boxes = [box for place in through if (box := place.bounding_box())]
        points = [{"x": box["x"] + 12, "y": box["y"] + 14} for box in boxes]
        touches = self.context.new_cdp_session(self.page)
        for place, point in enumerate(points):
            kind = "touchMove" if place else "touchStart"
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
            self.page.evaluate("new Promise(requestAnimationFrame)")
        touches.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        touches.detach()

    def _note(self, kind: str, text: str) -> None:
        # The browser itself logs each connection that fails.
        if kind == "error" and not re.match("WebSocket connection to|Failed to load resource", text):
            self.faults.append(text)
