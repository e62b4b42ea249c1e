"""Long work that yields now and then, so that a window can show its progress and cancel it."""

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
"""The seconds for which a step may wait on something else."""


def run_through(steps: Steps[T], each_step: Callable[[], object] = lambda: None) -> T:
    while True:
        try:
            next(steps)
        except StopIteration as stop:
            result: T = stop.value
            return result
        each_step()


def call_on_thread(work: Callable[[], T]) -> Steps[T]:
    """One long call, on a thread. It must change nothing, as closing this leaves it to finish unheard."""
    from concurrent.futures import ThreadPoolExecutor, wait

    pool = ThreadPoolExecutor(1)
    future = pool.submit(work)
    pool.shutdown(wait=False)
    while wait([future], PAUSE).not_done:
        yield WAITING
    return future.result()


def on_a_thread(steps: Steps[T]) -> Steps[T]:
    """For steps that are too long for a window. Closing this waits for the step under way, so none outlives it."""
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
    """For work that takes the whole from one share to another."""
    with closing(steps):
        while True:
            try:
                share = next(steps)
            except StopIteration as stop:
                result: T = stop.value
                return result
            yield start + share * (end - start) if share else WAITING
