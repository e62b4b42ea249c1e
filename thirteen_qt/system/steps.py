"""Runs long work as a generator that yields now and then, so that a window can show its progress and cancel it."""

import threading
from collections.abc import Callable, Generator
from contextlib import closing
from queue import Empty, SimpleQueue
from typing import TypeVar

T = TypeVar("T")
Steps = Generator[float | None, None, T]
"""Each step yields None for one more item done, the share of the whole that is done, or WAITING."""

WAITING = 0.0
PAUSE = 0.005
"""A step may wait on something else for this many seconds."""


def run_through(steps: Steps[T], each_step: Callable[[], object] = lambda: None) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
        each_step()


def call_on_thread(work: Callable[[], T]) -> Steps[T]:
    """Makes one long call on a thread. The call must change nothing, as it runs on unwatched if this is closed."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while wait([future], PAUSE).not_done:
        yield WAITING
    return future.result()


def on_a_thread(steps: Steps[T]) -> Steps[T]:
    """Runs steps that are too long for a window on a thread. Closing this waits for the step under way."""
    said: SimpleQueue[float | BaseException | None] = SimpleQueue()
    is_cancelled = threading.Event()

    def run() -> None:
        try:
            with closing(steps):
                while not is_cancelled.is_set():
                    if (step := next(steps)) != WAITING:
                        said.put(step)
        except BaseException as end:
            said.put(end)

    thread = threading.Thread(target=run, name="steps", daemon=True)
    thread.start()
    try:
        while True:
            try:
                step = said.get(timeout=PAUSE)
            except Empty:
                step = WAITING
            if isinstance(step, StopIteration):
                result: T = step.value
                return result
            if isinstance(step, BaseException):
                raise step
            yield step
    finally:
        is_cancelled.set()
        thread.join()


def as_part(steps: Steps[T], start: float, end: float) -> Steps[T]:
    """Rescales the progress of steps that are only part of a job, so that it runs from `start` to `end`."""
    with closing(steps):
        while True:
            try:
                share = next(steps)
            except StopIteration as stop:
                result: T = stop.value
                return result
            yield start + share * (end - start) if share else WAITING
