"""How long a table has waited at one step of a match, and what its guests have voted meanwhile."""

from collections import defaultdict
from collections.abc import Callable
from math import ceil

from thirteen_qt.net.limits import SLOW


class Waiting:
    """Nothing of it is saved: a host that is started again gives everyone their full time."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._began = now()
        self._first_ready: float | None = None
        self.votes = defaultdict[tuple[str, int], set[int]](set)
        """By what is asked and for which seat, the seats that are for it."""
        self.again: set[str] = set()
        """The tokens of those who want another match."""
        self.freed: set[str] = set()
        """The tokens whose seats the table has voted free. That ends with the next deal, which a voter must not see."""

    def wind_clock(self) -> None:
        self._began = self._now()

    def seconds_left(self, clock: int) -> int:
        return max(0, ceil(clock - (self._now() - self._began)))

    def note_someone_ready(self) -> None:
        if self._first_ready is None:
            self._first_ready = self._now()

    @property
    def is_long(self) -> bool:
        return self._first_ready is not None and self._now() - self._first_ready >= SLOW

    def voters_about(self, seat: int) -> tuple[int, ...]:
        return tuple(sorted({voter for (_, about), voters in self.votes.items() if about == seat for voter in voters}))
