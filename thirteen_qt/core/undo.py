"""Undo and redo, over values that never change."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")


class History(Generic[T]):
    def __init__(self, most: int | None = None) -> None:
        self._past: deque[T] = deque(maxlen=most)
        self._future: deque[T] = deque()

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def leave(self, present: T) -> None:
        """Remembers the present value, which is about to change, and forgets what could be redone."""
        self._past.append(present)
        self._future.clear()

    def undo(self, present: T) -> T:
        """Returns the value before `present`, or `present` if there is none."""
        return _step(self._past, present, self._future)

    def redo(self, present: T) -> T:
        """Returns the value that was last undone, or `present` if there is none."""
        return _step(self._future, present, self._past)


def _step(source: deque[T], present: T, destination: deque[T]) -> T:
    if not source:
        return present
    destination.append(present)
    return source.pop()
