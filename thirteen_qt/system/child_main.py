"""The program that every `ChildProcess` runs. It calls the functions of one module as the game asks for them.

It imports that module last, so no library has started a thread or opened a file before the fork.
"""

import os
import signal
import sys
from importlib import import_module

from thirteen_qt.system.child_messages import ERROR, PROGRESS, REPLY, Message, Request, read_message, write_message
from thirteen_qt.system.memory_cap import cap_own_memory


def main(module: str, lifeline: int, most_memory: int, is_low_priority: int) -> None:
    _die_with_the_game(lifeline)
    if is_low_priority:
        _lower_own_priority()
    if most_memory:
        cap_own_memory(most_memory)
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Nothing that the work reads or prints may touch the messages.
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)

    def report_progress(progress: object) -> None:
        write_message(replies, Message(PROGRESS, progress))

    def answer(asked: Message) -> None:
        function = getattr(import_module(module), asked.subject)
        reply = function(Request(asked.value, bytes(asked.data), report_progress))
        write_message(replies, Message(REPLY, reply.value, reply.data))

    try:
        while True:
            answer(read_message(requests))
    except Exception:
        import traceback

        write_message(replies, Message(ERROR, traceback.format_exc()))
    finally:
        # An ordinary exit would wait for any thread that the work has started.
        os._exit(1)


def _die_with_the_game(lifeline: int) -> None:
    """Forks a process that kills this whole process group when the game's end of the `lifeline` pipe closes.

    A thread could not do it, since a busy library may never let another thread run. On Windows a job object does it.
    """
    if sys.platform != "win32":
        if os.fork() == 0:
            os.closerange(0, 3)
            os.read(lifeline, 1)
            os.killpg(0, signal.SIGKILL)
        os.close(lifeline)


def _lower_own_priority() -> None:
    if sys.platform == "win32":
        import psutil

        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
