"""A process of the game's own that is talked to through pipes, and that never outlives the game."""

import os
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress
from typing import IO, Any

from thirteen_qt.system import processes

_LAST_WORDS_SECONDS = 0.2


class ChildProcess:
    """Runs a module, which passes its first argument to `die_with_the_game`. Raises OSError."""

    def __init__(self, module: str, *, is_heard: bool = False) -> None:
        """If it `is_heard`, its standard error is passed on to the game's."""
        self._lifeline = ExitStack()
        """Holds what the system closes when the game dies, which then ends the process."""
        theirs = -1
        options: dict[str, Any] = {}
        if sys.platform == "win32":
            options["creationflags"] = subprocess.CREATE_NO_WINDOW
        else:
            theirs, ours = os.pipe()
            self._lifeline.callback(os.close, ours)
            options = {"pass_fds": (theirs,), "start_new_session": True}
        try:
            self._process = subprocess.Popen(
                processes.command_for(module, str(theirs)),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if is_heard else subprocess.DEVNULL,
                env=processes.environment(),
                **options,
            )
        except OSError:
            self._lifeline.close()
            raise
        finally:
            if theirs >= 0:
                os.close(theirs)
        if sys.platform == "win32":
            from thirteen_qt.system.windows_job import Job

            self._lifeline.callback(Job(self._process.pid).close)
        if self._process.stderr:
            relay = threading.Thread(target=_pass_on, args=(self._process.stderr,), name="stderr", daemon=True)
            relay.start()
            self._lifeline.callback(relay.join, _LAST_WORDS_SECONDS)
        assert self._process.stdin and self._process.stdout
        self.pid = self._process.pid
        self.questions: IO[bytes] = self._process.stdin
        self.answers: IO[bytes] = self._process.stdout
        """Whoever reads it closes it."""

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        """Ends it, and whatever it started. Call it once."""
        with suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self.pid, signal.SIGKILL)
        self._process.kill()
        self._process.wait()
        self._lifeline.close()
        with suppress(OSError):
            self.questions.close()


def _pass_on(errors: IO[bytes]) -> None:
    """Started from a menu, the game has no standard error, or a closed one. A child that shared it could not print."""
    with errors:
        while said := os.read(errors.fileno(), 1 << 16):
            with suppress(OSError, ValueError, AttributeError):
                while said:
                    said = said[os.write(sys.stderr.fileno(), said) :]


def die_with_the_game(lifeline: int) -> None:
    """A second process waits for the game's end of a pipe to close, however busy this one is, and ends them all."""
    if sys.platform != "win32" and lifeline >= 0:
        if os.fork() == 0:
            os.closerange(0, 3)
            os.read(lifeline, 1)
            os.killpg(0, signal.SIGKILL)
        os.close(lifeline)
