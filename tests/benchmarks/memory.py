"""Reads how much memory a process uses."""

from contextlib import suppress

import psutil


def megabytes(pid=None, *, with_children=False):
    """Returns the resident size of that process, or of this one."""
    process, total = psutil.Process(pid), 0
    for each in (process, *(process.children(recursive=True) if with_children else ())):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 2**20
