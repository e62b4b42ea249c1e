"""Tunes the master to house rules in a child process, for the window and for `serve`."""

import threading
from collections.abc import Callable

from thirteen_qt.ai.accuracy import is_rough
from thirteen_qt.core.rules import Rules
from thirteen_qt.system.child_process import ChildError, ChildProcess

_CHECK_SECONDS = 30
"""The tuner checks this often that the table is still there. The wait doubles after each failure."""
_SILENT_SECONDS = 600
"""The child may take this long over one per cent. It runs only when nothing else wants the processor."""


class Tuner:
    """Keeps a table tuned for some rules and players until stopped, even if the cache is emptied meanwhile."""

    def __init__(self, rules: Rules, players: int, changed: Callable[["Tuner"], object]) -> None:
        """Starts at once. `changed` is called on another thread whenever `percent` or `failure` changes."""
        self.rules, self.players, self._changed = rules, players, changed
        self.percent: int | None = None
        """This is how far the tuning has got, or None while none is under way."""
        self.failure = ""
        """This is why the last attempt failed, in English. It is empty if it did not fail."""
        self._stopping = threading.Event()
        threading.Thread(target=self._keep_tuned, name="tuner", daemon=True).start()

    def serves(self, rules: Rules, players: int) -> bool:
        """Says whether this is tuning the table that those rules need for that many players."""
        return rules == self.rules and rules.deck(players) == rules.deck(self.players)

    def stop(self) -> None:
        """Ends any child process, without waiting for it."""
        self._stopping.set()

    def _keep_tuned(self) -> None:
        pause = _CHECK_SECONDS
        while not self._stopping.is_set():
            if is_rough(self.rules, self.players):
                self._show(0)
                self._show(None, self._tune())
            pause = 2 * pause if self.failure else _CHECK_SECONDS
            self._stopping.wait(pause)

    def _tune(self) -> str:
        """Runs the child process, and returns why it failed, if it did."""
        try:
            with ChildProcess("thirteen_qt.ai.tuning", is_low_priority=True) as child:
                reply = child.call(
                    "tune_on_request",
                    {"rules": self.rules.to_table(), "players": self.players},
                    seconds=_SILENT_SECONDS,
                    on_progress=self._show,
                    is_cancelled=self._stopping.is_set,
                )
        except ChildError as error:
            return str(error)
        return str(reply.value)

    def _show(self, percent: int | None, failure: str = "") -> None:
        self.percent, self.failure = percent, failure
        if not self._stopping.is_set():
            self._changed(self)
