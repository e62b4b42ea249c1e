"""Each thing that replaces a player's files is killed at each of its writes."""

import sqlite3
from contextlib import closing

import pytest

from tests.kills import assert_old_or_new, files_in, needs_fork, note_in
from tests.matches import long_evening
from tests.sample_packs import MANIFEST, files, write_folder, write_plugin, write_zip
from thirteen_qt.cli.main import main
from thirteen_qt.installer import installing, staging
from thirteen_qt.installer.installed import InstalledPacks
from thirteen_qt.packs.manifest import load_pack
from thirteen_qt.store import automatic, recovery
from thirteen_qt.store.store import Store
from thirteen_qt.studio import own_pack
from thirteen_qt.studio.design import Design, Face
from thirteen_qt.studio.layers import ShapeLayer
from thirteen_qt.system.paths import data_folder, plugins_folder, save_file
from thirteen_qt.system.steps import call_on_thread, run_through

pytestmark = [needs_fork, pytest.mark.long]


def set_note(value):
    with closing(Store(save_file())) as store:
        store.set_preferences(note=value)


def save_and_packs():
    kept = sorted(name.partition(".")[2] for name in (file.name for file in data_folder().glob("*-damaged-*")))
    return note_in(save_file()), files_in("plugins"), kept


def packs():
    return files_in("plugins", "removed")


def run(*words):
    assert main(list(map(str, words))) == 0


@pytest.mark.parametrize("save", ["whole", "damaged", "missing"])
def test_a_restore(tmp_path, save):
    set_note("then")
    write_folder(plugins_folder(), {"one/pack.toml": b"then", "two/pack.toml": b"then"})
    run("backup", tmp_path / "b.zip")
    set_note("now")
    write_folder(plugins_folder(), {"one/pack.toml": b"now", "two/pack.toml": b"now"})
    if save == "damaged":
        save_file().write_bytes(b"mangled" * 999)
    if save == "missing":
        save_file().unlink()
    assert_old_or_new(lambda: run("restore", tmp_path / "b.zip"), save_and_packs)


def test_the_recovery_of_a_damaged_save(store, matches):
    long_evening(matches, 1)
    store.close()
    automatic.make_one(save_file())
    save_file().write_bytes(b"mangled" * 999)
    assert_old_or_new(lambda: run_through(recovery.from_automatic_backup(save_file())), save_and_packs)


def test_a_rescue():
    set_note("now")
    with closing(sqlite3.connect(save_file())) as db:
        db.execute("DROP INDEX deals")
    assert_old_or_new(lambda: run_through(recovery.from_what_is_left(save_file())), save_and_packs)


def test_starting_a_new_save(home):
    write_folder(home, {save_file().name: b"mangled" * 999})
    assert_old_or_new(lambda: recovery.start_new_save(save_file()), save_and_packs)


@pytest.mark.parametrize("before", [{}, {"lantern/pack.toml": MANIFEST.encode(), "lantern/koi.png": None}])
def test_installing_and_updating_a_pack(tmp_path, monkeypatch, own_plugins, qapp, before):
    # Drawing the pack's images writes nothing that a kill could spoil, and takes a process each time.
    monkeypatch.setattr(staging, "inspect_pack", lambda folder, **_: call_on_thread(lambda: load_pack(folder)))
    plugins_folder().mkdir(parents=True)
    write_folder(plugins_folder(), {name: data or files()["koi.png"] for name, data in before.items()})
    source = write_zip(tmp_path / "new.zip", files(f'version = "2"\n{MANIFEST}'))

    def install():
        with installing.staging_of([source]) as staged:
            run_through(staged.look())
            run_through(installing.install_pack(staged, InstalledPacks(own_plugins.catalogue, own_plugins.switches)))

    assert_old_or_new(install, packs)


def test_updating_a_python_plugin(tmp_path):
    write_plugin(plugins_folder(), "mine")
    newer = write_plugin(tmp_path, "mine", "print()")
    assert_old_or_new(lambda: installing.install_code(newer), packs)


def test_removing_a_pack():
    folder = write_folder(plugins_folder() / "lantern", files())
    assert_old_or_new(lambda: installing.remove(folder), packs)


def deck(shape):
    return Design(name=shape).with_face("Ks", Face((ShapeLayer(shape=shape),)))


@pytest.mark.parametrize("is_first", [True, False])
def test_saving_a_deck(qapp, monkeypatch, is_first):
    monkeypatch.setattr(own_pack, "PRINT_HEIGHT", 70)
    folder = own_pack.new_folder()
    plugins_folder().mkdir(parents=True)
    if not is_first:
        own_pack.save_design(deck("star"), folder, "mine")
    assert_old_or_new(lambda: own_pack.save_design(deck("heart"), folder, "mine"), packs)


def test_deleting_a_deck(qapp):
    pack = own_pack.save_design(deck("star"), own_pack.new_folder(), "mine")
    assert_old_or_new(lambda: own_pack.delete(pack), packs)
