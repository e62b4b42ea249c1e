"""Draws images from outside, inside a `ChildProcess`."""

import os

from thirteen_qt.render.bitmaps import allow_system_decoders
from thirteen_qt.render.cache import return_freed_memory
from thirteen_qt.render.outside.tasks import answer
from thirteen_qt.system.child_messages import Reply, Request


def prepare(_request: Request) -> Reply:
    """Sets the process up. It is called first, so that loading Qt counts against no image's deadline."""
    # The stacks of a thread for each core would count against the cap on memory.
    os.environ["QT_NO_GUI_THREADPOOL"] = "1"
    allow_system_decoders()
    return Reply()


def draw(request: Request) -> Reply:
    """Does one of the `tasks` with a file, or with the request's data."""
    task, path, details = request.value
    reply = answer(task, path or request.data, details).to_reply()
    return_freed_memory()
    return reply
