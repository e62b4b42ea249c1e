from contextlib import closing

import pytest

from tests.backups import enter, new_evening, points_on_disk
from thirteen_qt.store.errors import StoreError, Trouble
from thirteen_qt.store.store import Store
from thirteen_qt.store.unsaved import Unsaved, stamp_of
from thirteen_qt.system.paths import save_file


@pytest.fixture
def unsaved(store, matches):
    """One round is saved, and a second is only in memory."""
    client = new_evening(matches, 1)
    store.stop_saving()
    unsaved = Unsaved(store, save_file(), Trouble.DISK_FULL, stamp_of(save_file()))
    assert not unsaved.has_work
    enter(client, 2)
    assert unsaved.has_work
    return unsaved


def test_no_other_copy_gets_the_save_meanwhile(unsaved):
    with pytest.raises(StoreError, match="another program"):
        Store(save_file())


def test_with_too_little_room_to_write_the_file_anew_the_rounds_are_added_to_it(unsaved, monkeypatch):
    def fail(*_):
        raise StoreError(Trouble.DISK_FULL, None)

    monkeypatch.setattr(Store, "replace_with", fail)
    assert not unsaved.save(may_switch=False)
    assert (unsaved.trouble, unsaved.has_work, points_on_disk()) == (None, False, [1, 2])


def test_what_another_program_wrote_meanwhile_stays(unsaved):
    with closing(Store(save_file(), is_claimed=True)) as other:
        other.add_coins({1: 40})
    assert unsaved.save(may_switch=True)
    assert (unsaved.store.purse(1).balance, points_on_disk()) == (40, [1, 2])


def test_a_save_that_was_deleted_meanwhile_is_written_anew(unsaved):
    save_file().unlink()
    assert unsaved.save(may_switch=False)
    assert points_on_disk() == [1, 2]
