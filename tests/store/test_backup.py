import hashlib
import json
import sqlite3
import zipfile
from contextlib import closing
from random import Random

import pytest

from tests.sample_packs import write_folder, write_plugin, write_zip
from tests.samples import ROOT
from thirteen_qt.cli.main import main
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import plugins_folder, save_file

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
        (lambda file, _: file.unlink(), "No such file"),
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
