"""Long work that yields now and then, so that a window can show its progress and cancel it."""

from collections.abc import Callable, Generator
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[None, None, T]


def run_through(steps: Steps[T], each_step: Callable[[], object] = lambda: None) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
        each_step()
