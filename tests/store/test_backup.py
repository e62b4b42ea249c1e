import errno
import hashlib
import json
import os
import shutil
import sqlite3
import sys
import time
import zipfile
from contextlib import closing
from random import Random

import pytest

from tests.sample_packs import write_folder, write_plugin, write_zip
from tests.samples import ROOT
from thirteen_qt.cli.main import main
from thirteen_qt.store import backup as backups
from thirteen_qt.store import database
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import plugins_folder, save_file
from thirteen_qt.system.steps import run_through

CONTENTS = "poker-thirteen-backup.json"


def note(value=None):
    with closing(Store(save_file())) as store:
        if value:
            store.set_preferences(note=value)
        return store.preferences().get("note")


@pytest.fixture
def backup(tmp_path):
    """Of an earlier state than the one that is there now."""
    note("then")
    write_folder(plugins_folder() / "own-1", {"pack.toml": b"then", "source/設計.json": b"{}"})
    write_plugin(plugins_folder(), "mine")
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    note("now")
    write_folder(plugins_folder() / "own-1", {"pack.toml": b"now"})
    write_folder(plugins_folder() / "own-2", {"pack.toml": b"new"})
    return tmp_path / "b.zip"


def state():
    return note(), *((plugins_folder() / name / "pack.toml").read_text() for name in ("own-1", "own-2"))


def rewritten(backup, changes, *, vouched=True, **contents):
    with zipfile.ZipFile(backup) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    listed = json.loads(members[CONTENTS]) | contents
    listed["files"] |= {name: hashlib.sha256(data).hexdigest() for name, data in changes.items() if vouched}
    write_zip(backup, members | {CONTENTS: json.dumps(listed)})


def save_of(tmp_path, script):
    with closing(sqlite3.connect(tmp_path / "made.sqlite3")) as db:
        db.executescript((ROOT / "tests" / "store" / "format-1.sql").read_text(encoding="utf-8") + script)
    return {"thirteen.sqlite3": (tmp_path / "made.sqlite3").read_bytes()}


def test_a_restore_keeps_what_it_replaces_and_can_be_taken_back(backup, home):
    assert not any(name.endswith(".py") for name in zipfile.ZipFile(backup).namelist())
    assert main(["restore", str(backup)]) == 0
    assert state() == ("then", "then", "new")
    (kept,) = (home / "replaced").iterdir()
    assert main(["restore", str(kept)]) == 0
    assert state() == ("now", "now", "new")
    assert (plugins_folder() / "mine.py").exists()


def test_a_backup_that_was_unpacked_and_zipped_again_in_a_folder(backup):
    with zipfile.ZipFile(backup) as archive:
        members = {f"b/{name}": archive.read(name) for name in archive.namelist()}
    assert main(["restore", str(write_zip(backup, {"__MACOSX/._b": b"x", **members}))]) == 0
    assert note() == "then"


def test_a_save_of_an_older_format_in_a_backup_is_upgraded(backup, tmp_path):
    rewritten(backup, save_of(tmp_path, ""))
    assert main(["restore", str(backup)]) == 0
    with closing(Store(save_file())) as store:
        assert (store.players()[1].name, len(list(store.rounds()))) == ("阿明", 2)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda file, _: file.write_bytes(file.read_bytes()[:900]), "cut short"),
        (lambda file, _: write_zip(file, {"pack.toml": b""}), "not a Poker Thirteen backup"),
        (lambda file, _: file.unlink(), "b.zip: " if sys.platform == "win32" else "No such file"),
        (lambda file, _: rewritten(file, {}, format=2), "newer"),
        (lambda file, _: rewritten(file, {"plugins/own-1/pack.toml": b"other"}, vouched=False), "own-1/pack.toml"),
        (lambda file, _: rewritten(file, {"plugins/../../out": b""}), "damaged"),
        (lambda file, _: rewritten(file, {"plugins/run.py": b""}), "run.py is a program"),
        (lambda file, _: rewritten(file, {"thirteen.sqlite3": b"nonsense" * 999}), "damaged"),
        (lambda file, folder: rewritten(file, save_of(folder, "PRAGMA user_version = 99")), "newer"),
        (lambda file, folder: rewritten(file, save_of(folder, "UPDATE rounds SET plays = 'x'")), "damaged"),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause_and_changes_nothing(backup, tmp_path, home, capsys, spoil, said):
    spoil(backup, tmp_path)
    assert main(["restore", str(backup)]) == 2
    assert said in capsys.readouterr().err
    assert state() == ("now", "now", "new")
    assert not (home / "replaced").exists()


def test_a_flipped_byte_is_never_restored_as_something_else(backup):
    data, rng = backup.read_bytes(), Random(1)
    for _ in range(40):
        mangled = bytearray(data)
        mangled[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
        backup.write_bytes(mangled)
        before = state()
        assert (main(["restore", str(backup)]), state()) in ((2, before), (0, ("then", "then", "new")))


def test_nothing_is_restored_under_a_running_game(backup, capsys):
    with closing(Store(save_file())):
        assert main(["restore", str(backup)]) == 2
    assert "another program is using it" in capsys.readouterr().err


def test_a_restore_over_a_damaged_save_keeps_that_too(backup, home):
    save_file().write_bytes(b"mangled" * 999)
    assert main(["restore", str(backup)]) == 0
    assert (note(), [file.read_bytes() for file in home.glob("*damaged*")]) == ("then", [b"mangled" * 999])


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege there")
def test_a_private_save_that_is_a_link_to_another_disk_stays_so(backup, tmp_path):
    elsewhere = save_file().rename(tmp_path / "elsewhere.sqlite3")
    elsewhere.chmod(0o600)
    save_file().symlink_to(elsewhere)
    assert main(["restore", str(backup)]) == 0
    assert (note(), save_file().readlink(), elsewhere.stat().st_mode & 0o777) == ("then", elsewhere, 0o600)


def test_an_empty_save_in_a_backup_is_refused(backup, capsys):
    rewritten(backup, {"thirteen.sqlite3": b""})
    assert (main(["restore", str(backup)]), note()) == (2, "now")
    assert "the save in it is empty" in capsys.readouterr().err


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="other systems take only Unicode names")
def test_a_big5_file_name_and_a_clock_before_1980_are_no_obstacle(backup, monkeypatch):
    file = plugins_folder() / "own-1" / os.fsdecode("牌背.png".encode("big5"))
    file.write_bytes(b"art")
    monkeypatch.setattr(time, "localtime", lambda *_: time.gmtime(0))
    assert main(["backup", str(backup)]) == 0
    file.unlink()
    assert (main(["restore", str(backup)]), file.read_bytes()) == (0, b"art")


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_an_error_that_nobody_expected_is_a_message_and_changes_nothing(backup, monkeypatch, capsys, command):
    before = backup.read_bytes()
    monkeypatch.setattr(Store, "copy_to" if command == "backup" else "file_closed", lambda *_: {}["odd"])
    capsys.readouterr()
    assert (main([command, str(backup)]), state(), backup.read_bytes()) == (2, ("now", "now", "new"), before)
    out, err = capsys.readouterr()
    assert (out, "that failed: KeyError('odd')" in err) == ("", True)


def test_a_backup_that_does_not_read_back_is_not_called_one(backup, tmp_path, monkeypatch, capsys):
    def close_badly(archive, close=zipfile.ZipFile.close):
        file, is_writing = archive.fp, archive.mode == "w"
        close(archive)
        if file and is_writing:
            file.seek(100)
            file.write(b"\0" * 50)

    monkeypatch.setattr(zipfile.ZipFile, "close", close_badly)
    assert (main(["backup", str(tmp_path / "c.zip")]), list(tmp_path.glob("*c.zip*"))) == (2, [])
    assert "did not read back" in capsys.readouterr().err


def test_two_backups_at_once_to_one_file_are_both_whole(backup, store):
    jobs, done = [backups.back_up(store, backup) for _ in range(2)], object()
    while jobs:
        for job in [job for job in jobs if next(job, done) is done]:
            jobs.remove(job)
            assert run_through(backups.check(backup)).packs == 2


def test_each_checked_backup_restores_itself(backup, tmp_path, store):
    run_through(backups.back_up(store, tmp_path / "later.zip"))
    first, _second = (run_through(backups.check(file)) for file in (backup, tmp_path / "later.zip"))
    run_through(backups.restore(store, first))
    assert store.preferences()["note"] == "then"


def test_a_restore_gives_up_on_a_program_that_keeps_reading_and_changes_nothing(backup, monkeypatch, capsys):
    monkeypatch.setattr(database, "_PATIENCE", 0.05)
    with closing(sqlite3.connect(save_file())) as other:
        other.executescript("BEGIN; SELECT * FROM preferences;")
        assert main(["restore", str(backup)]) == 2
    assert "another program is using it" in capsys.readouterr().err
    assert state() == ("now", "now", "new")


@pytest.mark.parametrize("command", [["history", "--csv"], ["backup"]])
def test_no_export_takes_the_saves_place(backup, tmp_path, capsys, command):
    os.link(save_file(), tmp_path / "link.csv")
    for target in (save_file(), save_file().parent / "plugins" / ".." / save_file().name, tmp_path / "link.csv"):
        assert (main([*command, str(target)]), note()) == (2, "now")
        assert "that is the game's own file" in capsys.readouterr().err


def test_a_full_disk_is_named_and_the_zip_is_not_blamed(backup, monkeypatch, capsys):
    def fill(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("thirteen_qt.store.backup_file._place_of", fill)
    assert main(["restore", str(backup)]) == 2
    assert capsys.readouterr().err.startswith("thirteen: the disk is full;")


def test_a_save_on_a_disk_with_no_room_is_backed_up_to_another(backup, home, tmp_path):
    shutil.rmtree(home / "cache")
    (home / "cache").write_text("nothing can be made here")
    (tmp_path / "stick").mkdir()
    assert main(["backup", str(tmp_path / "stick" / "b.zip")]) == 0
    assert [file.name for file in (tmp_path / "stick").iterdir()] == ["b.zip"]
