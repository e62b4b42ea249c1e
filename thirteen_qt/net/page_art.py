"""Has the host's cards drawn by another process, which leaves the server small and its loop free."""

import hashlib
import json
import logging
import threading
from base64 import b64decode
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass

from thirteen_qt.system.child_process import ChildProcess

_DRAWER = "thirteen_qt.cli.page_art"
_DEADLINE = 120
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Art:
    description: bytes
    """For the page, as JSON: the colours, where each card is on the sheet, and the sheets' addresses."""
    sheets: Mapping[str, bytes]
    """By address, which is a hash: only who has the description can ask for one."""


class Drawing:
    """`choice` is part ids by kind; None takes those of the save. `art` is None if it could not be drawn."""

    def __init__(self, choice: Mapping[str, str] | None) -> None:
        self.choice = None if choice is None else dict(choice)
        self.art: Future[Art | None] = Future()
        self.art.set_running_or_notify_cancel()
        self._ended, self._is_stopped = threading.Event(), False
        threading.Thread(target=self._run, name="phone art", daemon=True).start()

    def stop(self) -> None:
        self._is_stopped = True
        self._ended.set()

    def _run(self) -> None:
        art = None
        try:
            with suppress(OSError, ValueError):
                art = _parse(self._ask())
        finally:
            if art is None and not self._is_stopped:
                _log.warning("the cards could not be drawn, so phones show plain ones; `thirteen render` says why")
            self._ended.set()
            self.art.set_result(art)

    def _ask(self) -> bytes:
        child = ChildProcess(_DRAWER)

        def end_it() -> None:
            self._ended.wait(_DEADLINE)
            child.stop()

        threading.Thread(target=end_it, name="phone art deadline", daemon=True).start()
        with child.answers:
            child.questions.write(json.dumps(self.choice).encode() + b"\n")
            child.questions.flush()
            return child.answers.readline()


def _parse(line: bytes) -> Art:
    drawn = json.loads(line)
    files = {name: b64decode(text) for name, text in drawn["sheets"].items()}
    addresses = {name: f"art/{hashlib.sha256(data).hexdigest()[:32]}.webp" for name, data in files.items()}
    description = json.dumps({**drawn, "sheets": addresses}).encode()
    return Art(description, {addresses[name]: data for name, data in files.items()})
