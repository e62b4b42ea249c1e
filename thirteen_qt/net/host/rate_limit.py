"""A limit on how often something may happen, which lets a short burst through."""


class RateLimit:
    def __init__(self, burst: int, a_second: float) -> None:
        self._burst, self._a_second = burst, a_second
        self._left = float(burst)
        self._counted_at: float | None = None

    def take(self, now: float) -> bool:
        """Uses up one of the allowed events, and says whether there was one left. `now` is in seconds."""
        if self._counted_at is not None:
            self._left = min(self._burst, self._left + (now - self._counted_at) * self._a_second)
        self._counted_at, is_allowed = now, self._left >= 1
        if is_allowed:
            self._left -= 1
        return is_allowed

    def give_back(self) -> None:
        """Cancels the last `take`."""
        self._left += 1
