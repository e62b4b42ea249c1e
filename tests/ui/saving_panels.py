"""Opens the panels about backups and a save in trouble, which no single key leads to.

Each function takes one that launches the game, and yields the game's driver whenever another panel is on show.
"""

from tests.backups import new_evening, playing
from tests.matches import long_evening, zero_a_page_of_rounds
from tests.ui.full_disk import full_disk
from thirteen_qt.store import automatic
from thirteen_qt.system.paths import save_file
from thirteen_qt.text.language import tr


def lost_rounds_and_the_automatic_backups(launch, plugins, monkeypatch):
    with playing(plugins) as (_, matches):
        for points in (1, 2):
            new_evening(matches, points)
            automatic.make_one(save_file())
    save_file().unlink()
    table = launch(None)
    table.wait_for_work()
    assert table.panel.title == tr("lost_rounds.title")
    yield table
    table.press("answer:0")
    table.keys("Return", "Ctrl+B")
    yield table
    table.press("answer:2")
    table.wait_for_work()
    assert table.panel.named("listing")
    yield table
    for title in ("lost_rounds.title", "lost_rounds.done_title"):
        table.press("primary")
        table.wait_for_work()
        assert table.panel.title == tr(title)
        yield table


def a_full_disk_and_closing_without_saving(launch, plugins, monkeypatch):
    table = launch(7)
    full_disk(table, monkeypatch)
    table.keys("A")
    assert table.panel.title == tr("save.disk_full_title")
    yield table
    table.press("answer:1")
    table.keys("A", "Return", "Ctrl+Q")
    assert table.panel.title == tr("unsaved.title")
    yield table


def a_damaged_save_and_its_recovery(launch, plugins, monkeypatch):
    with playing(plugins) as (_, matches):
        long_evening(matches, 120)
    automatic.make_one(save_file())
    zero_a_page_of_rounds(save_file())
    table = launch(7)
    saving = table.game.saving
    saving.attempt(lambda: list(saving.store.rounds()))
    assert table.panel.named("automatic")
    yield table
    table.press("primary")
    table.wait_for_work()
    assert table.panel.title == tr("save.recovered")
    yield table


SAVING_PANELS = [
    lost_rounds_and_the_automatic_backups,
    a_full_disk_and_closing_without_saving,
    a_damaged_save_and_its_recovery,
]
