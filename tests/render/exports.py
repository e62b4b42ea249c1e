"""Exports that go wrong, where another process can import them."""

import os
import threading


def ends_badly(error, path):
    """With None, the process dies."""
    path.write_text("half")
    yield None
    if error:
        raise error
    os._exit(0)


def never_ends(path):
    path.write_text("half")
    yield None
    threading.Event().wait(120)
