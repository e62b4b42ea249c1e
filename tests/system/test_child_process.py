import itertools
import json
import subprocess
import sys
import time
from contextlib import suppress
from queue import SimpleQueue
from types import SimpleNamespace

import psutil
import pytest

from tests.samples import ROOT
from thirteen_qt.system import child_process, memory_cap, processes
from thirteen_qt.system.child_process import ChildError, ChildProcess, Failure
from thirteen_qt.system.steps import WAITING

WORK = "tests.system.child_work"
PATIENT = 120


@pytest.fixture
def child():
    with ChildProcess(WORK) as child:
        yield child


def failure_of(call, *arguments, seconds=PATIENT, **more):
    with pytest.raises(ChildError) as caught:
        call(*arguments, seconds=seconds, **more)
    return caught.value


def is_alive(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    return False


def wait_until_gone(pids):
    deadline = time.monotonic() + 30
    while any(map(is_alive, pids)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_values_and_data_arrive_whole_whatever_the_work_prints(child):
    data = bytes(range(256)) * 4096
    assert child.call("echo", "十三\n\udcff", data, seconds=PATIENT) == ([["十三\n\udcff"], ""], data[::-1])
    assert child.call("echo", {"a": None}, seconds=PATIENT) == ([["十三\n\udcff", {"a": None}], ""], b"")


def test_progress_reaches_each_kind_of_call(child):
    heard = []
    assert child.call("count", [0, None, 0.5], seconds=PATIENT, on_progress=heard.append).value == "counted"
    heard += [step for step in child.call_in_steps("count", [None, 0.7], seconds=PATIENT) if step != WAITING]
    assert child.call_in_background("count", [9], seconds=PATIENT, on_progress=heard.append).result().value == "counted"
    assert (heard, child.is_running) == ([0, None, 0.5, None, 0.7, 9], False)


@pytest.mark.parametrize(("function", "failure"), [("fail", Failure.RAISED), ("die", Failure.DIED)])
def test_a_failure_is_named_and_ends_the_process(child, function, failure):
    error = failure_of(child.call, function)
    assert (error.failure, "no such thing" in error.detail) == (failure, function == "fail")
    assert failure_of(child.call, "pid").failure is Failure.STOPPED


def test_a_program_that_cannot_be_started_fails_the_call(monkeypatch, tmp_path):
    monkeypatch.setattr(processes, "command_for", lambda *_: [str(tmp_path / "absent")])
    assert failure_of(ChildProcess(WORK).call, "pid").failure is Failure.NOT_STARTED


def test_the_deadline_holds_even_if_the_child_never_reads_its_request(monkeypatch):
    monkeypatch.setattr(processes, "command_for", lambda *_: [sys.executable, "-c", "import time; time.sleep(99)"])
    assert failure_of(ChildProcess(WORK).call, "echo", None, bytes(1 << 22), seconds=0.1).failure is Failure.TOO_SLOW


@pytest.fixture
def hour_between_checks(child, monkeypatch):
    child.call("pid", seconds=PATIENT)
    monkeypatch.setattr(child_process, "time", SimpleNamespace(monotonic=itertools.count(0, 3600).__next__))


def test_time_for_which_the_computer_slept_is_not_counted(child, hour_between_checks):
    steps = child.call_in_steps("use_memory", 1, seconds=10)
    assert list(itertools.islice(steps, 10)) == [WAITING] * 10
    with pytest.raises(ChildError, match="in time"):
        next(steps)


def test_progress_starts_the_deadline_again(child, hour_between_checks, tmp_path):
    reports = itertools.count()

    def let_it_end(_progress):
        if next(reports) == 45:
            (tmp_path / "end").touch()

    assert child.call("report_until_file_exists", str(tmp_path / "end"), seconds=40, on_progress=let_it_end).value


@pytest.mark.parametrize("way", ["stop", "cancel", "close"])
def test_giving_up_ends_the_child_and_what_it_started(child, way):
    if way == "stop":
        heard = SimpleQueue()
        future = child.call_in_background("hang", seconds=PATIENT, on_progress=heard.put)
        pids = heard.get(timeout=PATIENT)
        child.stop()
        assert future.exception(PATIENT).failure is Failure.STOPPED
    elif way == "cancel":
        pids = []
        error = failure_of(child.call, "hang", on_progress=pids.extend, is_cancelled=lambda: bool(pids))
        assert error.failure is Failure.STOPPED
    else:
        steps = child.call_in_steps("hang", seconds=PATIENT)
        pids = next(filter(None, steps))
        steps.close()
    assert len(pids) == 2
    wait_until_gone(pids)


@pytest.mark.parametrize("is_low_priority", [False, True])
def test_no_child_outlives_a_killed_game(is_low_priority):
    code = (
        "from thirteen_qt.system.child_process import ChildProcess\n"
        f"child = ChildProcess({WORK!r}, is_low_priority={is_low_priority})\n"
        "child.call('hang', seconds=99, on_progress=lambda pids: print(pids, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, stdout=subprocess.PIPE) as game:
        pids = json.loads(game.stdout.readline())
        were_alive, priority = all(map(is_alive, pids)), psutil.Process(pids[0]).nice()
        game.kill()
    assert (were_alive, priority != psutil.Process().nice()) == (True, is_low_priority)
    wait_until_gone(pids)


def test_a_child_cannot_pass_its_cap_on_memory():
    with ChildProcess(WORK, most_memory=100 << 20) as child:
        assert child.call("pid", seconds=PATIENT).value
        error = failure_of(child.call, "use_memory", 200 << 20)
    assert error.failure is Failure.DIED or "MemoryError" in error.detail


def test_the_game_ends_a_greedy_child_where_the_system_would_not(monkeypatch):
    command_for = processes.command_for
    monkeypatch.setattr(memory_cap, "SYSTEM_ENFORCES_CAP", False)
    monkeypatch.setattr(processes, "command_for", lambda *words: command_for(*words[:3], "0", "0"))
    with ChildProcess(WORK, most_memory=100 << 20) as child:
        assert child.call("pid", seconds=PATIENT).value
        assert failure_of(child.call, "use_memory", 200 << 20).failure is Failure.DIED


@pytest.mark.skipif(sys.platform == "win32", reason="counts file descriptors")
def test_a_stopped_child_leaves_no_open_file():
    before, deadline = psutil.Process().num_fds(), time.monotonic() + 30
    for function in ("pid", "die", None):
        with ChildProcess(WORK, shows_stderr=True) as child, suppress(ChildError):
            if function:
                child.call(function, seconds=PATIENT)
    while psutil.Process().num_fds() > before:
        assert time.monotonic() < deadline
        time.sleep(0.02)
