"""Kills a piece of work at each of its writes in turn, and checks what the next launch finds."""

import hashlib
import os
import shutil
import sqlite3
import sys
import traceback
import warnings
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

import pytest

from thirteen_qt.cli.main import _finish_interrupted_work
from thirteen_qt.system.paths import data_folder, swap_journal

needs_fork = pytest.mark.skipif(not sys.platform.startswith("linux"), reason="it forks a process that has loaded Qt")
_KILLED = 9
_WRITES = {"os.rename", "os.link", "os.remove", "os.rmdir", "os.mkdir", "os.truncate", "os.chmod", "fsync", "commit"}


def is_killed_at(number, work):
    """Runs `work` in a child that dies just before its write of that number. Returns False if it has fewer."""
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if child:
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        assert status in (0, _KILLED)
        return status == _KILLED
    writes, connect = count(), sqlite3.connect

    def audit(event, arguments):
        if event == "os.mkdir" and Path(arguments[0]).is_dir():
            return
        is_write = event in _WRITES or (event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR))
        if is_write and next(writes) == number:
            os._exit(_KILLED)

    def ignore_synchronous(_action, name, *_):
        return sqlite3.SQLITE_IGNORE if name == "synchronous" else sqlite3.SQLITE_OK

    def traced(file, *arguments, **options):
        db = connect(file, *arguments, **options)
        if file != ":memory:" and not options.get("uri") and not str(file).endswith(".lock"):
            # A kill loses nothing that was written, so nothing need wait for the disk.
            with suppress(sqlite3.DatabaseError):
                db.execute("PRAGMA synchronous = OFF")
            db.set_authorizer(ignore_synchronous)
            db.set_trace_callback(lambda sql: sql.strip().startswith(("COMMIT", "VACUUM")) and sys.audit("commit"))
        return db

    try:
        sqlite3.connect, os.fsync = traced, lambda _file: sys.audit("fsync")
        sys.dont_write_bytecode = True
        sys.addaudithook(audit)
        work()
    except BaseException:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def launch():
    """Does what every launch does first."""
    _finish_interrupted_work()


def files_in(*names):
    """Returns a digest of each file in those folders of the data folder, but for the installer's scratch files."""
    files = (file for name in names for file in (data_folder() / name).rglob("*") if file.is_file())
    found = {file.relative_to(data_folder()).as_posix(): hashlib.md5(file.read_bytes()).hexdigest() for file in files}
    return {name: digest for name, digest in found.items() if ".installing-" not in name}


def note_in(save):
    """Returns the save's `note` preference, or what is wrong with the file."""
    if not save.exists():
        return "missing"
    try:
        with closing(sqlite3.connect(save)) as db:
            return db.execute("SELECT (SELECT value FROM preferences WHERE key = 'note')").fetchone()[0]
    except sqlite3.DatabaseError:
        return "damaged"


def _copy(source, target):
    shutil.rmtree(target, ignore_errors=True)
    return shutil.copytree(source, target, symlinks=True)


def assert_old_or_new(work, state, *, also_in_the_repair=False):
    """After a kill at any write of `work`, and then a launch, `state()` is as before the work or as after it."""
    home = data_folder()
    start, old = _copy(home, Path(f"{home} start")), state()
    # In this process, so that no child has to import anything.
    work()
    new, seen = state(), []
    assert new != old
    for number in count():
        _copy(start, home)
        if not is_killed_at(number, work):
            break
        if also_in_the_repair and swap_journal().exists():
            killed = _copy(home, Path(f"{home} killed"))
            for again in count():
                if not is_killed_at(again, launch):
                    break
                launch()
                assert state() in (old, new), f"killed at write {number}, and at write {again} of the repair"
                _copy(killed, home)
        launch()
        seen.append(state())
        assert seen[-1] in (old, new), f"killed at write {number}"
        assert not swap_journal().exists()
    assert old in seen
    assert state() == new
