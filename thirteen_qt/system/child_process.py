"""Runs work in a child process, under a deadline. The child, and all that it starts, never outlives the game.

The work is a module's function that takes a `Request` and returns a `Reply`:

    with ChildProcess("thirteen_qt.plugin_host.worker") as child:
        reply = child.call("load", {"path": "bot.py", "entry_point": ""}, seconds=5)
"""

import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Generator
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from enum import StrEnum
from queue import Empty, SimpleQueue
from typing import IO, Any, Self

from thirteen_qt.system import memory_cap, processes
from thirteen_qt.system.child_messages import PROGRESS, REPLY, Message, Reply, read_message, write_message
from thirteen_qt.system.steps import PAUSE, WAITING, Steps

_CHECK_SECONDS = 0.05
"""A waiting call checks the clock, the child's memory and whether it is cancelled this often."""
_LAST_OUTPUT_SECONDS = 0.2


class Failure(StrEnum):
    NOT_STARTED = "could not be started"
    TOO_SLOW = "did not answer in time"
    DIED = "ended without an answer"
    RAISED = "raised an exception"
    STOPPED = "was stopped"


class ChildError(Exception):
    """A call got no reply, and the process has been ended. `detail` is the traceback or the system's message."""

    def __init__(self, failure: Failure, detail: str = "") -> None:
        super().__init__(f"the child process {failure}\n{detail}".strip())
        self.failure, self.detail = failure, detail


class ChildProcess:
    """One process that takes one call at a time, and keeps its state between calls. Stop it when it is done.

    A thread starts the process and works its pipes, so a child that hangs can hold nobody past the deadline.
    """

    def __init__(
        self, module: str, *, most_memory: int = 0, is_low_priority: bool = False, shows_stderr: bool = False
    ) -> None:
        """`most_memory` is in bytes. With `shows_stderr`, the child's standard error goes to the game's."""
        self._module, self._most_memory = module, most_memory
        self._is_low_priority, self._shows_stderr = is_low_priority, shows_stderr
        self._requests: SimpleQueue[Message | None] = SimpleQueue()
        self._received: SimpleQueue[Message | ChildError] = SimpleQueue()
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._cleanup = ExitStack()
        self._is_stopped = False
        threading.Thread(target=self._exchange_messages, name=module, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stop()

    @property
    def is_running(self) -> bool:
        """Says whether the process is alive, or still starting."""
        return not self._is_stopped and (self._process is None or self._process.poll() is None)

    def call(
        self,
        function: str,
        value: object = None,
        data: bytes = b"",
        *,
        seconds: float,
        on_progress: Callable[[Any], object] = lambda _progress: None,
        is_cancelled: Callable[[], bool] = lambda: False,
    ) -> Reply:
        """Waits for the function's reply, for `seconds` since its last report of progress. Raises ChildError."""
        with closing(self._ask(Message(function, value, data), seconds, _CHECK_SECONDS)) as messages:
            while (message := next(messages)) is None or message.subject == PROGRESS:
                if is_cancelled():
                    raise ChildError(Failure.STOPPED)
                if message:
                    on_progress(message.value)
        return Reply(message.value, message.data)

    def call_in_steps(self, function: str, value: object = None, data: bytes = b"", *, seconds: float) -> Steps[Reply]:
        """Does what `call` does without holding up a window, and yields the progress. Closing this ends the process."""
        with closing(self._ask(Message(function, value, data), seconds, PAUSE)) as messages:
            while (message := next(messages)) is None or message.subject == PROGRESS:
                yield message.value if message else WAITING
        return Reply(message.value, message.data)

    def call_in_background(
        self,
        function: str,
        value: object = None,
        *,
        seconds: float,
        on_progress: Callable[[Any], object] = lambda _progress: None,
    ) -> Future[Reply]:
        """Makes one `call` on another thread, which also runs the callbacks, and then ends the process."""
        future: Future[Reply] = Future()
        future.set_running_or_notify_cancel()

        def run() -> None:
            try:
                with self:
                    reply = self.call(function, value, seconds=seconds, on_progress=on_progress)
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(reply)

        threading.Thread(target=run, name=f"{self._module}.{function}", daemon=True).start()
        return future

    def stop(self) -> None:
        """Ends the process and all that it started, from any thread. A call that is under way fails at once."""
        with self._lock:
            if not self._is_stopped:
                self._is_stopped = True
                self._received.put(ChildError(Failure.STOPPED))
                self._requests.put(None)
                self._cleanup.close()

    def _ask(self, request: Message, seconds: float, pause: float) -> Generator[Message | None, None, None]:
        """Yields the child's messages, and None after each `pause`. Closed before the reply, it ends the process."""
        if self._is_stopped:
            raise ChildError(Failure.STOPPED)
        self._requests.put(request)
        has_replied, left, last_checked = False, seconds, time.monotonic()
        try:
            while True:
                try:
                    message = self._received.get(timeout=pause)
                except Empty:
                    message = None
                if isinstance(message, ChildError):
                    raise message
                if message and message.subject not in (PROGRESS, REPLY):
                    raise ChildError(Failure.RAISED, str(message.value))
                now = time.monotonic()
                # A long gap means that the computer slept, which is no fault of the child.
                left, last_checked = seconds if message else left - min(1, now - last_checked), now
                if left < 0:
                    raise ChildError(Failure.TOO_SLOW)
                if not message and self._process and memory_cap.is_over_cap(self._process.pid, self._most_memory):
                    raise ChildError(Failure.DIED)
                has_replied = message is not None and message.subject == REPLY
                yield message
        finally:
            if not has_replied:
                self.stop()

    def _exchange_messages(self) -> None:
        try:
            with self._lock:
                if self._is_stopped:
                    return
                self._process = process = self._start()
        except OSError as error:
            self._received.put(ChildError(Failure.NOT_STARTED, str(error)))
            return
        assert process.stdin and process.stdout
        try:
            with process.stdout, process.stdin:
                while request := self._requests.get():
                    write_message(process.stdin, request)
                    del request
                    self._receive_answer(process.stdout)
        except (OSError, ValueError, MemoryError):
            self._received.put(ChildError(Failure.DIED))
        except Exception as error:
            self._received.put(ChildError(Failure.RAISED, repr(error)))

    def _receive_answer(self, stream: IO[bytes]) -> None:
        while (message := read_message(stream)).subject == PROGRESS:
            self._received.put(message)
        self._received.put(message)

    def _start(self) -> "subprocess.Popen[bytes]":
        """Starts the process, and ties it to something that the system closes when the game dies."""
        options: dict[str, Any] = {}
        lifeline = -1
        with ExitStack() as childs_ends:
            if sys.platform == "win32":
                options["creationflags"] = subprocess.CREATE_NO_WINDOW
            else:
                lifeline, games_end = os.pipe()
                childs_ends.callback(os.close, lifeline)
                self._cleanup.callback(os.close, games_end)
                # Linux shares the processor out by session first, so a low priority counts only within the game's.
                options = {"process_group": 0} if self._is_low_priority else {"start_new_session": True}
                options["pass_fds"] = (lifeline,)
            settings = (lifeline, self._most_memory, int(self._is_low_priority))
            process = subprocess.Popen(
                processes.command_for("thirteen_qt.system.child_main", self._module, *map(str, settings)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if self._shows_stderr else subprocess.DEVNULL,
                env=processes.environment(),
                **options,
            )
        if process.stderr:
            relay = threading.Thread(target=_relay_stderr, args=(process.stderr,), name="stderr", daemon=True)
            relay.start()
            self._cleanup.callback(relay.join, _LAST_OUTPUT_SECONDS)
        if sys.platform == "win32":
            from thirteen_qt.system.windows_job import Job

            self._cleanup.callback(Job(process.pid).close)
        self._cleanup.callback(_kill, process)
        return process


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _relay_stderr(stream: IO[bytes]) -> None:
    """Copies the stream to the game's standard error. A child cannot share that: started from a menu, it is closed."""
    with stream:
        while output := os.read(stream.fileno(), 1 << 16):
            with suppress(OSError, ValueError, AttributeError):
                while output:
                    output = output[os.write(sys.stderr.fileno(), output) :]
