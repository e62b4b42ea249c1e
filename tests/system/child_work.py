"""Functions for the tests of `ChildProcess`, in a module that the child can import."""

import os
import subprocess
import sys
import time
from pathlib import Path

from thirteen_qt.system.child_messages import Reply

_remembered = []


def echo(request):
    print("noise", flush=True)
    os.write(1, b'["reply", "false", 0]\n')
    _remembered.append(request.value)
    return Reply([_remembered, sys.stdin.read()], request.data[::-1])


def pid(_request):
    return Reply(os.getpid())


def count(request):
    for step in request.value:
        request.report_progress(step)
    return Reply("counted")


def hang(request):
    """Starts a program, reports both process ids, and then lets no other thread run."""
    helper = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
    request.report_progress([os.getpid(), helper.pid])
    return Reply(10**10**10)


def report_until_file_exists(request):
    while not Path(request.value).exists():
        request.report_progress(None)
        time.sleep(0.01)
    return Reply("found")


def fail(_request):
    raise KeyError("no such thing")


def die(_request):
    os._exit(0)


def use_memory(request):
    held = b"x" * request.value
    time.sleep(99)
    return Reply(len(held))
