import os
import sqlite3
from contextlib import closing
from random import Random

import pytest

from tests.matches import long_evening, zero_a_page_of_rounds
from tests.samples import ROOT
from thirteen_qt.cli.main import main
from thirteen_qt.store import automatic, backup_folder, recovery
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.rescue import read_through, rescue
from thirteen_qt.store.statistics import Statistics
from thirteen_qt.store.store import Store
from thirteen_qt.system.paths import save_file
from thirteen_qt.system.steps import run_through


@pytest.fixture
def rounds(store, matches):
    long_evening(matches, 120)
    played = list(store.rounds())
    store.close()
    return played


def test_a_backup_of_a_damaged_save_names_the_damage_and_holds_all_that_can_be_read(rounds, tmp_path, home, capsys):
    lost = zero_a_page_of_rounds(save_file())
    damaged = save_file().read_bytes()
    assert (main(["backup", str(tmp_path / "b.zip")]), save_file().read_bytes()) == (2, damaged)
    assert f"is damaged. Rounds that could be read: {120 - lost}. Rounds lost: {lost}." in capsys.readouterr().err
    assert main(["restore", str(tmp_path / "b.zip")]) == 0
    with closing(Store(save_file())) as store:
        kept = [played.totals[0] for played in store.rounds()]
        assert kept == sorted(set(kept)) and (len(kept), kept[-1]) == (120 - lost, 119)
        assert store.match(1).totals[0] == sum(kept) == Statistics(store).tallies()["person:1"]["points"]
    assert len(list(home.glob("*damaged*"))) == 1


@pytest.mark.long
def test_whatever_is_mangled_a_rescue_gives_a_whole_save_or_says_that_it_cannot(rounds, tmp_path):
    data, rng, rescued = save_file().read_bytes(), Random(0), 0
    for _ in range(25 * int(os.environ.get("FUZZ", "1"))):
        mangled = bytearray(data)
        for _ in range(rng.choice([1, 3, 20])):
            start, size = rng.randrange(len(data) - 4096), rng.choice([1, 1, 40, 4096])
            mangled[start : start + size] = rng.choice([bytes(size), rng.randbytes(size)])
        save_file().write_bytes(mangled)
        try:
            count = run_through(rescue(save_file(), tmp_path / "new.sqlite3")).rounds
        except StoreError as error:
            assert error.trouble in (Trouble.DAMAGED, Trouble.NEWER)
        else:
            assert run_through(read_through(tmp_path / "new.sqlite3")).rounds == count
            rescued += count > 60
    assert rescued > 10


def test_a_save_of_an_old_format_is_rescued_too(home):
    home.mkdir()
    with closing(sqlite3.connect(save_file())) as db:
        db.executescript((ROOT / "tests" / "store" / "format-1.sql").read_text(encoding="utf-8"))
        db.executescript("UPDATE rounds SET plays = 'x' WHERE id = 1")
    assert run_through(recovery.from_what_is_left(save_file())) == (1, 1)
    with closing(Store(save_file())) as store:
        assert set(Statistics(store).tallies()) == {"person:1", "bot:expert"}
        assert (store.players()[1].name, store.match(1).totals) == ("阿明", (3, 1, -1, -3))


def test_the_newest_whole_automatic_backup_is_restored(rounds):
    assert backup_folder.is_due()
    made = []
    for coins in (1, 2):
        with closing(Store(save_file())) as store:
            store.add_coins({1: coins})
        made.append(automatic.make_one(save_file()))
    assert (backup_folder.automatic_backups(), backup_folder.is_due()) == (made[::-1], False)
    made[-1].write_bytes(made[-1].read_bytes()[:999])
    save_file().write_bytes(b"")
    assert run_through(recovery.from_automatic_backup(save_file())).rounds == 120
    with closing(Store(save_file())) as store:
        assert list(store.rounds()) == rounds


def test_neither_a_damaged_save_nor_a_new_one_pushes_a_good_backup_out(rounds):
    good = automatic.make_one(save_file())
    zero_a_page_of_rounds(save_file())
    with pytest.raises(StoreError):
        automatic.make_one(save_file())
    save_file().unlink()
    Store(save_file()).close()
    assert (automatic.make_one(save_file()), backup_folder.automatic_backups()) == (None, [good])
