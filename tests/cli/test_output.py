"""What the commands do when their output cannot be written, or is aimed at a file that should stay."""

import errno
import io
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.matches import long_evening
from tests.samples import MEI, ROOT
from thirteen_qt.cli.main import main
from thirteen_qt.store.store import Store

GAME_FILES = (
    *("thirteen.sqlite3", "thirteen.lock", "serve.sqlite3", "serve.sqlite3-wal", "serve.sqlite3-shm", "serve.lock"),
    *("thirteen-format-2.sqlite3", "backups/automatic-000001-2026-01-01.zip", "replaced/before-restore.zip"),
    *("plugins/mine/pack.toml", "plugins/bot.py", "removed/old/pack.toml", "drafts/own-1/design.json"),
)
EXPORTS = [["history", "--csv"], ["backup"]]
needs_links = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets few users make links")


@pytest.fixture
def family(home, matches):
    """A data folder with a file of each kind, while `serve` runs."""
    long_evening(matches, 3)
    with closing(Store(home / "serve.sqlite3")) as hosted:
        hosted.write_ahead()
        hosted.set_preferences(note="hosted")
        for file in (home / name for name in GAME_FILES):
            if not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_text("the game's")
        yield home


def identities(folder):
    return {file: (file.stat().st_ino, file.stat().st_size) for file in folder.rglob("*") if file.is_file()}


def is_refused(result):
    status, out, err = result
    return (status, out, err.count("\n")) == (2, "", 1) and "that is the game's own file" in err


@pytest.mark.parametrize("command", EXPORTS)
def test_no_export_replaces_a_file_of_the_game(thirteen, family, command):
    before = identities(family)
    for name in (*GAME_FILES, "thirteen.sqlite3-journal", "SERVE.sqlite3-journal", "swap.journal", "cache/a", "logs"):
        assert is_refused(thirteen(*command, family / name)), name
    assert identities(family) == before


@needs_links
@pytest.mark.parametrize("command", EXPORTS)
def test_links_do_not_hide_a_file_of_the_game(thirteen, family, tmp_path, command):
    (tmp_path / "folder").symlink_to(family)
    (tmp_path / "file").symlink_to(family / "plugins/bot.py")
    (tmp_path / "hard").hardlink_to(family / "serve.sqlite3")
    (family / "plugins/mine").rename(tmp_path / "pack")
    (family / "plugins/mine").symlink_to(tmp_path / "pack")
    (family / "backups").rename(tmp_path / "elsewhere")
    (family / "backups").symlink_to(tmp_path / "elsewhere")
    for name in (
        *("folder/serve.sqlite3-wal", "file", "hard", "pack/pack.toml", "elsewhere/automatic-000001-2026-01-01.zip"),
        "elsewhere/../folder/serve.lock",
    ):
        assert is_refused(thirteen(*command, tmp_path / name)), name


def test_render_and_pack_new_leave_the_games_files_alone(thirteen, family, qapp):
    (family / "plugins/mine/back.png").write_text("art")
    before = identities(family)
    assert is_refused(thirteen("render", "--height", 16, "--out", family / "plugins/mine"))
    for name in ("thirteen.sqlite3-journal", "logs", "cache/pack"):
        assert is_refused(thirteen("pack", "new", family / name)), name
    assert is_refused(thirteen("render", "--height", 16, "--out", family / "thirteen.sqlite3-journal"))
    assert identities(family) == before
    assert thirteen("pack", "new", family / "plugins/another")[0] == 0


@pytest.mark.parametrize("command", EXPORTS)
def test_a_file_of_the_players_may_lie_in_the_data_folder(thirteen, family, command):
    for name in ("mine", "mine", "backups/mine"):
        assert thirteen(*command, family / name)[0] == 0
        assert (family / name).stat().st_size


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such pipes")
def test_an_export_does_not_remove_a_pipe_or_a_device(thirteen, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    status, _, err = thirteen("history", "--csv", pipe)
    assert (status, "not an ordinary file" in err, pipe.is_fifo()) == (2, True, True)


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize("command", [*EXPORTS, ["render", "--height", "16", "--out"]])
def test_a_terminal_is_asked_before_a_file_is_replaced_and_enter_declines(qapp, store, tmp_path, monkeypatch, command):
    (file := tmp_path / "As.png").write_bytes(b"mine")
    for typed, status in (("\n", 2), ("", 2), ("y\n", 0)):
        assert file.read_bytes() == b"mine"
        monkeypatch.setattr(sys, "stdin", Terminal(typed))
        monkeypatch.setattr(sys, "stderr", asked := Terminal())
        assert main([*command, str(tmp_path if command[0] == "render" else file)]) == status
        assert asked.getvalue().startswith(f"Replace {file}? [y/N]")
    assert file.read_bytes() != b"mine"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
@pytest.mark.parametrize(
    ("words", "unbuffered"),
    [("history", ""), ("history --json", "1"), ("arrange", ""), ("--help", "1"), ("--version", "")],
)
def test_a_full_standard_output_is_named_once(matches, words, unbuffered):
    long_evening(matches, 3)
    command, environment = [sys.executable, "-m", "thirteen_qt", *words.split()], {"PYTHONUNBUFFERED": unbuffered}
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            command, cwd=ROOT, env=os.environ | environment, input=MEI, text=True, stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert done.stderr == "thirteen: cannot write to standard output: the disk is full; free some space and try again\n"


def test_a_restore_blames_the_read_only_data_folder_and_not_the_zip(thirteen, store, home, tmp_path, monkeypatch):
    def refuse(*, dir, **_):
        raise OSError(errno.EROFS, "Read-only file system", str(dir))

    assert thirteen("backup", tmp_path / "good.zip")[0] == 0
    monkeypatch.setattr("tempfile.mkdtemp", refuse)
    assert thirteen("restore", tmp_path / "good.zip") == (
        2,
        "",
        f"thirteen: cannot write to {home}: the disk is read-only\n",
    )
    assert f"{tmp_path / 'absent.zip'}: No such file" in thirteen("restore", tmp_path / "absent.zip")[2]


def test_pack_new_names_a_full_disk_and_can_be_tried_again(thirteen, qapp, tmp_path, monkeypatch):
    def fill(source, target):
        Path(target).touch()
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("shutil.copyfile", fill)
        status, _, err = thirteen("pack", "new", tmp_path / "mine")
    assert (status, err.splitlines()[1:]) == (2, ["  the disk is full; free some space and try again"])
    assert thirteen("pack", "new", tmp_path / "mine")[0] == 0
