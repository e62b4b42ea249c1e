"""Has the host's cards drawn for the phones in a child process, which leaves the server small and its loop free."""

import hashlib
import json
import logging
from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass

from thirteen_qt.system.child_messages import Reply
from thirteen_qt.system.child_process import ChildError, ChildProcess, Failure

_DRAWER = "thirteen_qt.cli.page_art"
_DEADLINE = 120
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PhoneArt:
    """The host's cards and background, as the phones fetch them."""

    description: bytes
    """JSON for the page: the colours, where each card is on the sheet, and the sheets' addresses."""
    sheets: Mapping[str, bytes]
    """The images by address. An address is a hash, so only a phone that has the description can ask for one."""


class ArtJob:
    """Starts to draw a `choice` of part ids by kind, or the saved one for None. `art` is None if that fails."""

    def __init__(self, choice: Mapping[str, str] | None) -> None:
        self.choice = None if choice is None else dict(choice)
        self.art: Future[PhoneArt | None] = Future()
        self.art.set_running_or_notify_cancel()
        self._child = ChildProcess(_DRAWER)
        self._child.call_in_background("draw", self.choice, seconds=_DEADLINE).add_done_callback(self._finish)

    def stop(self) -> None:
        self._child.stop()

    def _finish(self, drawn: Future[Reply]) -> None:
        art = None
        try:
            art = _art_of(drawn.result())
        except ChildError as error:
            if error.failure is not Failure.STOPPED:
                _log.warning("the cards could not be drawn, so phones show plain ones; `thirteen render` says why")
        finally:
            self.art.set_result(art)


def _art_of(reply: Reply) -> PhoneArt:
    """Cuts the reply's data into the sheets, whose lengths its value gives."""
    sheets, addresses, start = {}, {}, 0
    for name, length in reply.value["sheets"].items():
        sheet, start = bytes(reply.data[start : start + length]), start + length
        addresses[name] = f"art/{hashlib.sha256(sheet).hexdigest()[:32]}.webp"
        sheets[addresses[name]] = sheet
    return PhoneArt(json.dumps({**reply.value, "sheets": addresses}).encode(), sheets)
