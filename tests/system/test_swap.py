import errno
import os
import shutil
import threading
from itertools import count
from pathlib import Path

import pytest

from tests.kills import assert_old_or_new, files_in, is_killed_at, launch, needs_fork
from tests.sample_packs import write_folder
from thirteen_qt.cli.main import main
from thirteen_qt.system import swap as swapping
from thirteen_qt.system.paths import swap_journal
from thirteen_qt.system.swap import Change, swap


@pytest.fixture
def changes(home):
    """A file that is replaced, a folder that is replaced and kept, a new file, and a folder that is deleted."""
    write_folder(home, {"a/file": b"old", "a/folder/x": b"old", "a/gone/x": b"old"})
    write_folder(home / "new", {"file": b"new", "folder/y": b"new", "added": b"new"})
    return [
        Change(home / "a/file", home / "new/file"),
        Change(home / "a/folder", home / "new/folder", home / "kept/folder"),
        Change(home / "a/added", home / "new/added"),
        Change(home / "a/gone"),
    ]


def state():
    return files_in("a", "kept")


def refuse_rename(monkeypatch, is_refused, code):
    replace = Path.replace

    def refusing(source, target):
        if is_refused(source, target):
            raise OSError(code, os.strerror(code))
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)


def test_a_swap_adds_replaces_keeps_and_deletes(changes, home):
    swap(changes)
    found = {name: (home / name).read_bytes() for name in state()}
    assert found == {"a/file": b"new", "a/folder/y": b"new", "a/added": b"new", "kept/folder/x": b"old"}


@needs_fork
@pytest.mark.long
def test_a_kill_at_any_write_of_a_swap_or_of_its_repair_leaves_the_old_state_or_the_new(changes):
    assert_old_or_new(lambda: swap(changes), state, also_in_the_repair=True)


@needs_fork
@pytest.mark.long
def test_so_does_a_kill_where_there_are_no_hard_links_and_the_old_is_kept_on_another_disk(changes, monkeypatch):
    def no_link(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", no_link)
    refuse_rename(monkeypatch, lambda _, target: target.parent.name == "kept", errno.EXDEV)
    assert_old_or_new(lambda: swap(changes), state)


@needs_fork
@pytest.mark.long
def test_so_does_a_kill_while_a_refused_swap_is_taken_back(changes, home, tmp_path, monkeypatch):
    def refused():
        refuse_rename(monkeypatch, lambda source, _: source.name == "gone", errno.EIO)
        with pytest.raises(OSError, match="Input/output"):
            swap(changes)

    start, old = shutil.copytree(home, tmp_path / "start"), state()
    swap(changes)
    new = state()
    for number in count():
        shutil.rmtree(home)
        shutil.copytree(start, home)
        if not is_killed_at(number, refused):
            break
        launch()
        assert state() in (old, new), number
    assert state() == old


@pytest.mark.parametrize("failing", range(5))
def test_a_swap_in_which_any_rename_is_refused_changes_nothing(changes, monkeypatch, failing):
    old, renames = state(), count()
    refuse_rename(monkeypatch, lambda *_: next(renames) == failing, errno.EIO)
    with pytest.raises(OSError, match="Input/output"):
        swap(changes)
    assert (state(), swap_journal().exists()) == (old, False)


@needs_fork
def test_a_command_repairs_a_data_folder_even_if_it_was_moved_after_the_kill(changes, home, tmp_path, monkeypatch):
    def die_in_the_middle():
        refuse_rename(monkeypatch, lambda _, target: target.name == "added" and os._exit(9), 0)
        swap(changes)

    assert is_killed_at(-1, die_in_the_middle)
    monkeypatch.setenv("THIRTEEN_HOME", str(home.rename(tmp_path / "moved")))
    assert main(["history"]) == 0
    assert sorted(state()) == ["a/added", "a/file", "a/folder/y", "kept/folder/x"]


def test_a_launch_waits_for_a_swap_that_is_still_running(changes, monkeypatch):
    other, move = threading.Thread(target=swapping.finish_interrupted_swap), shutil.move

    def move_as_another_game_starts(source, target):
        move(source, target)
        if source.name == "folder":
            other.start()
            other.join(0.1)

    monkeypatch.setattr(shutil, "move", move_as_another_game_starts)
    swap(changes)
    other.join()
    assert sorted(state()) == ["a/added", "a/file", "a/folder/y", "kept/folder/x"]


def test_a_full_disk_refuses_what_is_new_but_lets_a_player_delete(changes, monkeypatch):
    def full(_file):
        raise OSError(errno.ENOSPC, "No space left on device")

    old = state()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        swap(changes)
    assert state() == old
    swap([changes[1]._replace(new=None), changes[-1]])
    assert sorted(state()) == ["a/file", "kept/folder/x"]


@pytest.mark.parametrize("junk", [b"", b"\xff\0", b"[[1]]\ncommitted", b"[[null, null, null, null]]\ncommitted", b"7"])
def test_junk_in_the_journal_and_the_lock_stops_nothing(changes, junk):
    old = state()
    swap_journal().write_bytes(junk)
    swap_journal().with_suffix(".lock").write_bytes(junk * 99)
    launch()
    assert (state(), swap_journal().exists()) == (old, False)
