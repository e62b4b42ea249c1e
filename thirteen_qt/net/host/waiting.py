"""Tracks how long a table has waited at one step of a match, and what its guests have asked for meanwhile."""

from collections.abc import Callable
from math import ceil

from thirteen_qt.net.host.votes import Votes
from thirteen_qt.net.protocol.limits import SLOW


class Waiting:
    """The clock and the votes of one step. They are not saved, so a restarted host gives everyone their full time."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._began = now()
        self._first_ready: float | None = None
        self.votes = Votes()
        self.again: set[int] = set()
        """The ids of those who want a match to start, or that the table will start one without."""
        self.freed: set[int] = set()
        """The guests whose seats the table has voted free. That ends with the next deal, which a voter must not see."""
        self.unseated: set[int] = set()
        """Those who have lost a seat. They have seen its hand, so they are given no other."""

    def restart_clock(self) -> None:
        self._began = self._now()

    @property
    def seconds_gone(self) -> float:
        return self._now() - self._began

    def seconds_left(self, clock: int) -> int:
        return max(0, ceil(clock - self.seconds_gone))

    def note_someone_ready(self) -> None:
        if self._first_ready is None:
            self._first_ready = self._now()

    @property
    def is_long(self) -> bool:
        """Says whether somebody has been ready for so long that the others count as slow."""
        return self._first_ready is not None and self._now() - self._first_ready >= SLOW

    def forget_seat(self, seat: int, player: int) -> None:
        """Notes that the player no longer has that seat, and drops the votes about it."""
        self.unseated.add(player)
        self.votes.drop_about(seat)
