"""Holds what the host's sockets and a guest's have in common."""

import logging
from collections.abc import Callable

Post = Callable[[Callable[[], object]], object]
"""Takes a piece of work from any thread, and has it done soon on the thread that owns the save."""


def quiet_logger() -> logging.Logger:
    """Makes a silent logger for `websockets`, which would log each stranger's bad request and, if asked, every card."""
    logger = logging.Logger("websockets")
    logger.disabled = True
    return logger
