import hashlib
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest

from tests.sample_packs import write_zip
from tests.tables import Room, go_on, play_round
from thirteen_qt.cli.main import main
from thirteen_qt.store import automatic, recovery, schema
from thirteen_qt.store.hosted_tables import JOINED_SEAT, is_hosting, joined_link
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.system.steps import run_through


@pytest.fixture
def secrets(plugins):
    """Leaves a save with a table in its second round and a seat at another's, and returns what must stay secret."""
    room = Room(save_file(), plugins)
    guests = room.begin()
    play_round(guests)
    go_on(guests)
    room.store.set_preferences(**{JOINED_SEAT: {"link": "http://127.0.0.1:1/#far-secret", "token": "far-token"}})
    with room.store.transaction() as db:
        (open_round,) = db.execute("SELECT round FROM open_rounds").fetchone()
        # Whether a deleted row is wiped depends on how SQLite was built.
        db.execute("PRAGMA secure_delete = OFF")
        db.execute("INSERT INTO hosted_tables VALUES ('closed', ?)", ("old-secret" * 9000,))
        db.execute("DELETE FROM hosted_tables WHERE key = 'closed'")
    tokens = [guest.state["token"] for guest in guests]
    found = [
        room.table.saved.secret,
        json.loads(open_round)["secret"],
        *tokens,
        "far-secret",
        "far-token",
        "old-secret",
    ]
    room.close()
    assert left_in(save_file().read_bytes(), found) == found
    return found


def left_in(data, secrets):
    return [secret for secret in secrets if secret.encode() in data]


def save_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return archive.read("thirteen.sqlite3")


def backup_by_an_earlier_release(path):
    data = save_file().read_bytes()
    files = {"thirteen.sqlite3": hashlib.sha256(data).hexdigest()}
    contents = json.dumps({"format": 1, "made": "2026-01-01T00:00:00", "files": files})
    path.parent.mkdir(exist_ok=True)
    return write_zip(path, {"thirteen.sqlite3": data, "poker-thirteen-backup.json": contents})


def assert_only_the_round_is_left(secrets):
    assert left_in(save_file().read_bytes(), secrets) == []
    with closing(Store(save_file())) as store:
        assert (is_hosting(store), joined_link(store), store.matches("WHERE ended IS NULL")) == (False, None, [])
        assert len(list(store.rounds())) == 1


def test_no_kind_of_backup_holds_a_secret_and_the_table_stays_open(secrets, tmp_path, home):
    made = [automatic.make_one(save_file()), tmp_path / "b.zip"]
    assert main(["backup", str(tmp_path / "b.zip")]) == 0
    with closing(Store(save_file())) as store:
        assert is_hosting(store)
    assert main(["restore", str(tmp_path / "b.zip")]) == 0
    made += (home / "replaced").glob("*.zip")
    assert [left_in(save_in(backup), secrets) for backup in made] == [[], [], []]
    assert_only_the_round_is_left(secrets)


def test_the_copy_that_is_made_before_a_migration_holds_no_secret(secrets, home, monkeypatch):
    current = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", (*current, "CREATE TABLE later (id INTEGER);"))
    with closing(Store(save_file())) as store:
        assert is_hosting(store)
    copy = home / f"thirteen-format-{len(current)}.sqlite3"
    assert left_in(copy.read_bytes(), secrets) == []
    with closing(sqlite3.connect(copy)) as db:
        assert db.execute("SELECT count(*), user_version FROM rounds, pragma_user_version").fetchone() == (
            1,
            len(current),
        )


def test_a_backup_by_an_earlier_release_is_restored_without_its_tables(secrets, tmp_path):
    backup = backup_by_an_earlier_release(tmp_path / "old.zip")
    save_file().unlink()
    assert main(["restore", str(backup)]) == 0
    assert_only_the_round_is_left(secrets)


def test_a_save_is_recovered_from_an_earlier_releases_automatic_backup_without_its_tables(secrets, home):
    backup_by_an_earlier_release(home / "backups" / "automatic-000001-2026-01-01.zip")
    save_file().write_bytes(b"")
    run_through(recovery.from_automatic_backup(save_file()))
    assert_only_the_round_is_left(secrets)


def test_a_save_is_rescued_without_its_tables(secrets):
    run_through(recovery.from_what_is_left(save_file()))
    assert_only_the_round_is_left(secrets)
