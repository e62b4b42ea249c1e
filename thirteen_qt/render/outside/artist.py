"""The game's end of the conversation with a drawing process."""

import json
import os
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from thirteen_qt.packs import limits
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.system import memory_cap
from thirteen_qt.system.child_process import ChildProcess
from thirteen_qt.system.steps import PAUSE, WAITING, Steps

_START_SECONDS, _IDLE_SECONDS = 60, 8
_MOST_QUEUED = 400
_PIXELS_A_SECOND = 200_000
"""For each so many beyond the first million, a drawing gets a second more."""


@dataclass(frozen=True)
class Question:
    task: str
    """The name of a function in `tasks`."""
    source: Path | bytes
    details: Mapping[str, Any] = field(default_factory=dict)
    pixels: int = 0

    @property
    def seconds(self) -> float:
        return limits.MAX_DRAWING_SECONDS + min(50, max(0, self.pixels - 1_000_000) / _PIXELS_A_SECOND)


Ask = Callable[[Question], Answer]
Work = Callable[[Ask], Answer]
"""It runs on the artist's thread, and may look in the cache before it asks."""


class Artist:
    """Does one piece of work at a time. Its thread and its process are there only while there is work."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: list[tuple[Future[Answer], Work]] = []
        self._is_serving = False
        self._current: Future[Answer] | None = None
        self._abandoned: Future[Answer] | None = None
        self._child: ChildProcess | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._queue or self._current)

    def start(self, work: Work) -> Future[Answer]:
        """The newest is done first: it is what the player is looking at. The future may raise PhotoError."""
        future: Future[Answer] = Future()
        with self._changed:
            self._queue.append((future, work))
            if len(self._queue) > _MOST_QUEUED:
                # Such as the sizes that a window passed through.
                self._queue[-_MOST_QUEUED - 1][0].cancel()
            self._changed.notify()
            if not self._is_serving:
                self._is_serving = True
                threading.Thread(target=self._serve, name="artist", daemon=True).start()
        return future

    def in_steps(self, work: Work | Question) -> Steps[Answer]:
        future = self.start((lambda ask: ask(work)) if isinstance(work, Question) else work)
        try:
            while not wait([future], PAUSE).done:
                yield WAITING
        finally:
            self.cancel(future)
        return future.result()

    def cancel(self, future: Future[Answer]) -> None:
        if not future.cancel() and not future.done():
            self._abandoned = future

    def _serve(self) -> None:
        while True:
            with self._changed:
                if not self._changed.wait_for(lambda: self._queue, _IDLE_SECONDS):
                    child, self._child, self._is_serving = self._child, None, False
                    break
                future, work = self._queue.pop()
            if future.set_running_or_notify_cancel():
                self._current = future
                try:
                    future.set_result(work(self._ask))
                except Exception as error:
                    future.set_exception(error)
            self._current = self._abandoned = None
            del future, work
        if child:
            child.stop()
            child.answers.close()

    def _ask(self, question: Question) -> Answer:
        source = question.source
        path, data = (os.fspath(source.absolute()), b"") if isinstance(source, Path) else ("", source)
        head = {"task": question.task, "path": path, "length": len(data), "details": dict(question.details)}
        child = self._child if self._child and self._child.is_running else self._new_child()
        with self._watched(child, question.seconds):
            child.questions.write(json.dumps(head).encode() + b"\n" + data)
            child.questions.flush()
            answer = Answer.read(child.answers)
        if "cause" in answer.facts:
            raise PhotoError(answer.facts["cause"])
        return answer

    def _new_child(self) -> ChildProcess:
        """Its start is no part of any image's time, and no image's fault."""
        if self._child:
            self._child.stop()
            self._child.answers.close()
            self._child = None
        try:
            self._child = child = ChildProcess("thirteen_qt.render.outside.child")
            with self._watched(child, _START_SECONDS):
                Answer.read(child.answers)
        except (OSError, PhotoError) as error:
            raise PhotoError("no_process") from error
        return child

    @contextmanager
    def _watched(self, child: ChildProcess, seconds: float) -> Iterator[None]:
        """Ends the process if the block overruns, fails or is abandoned, and raises PhotoError."""
        over = threading.Event()
        causes: list[str] = []

        def watch() -> None:
            left, last = seconds, time.monotonic()
            while not over.wait(0.2 if memory_cap.MUST_BE_WATCHED else 0.05):
                # Time for which the computer slept is no fault of the image.
                left -= min(1, time.monotonic() - last)
                last = time.monotonic()
                if self._abandoned and self._abandoned is self._current:
                    causes.append("cancelled")
                elif left < 0:
                    causes.append("too_slow")
                elif (
                    memory_cap.MUST_BE_WATCHED and memory_cap.memory_of(child.pid) > limits.MAX_DRAWING_MEGABYTES << 20
                ):
                    causes.append("crashed")
                if causes:
                    return child.stop()
            return None

        watcher = threading.Thread(target=watch, name="artist's deadline", daemon=True)
        watcher.start()
        has_answered = False
        try:
            with suppress(OSError, ValueError):
                yield
                has_answered = True
        finally:
            over.set()
            watcher.join()
        if causes or not has_answered:
            if not causes:
                child.stop()
            child.answers.close()
            self._child = None
            raise PhotoError(causes[0] if causes else "crashed")


for_the_table, for_reading = Artist(), Artist()
"""Apart, so that a slow file that is being installed holds up no card."""
