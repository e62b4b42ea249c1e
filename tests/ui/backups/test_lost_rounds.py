import pytest

from tests.backups import new_evening, playing, points_on_disk
from thirteen_qt.runner.roster import Roster
from thirteen_qt.store import automatic, backup_folder
from thirteen_qt.system.paths import save_file

LOST = "Your save has lost rounds"


@pytest.fixture
def older(plugins):
    """The save had one round, and has been backed up with three."""
    with playing(plugins) as (store, matches):
        Roster(store).add_person("Mei", ["builtin/cat"])
        store.add_coins({1: 70})
        new_evening(matches, 1)
        automatic.make_one(save_file())
        older = save_file().read_bytes()
        new_evening(matches, 2, 3)
    automatic.make_one(save_file())
    return older


def titles(table):
    return [getattr(panel, "title", type(panel).__name__) for panel in table.window.panels]


def test_a_deleted_save_is_named_before_the_welcome_and_comes_back_whole(older, launch):
    save_file().unlink()
    table = launch()
    table.wait_for_work()
    assert (table.panel.title, table.panel.text[:20]) == (LOST, "3 rounds are missing")
    table.keys("Return")
    table.wait_for_work()
    assert (titles(table), points_on_disk()) == (["Your rounds are back"], [1, 2, 3])
    assert (table.game.collection.purse.balance, table.game.saving.roster[5].name) == (70, "Mei")


def test_an_older_save_is_named_soon_after_the_launch(older, launch, qtbot):
    save_file().write_bytes(older)
    table = launch()
    assert titles(table) == []
    qtbot.waitUntil(lambda: titles(table) == [LOST], timeout=120_000)
    assert table.panel.text.startswith("2 rounds are missing")


def test_an_answer_is_kept_and_the_rounds_can_be_brought_back_later_beside_new_ones(older, launch):
    save_file().unlink()
    table = launch()
    table.wait_for_work()
    table.press("answer:0")
    table.keys("Return", "A", "Return")
    table.window.close()
    (since,) = points_on_disk()
    assert not automatic.has_lost_rounds(save_file())
    again = launch()
    assert not backup_folder.is_unchecked(again.game.saving.store)
    again.keys("Ctrl+B")
    again.press("answer:2")
    again.wait_for_work()
    again.keys("Return", "Return")
    again.wait_for_work()
    assert (points_on_disk(), again.match.record.played) == ([1, 2, 3, since], 1)


def test_an_older_backup_can_be_picked_and_going_back_to_it_is_no_loss(older, launch):
    table = launch()
    table.keys("Ctrl+B")
    table.press("answer:2")
    table.wait_for_work()
    table.keys("Down")
    assert not table.panel.named("primary").isEnabled()
    table.press("restore")
    table.wait_for_work()
    table.press("answer:0")
    table.wait_for_work()
    assert (points_on_disk(), automatic.has_lost_rounds(save_file())) == ([1], False)


def test_starting_a_new_save_in_place_of_an_empty_one_is_an_answer_too(older, launch):
    save_file().write_bytes(b"")
    table = launch()
    table.press("answer:2")
    assert (titles(table), automatic.has_lost_rounds(save_file())) == (["WelcomePanel"], False)


def test_a_long_match_is_backed_up_while_it_goes_on(table, monkeypatch, qtbot):
    table.keys("A", "Return")
    monkeypatch.setattr(backup_folder, "is_due", lambda: True)
    table.game.saving._backup_considered -= 3600
    table.keys("A", "Return", "Return")
    qtbot.waitUntil(lambda: len(backup_folder.automatic_backups()) == 1, timeout=120_000)
