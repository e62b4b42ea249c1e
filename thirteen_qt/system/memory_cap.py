"""Keeps a child process within a number of bytes."""

import os
import subprocess
import sys
from contextlib import suppress

MUST_BE_WATCHED = sys.platform in ("darwin", "win32")
"""Neither macOS nor Wine enforces such a limit, so the parent also asks `memory_of` now and then."""


def cap_own_memory(most: int) -> None:
    """Beyond it, an allocation fails. A crash then leaves no core file, and shows no dialog."""
    if sys.platform == "win32":
        from thirteen_qt.system.windows_job import Job

        # Never closed: the system does that as the process ends.
        Job(os.getpid(), most_memory=most)
    else:
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, most)):
            # A lower limit may be in force already.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def memory_of(pid: int) -> int:
    """0 if it is not known."""
    if sys.platform == "win32":
        from thirteen_qt.system.windows_job import working_set

        return working_set(pid)
    with suppress(OSError, ValueError):
        return 1024 * int(subprocess.run(["/bin/ps", "-o", "rss=", "-p", str(pid)], capture_output=True).stdout)
    return 0
