"""Queues the work of a drawing process, so that nobody has to wait for it."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from thirteen_qt.packs import limits
from thirteen_qt.render.bitmaps import PhotoError
from thirteen_qt.render.outside.answer import Answer
from thirteen_qt.system.child_process import ChildError, ChildProcess, Failure
from thirteen_qt.system.steps import PAUSE, WAITING, Steps

_START_SECONDS, _IDLE_SECONDS = 60, 8
_MOST_QUEUED = 400
_PIXELS_A_SECOND = 200_000
"""A drawing gets a second more for each so many pixels beyond the first million."""
_CAUSES = {Failure.TOO_SLOW: "too_slow", Failure.STOPPED: "cancelled"}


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
"""A function that runs on the queue's thread, and may look in the cache before it asks."""


class DrawingQueue:
    """Does one piece of work at a time. Its thread and its process are there only while there is work."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._queue: list[tuple[Future[Answer], Work]] = []
        self._is_serving = False
        self._current: Future[Answer] | None = None
        self._cancelled: Future[Answer] | None = None
        self._child: ChildProcess | None = None

    def start(self, work: Work) -> Future[Answer]:
        """Queues the work ahead of the rest, as the player is looking at it. The future may raise PhotoError."""
        future: Future[Answer] = Future()
        with self._changed:
            self._queue.append((future, work))
            if len(self._queue) > _MOST_QUEUED:
                # The oldest work is dropped. It may be for sizes that the window only passed through.
                self._queue[-_MOST_QUEUED - 1][0].cancel()
            self._changed.notify()
            if not self._is_serving:
                self._is_serving = True
                threading.Thread(target=self._serve, name="drawing queue", daemon=True).start()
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
            self._cancelled = future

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
            self._current = self._cancelled = None
            del future, work
        if child:
            child.stop()

    def _ask(self, question: Question) -> Answer:
        source = question.source
        path, data = (str(source.absolute()), b"") if isinstance(source, Path) else ("", source)
        order = (question.task, path, dict(question.details))
        child = self._child if self._child and self._child.is_running else self._start_child()
        try:
            reply = child.call("draw", order, data, seconds=question.seconds, is_cancelled=self._is_cancelled)
        except ChildError as error:
            raise PhotoError(_CAUSES.get(error.failure, "crashed")) from error
        answer = Answer.from_reply(reply)
        if "cause" in answer.facts:
            raise PhotoError(answer.facts["cause"])
        return answer

    def _start_child(self) -> ChildProcess:
        """Starts a process and waits until it is ready. That is no part of any image's time, and no image's fault."""
        if self._child:
            self._child.stop()
        self._child = ChildProcess("thirteen_qt.render.outside.worker", most_memory=limits.MAX_DRAWING_MEGABYTES << 20)
        try:
            self._child.call("prepare", seconds=_START_SECONDS, is_cancelled=self._is_cancelled)
        except ChildError as error:
            raise PhotoError("no_process") from error
        return self._child

    def _is_cancelled(self) -> bool:
        return self._cancelled is self._current


for_the_table, for_reading = DrawingQueue(), DrawingQueue()
"""There are two, so that a slow file that is being installed holds up no card."""
