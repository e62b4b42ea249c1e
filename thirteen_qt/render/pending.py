"""Tracks which images hold a placeholder for art that the drawing process has not delivered yet."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal

from thirteen_qt.system.steps import PAUSE, WAITING, Steps, run_through

if TYPE_CHECKING:
    from concurrent.futures import Future

T = TypeVar("T")
BATCH = 30
"""The milliseconds for which a window collects newly drawn art before it repaints."""


class ArtError(Exception):
    """Raised when an image file cannot be drawn. `cause` is one of the causes of a PhotoError."""

    def __init__(self, file: Path, cause: str) -> None:
        super().__init__(file, cause)
        self.file, self.cause = file, cause


@dataclass
class Gaps:
    """The art that an image lacks: what is still being drawn, and the files that failed, with the cause."""

    awaited: set["Future[Any]"] = field(default_factory=set)
    failed: dict[Path, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.awaited or self.failed)

    @property
    def can_be_filled(self) -> bool:
        return any(future.done() for future in self.awaited)

    def report(self) -> None:
        """Passes these gaps on to the enclosing `watching` block, whose drawing uses this image."""
        if (outer := _watching.get()) is not None:
            outer.awaited |= self.awaited
            outer.failed |= self.failed


class _ArtSignals(QObject):
    """Signals that art has been drawn, or has failed. Either may be emitted on any thread."""

    arrived = Signal()
    failed = Signal(Path, str)


news = _ArtSignals()
_watching: ContextVar[Gaps | None] = ContextVar("gaps", default=None)


@contextmanager
def watching() -> Iterator[Gaps]:
    """Collects the gaps in all that the block draws."""
    gaps = Gaps()
    token = _watching.set(gaps)
    try:
        yield gaps
    finally:
        _watching.reset(token)
        gaps.report()


def until_drawn(draw: Callable[[], T]) -> Steps[T]:
    """Draws again until the result holds no placeholder. Raises ArtError."""
    from concurrent.futures import wait

    # Holding a future keeps its pixels, even if they are too many for any cache.
    held: set[Future[Any]] = set()
    while True:
        with watching() as gaps:
            result = draw()
            awaited, gaps.awaited = gaps.awaited, set()
        if gaps.failed:
            raise ArtError(*gaps.failed.popitem())
        if not awaited:
            return result
        held |= awaited
        while wait(held, PAUSE).not_done:
            yield WAITING


def finished(draw: Callable[[], T]) -> T:
    """Does what `until_drawn` does, but blocks until it is done, as a command may."""
    return run_through(until_drawn(draw))
