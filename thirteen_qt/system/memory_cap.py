"""Keeps a child process within a number of bytes."""

import os
import sys
from contextlib import suppress

SYSTEM_ENFORCES_CAP = sys.platform not in ("darwin", "win32")
"""Neither macOS nor Wine enforces such a limit, so there the game also watches the child."""


def cap_own_memory(most: int) -> None:
    """Makes any allocation beyond `most` fail. A crash then leaves no core file, and shows no dialog."""
    if sys.platform == "win32":
        from thirteen_qt.system.windows_job import Job

        # The job is never closed: the system does that as the process ends.
        Job(os.getpid(), most_memory=most)
    else:
        import resource

        for kind, limit in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_DATA, most)):
            # A lower limit may be in force already.
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, (limit, limit))


def is_over_cap(pid: int, most: int) -> bool:
    """Says whether the game must end that process itself for using more than `most`. A cap of 0 is no cap."""
    if SYSTEM_ENFORCES_CAP or not most:
        return False
    import psutil

    try:
        return psutil.Process(pid).memory_info().rss > most
    except psutil.Error:
        return False
