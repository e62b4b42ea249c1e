"""Exports that go wrong, where another process can import them."""

import os
import threading
from pathlib import Path

from thirteen_qt.render.pending import ArtError
from thirteen_qt.studio.gift_file import GiftTooLarge

ERRORS = {
    "full": OSError(28, "full"),
    "denied": PermissionError(13, "denied"),
    "art": ArtError(Path("a.svg"), "too_slow"),
    "large": GiftTooLarge(),
    "memory": MemoryError(),
    "fault": KeyError("a fault in the game"),
}


def ends_badly(error, path):
    """With None, the process dies."""
    path.write_text("half")
    yield None
    if error:
        raise ERRORS[error]
    os._exit(0)


def never_ends(path):
    path.write_text("half")
    yield None
    threading.Event().wait(120)


def describes(value, path):
    path.write_text(ascii(value))
    yield None
